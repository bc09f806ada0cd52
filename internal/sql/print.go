package sql

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// Style is the SQL that a case is printed in.
type Style int

// The styles.
const (
	ForSpark Style = iota
	// ForDataFusion gives every value its exact Arrow type, and honours encodings and slices.
	ForDataFusion
	// ForDataFusionTests is the same SQL as its tests are written: with no bare number, and backticks only around an operator.
	ForDataFusionTests
)

type printingRules struct {
	OrderedSet []string `yaml:"ordered_set"`
	Arrow      struct {
		Types     map[model.Type]string   `yaml:"types"`
		SQLTypes  []model.Type            `yaml:"sql_types"`
		Encodings map[model.Type][]string `yaml:"encodings"`
	} `yaml:"arrow"`
}

var printing = rules.Lazy[printingRules]("probe/printing.yaml")

// positionColumn numbers the rows of a window function's partition.
const positionColumn = "i"

// rowsOfBareWindow is the size of the partition of a window function that takes no column.
const rowsOfBareWindow = 3

// Printed is a case as SQL, whole and in its parts.
type Printed struct {
	// Query gives one column. A generator's or table function's rows are structs in Spark.
	Query string
	// Expression is the call, with its OVER clause if it has one. It reads Columns.
	Expression string
	// Operands has a literal, a lambda or a column's name for each argument.
	Operands []string
	// Columns are c0, c1 and so on, and for a window function i, which numbers the rows.
	Columns []string
	// Rows hold a literal for each of the Columns.
	Rows [][]string
	// From is the clause that gives the Rows, with a space before it. It is empty if there are none.
	From string
}

// Print spells a case: constants with their exact types, and columns from a VALUES list.
// It fails if an argument is not known, or the style has no way to spell it.
func Print(c model.Case, style Style) (Printed, bool) {
	w := printer{style: min(style, ForDataFusion), inTest: style == ForDataFusionTests, zone: c.Settings[model.TimeZoneSetting]}
	var p Printed
	for _, a := range c.Arguments {
		if len(a.Values) == 0 || a.Column && p.Rows != nil && len(a.Values) != len(p.Rows) {
			return Printed{}, false
		}
		if !a.Column {
			p.Operands = append(p.Operands, w.operand(a, c.Arguments))
			continue
		}
		name := fmt.Sprintf("c%d", len(p.Columns))
		p.Operands = append(p.Operands, name)
		p.addColumn(name, len(a.Values), func(row int) string { return w.encoded(a.Values[row], a.Encoding) })
	}
	p.Expression = w.call(c.Function, p.Operands, c.Target)
	order := ""
	if c.Kind == model.Window {
		p.addColumn(positionColumn, rowsOfBareWindow, strconv.Itoa)
		order = " ORDER BY " + positionColumn
		p.Expression += " OVER (" + order[1:] + ")"
	}
	p.From = p.from(c.Sliced && style == ForDataFusion)
	p.Query = "SELECT " + p.Expression + p.From + order
	switch {
	case c.Kind == model.Table && (style != ForSpark || p.From != ""):
		w.fail()
	case c.Kind == model.Table:
		p.Query = "SELECT struct(*) FROM " + p.Expression
	case c.Kind == model.Generator && style == ForSpark:
		p.Query = "SELECT struct(*) FROM (" + p.Query + ")"
	}
	if w.failed {
		return Printed{}, false
	}
	return p, true
}

// addColumn makes that many rows if there are none yet.
func (p *Printed) addColumn(name string, rows int, cell func(row int) string) {
	if p.Rows == nil {
		p.Rows = make([][]string, rows)
	}
	p.Columns = append(p.Columns, name)
	for row := range p.Rows {
		p.Rows[row] = append(p.Rows[row], cell(row))
	}
}

// from slices by skipping a copy of the last row, which a function that ignores the offset takes for the first.
func (p *Printed) from(sliced bool) string {
	if p.Rows == nil {
		return ""
	}
	tuples := make([]string, len(p.Rows))
	for i, row := range p.Rows {
		tuples[i] = tuple(row)
	}
	rows := strings.Join(tuples, ", ") + " AS t" + tuple(p.Columns)
	if sliced {
		return " FROM (SELECT * FROM VALUES " + tuples[len(tuples)-1] + ", " + rows + " OFFSET 1)"
	}
	return " FROM VALUES " + rows
}

// Call gives the Spark query that makes a case's call.
func Call(c model.Case) (string, bool) {
	p, ok := Print(c, ForSpark)
	return p.Query, ok
}

// Literal spells a value in Spark SQL, with its exact type. It fails if the value or its type is not known.
func Literal(v model.Value) (string, bool) {
	var w printer
	if text := w.literal(v); !w.failed {
		return text, true
	}
	return "", false
}

type printer struct {
	style Style
	// zone is the session's time zone; empty is UTC.
	zone           string
	inTest, failed bool
}

func (w *printer) fail() string {
	w.failed = true
	return ""
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func tuple(parts []string) string { return "(" + strings.Join(parts, ", ") + ")" }

// operand prints a constant argument. Beside a decimal, Spark narrows a whole
// number that is a literal to its own digits, and one that is a cast not at all.
func (w *printer) operand(a model.Argument, all []model.Argument) string {
	v := a.Values[0]
	if w.style == ForSpark && Integral(v.Type) && !a.Bare && !v.Null && !v.Opaque &&
		slices.ContainsFunc(all, func(other model.Argument) bool { return other.Type.Base() == "decimal" }) {
		return castText(v.Text, v.Type)
	}
	return w.encoded(v, a.Encoding)
}

func (w *printer) literal(v model.Value) string {
	switch {
	case v.Opaque:
		return w.computation(v.From)
	case v.Type.Base() == "decimal" && decimalType(precisionAndScale(v.Type)) == "":
		return w.fail()
	case v.Null && (v.Type == "void" || v.Type == ""):
		return "NULL"
	case v.Type == "function":
		return v.Text
	case w.style == ForDataFusion:
		return w.arrowLiteral(v)
	}
	return w.sparkLiteral(v)
}

func (w *printer) call(name string, operands []string, target model.Type) string {
	keyword, count := strings.ToUpper(name), len(operands)
	// DataFusion's own LIKE is not the function of that name.
	pattern := w.style == ForSpark && slices.Contains(grammar().Patterns, name)
	switch {
	case name == "cast" || name == "try_cast":
		if count != 1 || target == "" {
			return w.fail()
		}
		if w.style == ForDataFusion {
			return w.arrowConversion(name, operands[0], target)
		}
		return keyword + "(" + operands[0] + " AS " + typeText(target) + ")"
	case count == 2 && (infixLevels()[name] > 0 || pattern):
		return operands[0] + " " + keyword + " " + operands[1]
	case count == 3 && pattern:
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
	case count == 2 && slices.Contains(printing().OrderedSet, name):
		return name + "(" + operands[1] + ") WITHIN GROUP (ORDER BY " + operands[0] + ")"
	// Without backticks, DataFusion's planner takes some names for syntax and leads them elsewhere.
	case w.style == ForDataFusion && !w.inTest || span(name, isWordByte) < len(name):
		name = backticked(name)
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
