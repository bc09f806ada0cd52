package probe

import (
	"slices"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// testedRows gives each row of the engine's own tests as a call on constants, with what the test expects of it.
func (p *functionProbe) testedRows() (rows []model.Case) {
	for _, test := range p.tree.Tests.Cases {
		for _, row := range cases.Rows(test) {
			if row.Whole && p.Spark.Kind == model.Scalar && cases.Key(row) != "" {
				row.Function, row.ANSI = p.Spark.Name, model.FlagOf(row.ANSI == model.Yes)
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// assertions are the tests that make one of the calls, and expect what the engine wrongly answers.
func (p *functionProbe) assertions(trials []*trial) (places []model.Location) {
	for _, test := range p.testedRows() {
		for _, t := range p.byKey[cases.Key(test)] {
			folded := slices.Contains(trials, t) || t.twin != nil && slices.Contains(trials, t.twin)
			if t.ANSI == test.ANSI && t.wrong() && folded && expects(test, t.engine) {
				places = append(places, model.Location{File: test.Origin.File, Line: test.Origin.Line})
			}
		}
	}
	slices.SortFunc(places, model.Location.Compare)
	return slices.Compact(places)
}

func expects(test model.Case, answer model.Answer) bool {
	if test.Outcome.Error || answer.Failure != nil {
		return test.Outcome.Error && answer.Failure != nil
	}
	return sql.Known(test.Outcome.Values[0]) && sameItems(test.Function, answer.Values, test.Outcome.Values)
}
