package matrix

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

func gap(dimension string, state model.CellState) model.Gap {
	return model.Gap{Dimension: dimension, Gap: model.Cell{State: state}, Spark: model.Cell{State: state}}
}

// function is registered by the releases, and runs the engine's code of that name if there is one.
func function(name, group, releases string, status model.Status, code string, rows ...model.Gap) model.FunctionReport {
	report := model.FunctionReport{
		Name: name, Spark: map[string]*model.SparkReport{}, Gaps: rows, Engine: &model.EngineReport{Status: status, Tests: new(0)},
	}
	for release := range strings.FieldsSeq(releases) {
		report.Spark[release] = &model.SparkReport{SparkFunction: &model.SparkFunction{Name: name, Group: group}}
	}
	if code != "" {
		report.Engine.Implementation, report.Engine.Tests = &model.Implementation{Name: code}, new(2)
	}
	return report
}

func finding(rule, name, subject string, line int) model.Finding {
	known := audit.LookupRule(rule)
	return model.Finding{
		Rule: rule, Kind: known.Kind, Severity: known.Severity, Function: name, Subject: subject,
		Location: model.Location{File: "toys", Line: line},
	}
}

// survey has halve and its alias half, which share a wrong test; nudge; and two names that the engine lacks.
func survey() *model.Record {
	record := &model.Record{
		Baseline: "4.2.0", Engine: &model.Engine{Name: "Toy"},
		Releases: []model.Release{{Name: "4.1.3", Functions: 3}, {Name: "4.2.0", Functions: 5}},
		Functions: []model.FunctionReport{
			function("half", "math_funcs", "4.1.3 4.2.0", model.Implemented, "halve", gap("zero", model.CellNo)),
			function("halve", "math_funcs", "4.1.3 4.2.0", model.Implemented, "halve", gap("zero", model.CellNo)),
			function("mumble", "", "4.2.0", model.Missing, "", gap("zero", model.CellYes)),
			function("murmur", "", "4.2.0", model.Missing, ""),
			function("nudge", "datetime_funcs", "4.1.3 4.2.0", model.Implemented, "nudge",
				gap("zero", model.CellUnestablished), gap("arity", model.CellYes), gap("arity", model.CellNo)),
		},
		Findings: []model.Finding{
			finding("expectation-contradicted", "half", "halve(-3)", 8), finding("expectation-contradicted", "halve", "halve(-3)", 8),
			finding("expectation-contradicted", "half", "half(1)", 20), finding("expectation-contradicted", "halve", "half(1)", 20),
			finding("ansi-ignored", "half", "", 3), finding("ansi-ignored", "halve", "", 3),
			finding("ansi-needless", "nudge", "", 4), finding("type-panics", "nudge", "Null", 5),
			finding("function-missing", "mumble", "", 0), finding("function-missing", "murmur", "", 0),
			finding("coverage-gap", "nudge", "Types", 6),
		},
		Changes: []model.Change{{Function: "nudge", From: "4.1.3", To: "4.2.0"}, {Function: "mumble", From: "4.1.3", To: "4.2.0"}},
	}
	for _, change := range record.Changes {
		record.Uncompared = append(record.Uncompared, model.Uncompared{Function: change.Function, From: change.From, To: change.To})
	}
	record.Functions[2].Spark["4.2.0"].Aliases = []string{"murmur"}
	record.Functions[3].Spark["4.2.0"].Aliases = []string{"mumble"}
	slices.SortStableFunc(record.Findings, audit.CompareFindings)
	return record
}

func build(t *testing.T, record *model.Record, filter model.MatrixFilter) *model.Matrix {
	t.Helper()
	if err := Build(record, filter, []string{"halve", "wobble"}); err != nil {
		t.Fatal(err)
	}
	return record.Matrix
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s = %v, want %s", what, got, want)
	}
}

func TestFiltersNarrowFunctionsFindingsAndChanges(t *testing.T) {
	for _, test := range []struct {
		filter            model.MatrixFilter
		want              string
		findings, changes int
	}{
		{model.MatrixFilter{}, "[half halve mumble murmur nudge]", 9, 2},
		{model.MatrixFilter{Groups: []string{"MATH"}}, "[half halve]", 4, 0},
		{model.MatrixFilter{Groups: []string{" datetime_funcs", "ungrouped"}}, "[mumble murmur nudge]", 5, 2},
		{model.MatrixFilter{Statuses: []string{"Missing"}}, "[mumble murmur]", 2, 1},
		{model.MatrixFilter{Dimensions: []string{"zero"}}, "[mumble nudge]", 4, 2},
		{model.MatrixFilter{Dimensions: []string{"types"}}, "[nudge]", 3, 1},
		{model.MatrixFilter{Severities: []string{"error"}}, "[half halve]", 2, 0},
		{model.MatrixFilter{Releases: []string{"v4.1"}}, "[half halve nudge]", 7, 1},
		{model.MatrixFilter{Groups: []string{"math"}, Statuses: []string{"missing"}}, "[]", 0, 0},
	} {
		record := survey()
		m := build(t, record, test.filter)
		var names []string
		for i, row := range m.Rows {
			if names = append(names, row.Name); record.Functions[i].Name != row.Name {
				t.Errorf("%v: row %d is not of function %d", test.filter, i, i)
			}
		}
		counted := 0
		for _, n := range m.Total.Findings {
			counted += n
		}
		expect(t, fmt.Sprint(test.filter), []any{names, len(record.Findings), counted, len(record.Changes), len(record.Uncompared), m.Filtered, m.Surveyed},
			fmt.Sprintf("[%s %d %[2]d %d %[3]d %t 5]", test.want, test.findings, test.changes, len(names) < 5))
	}
}

