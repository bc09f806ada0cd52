package golden

import (
	"strings"
	"unicode/utf8"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// columns reads rows of cells between tabs. It gives only the types if a cell
// may hold a tab or a line break of its own.
func (r *run) columns(types []model.Type, output string) []model.Outcome {
	columns := make([]model.Outcome, len(types))
	for i, t := range types {
		columns[i].Type = t
	}
	lines := strings.Split(output, "\n")
	// An empty output is one row only if an empty text could be all that is in it.
	if len(types) == 0 || output == "" && !shownAsText(types[0]) {
		return columns
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = strings.SplitN(line, "\t", len(types))
		// The suite trims the output's end, and with it any empty cells.
		for i == len(lines)-1 && len(rows[i]) < len(types) && shownAsText(types[len(rows[i])]) {
			rows[i] = append(rows[i], "")
		}
		if len(rows[i]) != len(types) || len(types) > 1 && strings.Contains(rows[i][len(types)-1], "\t") {
			return columns
		}
	}
	reader := cellReader{binaryAsText: r.settings[suite().BinaryStyleSetting] == ""}
	for _, row := range rows {
		for i, cell := range row {
			columns[i].Values = append(columns[i].Values, reader.cell(types[i], cell))
		}
	}
	return columns
}

func shownAsText(t model.Type) bool { return t.Base() == "string" || t == "binary" }

// cellReader reads values as Spark's Hive-style output shows them.
type cellReader struct {
	binaryAsText bool
	depth        int
}

const maxNesting = 20

func (c cellReader) cell(t model.Type, text string) model.Value {
	if text == "NULL" {
		return model.Value{Type: t, Null: true}
	}
	if containsAny(text, suite().Masks) {
		return model.Value{Type: t, Opaque: true}
	}
	return c.value(t, text)
}

func (c cellReader) value(t model.Type, text string) model.Value {
	switch base := t.Base(); {
	case t == "":
		return model.Value{Text: text, Items: c.container(t, text).Items}
	case base == "array" || base == "map" || base == "struct":
		return c.container(t, text)
	case base == "interval" && sql.CountsMonths(t):
		return sql.Interval(t, text, "year to month")
	case base == "interval" && t != base:
		return sql.Interval(t, text, "day to second")
	case base == "string" || base == "char" || base == "varchar":
		v := sql.Scalar("string", text)
		v.Type = t
		return v
	// Bytes that are not UTF-8 were replaced when they were shown.
	case t == "binary" && (!c.binaryAsText || strings.ContainsRune(text, utf8.RuneError)):
		return model.Value{Type: t, Opaque: true}
	}
	return sql.Scalar(t, text)
}

// container is opaque where it is ambiguous, for the strings in it are quoted but not escaped.
func (c cellReader) container(t model.Type, text string) model.Value {
	unknown := model.Value{Type: t, Opaque: true}
	if c.depth++; len(text) < 2 || c.depth > maxNesting {
		return unknown
	}
	brackets := text[:1] + text[len(text)-1:]
	parts, ok := splitItems(text[1:len(text)-1], brackets == "{}")
	if !ok || brackets != "{}" && brackets != "[]" {
		return unknown
	}
	v := model.Value{Type: t}
	for i, part := range parts {
		if t.Base() == "struct" && i%2 == 0 {
			continue
		}
		item := c.item(sql.ItemType(t, len(v.Items)), part)
		if item.Opaque {
			return unknown
		}
		v.Items = append(v.Items, item)
	}
	return v
}

func (c cellReader) item(t model.Type, text string) model.Value {
	inner, quoted := strings.CutPrefix(text, `"`)
	inner, closed := strings.CutSuffix(inner, `"`)
	switch {
	case text == "null":
		return model.Value{Type: t, Null: true}
	case t == "" && quoted && closed:
		t = "string"
	case t.Base() != "string":
		return c.value(t, text)
	}
	if !quoted || !closed || strings.Contains(inner, `"`) {
		return model.Value{Type: t, Opaque: true}
	}
	return c.value(t, inner)
}

// splitItems splits at commas and, if the items have keys, at the colon after each key.
func splitItems(text string, keyed bool) (parts []string, ok bool) {
	if text == "" {
		return nil, true
	}
	depth, start, quoted := 0, 0, false
	for at := range len(text) {
		switch c := text[at]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case depth == 0 && (c == ',' || c == ':' && keyed && len(parts)%2 == 0):
			parts, start = append(parts, text[start:at]), at+1
		}
	}
	parts = append(parts, text[start:])
	return parts, !quoted && depth == 0 && (!keyed || len(parts)%2 == 0)
}
