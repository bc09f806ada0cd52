package sql

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
)

// Call gives a Spark query that makes a case's call: constants with their exact
// types, and columns from a VALUES list. It fails if an argument is not known.
func Call(c model.Case) (string, bool) {
	var w printer
	var operands, names []string
	var rows [][]string
	for _, a := range c.Arguments {
		if len(a.Values) == 0 || a.Column && rows != nil && len(a.Values) != len(rows) {
			return "", false
		}
		if !a.Column {
			operands = append(operands, w.operand(a, c.Arguments))
			continue
		}
		if rows == nil {
			rows = make([][]string, len(a.Values))
		}
		for row, v := range a.Values {
			rows[row] = append(rows[row], w.literal(v))
		}
		names = append(names, fmt.Sprintf("c%d", len(names)))
		operands = append(operands, names[len(names)-1])
	}
	text := "SELECT " + w.call(c.Function, operands, c.Target)
	if rows != nil {
		tuples := make([]string, len(rows))
		for i, row := range rows {
			tuples[i] = tuple(row)
		}
		text += " FROM VALUES " + strings.Join(tuples, ", ") + " AS t" + tuple(names)
	}
	if w.failed {
		return "", false
	}
	return text, true
}

// Literal spells a value in Spark SQL, with its exact type. It fails if the value or its type is not known.
func Literal(v model.Value) (string, bool) {
	var w printer
	if text := w.literal(v); !w.failed {
		return text, true
	}
	return "", false
}

type printer struct{ failed bool }

func (w *printer) fail() string {
	w.failed = true
	return ""
}

func tuple(parts []string) string { return "(" + strings.Join(parts, ", ") + ")" }

// operand prints a constant argument. Beside a decimal, Spark narrows a whole
// number that is a literal to its own digits, and one that is a cast not at all.
func (w *printer) operand(a model.Argument, all []model.Argument) string {
	v := a.Values[0]
	if Integral(v.Type) && !a.Bare && !v.Null && !v.Opaque &&
		slices.ContainsFunc(all, func(other model.Argument) bool { return other.Type.Base() == "decimal" }) {
		return castText(v.Text, v.Type)
	}
	return w.literal(v)
}

func (w *printer) call(name string, operands []string, target model.Type) string {
	keyword, count := strings.ToUpper(name), len(operands)
	switch {
	case name == "cast" || name == "try_cast":
		if count != 1 || target == "" {
			return w.fail()
		}
		return keyword + "(" + operands[0] + " AS " + typeText(target) + ")"
	case count == 2 && (infixLevels()[name] > 0 || slices.Contains(grammar().Patterns, name)):
		return operands[0] + " " + keyword + " " + operands[1]
	case count == 3 && slices.Contains(grammar().Patterns, name):
		return operands[0] + " " + keyword + " " + operands[1] + " ESCAPE " + operands[2]
	case count == 3 && name == "between":
		return operands[0] + " BETWEEN " + operands[1] + " AND " + operands[2]
	case count > 1 && name == "in":
		return operands[0] + " IN " + tuple(operands[1:])
	case count > 1 && name == "when":
		return "CASE" + branches(operands)
	case count > 2 && name == "case":
		return "CASE " + operands[0] + branches(operands[1:])
	case count == 1 && (name == "not" || name == "!" || name == "~"):
		return keyword + tuple(operands)
	case span(name, isWordByte) < len(name):
		name = "`" + strings.ReplaceAll(name, "`", "``") + "`"
	}
	return name + tuple(operands)
}

func branches(operands []string) string {
	var text strings.Builder
	for pair := range slices.Chunk(operands, 2) {
		if len(pair) == 2 {
			text.WriteString(" WHEN " + pair[0] + " THEN " + pair[1])
		} else {
			text.WriteString(" ELSE " + pair[0])
		}
	}
	return text.String() + " END"
}

// typeText keeps the letter case of a struct's field names.
func typeText(t model.Type) string {
	if strings.Contains(string(t), ":") {
		return string(t)
	}
	return strings.ToUpper(string(t))
}

func castText(operand string, to model.Type) string {
	return "CAST(" + operand + " AS " + typeText(to) + ")"
}

var numberSuffixes = map[model.Type]string{"tinyint": "Y", "smallint": "S", "int": "", "bigint": "L", "double": "D"}

func (w *printer) literal(v model.Value) string {
	base := v.Type.Base()
	suffix, suffixed := numberSuffixes[v.Type]
	switch {
	case v.Opaque:
		return w.computation(v.From)
	case base == "decimal" && decimalType(precisionAndScale(v.Type)) == "":
		return w.fail()
	case v.Null && (v.Type == "void" || v.Type == ""):
		return "NULL"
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
	case base == "interval" && v.Type != base:
		return w.interval(v)
	case base == "array" || base == "map" || base == "struct":
		return w.container(v)
	}
	return w.fail()
}

func (w *printer) computation(c *model.Computation) string {
	if c == nil {
		return w.fail()
	}
	operands := make([]string, len(c.Arguments))
	for i, a := range c.Arguments {
		if len(a.Values) != 1 {
			return w.fail()
		}
		operands[i] = w.operand(a, c.Arguments)
	}
	text := w.call(c.Function, operands, c.Target)
	if !strings.HasPrefix(strings.ToLower(text), c.Function+"(") || c.Function == "not" || c.Function == "!" {
		return "(" + text + ")"
	}
	return text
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
