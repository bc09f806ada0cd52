package gate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type ratchetRules struct {
	FreeFacts        []model.Fact            `yaml:"free_facts"`
	ScalarFacts      []model.Fact            `yaml:"scalar_facts"`
	WordedDimensions []string                `yaml:"worded_dimensions"`
	Comparisons      []string                `yaml:"comparisons"`
	RunRules         string                  `yaml:"run_rules"`
	OwnRules         string                  `yaml:"own_rules"`
	StatusRules      string                  `yaml:"status_rules"`
	ForeignRules     []string                `yaml:"foreign_rules"`
	RuleFacts        map[string][]model.Fact `yaml:"rule_facts"`
	OtherFacts       []model.Fact            `yaml:"other_facts"`
}

var ratchet = rules.Lazy[ratchetRules]("gate/ratchet.yaml")

// survey is a record, indexed.
type survey struct {
	*model.Record
	// read are the findings from source, and proven those that a running engine showed.
	read, proven []model.Finding
	exercised    map[string]bool
	// subjects lists, for each test record, the functions whose own result it checks.
	subjects map[model.Location][]*model.FunctionReport
	// casts holds, for each record whose result is a cast's, what it requires of that result.
	casts map[model.Location]model.Outcome
	// unread is by function, with "" for what concerns none of them.
	unread map[string][]model.Unread
}

func newSurvey(record *model.Record) *survey {
	s := &survey{
		Record: record, exercised: exercisedIn(record), subjects: map[model.Location][]*model.FunctionReport{},
		casts: map[model.Location]model.Outcome{}, unread: map[string][]model.Unread{},
	}
	for _, finding := range record.Findings {
		if finding.Proof == nil {
			s.read = append(s.read, finding)
		} else {
			s.proven = append(s.proven, finding)
		}
	}
	if record.API != nil {
		s.unread[""] = record.API.Unread
	} else {
		s.indexTests()
	}
	return s
}

func (s *survey) indexTests() {
	record, surveyed, compared := s.Record, map[string]bool{}, map[model.Location]bool{}
	for _, function := range record.Functions {
		for i := range function.Engine.Cases {
			if call := &function.Engine.Cases[i]; call.Whole && checksAnother(call) {
				compared[call.Origin.Location] = true
			}
		}
	}
	for i := range record.Functions {
		function := &record.Functions[i]
		surveyed[function.Name] = true
		for _, call := range function.Engine.Cases {
			at := call.Origin.Location
			checked := (call.Whole || len(call.Asserts) > 0 || compared[at] && call.Target == "") && !checksAnother(&call)
			if checked && !slices.Contains(s.subjects[at], function) {
				s.subjects[at] = append(s.subjects[at], function)
			}
			if call.Whole && call.Target != "" {
				s.casts[call.Origin.Location] = call.Outcome
			}
		}
	}
	for _, unread := range record.Engine.Unread {
		names := slices.DeleteFunc(slices.Clone(unread.Functions), func(name string) bool { return !surveyed[name] })
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			s.unread[name] = append(s.unread[name], unread)
		}
	}
}

// checksAnother reports whether a call is a comparison by which a test checks what another function computes.
func checksAnother(call *model.Case) bool {
	return slices.Contains(ratchet().Comparisons, call.Function) && slices.ContainsFunc(call.Arguments, func(argument model.Argument) bool {
		return slices.ContainsFunc(argument.Values, func(value model.Value) bool {
			return value.Opaque && (value.From == nil || value.From.Target == "")
		})
	})
}

// isScaffolding reports whether a record only uses a function to test another. A call inside
// a cast or an operator is still a test of a function that was written for Spark.
func (s *survey) isScaffolding(function *model.FunctionReport, record model.Location) bool {
	forSpark := func(report *model.FunctionReport) bool { return report.Engine.Status == model.Implemented }
	subjects := s.subjects[record]
	return !slices.Contains(subjects, function) && (!forSpark(function) || slices.ContainsFunc(subjects, forSpark))
}

// ownCalls are the calls that test a function. To check a call's result through a cast is to check it.
func (s *survey) ownCalls(function *model.FunctionReport) (calls []*model.Case) {
	for _, call := range function.Engine.Cases {
		if outcome, isCast := s.casts[call.Origin.Location]; isCast && !call.Whole {
			call.Outcome = outcome
		}
		if !s.isScaffolding(function, call.Origin.Location) && !checksAnother(&call) {
			calls = append(calls, &call)
		}
	}
	return calls
}

