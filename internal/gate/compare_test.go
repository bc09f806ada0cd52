package gate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

const today = "2031-05-04"

func call(line int, outcome model.Outcome, texts ...string) model.Case {
	argument := model.Argument{Type: "int", Column: len(texts) > 1}
	for _, text := range texts {
		argument.Values = append(argument.Values, model.Value{Type: "int", Text: text})
	}
	return model.Case{
		Function: "halve", Arguments: []model.Argument{argument}, ANSI: model.No, Whole: true, Outcome: outcome,
		Origin: model.Origin{Location: model.Location{File: "halve.slt", Line: line}},
	}
}

var checked = model.Outcome{Admits: []model.Type{"int"}}

// state is a record that a test edits.
type state struct {
	*model.Record
	halve, cast *model.EngineReport
}

func newState() state {
	strict := call(3, model.Outcome{Error: true, ErrorPattern: "cannot halve 7"}, "7")
	strict.ANSI = model.Yes
	s := state{
		halve: &model.EngineReport{
			Status: model.Implemented, Cases: []model.Case{call(1, checked, "4"), call(2, checked, "0", "6"), strict, call(4, checked, "4")},
			Implementation: &model.Implementation{Kind: model.Scalar, Code: []model.Code{{Hash: "a"}, {Hash: "b"}}},
		},
		cast: &model.EngineReport{Status: model.Fallthrough, Cases: []model.Case{{Function: "cast", Origin: strict.Origin}}},
	}
	function := func(name string, engine *model.EngineReport, gaps ...model.Gap) model.FunctionReport {
		spark := map[string]*model.SparkReport{"4.2.0": {SparkFunction: &model.SparkFunction{Kind: model.Scalar}}}
		return model.FunctionReport{Name: name, Spark: spark, Engine: engine, Gaps: gaps}
	}
	covered := model.Cell{State: model.CellYes}
	s.Record = &model.Record{
		Baseline: "4.2.0", Tool: model.Tool{RuleSet: 1}, Engine: &model.Engine{},
		Functions: []model.FunctionReport{
			function("halve", s.halve, model.Gap{Dimension: "arity", Variant: "1", EndToEnd: covered}, model.Gap{Dimension: "overflow", EndToEnd: covered}),
			function("cast", s.cast), function("mumble", &model.EngineReport{Status: model.Missing}),
		},
		Findings: []model.Finding{{Rule: "signature-type", Severity: model.Warning, Function: "halve", Parts: []string{"a", "b"}, ANSI: model.Yes}},
	}
	return s
}

func (s state) addFinding(severity model.Severity, subject string) {
	s.Findings = append(s.Findings, model.Finding{Rule: "signature-type", Severity: severity, Function: "halve", Subject: subject, ANSI: model.Yes})
}

func recorded() *Baseline {
	baseline := New("b.yaml")
	baseline.Update(newState().Record, today)
	return baseline
}

func summary(result *model.Record) string {
	parts := []string{string(result.Gate.Verdict)}
	for _, finding := range result.Findings {
		parts = append(parts, finding.Rule)
	}
	for label, n := range map[string]int{
		"advisory": len(result.Gate.Advisory), "accepted": len(result.Gate.Accepted),
		"fixed": len(result.Gate.Fixed), "notices": len(result.Gate.Notices),
	} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s=%d", label, n))
		}
	}
	slices.Sort(parts[1:])
	return strings.Join(parts, " ")
}

