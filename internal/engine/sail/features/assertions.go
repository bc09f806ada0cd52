package features

import (
	"cmp"
	"strings"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
)

// Assertions reads each query that a scenario expects something of, as a question to a release of Spark.
func Assertions(release string) suite.Format {
	line, _ := suite.LineOf(release)
	return func(file *suite.File, text string) error {
		scenarios, err := parse(text)
		file.Records = len(scenarios)
		for _, s := range scenarios {
			for _, c := range s.checks() {
				if len(c.expected) == 0 {
					continue
				}
				a := c.assertion(file.At(c.line))
				// A known bug's scenario still claims to hold Spark's answer.
				if s.knownBug = false; s.obstacle() != "" || s.excuse(line) != "" {
					a.Unchecked = cmp.Or(s.excuse(line), s.obstacle())
				}
				file.Assertions = append(file.Assertions, a)
			}
		}
		return err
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
	a.Readings, a.Expected = []model.Reading{reading}, model.Expectation{Notation: model.Shown, AnyRows: true}
	a.Expected.NotRun = len(c.expected) > 0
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
