// Package cases generates the calls that are put to Spark and to an engine. They come from a
// function's signatures, the values under rules/cases, Spark's own tests, and mutations of these.
package cases

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Key is equal for cases that make the same call under the same settings, in whichever mode.
// It is empty for a call that cannot be written in SQL.
func Key(c model.Case) string {
	query, ok := sql.Call(c)
	if !ok || len(c.Settings) == 0 {
		return query
	}
	return fmt.Sprint(query, c.Settings)
}

// InBothModes gives each call with ANSI on, and then off.
func InBothModes(calls []model.Case) []model.Case {
	both := make([]model.Case, 0, 2*len(calls))
	for _, c := range calls {
		for _, c.ANSI = range []model.Flag{model.Yes, model.No} {
			both = append(both, c)
		}
	}
	return both
}

// Rows gives each row of a test's call as a call on constants, with the value that the test expects of it.
// It gives none if an argument is not known. A session in UTC is one with no settings, as in generated calls.
func Rows(test model.Case) (rows []model.Case) {
	count := 1
	for _, a := range test.Arguments {
		if len(a.Values) == 0 || slices.ContainsFunc(a.Values, func(v model.Value) bool { return !sql.Known(v) }) {
			return nil
		}
		count = max(count, len(a.Values))
	}
	for row := range count {
		c := model.Case{Function: test.Function, Target: test.Target, ANSI: test.ANSI, Origin: test.Origin, Outcome: test.Outcome}
		for key, value := range test.Settings {
			if key != model.TimeZoneSetting || value != "UTC" {
				c.Settings = test.Settings
			}
		}
		for _, a := range test.Arguments {
			c.Arguments = append(c.Arguments, constant(a.Values[min(row, len(a.Values)-1)]))
		}
		c.Outcome.Values = nil
		if c.Whole = test.Whole && (len(test.Outcome.Values) == count || test.Outcome.Error && count == 1); c.Whole && !test.Outcome.Error {
			c.Outcome.Values = test.Outcome.Values[row : row+1]
		}
		rows = append(rows, c)
	}
	return rows
}

func constant(v model.Value) model.Argument {
	return model.Argument{Type: v.Type, Values: []model.Value{v}}
}

func column(values ...model.Value) model.Argument {
	return model.Argument{Type: values[0].Type, Column: true, Values: values}
}

// with gives a call with one argument replaced.
func with(c model.Case, position int, a model.Argument) model.Case {
	c.Arguments = slices.Clone(c.Arguments)
	c.Arguments[position] = a
	return c
}
