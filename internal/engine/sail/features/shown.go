package features

import (
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// shownRows reads a table of results, below its header, as DataFrame.show prints them.
func shownRows(table [][]string) sql.Result {
	if len(table) == 0 {
		return sql.Result{}
	}
	result := sql.Result{Columns: make([]model.Outcome, len(table[0]))}
	for _, row := range table[1:] {
		for i, text := range row {
			result.Columns[i].Values = append(result.Columns[i].Values, shownValue(text, 0))
		}
	}
	return result
}

var shownBytes = rules.Pattern(`^\[[0-9A-F]{2}( [0-9A-F]{2})*\]$`)

const maxNesting = 20

// shownValue has no type, since a table shows none. A nested value keeps its text beside the items that it seems to hold.
func shownValue(text string, depth int) model.Value {
	v := model.Value{Text: text}
	switch {
	case text == "NULL":
		return model.Value{Null: true}
	// Control characters are shown escaped. A single byte looks like an array of one number, and no byte like an empty array.
	case strings.Contains(text, `\`), depth > maxNesting, shownBytes().MatchString(text) && !strings.Contains(text, " "), text == "[]":
		return model.Value{Opaque: true}
	case shownBytes().MatchString(text):
		return model.Value{Type: "binary", Text: strings.ToLower(strings.ReplaceAll(strings.Trim(text, "[]"), " ", ""))}
	case len(text) <= 2:
		return v
	}
	brackets := text[:1] + text[len(text)-1:]
	if brackets != "[]" && brackets != "{}" {
		return v
	}
	for _, part := range sql.SplitOutsideBrackets(text[1:len(text)-1], ", ", "[{", "]}") {
		if brackets == "{}" {
			key := model.Value{Opaque: true} // A struct's fields are shown without their names.
			if pair := sql.SplitOutsideBrackets(part, " -> ", "[{", "]}"); len(pair) == 2 {
				key, part = shownValue(pair[0], depth+1), pair[1]
			}
			v.Items = append(v.Items, key)
		}
		v.Items = append(v.Items, shownValue(part, depth+1))
	}
	return v
}

var (
	topField = rules.Pattern(`(?m)^ ?\|-- .*: (.+) \(nullable = \w+\)$`)
	// treeNames are the types that a schema's tree spells otherwise than SQL does. It does not spell a nested type whole.
	treeNames = map[string]model.Type{
		"byte": "tinyint", "short": "smallint", "integer": "int", "long": "bigint", "array": "", "map": "", "struct": "",
	}
)

// schemaTypes reads the columns' types from a tree as printSchema prints it.
func schemaTypes(tree string) (types []model.Type) {
	for _, field := range topField().FindAllStringSubmatch(tree, -1) {
		t, renamed := treeNames[field[1]]
		if !renamed {
			t = model.Type(field[1])
		}
		types = append(types, t)
	}
	return types
}