func TestVerdicts(t *testing.T) {
	const weakened = "failed gate-tests-weakened"
	for name, test := range map[string]struct {
		edit func(state)
		want string
	}{
		"a finding moved and reworded": {func(s state) { s.Findings[0].Line, s.Findings[0].Message = 9, "other" }, "passed"},
		"a new warning":                {func(s state) { s.addFinding(model.Warning, "c") }, "failed signature-type"},
		"a known warning twice":        {func(s state) { s.addFinding(model.Warning, "a") }, "failed signature-type"},
		"a new note":                   {func(s state) { s.addFinding(model.Note, "c") }, "passed"},
		"a folded finding grows":       {func(s state) { s.Findings[0].Parts = []string{"a", "b", "c"} }, "failed signature-type"},
		"a folded finding comes apart": {func(s state) { s.Findings = nil; s.addFinding(model.Warning, "b") }, "passed fixed=1"},

		"a test deleted":      {func(s state) { s.halve.Cases = s.halve.Cases[1:3] }, "failed gate-tests-lost"},
		"a duplicate dropped": {func(s state) { s.halve.Cases = s.halve.Cases[1:] }, "passed"},
		"a test made a copy":  {func(s state) { s.halve.Cases[1] = call(2, checked, "0", "0") }, "failed gate-tests-lost"},
		"another plain value": {func(s state) { s.halve.Cases[1] = call(2, checked, "0", "8") }, "passed"},
		"an edge value gone":  {func(s state) { s.halve.Cases[1] = call(2, checked, "2", "6") }, weakened},
		"a column made scalars": {func(s state) {
			s.halve.Cases[0], s.halve.Cases[1] = call(1, checked, "0"), call(2, checked, "6")
		}, weakened},
		"ANSI dropped":         {func(s state) { s.halve.Cases[2].ANSI = model.No }, weakened},
		"a result not checked": {func(s state) { s.halve.Cases[1].Outcome = model.Outcome{} }, weakened},
		"any error":            {func(s state) { s.halve.Cases[2].Outcome.ErrorPattern = "" }, weakened},
		"any error beside a new test": {func(s state) {
			s.halve.Cases[2].Outcome.ErrorPattern, s.halve.Cases[3] = "", call(4, checked, "10")
		}, weakened},
		"an error reworded":  {func(s state) { s.halve.Cases[2].Outcome.ErrorPattern = "7 is .*odd" }, "passed"},
		"an error corrected": {func(s state) { s.halve.Cases[2].Outcome = checked }, "passed"},
		"a result checked through a cast": {func(s state) {
			s.halve.Cases[2].Outcome, s.halve.Cases[2].Whole = model.Outcome{}, false
			s.cast.Cases[0].Outcome, s.cast.Cases[0].Whole, s.cast.Cases[0].Target = checked, true, "int"
		}, "passed"},
		"scaffolding dropped":     {func(s state) { s.cast.Cases = nil }, "passed"},
		"a gap reopened":          {func(s state) { s.Functions[0].Gaps[0].EndToEnd.State = model.CellNo }, "failed gate-gap-reopened"},
		"a row no longer seen":    {func(s state) { s.Functions[0].Gaps[0].EndToEnd.State = model.CellUnestablished }, "failed gate-gap-reopened"},
		"a row covered by words":  {func(s state) { s.Functions[0].Gaps[1].EndToEnd.State = model.CellNo }, "passed"},
		"a fall-through":          {func(s state) { s.halve.Status, s.Findings = model.Fallthrough, nil }, "failed gate-function-lost"},
		"a core function lost":    {func(s state) { s.cast.Status = model.Stub }, "failed gate-function-lost"},
		"a new untested function": {func(s state) { s.Functions[2].Engine.Status = model.Implemented }, "failed gate-function-untested"},
		"a new core function":     {func(s state) { s.Functions[2].Engine.Status = model.Fallthrough }, "passed"},

		"a status unestablished": {func(s state) { s.halve.Status, s.Findings = model.StatusUnestablished, nil }, "failed gate-unestablished"},
		"a fact unestablished":   {func(s state) { s.halve.Doubt(model.FactSignature, "why"); s.Findings = nil }, "failed gate-unestablished"},
		"unit tests unread":      {func(s state) { s.halve.Doubt(model.FactUnitTests, "why") }, "passed"},
		"a record unread":        {func(s state) { s.Engine.Unread = []model.Unread{{Functions: []string{"halve"}}} }, "failed gate-unread"},
		"anything else unread":   {func(s state) { s.Engine.Unread = []model.Unread{{Functions: []string{"t"}}} }, "failed gate-unread"},
		"a source moved":         {func(s state) { s.Problems = []model.Problem{{MovedTo: "there"}} }, "passed"},
		"a source lost": {func(s state) {
			s.Problems, s.halve.Cases, s.Findings = []model.Problem{{}}, nil, nil
			s.addFinding(model.Error, "c")
		}, "incomplete signature-type"},

		"another catalog": {func(s state) {
			s.Functions[0].Spark["4.2.0"].ANSISensitive, s.halve.Cases = model.Yes, s.halve.Cases[1:3]
			s.addFinding(model.Warning, "c")
		}, "failed advisory=1 gate-tests-lost notices=1"},
	} {
		s := newState()
		if test.edit(s); summary(recorded().Check(s.Record, today)) != test.want {
			t.Errorf("%s: got %q, want %q", name, summary(recorded().Check(s.Record, today)), test.want)
		}
	}
}

