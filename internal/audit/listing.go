package audit

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// ListSparkTests adds to a report each release's golden queries, examples and unit checks.
func ListSparkTests(s *Subject, report *model.FunctionReport) {
	for _, release := range s.Releases {
		if release.Function != nil {
			listTests(s.Name, release.Tests(), report.Spark[release.Name])
		}
	}
}

func listTests(name string, tests model.SparkTests, report *model.SparkReport) {
	report.Unread = tests.Unread
	if !slices.Contains(tests.Lost, model.FromGolden) {
		report.Golden = []model.GoldenQuery{}
	}
	for _, call := range tests.Cases {
		switch {
		case call.Origin.Kind == model.FromUnitTest:
			report.UnitChecks++
		case call.Function != name:
		case call.Origin.Kind == model.FromGolden:
			report.Golden = append(report.Golden, model.GoldenQuery{Location: call.Origin.Location, ANSI: call.ANSI})
		case call.Origin.Kind == model.FromExample:
			if query, printable := sql.Call(call); printable {
				report.Examples = append(report.Examples, model.ExampleCall{
					SQL: query, Result: exampleResult(call), Location: call.Origin.Location,
				})
			}
		}
	}
	slices.SortStableFunc(report.Golden, func(a, b model.GoldenQuery) int { return a.Compare(b.Location) })
	report.Golden = slices.Compact(report.Golden)
}

func exampleResult(call model.Case) string {
	if !call.Whole || len(call.Outcome.Values) != 1 {
		return ""
	}
	return call.Outcome.Values[0].String()
}
