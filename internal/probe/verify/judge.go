package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
)

func hasClass(failure *model.Failure, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(failure.Class, start) })
}

func judge(a model.Assertion, reading model.Reading, columns []model.Answer) verdict {
	v := compare(a, reading, columns)
	v.reading = reading
	switch {
	case v.standing == model.Confirmed && reading.Assumes != "":
		v.reason = "if " + reading.Assumes
	case v.standing == model.Contradicted && reading.Approximate != "":
		return verdict{standing: model.NotChecked, reason: reading.Approximate, reading: reading, open: true}
	}
	return v
}

func compare(a model.Assertion, reading model.Reading, columns []model.Answer) verdict {
	expected, failure := a.Expected, columns[0].Failure
	unchecked := func(reason string, open bool) verdict {
		return verdict{standing: model.NotChecked, reason: reason, open: open}
	}
	contradicted := verdict{standing: model.Contradicted, expected: describeExpected(expected), answer: describeAnswer(columns)}
	switch {
	case failure != nil && failure.Kind == model.NotExercised:
		return unchecked(failure.Message, true)
	case failure != nil && !probe.Binding(columns[0]) && failure.Phase != model.Parsing:
		return unchecked("Spark fails on it in a way that no engine should copy", true)
	case failure != nil && (failure.Phase == model.Parsing || hasClass(failure, known().Untranslated)) && (expected.Notation != model.Shown || !expected.Error):
		return unchecked("Spark does not take the query as it was put: "+failure.Class, false)
	case failure != nil && expected.NotRun && failure.Phase == model.Execution:
		return unchecked("it asks only for the schema, and the query fails when it is run", false)
	case failure != nil && expected.Error:
		return verdict{standing: model.Confirmed}
	case failure != nil && hasClass(failure, known().CastErrors) && expected.Notation != model.Shown && strings.Contains(strings.Join(reading.Setup, "")+reading.SQL, "CAST("):
		return unchecked("Spark's cast of an argument fails, and the engine's may not", true)
	case failure != nil || expected.Error:
		contradicted.refused = failure != nil
		return contradicted
	}
	rows := model.Yes
	if !expected.AnyRows {
		rows = matchRows(a, columns)
	}
	switch mistyped := mistyped(expected, columns); {
	case rows == model.No && slices.ContainsFunc(a.Functions, func(name string) bool { return probe.Varies(name, reading.SQL) }):
		return unchecked("its result is not the same on every run", true)
	case rows == model.No:
		return contradicted
	case mistyped != "":
		contradicted.expected, contradicted.answer = "the type "+mistyped, describeTypes(columns)
		return contradicted
	case rows == model.Unestablished:
		return unchecked("its result cannot be compared with Spark's", true)
	}
	return verdict{standing: model.Confirmed}
}

// mistyped gives what the test requires of the first column that Spark types otherwise.
func mistyped(expected model.Expectation, columns []model.Answer) string {
	for i := 0; len(expected.Columns) == len(columns) && i < len(columns); i++ {
		switch want, got := expected.Columns[i], columns[i].Type; {
		case want.Type != "" && !probe.SameType(got, want.Type):
			return string(want.Type)
		case want.Admits != nil && !slices.Contains(want.Admits, got.Base()) && got != "void" && got.Base() != "char" && got.Base() != "varchar":
			return strings.ReplaceAll(strings.Trim(fmt.Sprint(want.Admits), "[]"), " ", " or ")
		}
	}
	return ""
}

// matchRows pairs off the rows, in order only if the test fixes one.
func matchRows(a model.Assertion, columns []model.Answer) model.Flag {
	expected := slices.Clone(a.Expected.Rows)
	if len(expected) != len(columns[0].Values) {
		if slices.ContainsFunc(columns, func(c model.Answer) bool {
			return slices.ContainsFunc(c.Values, func(v model.Value) bool { return strings.Contains(v.Text, "\n") })
		}) {
			return model.Unestablished // The runner gives each line a row.
		}
		return model.No
	}
	m := matcher{Expectation: a.Expected, functions: a.Functions, zone: cmp.Or(a.Settings[model.TimeZoneSetting], "UTC")}
	result := model.Yes
	for row := range columns[0].Values {
		values := make([]model.Value, len(columns))
		for i, column := range columns {
			values[i] = column.Values[row]
		}
		candidates := expected
		if a.Expected.Ordered {
			candidates = expected[:1]
		}
		m.doubtful = false
		switch at := slices.IndexFunc(candidates, func(cells []string) bool { return m.row(values, cells) }); {
		case at >= 0:
			expected = slices.Delete(expected, at, at+1)
		case m.doubtful || slices.ContainsFunc(values, func(v model.Value) bool { return !sql.Known(v) }):
			result = model.Unestablished
			if a.Expected.Ordered {
				expected = expected[1:]
			}
		default:
			return model.No
		}
	}
	return result
}

// mostShown keeps a message to a few lines.
const mostShown = 160

func shortened(rows []string) string {
	if len(rows) == 0 {
		return "no row"
	}
	text := []rune(strings.Join(rows, "; "))
	if len(text) > mostShown {
		return string(text[:mostShown]) + "..."
	}
	return string(text)
}

func describeExpected(expected model.Expectation) string {
	switch {
	case expected.Error:
		return "an error"
	case expected.AnyRows:
		return "an answer"
	}
	rows := make([]string, len(expected.Rows))
	for i, cells := range expected.Rows {
		rows[i] = strings.Join(cells, " | ")
	}
	return shortened(rows)
}

func describeAnswer(columns []model.Answer) string {
	if failure := columns[0].Failure; failure != nil {
		return "the error " + failure.Class
	}
	rows := make([]string, len(columns[0].Values))
	for row := range rows {
		for _, column := range columns {
			rows[row] += " " + column.Values[row].String()
		}
		rows[row] = rows[row][1:]
	}
	return shortened(rows)
}

func describeTypes(columns []model.Answer) string {
	types := make([]string, len(columns))
	for i, column := range columns {
		types[i] = string(column.Type)
	}
	return strings.Join(types, ", ")
}
