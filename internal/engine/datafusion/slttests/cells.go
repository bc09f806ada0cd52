package slttests

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/sql"
)

// expected reads what a record requires.
func (f *file) expected(r slt.Record) sql.Result {
	if r.Fails {
		rejected := engine.Mentions(r.Pattern, known().PlanningErrors) && !strings.Contains(r.Pattern, known().OptimizerError)
		return sql.Result{Failure: model.Outcome{Error: true, ErrorPattern: r.Pattern, Rejected: rejected}}
	}
	sortMode := cmp.Or(r.SortMode, f.controls["sortmode"])
	if f.runner.Foreign {
		return foreignResult(r, sortMode)
	}
	result := sql.Result{Sorted: sortMode == "rowsort", Columns: make([]model.Outcome, len(r.Types))}
	// A query that has no row, or ignores them all, requires nothing of its calls.
	if !slices.ContainsFunc(r.Lines, func(line string) bool { return strings.Trim(strings.ReplaceAll(line, wildcard, ""), " ") != "" }) {
		return result
	}
	for i := range result.Columns {
		result.Columns[i].Admits = known().Letters[r.Types[i:i+1]]
	}
	if r.Types == "" || sortMode == "valuesort" || f.controls["resultmode"] == "valuewise" && len(r.Types) > 1 {
		return result
	}
	rows := make([][]string, len(r.Lines))
	for i, line := range r.Lines {
		if rows[i] = splitRow(line, r.Types); rows[i] == nil {
			return result
		}
	}
	for _, row := range rows {
		for i, text := range row {
			result.Columns[i].Values = append(result.Columns[i].Values, cell(r.Types[i], text))
		}
	}
	return result
}

const wildcard = "<slt:ignore>"

func isDigest(line string) bool { return strings.Contains(line, " values hashing to ") }

// isNoRow reports whether a line is a digest, a part of a long cell or a wildcard.
func isNoRow(line string) bool {
	return strings.HasPrefix(line, "01)") || isDigest(line) || strings.Contains(line, wildcard)
}

// splitRow undoes the joining of cells by spaces. It gives nil if that is ambiguous, or if the line is no row.
func splitRow(line, letters string) []string {
	if isNoRow(line) {
		return nil
	}
	words := strings.Split(line, " ")
	if len(words) == len(letters) {
		return words
	}
	// Only text and nested values hold spaces, so a lone such column takes what is left over.
	first, last := strings.IndexAny(letters, "T?"), strings.LastIndexAny(letters, "T?")
	if spare := len(words) - len(letters); spare > 0 && first >= 0 && first == last {
		return slices.Replace(words, first, first+spare+1, strings.Join(words[first:first+spare+1], " "))
	}
	if words = sql.SplitOutsideBrackets(line, " ", "[{(", "]})"); len(words) == len(letters) {
		return words
	}
	return nil
}

// cell reads one value as the runner renders it. Only a boolean and a string show their type.
func cell(letter byte, text string) model.Value {
	if text == "NULL" {
		return model.Value{Null: true}
	}
	switch letter {
	case 'B':
		return sql.Scalar("boolean", text)
	case 'T':
		if text == "(empty)" {
			text = ""
		}
		// The runner shows a NUL as \0, which a string may also hold as it is.
		if strings.Contains(text, `\0`) {
			return model.Value{Type: "string", Opaque: true}
		}
		return sql.Scalar("string", text)
	case 'I', 'R':
		if plain, ok := sql.PlainNumber(text); ok {
			text = plain
		}
	case 'P':
		if v := sql.Scalar("timestamp", text); !v.Opaque {
			text = v.Text
		}
	case '?':
		return nested(text, 0)
	}
	return model.Value{Text: text}
}

const maxNesting = 20

// nested reads a list, a map or a struct. Strings in them have no quotes, so
// the value keeps its text beside the items that it seems to hold.
func nested(text string, depth int) model.Value {
	if text == "NULL" {
		return model.Value{Null: true}
	}
	v := model.Value{Text: text}
	if len(text) <= 2 || depth > maxNesting {
		return v
	}
	brackets := text[:1] + text[len(text)-1:]
	if brackets != "[]" && brackets != "{}" {
		return v
	}
	for _, part := range sql.SplitOutsideBrackets(text[1:len(text)-1], ", ", "[{", "]}") {
		if key, value, keyed := strings.Cut(part, ": "); keyed && brackets == "{}" {
			v.Items, part = append(v.Items, nested(key, depth+1)), value
		}
		v.Items = append(v.Items, nested(part, depth+1))
	}
	return v
}
