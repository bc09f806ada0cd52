package survey

import (
	"slices"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/spark/change"
)

// compare takes two of a subject's releases by their positions.
func (s *Sources) compare(subject *audit.Subject, from, to int) (change.Result, []change.Answer) {
	before, after := subject.Releases[from], subject.Releases[to]
	own := func(release audit.Release) []model.Case {
		return slices.DeleteFunc(slices.Clone(release.Tests().Cases), func(c model.Case) bool { return c.Function != subject.Name })
	}
	one, other := s.Catalogs[from].Side(before.Function, s.Catalogs[to]), s.Catalogs[to].Side(after.Function, s.Catalogs[from])
	var answers []change.Answer
	if before.Function != nil && after.Function != nil && change.MayAnswerOtherwise(before.Function, after.Function) {
		for _, answer := range audit.ChangedAnswers(own(before), own(after)) {
			answers = append(answers, change.Answer(answer))
		}
	}
	return change.Between(subject.Name, one, other, answers), answers
}

// DiffRequest is what to compare.
type DiffRequest struct {
	// From and To are among the catalogs.
	From, To *spark.Catalog
	// Names is empty for all functions.
	Names     []string
	Refactors bool
}

// compared is one function's part of a diff.
type compared struct {
	change.Result
	functions [2]*model.SparkFunction
	// outside is set if there is an engine, and it lacks the function.
	outside bool
}

// Diff compares two releases. With an engine, it keeps what touches the engine's
// functions. The record is sound even if Spark's text could not be read.
func (s *Sources) Diff(request DiffRequest) (*model.Record, error) {
	names := request.Names
	if len(names) == 0 {
		names = s.Names()
	}
	results := parallel.Map(names, func(name string) compared { return s.diffFunction(name, request) })

	record := s.Record()
	from, to := request.From.Release, request.To.Release
	summary := &model.Comparison{From: from.Name, To: to.Name, Named: len(request.Names) > 0}
	var pairs [][2]*model.SparkFunction
	for i, result := range results {
		for side, function := range result.functions {
			if function != nil {
				addProblems(record, []string{from.Name, to.Name}[side], function.Problems)
			}
		}
		if result.outside {
			if slices.ContainsFunc(result.Changes, func(c model.Change) bool { return c.Kind != model.ChangeRefactor }) {
				summary.OutsideEngine = append(summary.OutsideEngine, names[i])
			}
			continue
		}
		summary.Functions++
		record.Changes, record.Uncompared = append(record.Changes, result.Changes...), append(record.Uncompared, result.Uncompared...)
		if result.functions[0] != nil && result.functions[1] != nil {
			pairs = append(pairs, result.functions)
			if from.ANSIDefault != to.ANSIDefault && result.functions[1].ANSISensitive == model.Yes {
				summary.ModeSensitive = append(summary.ModeSensitive, names[i])
			}
		}
	}
	whole := change.Releases(request.From.Side(nil, request.To), request.To.Side(nil, request.From), pairs)
	record.Changes, record.Uncompared = slices.Insert(record.Changes, 0, whole.Changes...), slices.Insert(record.Uncompared, 0, whole.Uncompared...)
	if all := len(record.Changes); !request.Refactors {
		record.Changes = slices.DeleteFunc(record.Changes, func(c model.Change) bool { return c.Kind == model.ChangeRefactor })
		summary.HiddenRefactors = all - len(record.Changes)
	}
	record.Comparison = summary
	return record, addSourceDiffs(record, request)
}

func (s *Sources) diffFunction(name string, request DiffRequest) compared {
	subject, from, to := s.subject(name), slices.Index(s.Catalogs, request.From), slices.Index(s.Catalogs, request.To)
	functions := [2]*model.SparkFunction{subject.Releases[from].Function, subject.Releases[to].Function}
	result, answers := s.compare(subject, from, to)
	for _, shown := range changedAnswers(name, request.From, request.To) {
		if !slices.ContainsFunc(result.Changes, func(c model.Change) bool { return c.Kind == shown.Kind && c.SQL != "" }) {
			result.Changes = append(result.Changes, shown)
		}
	}
	own := subject.Engine
	if own == nil {
		return compared{Result: result, functions: functions}
	}
	for i := range result.Changes {
		result.Changes[i].Tests = change.AffectedTests(result.Changes[i], functions, answers, own.Tests.Cases)
	}
	return compared{Result: result, functions: functions, outside: own.Status == model.Missing || own.Status == model.Stub}
}

// addSourceDiffs shows how the code differs wherever that is the evidence, if both releases were fetched.
func addSourceDiffs(record *model.Record, request DiffRequest) error {
	var all []*model.Sides
	for i, c := range record.Changes {
		if c.Fact == model.FactEvaluation {
			all = append(all, &record.Changes[i].Sides)
		}
	}
	for i := range record.Uncompared {
		all = append(all, &record.Uncompared[i].Sides)
	}
	return spark.DiffSources(request.From, request.To, all)
}
