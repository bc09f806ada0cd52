package dataframe

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type callRules struct {
	Operators        map[string]string
	Reversed, Unlike []string
	Types, Plain     map[model.Type]string
}

var known = rules.Lazy[callRules]("oracle/dataframe.yaml")

var (
	errNoMember  = errors.New("PySpark has no such call in pyspark.sql.functions")
	errNoLiteral = errors.New("an argument cannot be written in Python")
)

// program is Python source: the input's rows and schema, and the method call that gives the result.
type program struct {
	Rows   string `json:"rows"`
	Schema string `json:"schema"`
	Step   string `json:"step"`
	// Member is the function that must exist for the step to mean anything.
	Member string `json:"member,omitempty"`
}

// writer spells values, and gathers the input's columns.
type writer struct {
	fields  []string
	columns [][]string
	err     error
}

func write(c model.Case, declared map[string][]model.PythonParameter) (program, error) {
	if len(c.Settings) > 0 || c.Kind != "" && c.Kind != model.Aggregate || len(c.Arguments) == 0 {
		return program{}, errors.New("only scalar and aggregate calls with an argument, in UTC, are made through the DataFrame API")
	}
	var w writer
	var p program
	var call string
	switch operator := known().Operators[c.Function]; {
	case operator != "" && len(c.Arguments) == 2:
		call = fmt.Sprintf("(%s %s %s)", w.column(c.Arguments[0]), operator, w.column(c.Arguments[1]))
	case c.Target != "" && len(c.Arguments) == 1:
		call = fmt.Sprintf("%s.cast(%s)", w.column(c.Arguments[0]), w.typ(c.Target))
	default:
		p.Member, call = c.Function, w.call(c, declared[c.Function])
	}
	p.Step = map[bool]string{true: "agg", false: "select"}[c.Kind == model.Aggregate] + "(" + call + `.alias("r"))`
	if len(w.columns) == 0 {
		w.column(model.Argument{Type: "int", Values: []model.Value{{Type: "int", Text: "0"}}})
	}
	rows := make([]string, len(slices.MaxFunc(w.columns, func(a, b []string) int { return len(a) - len(b) })))
	for row := range rows {
		for _, column := range w.columns {
			rows[row] += column[min(row, len(column)-1)] + ", "
		}
		rows[row] = "(" + strings.TrimSuffix(rows[row], " ") + ")"
	}
	p.Rows, p.Schema = "["+strings.Join(rows, ", ")+"]", "T.StructType(["+strings.Join(w.fields, ", ")+"])"
	return p, w.err
}

func (w *writer) call(c model.Case, parameters []model.PythonParameter) string {
	arguments := slices.Clone(c.Arguments)
	if slices.Contains(known().Reversed, c.Function) {
		slices.Reverse(arguments)
	}
	required := slices.IndexFunc(parameters, func(p model.PythonParameter) bool { return p.Default != "" || p.Kind == model.VarPositional })
	if required < 0 {
		required = len(parameters)
	}
	if len(parameters) == 0 || len(arguments) < required || slices.Contains(known().Unlike, c.Function) ||
		len(arguments) > len(parameters) && parameters[len(parameters)-1].Kind != model.VarPositional {
		return w.fail(errNoMember)
	}
	operands := make([]string, len(arguments))
	for i, a := range arguments {
		operands[i] = w.operand(a, parameters[min(i, len(parameters)-1)], i == 0)
	}
	return "F." + c.Function + "(" + strings.Join(operands, ", ") + ")"
}

// operand is what a user of PySpark would write: a plain value where the parameter takes one, and else a column or a literal.
func (w *writer) operand(a model.Argument, parameter model.PythonParameter, first bool) string {
	has := func(name string) bool { return slices.Contains(parameter.Annotated, name) }
	byName := has("ColumnOrName") || has("Column") && (first || parameter.Kind == model.VarPositional)
	plain := known().Plain[a.Type]
	switch v := a.Values[0]; {
	case !a.Column && !v.Null && has(plain) && (plain != "str" || !byName):
		return w.value(v)
	case !has("ColumnOrName") && !has("Column"):
		return w.fail(errors.New("PySpark takes only a plain value of another type in that position"))
	case a.Column || first || plain == "" || v.Null:
		return w.column(a)
	}
	return "F.lit(" + w.value(a.Values[0]) + ")"
}

func (w *writer) column(a model.Argument) string {
	name := quote("c" + strconv.Itoa(len(w.columns)))
	cells := make([]string, len(a.Values))
	for i, v := range a.Values {
		cells[i] = w.value(v)
	}
	w.fields, w.columns = append(w.fields, "T.StructField("+name+", "+w.typ(a.Type)+")"), append(w.columns, cells)
	return "F.col(" + name + ")"
}

func (w *writer) fail(err error) string {
	w.err = err
	return ""
}

func (w *writer) typ(t model.Type) string {
	switch class := known().Types[t]; {
	case class != "":
		return "T." + class + "()"
	case t.Base() == "decimal":
		return "T.DecimalType" + strings.TrimPrefix(string(t), "decimal")
	case t.Base() == "array":
		return "T.ArrayType(" + w.typ(sql.ItemType(t, 0)) + ")"
	case t.Base() == "map":
		return "T.MapType(" + w.typ(sql.ItemType(t, 0)) + ", " + w.typ(sql.ItemType(t, 1)) + ")"
	}
	return w.fail(errNoLiteral)
}

// value puts whatever is not a checked number in quotes, since the worker evaluates it.
func (w *writer) value(v model.Value) string {
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		if items[i] = w.value(item) + ", "; v.Type.Base() == "map" && i%2 == 0 {
			items[i] = w.value(item) + ": "
		}
	}
	listed := strings.TrimSuffix(strings.Join(items, ""), ", ")
	switch base := v.Type.Base(); {
	case v.Null:
		return "None"
	case v.Opaque:
	case v.Type == "string":
		return quote(v.Text)
	case v.Type == "boolean":
		return map[bool]string{true: "True", false: "False"}[v.Text == "true"]
	case sql.Integral(v.Type):
		return sql.Scalar(v.Type, v.Text).Text
	case sql.Floating(v.Type):
		return "float(" + quote(v.Text) + ")"
	case base == "decimal":
		return "Decimal(" + quote(v.Text) + ")"
	case v.Type == "binary":
		return "bytes.fromhex(" + quote(v.Text) + ")"
	case v.Type == "date":
		return "date.fromisoformat(" + quote(v.Text) + ")"
	case v.Type == "timestamp":
		return "datetime.fromisoformat(" + quote(v.Text) + ")"
	case base == "array":
		return "[" + listed + "]"
	case base == "map":
		return "{" + listed + "}"
	}
	return w.fail(errNoLiteral)
}

// quote uses only the escapes that Go and Python read alike.
func quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD")) }
