package slttests

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/sql"
)

// foreignResult reads the rows of a runner whose rendering is not known. Its cells may be set apart by
// tabs, spaces or lines, and its letters claim no type: some runners write I for every column.
func foreignResult(r slt.Record, sortMode string) sql.Result {
	width := len(r.Types)
	result := sql.Result{Sorted: sortMode == "rowsort", Columns: make([]model.Outcome, width)}
	if width == 0 || sortMode == "valuesort" || slices.ContainsFunc(r.Lines, isNoRow) {
		return result
	}
	var rows [][]string
	for _, line := range r.Lines {
		switch {
		case width == 1:
			rows = append(rows, []string{line})
		case strings.Contains(line, "\t"):
			rows = append(rows, strings.Split(line, "\t"))
		default:
			rows = append(rows, splitRow(line, r.Types))
		}
	}
	if slices.ContainsFunc(rows, func(row []string) bool { return len(row) != width }) {
		if rows = slices.Collect(slices.Chunk(r.Lines, width)); len(r.Lines)%width != 0 {
			return result
		}
	}
	for _, row := range rows {
		for i, text := range row {
			result.Columns[i].Values = append(result.Columns[i].Values, foreignCell(r.Types[i], text))
		}
	}
	return result
}

// foreignCell is opaque wherever runners differ: in rounding, in quoting within containers, and in escapes.
func foreignCell(letter byte, text string) model.Value {
	plain, isNumber := sql.PlainNumber(text)
	switch {
	case text == "NULL":
		return model.Value{Null: true}
	case text == "(empty)":
		return model.Value{}
	case isNumber && (letter == 'R' || strings.ContainsAny(text, ".eE")), strings.ContainsAny(text, `[{(\@`), strings.EqualFold(text, "null"):
		return model.Value{Opaque: true}
	case isNumber && letter != 'T':
		text = plain
	}
	return model.Value{Text: text}
}
