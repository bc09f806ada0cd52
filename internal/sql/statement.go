package sql

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
)

// Statement is the calls in a statement, and how they relate to its output.
type Statement struct {
	// Assignment is nil unless the statement changes a setting.
	Assignment *Assignment

	dialect *Dialect
	calls   []call
	// columns are the output's, with values where the statement spells them. It is nil if they are unknown.
	columns []column
	// rows counts the input's rows if each of them reaches the output, and is otherwise 0.
	rows      int
	reordered bool
}

type call struct {
	model.Computation
	// value and typeName are the output columns that show the call's result and its type, or -1.
	value, typeName int
	// alone means that nothing else in the statement can fail.
	alone bool
}

// Rows counts the input's rows if each of them reaches the output. It is otherwise 0.
func (s *Statement) Rows() int { return s.rows }

// Functions lists the names that the statement calls, sorted.
func (s *Statement) Functions() []string {
	names := make([]string, len(s.calls))
	for i, c := range s.calls {
		names[i] = c.Function
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Outermost lists the names that the statement calls, each before those in its arguments.
func (s *Statement) Outermost() (names []string) {
	for _, c := range slices.Backward(s.calls) {
		names = append(names, c.Function)
	}
	return names
}

// ShowsCalls reports whether any column of the output is a call's result. If none is, the output need not be read.
func (s *Statement) ShowsCalls() bool {
	return slices.ContainsFunc(s.calls, func(c call) bool { return c.value >= 0 })
}

// describe notes which calls make the columns of the outermost select list.
func (ev *evaluator) describe(q *query, input, output table, makers []*expr) {
	s := ev.statement
	s.columns, s.reordered = output.columns, input.reordered || q.reordered
	if !q.reshaped {
		s.rows = input.rows
	}
	shown := map[string]*call{}
	for position, e := range makers {
		if c := ev.unmodifiedCall(e); c != nil {
			c.value = position
			c.alone = len(makers) == 1 && len(q.conditions)+len(q.keys) == 0 && !q.reshaped && !q.piped && input.plain() &&
				!slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return !knownArgument(a) })
			shown[fingerprint(e)] = c
		}
	}
	for position, e := range makers {
		if e.kind != callExpr || e.name != ev.session.Dialect.TypeProbe || len(e.args) != 1 {
			continue
		}
		if c := ev.unmodifiedCall(e.args[0]); c != nil {
			cmp.Or(shown[fingerprint(e.args[0])], c).typeName = position
		}
	}
}

func (ev *evaluator) unmodifiedCall(e *expr) *call {
	if at, found := ev.positions[e]; found && !e.modified {
		return &ev.statement.calls[at]
	}
	return nil
}

// fingerprint is the same for two expressions that are written alike.
func fingerprint(e *expr) string {
	var text strings.Builder
	var write func(e *expr)
	write = func(e *expr) {
		text.WriteString(e.name + strings.Join(e.path, ".") + string(e.target+e.value.Type) + strconv.Quote(e.value.Text) + "(")
		for _, arg := range e.args {
			write(arg)
		}
		text.WriteByte(')')
	}
	write(e)
	return text.String()
}

// Result is what a test expects of a statement.
type Result struct {
	// Failure has Error set if the statement is expected to fail.
	Failure model.Outcome
	// Columns holds each output column's type and values, as far as they are known.
	Columns []model.Outcome
	// Sorted means that the rows were sorted before they were written down.
	Sorted bool
}

// Cases gives a case for each call. The template supplies the mode, the settings and the origin.
func (s *Statement) Cases(template model.Case, result Result) []model.Case {
	mapped := len(s.columns) > 0 && len(result.Columns) == len(s.columns)
	var order []int
	if mapped {
		order = s.rowOrder(result)
	}
	cases := make([]model.Case, len(s.calls))
	for i, call := range s.calls {
		c := template
		c.Function, c.Arguments, c.Target, c.Outcome = call.Function, call.Arguments, call.Target, result.Failure
		c.Whole = result.Failure.Error && call.alone
		if mapped && call.value >= 0 {
			c.Whole, c.Outcome = true, result.Columns[call.value]
			c.Outcome.Values = s.aligned(call, c.Outcome.Values, order)
		}
		if mapped && call.typeName >= 0 {
			if names := result.Columns[call.typeName].Values; len(names) > 0 {
				c.Whole, c.Outcome.Type = true, s.dialect.probedType(names[0].Text)
				c.Asserts = []model.Fact{model.FactResultType}
			}
		}
		if !c.Whole {
			c.Arguments = withoutComputations(c.Arguments)
		}
		cases[i] = c
	}
	return cases
}

func (d *Dialect) probedType(name string) model.Type {
	if d.EngineType == nil {
		return model.Type(name)
	}
	t, _ := d.EngineType(name)
	return t
}

// rowOrder gives, for each input row, its place in the result. Where the order
// may have changed, it goes by the columns that pass through the query.
func (s *Statement) rowOrder(result Result) []int {
	inputKeys, outputKeys := make([]string, s.rows), make([]string, s.rows)
	for i, c := range s.columns {
		shown := result.Columns[i].Values
		if len(shown) != s.rows || len(c.Values) != s.rows || !knownArgument(c.Argument) {
			continue
		}
		for row, v := range c.Values {
			inputKeys[row] += strconv.FormatBool(v.Null) + v.Text + "\x00"
			outputKeys[row] += strconv.FormatBool(shown[row].Null) + shown[row].Text + "\x00"
		}
	}
	order := make([]int, s.rows)
	for row, key := range inputKeys {
		if order[row] = row; result.Sorted || s.reordered {
			order[row] = slices.Index(outputKeys, key)
			if order[row] < 0 || slices.Index(inputKeys, key) != row {
				return nil
			}
		}
	}
	return order
}

// aligned puts a call's results in the order of its arguments' rows, or gives none.
func (s *Statement) aligned(c call, values []model.Value, order []int) []model.Value {
	onColumns := anyColumn(c.Arguments)
	if s.rows == 0 || len(values) != s.rows {
		if s.rows > 0 && len(values) == 1 && onColumns {
			return values
		}
		return nil
	}
	uniform := !slices.ContainsFunc(values, func(v model.Value) bool {
		return v.Null != values[0].Null || v.Opaque || v.Text != values[0].Text || len(v.Items) > 0
	})
	switch {
	case len(values) == 1 || uniform && onColumns:
		return values
	case uniform:
		return values[:1]
	case !onColumns || order == nil:
		return nil
	}
	ordered := make([]model.Value, len(values))
	for row, place := range order {
		ordered[row] = values[place]
	}
	return ordered
}

func withoutComputations(args []model.Argument) []model.Argument {
	if !slices.ContainsFunc(args, func(a model.Argument) bool { return len(a.Values) > 0 && !knownArgument(a) }) {
		return args
	}
	args = slices.Clone(args)
	for i := range args {
		args[i].Values = forgetComputations(args[i].Values)
	}
	return args
}

func forgetComputations(values []model.Value) []model.Value {
	values = slices.Clone(values)
	for i := range values {
		values[i].From, values[i].Items = nil, forgetComputations(values[i].Items)
	}
	return values
}