// filter tells whether to record one of a finding's subjects.
type filter func(finding model.Finding, subject string) bool

// keysByFunction gives the sorted entries for the errors and warnings.
func keysByFunction(all []model.Finding, keep filter) map[string][]string {
	findings := map[string][]string{}
	for _, finding := range all {
		for _, subject := range finding.Subjects() {
			if finding.Severity != model.Note && keep(finding, subject) {
				findings[finding.Function] = append(findings[finding.Function], findingKey(finding.Rule, subject))
			}
		}
	}
	for _, keys := range findings {
		slices.Sort(keys)
	}
	return findings
}

// snapshot holds what was read from source.
func (s *survey) snapshot(keep filter) Snapshot {
	findings := keysByFunction(s.read, keep)
	snapshot := Snapshot{Edition: Edition{RuleSet: s.Tool.RuleSet, Spark: s.Baseline}, Profile: s.Profile, Functions: map[string]Function{}, Unread: len(s.unread[""])}
	// A package's record has functions only when it is run, and source says nothing of them.
	if s.API != nil {
		snapshot.Catalog, snapshot.API = s.symbolsFingerprint(), s.symbols()
		return snapshot
	}
	for i := range s.Functions {
		report := &s.Functions[i]
		function := s.function(report)
		function.Findings = findings[report.Name]
		if !function.Status.Absent() || function.Tests.Distinct+function.Unread+len(function.Findings) > 0 {
			snapshot.Functions[report.Name] = function
		}
	}
	snapshot.Catalog = s.functionsFingerprint()
	return snapshot
}

func (s *survey) functionsFingerprint() string {
	release := s.Release(s.Baseline)
	parts := []string{fmt.Sprintln(release.GoldenRecords, release.GoldenUnread)}
	for i := range s.Functions {
		parts = append(parts, s.Functions[i].Name+sparkFingerprint(s.Functions[i].Spark[s.Baseline]))
	}
	return fingerprint(parts...)
}

func (s *survey) function(report *model.FunctionReport) Function {
	spark, engine := report.Spark[s.Baseline], report.Engine
	function := Function{
		Status: engine.Status, Unread: len(s.unread[report.Name]), Variants: map[string][]string{},
		Tests: measure(s.ownCalls(report), spark != nil && spark.Kind == model.Scalar),
	}
	for i := range report.Gaps {
		switch row := &report.Gaps[i]; {
		case row.EndToEnd.State != model.CellYes, s.isScaffolding(report, row.EndToEnd.Evidence),
			slices.Contains(ratchet().WordedDimensions, row.Dimension):
		case row.Variant == "":
			function.Covers = append(function.Covers, row.Dimension)
		default:
			function.Variants[row.Dimension] = append(function.Variants[row.Dimension], variantKey(row.Variant))
		}
	}
	if engine.Implementation != nil {
		function.At = engine.Defined
		for fact := range engine.Unestablished {
			neverRead := engine.Kind != model.Scalar && slices.Contains(ratchet().ScalarFacts, fact)
			if !neverRead && !slices.Contains(ratchet().FreeFacts, fact) {
				function.Unestablished = append(function.Unestablished, string(fact))
			}
		}
	}
	slices.Sort(function.Covers)
	slices.Sort(function.Unestablished)
	for _, variants := range function.Variants {
		slices.Sort(variants)
	}
	return function
}

func (f Function) covers(row *model.Gap) bool {
	if row.Variant == "" {
		return slices.Contains(f.Covers, row.Dimension)
	}
	return len(f.Variants[row.Dimension]) > 0 && slices.Contains(f.Variants[row.Dimension], variantKey(row.Variant))
}

// variantKey shortens "argument 1, int" to "1/int".
func variantKey(variant string) string {
	return strings.ReplaceAll(strings.TrimPrefix(variant, "argument "), ", ", "/")
}

func findingKey(rule, subject string) string { return strings.TrimSpace(rule + " " + brief(subject)) }

// longestSubject keeps an entry to one readable line.
const longestSubject = 100

// brief is a subject that is short and printable. A fingerprint stands for what it had to leave out.
func brief(subject string) string {
	shown := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, subject))
	if text := strings.TrimSpace(string(shown[:min(len(shown), longestSubject)])); text != subject {
		return text + "... " + fingerprint(subject)
	}
	return subject
}
