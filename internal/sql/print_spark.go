package sql

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
)

// NullableInSpark reports whether Spark takes an argument, as it is printed, to be nullable.
// It is unestablished where a cast or a call spells a value.
func NullableInSpark(a model.Argument) model.Flag {
	if slices.ContainsFunc(a.Values, func(v model.Value) bool { return v.Null }) {
		return model.Yes
	}
	for _, v := range a.Values {
		if text, _ := Literal(v); v.Opaque || v.Type == "variant" || strings.HasPrefix(text, "CAST('") {
			return model.Unestablished
		}
	}
	return model.No
}

var numberSuffixes = map[model.Type]string{"tinyint": "Y", "smallint": "S", "int": "", "bigint": "L", "double": "D"}

func (w *printer) sparkLiteral(v model.Value) string {
	base := v.Type.Base()
	suffix, suffixed := numberSuffixes[v.Type]
	switch {
	case v.Null:
		return castText("NULL", v.Type)
	case v.Type == "string":
		return quote(v.Text)
	case v.Type == "boolean":
		return v.Text
	case v.Type == "binary":
		return "X'" + strings.ToUpper(v.Text) + "'"
	// Spark refuses a literal as small as the least double.
	case suffixed && !strings.ContainsAny(v.Text, "NIe") && v.Text != "-0":
		return v.Text + suffix
	case base == "decimal" && literalDecimal(v.Text) == v.Type && strings.Contains(v.Text, "."):
		return v.Text
	case v.Type == "date" || v.Type == "timestamp" || v.Type == "timestamp_ntz":
		return typeText(v.Type) + " " + quote(v.Text)
	case Numeric(v.Type) || base == "time" || base == "string":
		return castText(quote(v.Text), v.Type)
	case v.Type == "variant":
		return "parse_json(" + quote(v.Text) + ")"
	case v.Type == "interval" && v.Text != "":
		return castText(quote(v.Text), v.Type)
	case base == "interval" && v.Type != base:
		return w.interval(v)
	case base == "array" || base == "map" || base == "struct":
		return w.container(v)
	}
	return w.fail()
}

func (w *printer) interval(v model.Value) string {
	amount, unit := v.Text, "month"
	if !CountsMonths(v.Type) {
		amount, _ = PlainNumber(v.Text + "e-6")
		unit = "second"
	}
	if _, ok := PlainNumber(amount); !ok {
		return w.fail()
	}
	text := "INTERVAL '" + amount + "' " + strings.ToUpper(unit)
	if v.Type == model.Type("interval "+unit) {
		return text
	}
	return castText(text, v.Type)
}

func (w *printer) container(v model.Value) string {
	name := string(v.Type.Base())
	fields := members(v.Type)
	var parts []string
	for i, item := range v.Items {
		if name == "struct" && len(fields) == len(v.Items) {
			field, _, _ := strings.Cut(string(fields[i]), ":")
			parts = append(parts, quote(field))
		}
		parts = append(parts, w.literal(item))
	}
	if len(parts) > len(v.Items) {
		name = "named_struct"
	}
	if len(parts) == 0 && slices.ContainsFunc(fields, func(t model.Type) bool { return t != "void" }) {
		return castText(name+"()", v.Type)
	}
	return name + tuple(parts)
}

func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('\'')
	for i, r := range text {
		switch {
		case r == '\'' || r == '\\':
			quoted.WriteString(`\` + string(r))
		// Spark substitutes ${...} before it parses.
		case r <= 0xffff && !unicode.IsPrint(r), strings.HasPrefix(text[i:], "${"):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return quoted.String() + "'"
}
