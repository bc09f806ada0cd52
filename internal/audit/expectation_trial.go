package audit

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// trial is one evaluation in a test: a row of a scalar function, or all the rows of an aggregate.
type trial struct {
	model.Case
	// written are the arguments as the test has them, cut down to the row. In
	// Case.Arguments, the implicit casts that plainly keep a value are applied.
	written []model.Argument
	outcome model.Outcome
}

// call is the trial as a case of its own.
func (t trial) call() model.Case {
	c := t.Case
	c.Arguments, c.Outcome = t.written, t.outcome
	return c
}

func (t trial) inOtherMode() trial {
	t.ANSI = model.FlagOf(t.ANSI == model.No)
	return t
}

// result is opaque where the test does not show one value.
func (t trial) result() model.Value {
	if len(t.outcome.Values) != 1 {
		return model.Value{Opaque: true}
	}
	return t.outcome.Values[0]
}

func (t trial) answersWithValue() bool { return !t.result().Opaque && !t.result().Null }

// values are those of all the arguments. One that is not known is opaque.
func (t trial) values() []model.Value {
	var values []model.Value
	for _, a := range t.Arguments {
		if values = append(values, a.Values...); len(a.Values) == 0 {
			values = append(values, model.Value{Type: a.Type, Opaque: true})
		}
	}
	return values
}

// anyWithin reports whether one of the values, or of the items within them, passes a test.
func anyWithin(values []model.Value, test func(model.Value) bool) bool {
	return slices.ContainsFunc(values, func(v model.Value) bool { return test(v) || anyWithin(v.Items, test) })
}

func isOpaque(v model.Value) bool { return v.Opaque }

func isNull(v model.Value) bool { return v.Null }

// trialsOf takes apart the cases whose outcome is their own. Only a scalar
// function and an aggregate have an outcome that follows from their arguments.
func trialsOf(function *model.SparkFunction, cases []model.Case) []trial {
	if function.Kind != model.Scalar && function.Kind != model.Aggregate {
		return nil
	}
	var trials []trial
	add := func(c model.Case, arguments []model.Argument, outcome model.Outcome) {
		arguments = asSparkReads(function, arguments)
		c.Arguments = implicitlyCast(function, arguments)
		trials = append(trials, trial{Case: c, written: arguments, outcome: outcome})
	}
	for _, c := range cases {
		if !c.Whole {
			continue
		}
		rows := 0
		for _, a := range c.Arguments {
			rows = max(rows, len(a.Values))
		}
		if function.Kind == model.Aggregate || rows < 2 || len(c.Outcome.Values) != rows {
			add(c, c.Arguments, c.Outcome)
			continue
		}
		for row := range rows {
			arguments, outcome := slices.Clone(c.Arguments), c.Outcome
			for i, a := range arguments {
				if len(a.Values) == rows {
					arguments[i].Values = a.Values[row : row+1]
				}
			}
			outcome.Values = outcome.Values[row : row+1]
			add(c, arguments, outcome)
		}
	}
	return trials
}

// parameterTypes gives the types that a position takes in calls of an arity.
// They are nil if it takes any type, or if that is unestablished.
func parameterTypes(function *model.SparkFunction, arity, position int) []model.Type {
	var types []model.Type
	for _, signature := range function.Signatures {
		if parameter, found := signature.Parameter(position); found && signature.Takes(arity) {
			if len(parameter.Types) == 0 {
				return nil
			}
			types = append(types, parameter.Types...)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// asSparkReads takes a bare whole number for an int, as Spark would, where a bigint is not among the parameter's types.
func asSparkReads(function *model.SparkFunction, written []model.Argument) []model.Argument {
	arguments := slices.Clone(written)
	for i, a := range arguments {
		if !a.Bare || a.Type != "bigint" {
			continue
		}
		types := parameterTypes(function, len(arguments), i)
		if narrow, exact := converted(a, "int"); exact && slices.Contains(types, "int") && !slices.Contains(types, "bigint") {
			arguments[i] = narrow
		}
	}
	return arguments
}

func converted(a model.Argument, to model.Type) (result model.Argument, exact bool) {
	result = model.Argument{Type: to, Column: a.Column}
	for _, v := range a.Values {
		result.Values = append(result.Values, sql.Convert(v, to))
	}
	return result, len(result.Values) > 0 && !anyWithin(result.Values, isOpaque)
}

// implicitlyCast gives each argument its parameter's one type, where Spark would and no value changes.
func implicitlyCast(function *model.SparkFunction, written []model.Argument) []model.Argument {
	arguments := slices.Clone(written)
	for i, a := range arguments {
		types := parameterTypes(function, len(arguments), i)
		if function.ImplicitCasts != model.Yes || len(types) != 1 || !implicitlyCastable(a.Type, types[0]) || types[0] == "decimal" {
			continue
		}
		if cast, exact := converted(a, types[0]); exact && (!a.Bare || sql.Numeric(cast.Type) || sql.Integral(a.Type)) {
			arguments[i] = cast
		}
	}
	return arguments
}

// implicitlyCastable lists only the casts that Spark makes in either mode.
func implicitlyCastable(from, to model.Type) bool {
	withStrings := comparison().CastableWithStrings
	return sql.Numeric(from) && sql.Numeric(to) ||
		(from == "string" || from == "void") && (to == "string" || to == "binary" || slices.Contains(withStrings, to)) ||
		to == "string" && slices.Contains(withStrings, from.Base())
}

// valueKey is the same for calls on the same values, whatever their types. It
// is empty if a value is neither spelled out nor computed from ones that are.
func valueKey(arguments []model.Argument) string {
	key := []string{"("}
	var write func(values []model.Value) bool
	write = func(values []model.Value) bool {
		for _, v := range values {
			key = append(key, strconv.FormatBool(v.Null), strconv.Quote(v.Text), "[")
			if v.Opaque {
				literal, ok := sql.Literal(v)
				if key = append(key, literal); !ok {
					return false
				}
			}
			if !write(v.Items) {
				return false
			}
			key = append(key, "]")
		}
		return true
	}
	for _, a := range arguments {
		if key = append(key, ","); len(a.Values) == 0 || !write(a.Values) {
			return ""
		}
	}
	return strings.Join(key, "")
}