func TestANewerRuleIsAdvisoryUntilAnUpdate(t *testing.T) {
	baseline, s := recorded(), newState()
	baseline.RuleSet = 0
	s.addFinding(model.Error, "c")
	got := []string{summary(baseline.Check(s.Record, today)), summary(baseline.Update(s.Record, today)), summary(baseline.Check(s.Record, today))}
	if want := []string{"passed advisory=1 notices=1", "recorded signature-type", "passed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAcceptances(t *testing.T) {
	const holds, unused = "passed accepted=1", "failed notices=1 signature-type"
	for _, test := range []struct {
		acceptance Acceptance
		want       string
	}{
		{Acceptance{}, "passed accepted=2"},
		{Acceptance{Subject: "c", Mode: "ansi", Releases: []string{"4.0", "v4.2"}, Expires: today}, holds},
		{Acceptance{Subject: "d"}, unused},
		{Acceptance{Mode: "legacy"}, unused},
		{Acceptance{Expires: "2031-05-03"}, unused},
		{Acceptance{Releases: []string{"4.2.01", "4.1"}}, "failed signature-type"},
	} {
		baseline, s := recorded(), newState()
		test.acceptance.Function, test.acceptance.Rule = "halve", "signature-type"
		baseline.Accepted = []Acceptance{test.acceptance}
		if s.addFinding(model.Warning, "c"); summary(baseline.Check(s.Record, today)) != test.want {
			t.Errorf("%+v: got %q, want %q", test.acceptance, summary(baseline.Check(s.Record, today)), test.want)
		}
	}
}

func TestAnAcceptedFindingFailsOnceItExpires(t *testing.T) {
	baseline := recorded()
	baseline.Accepted = []Acceptance{{Function: "halve", Rule: "signature-type", Expires: today}}
	baseline.Update(newState().Record, today)
	if got := summary(baseline.Check(newState().Record, "2031-05-05")); got != "failed notices=1 signature-type" {
		t.Error(got)
	}
}

func TestAReviewIsStaleWhenEitherSideChanges(t *testing.T) {
	for _, test := range []struct {
		edit func(state)
		want model.Review
	}{
		{func(s state) { slices.Reverse(s.halve.Code); s.halve.Code[0].Line = 9 }, model.Review{State: model.ReviewCurrent}},
		{func(s state) { s.halve.Code[0].Hash = "c" }, model.Review{State: model.ReviewStale, EngineChanged: true}},
		{func(s state) { s.Functions[0].Spark["4.2.0"].Evaluation = s.halve.Code }, model.Review{State: model.ReviewStale, SparkChanged: true}},
	} {
		baseline, s := recorded(), newState()
		baseline.RecordReviews(s.Record, today, "")
		test.edit(s)
		baseline.MarkReviews(s.Record)
		if test.want.Date = today; *s.Functions[0].Review != test.want {
			t.Errorf("got %+v, want %+v", *s.Functions[0].Review, test.want)
		}
	}
}

func TestCallsThatAreNotWhollyKnownAreToldApartByTheirStatements(t *testing.T) {
	windowed := func(line int, statement uint64) *model.Case {
		c := call(line, model.Outcome{}, "1", "2")
		c.Whole, c.Statement = false, statement
		return &c
	}
	for name, test := range map[string]struct {
		second *model.Case
		want   int
	}{"repeated": {windowed(2, 7), 1}, "another frame": {windowed(2, 8), 2}, "merged": {windowed(1, 7), 2}} {
		if got := measure([]*model.Case{windowed(1, 7), test.second}, false).Distinct; got != test.want {
			t.Errorf("%s: %d distinct tests, want %d", name, got, test.want)
		}
	}
}
