package audit

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

func modeName(ansi model.Flag) string {
	if ansi == model.Yes {
		return "on"
	}
	return "off"
}

// callText spells a call, or gives its types where its values are not known.
func callText(c model.Case) string {
	if query, ok := sql.Call(c); ok {
		return strings.TrimPrefix(query, "SELECT ")
	}
	arguments := make([]string, len(c.Arguments))
	for i, a := range c.Arguments {
		arguments[i] = "<" + cmp.Or(a.Encoding, string(a.Type), "expression") + ">"
		if len(a.Values) == 1 {
			if literal, ok := sql.Literal(a.Values[0]); ok {
				arguments[i] = literal
			}
		}
	}
	return c.Function + "(" + strings.Join(arguments, ", ") + ")"
}

// shorten keeps a message to a line or two. The finding's query is whole.
func shorten(text string) string {
	const limit = 100
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "..."
	}
	return text
}

// DescribeOutcome words an outcome for a message: "NULL", "'a'", "the error DIVIDE_BY_ZERO".
func DescribeOutcome(outcome model.Outcome) string {
	switch {
	case outcome.ErrorClass != "":
		return "the error " + outcome.ErrorClass
	case outcome.Error:
		return "an error"
	case len(outcome.Values) == 0 || slices.ContainsFunc(outcome.Values, func(v model.Value) bool { return !sql.Known(v) }):
		return "an answer"
	}
	return shorten(describeValues(outcome.Values))
}

func describeValues(values []model.Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		switch base := v.Type.Base(); {
		case v.Null:
			parts[i] = "NULL"
		case base == "array":
			parts[i] = "[" + describeValues(v.Items) + "]"
		case base == "string" || base == "binary" || base == "interval" || base == "map" || base == "struct":
			if literal, ok := sql.Literal(v); ok {
				parts[i] = literal
				break
			}
			parts[i] = "{" + describeValues(v.Items) + "}"
		default:
			parts[i] = v.Text
		}
	}
	return strings.Join(parts, ", ")
}

func joinTypes(types []model.Type, separator string) string {
	names := make([]string, len(types))
	for position, name := range types {
		names[position] = string(name)
	}
	return strings.Join(names, separator)
}

func forTypes(types []model.Type) string { return " for (" + joinTypes(types, ", ") + ")" }