func TestABadFilterNamesTheValidValues(t *testing.T) {
	for want, filter := range map[string]model.MatrixFilter{
		`--group "maths"; choose from datetime, math, ungrouped`: {Groups: []string{"math", "maths"}},
		`--status "done"; choose from implemented, fallthrough`:  {Statuses: []string{"done"}},
		`--dimension ""; choose from all-scalar`:                 {Dimensions: []string{""}},
		`--severity "fatal"; choose from error, warning, note`:   {Severities: []string{"fatal"}},
		`--release "4"; choose from 4.1.3, 4.2.0`:                {Releases: []string{"4"}},
	} {
		if err := Build(survey(), filter, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASharedWrongTestIsListedOnceUnderTheNameThatItCalls(t *testing.T) {
	record := survey()
	m := build(t, record, model.MatrixFilter{})
	var listed []string
	for _, found := range record.Findings[:2] {
		listed = append(listed, found.Function+" "+found.Subject)
	}
	expect(t, "wrong expectations", listed, "[half half(1) halve halve(-3)]")
	expect(t, "errors", m.Total.Findings[model.Error], "2")
	expect(t, "the errors of both names", [][]int{m.Rows[0].Findings[:2], m.Rows[1].Findings[:2]}, "[[1 0] [1 0]]")
}

func TestTasksAreFoldedAndRankedByHarmThenEffort(t *testing.T) {
	var tasks []string
	for _, task := range build(t, survey(), model.MatrixFilter{}).Next {
		tasks = append(tasks, fmt.Sprint(task.Rule, task.Functions, len(task.Findings)))
	}
	expect(t, "tasks", strings.Join(tasks, "; "), "expectation-contradicted[half halve] 2; type-panics[nudge] 1; "+
		"ansi-needless[nudge] 1; ansi-ignored[half halve] 1; coverage-gap[nudge] 1; function-missing[mumble murmur] 1")
}

func TestUnestablishedIsNeitherCoveredNorAGap(t *testing.T) {
	const yes, no, unknown = model.CellYes, model.CellNo, model.CellUnestablished
	for _, test := range []struct {
		gaps []model.CellState
		want model.Coverage
	}{
		{[]model.CellState{no, no}, model.CoverageFull},
		{[]model.CellState{no, unknown}, model.CoverageUnestablished},
		{[]model.CellState{no, yes, unknown}, model.CoveragePartial},
		{[]model.CellState{yes, unknown}, model.CoverageGap},
		{[]model.CellState{model.CellNotApplicable}, model.CoverageNotApplicable},
	} {
		record := survey()
		record.Functions[0].Gaps = nil
		for _, state := range test.gaps {
			record.Functions[0].Gaps = append(record.Functions[0].Gaps, gap("all-scalar", state))
		}
		expect(t, fmt.Sprint(test.gaps), build(t, record, model.MatrixFilter{}).Rows[0].Cells[0], string(test.want))
	}
}

func TestTotals(t *testing.T) {
	record := survey()
	record.Functions[4].Engine.Tests, record.Functions[4].Verdict = nil, model.VerdictIncomplete
	m := build(t, record, model.MatrixFilter{})
	total := m.Total
	expect(t, "tested, unestablished, incomplete", []int{total.Tested, total.TestsUnestablished, total.Incomplete}, "[2 1 1]")
	expect(t, "checks of what the engine has", total.Checks, "{3 1 1}")
	expect(t, "statuses", total.Statuses, "map[fallthrough:0 implemented:3 missing:2 stub:0 unestablished:0]")
	expect(t, "groups", []string{m.Groups[0].Group, m.Groups[1].Group, m.Groups[2].Group}, "[math ungrouped datetime]")
	expect(t, "engine only", m.EngineOnly, "{[wobble] }")
}

func TestALostRegistryMayHoldAnyName(t *testing.T) {
	record := survey()
	record.Baseline = "4.1.3"
	record.Functions[3].Gaps = nil
	record.Problems = []model.Problem{{Step: registryStep, Release: "4.1.3"}}
	m := build(t, record, model.MatrixFilter{Releases: []string{"4.1.3"}, Groups: []string{"ungrouped", "unseen"}})
	expect(t, "engine only", m.EngineOnly, "{[] the registry of Spark 4.1.3 was not read whole}")
	expect(t, "a name that 4.1.3 may have", []any{m.Rows[1].Name, m.Rows[1].Cells[0]}, "[murmur unestablished]")
}

func TestWithoutAnEngineTheCellsAreSparksOwnTests(t *testing.T) {
	record := survey()
	record.Engine, record.Findings = nil, nil
	for i := range record.Functions {
		record.Functions[i].Engine = nil
	}
	if err := Build(record, model.MatrixFilter{Statuses: []string{"missing"}}, nil); err == nil {
		t.Error("--status was taken without an engine")
	}
	m := build(t, record, model.MatrixFilter{})
	expect(t, "checks", m.Total.Checks, "{2 3 1}")
	expect(t, "the engine's side", []int{len(m.Total.Statuses), len(m.Total.Findings), len(m.EngineOnly.Names)}, "[0 0 0]")
}
