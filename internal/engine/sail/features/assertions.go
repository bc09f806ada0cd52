package features

import (
	"cmp"
	"strings"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
)

// Assertions reads each query that a scenario expects something of, as a question to a release of Spark.
func Assertions(release string) suite.Format { return eachScenario(release, scenario.assert) }

func (s scenario) assert(file *suite.File, release suite.Line) {
	s.knownBug = false // A known bug's scenario still claims to hold Spark's answer.
	for _, c := range s.checks() {
		a := c.assertion(file.At(c.line))
		a.Unchecked = cmp.Or(s.excuse(release), s.obstacle(), a.Unchecked)
		file.Assertions = append(file.Assertions, a)
	}
}

func (c check) assertion(at model.Location) model.Assertion {
	a := c.session(at).Assertion(c.sql, at)
	reading := model.Reading{SQL: strings.TrimRight(c.sql, "; \n")}
	for _, current := range c.before {
		switch current.action {
		case runStatement:
			reading.Setup = append(reading.Setup, current.docString)
		case defineFunction:
			a.Unchecked = "it calls a function that the test defines in Python"
		}
	}
	a.Readings, a.Expected = []model.Reading{reading}, model.Expectation{Notation: model.Shown, AnyRows: true, NotRun: true}
	for _, expected := range c.expected {
		a.Expected.NotRun = a.Expected.NotRun && expected.action == expectSchema
		switch expected.action {
		case expectSchema:
			for _, t := range schemaTypes(expected.docString) {
				a.Expected.Columns = append(a.Expected.Columns, model.ExpectedColumn{Type: t})
			}
		case expectError:
			a.Expected.Error, a.Expected.Pattern = true, expected.groups[0]
			if suite.ExpectsSyntaxError(a.Expected.Pattern) {
				a.Vacuous = "it only hits a syntax error"
			}
		case expectRows:
			a.Expected.Rows, a.Expected.AnyRows, a.Expected.Ordered = expected.table[min(1, len(expected.table)):], false, expected.groups[0] != ""
		}
	}
	return a
}
