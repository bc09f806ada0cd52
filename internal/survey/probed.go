package survey

import (
	"context"
	"slices"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/suggest"
)

// Probed gathers what a run needs of each of the baseline's functions. The calls are
// the recorded ones. A live Spark has them generated for a function that has none.
func (s *Sources) Probed(ctx context.Context, names []string, spark oracle.Engine, live bool) []probe.Function {
	functions := make([]probe.Function, len(names))
	for i, name := range names {
		function := s.Baseline.Function(name)
		functions[i] = probe.Function{Spark: function, Omitted: recorded.Builtin().Omitted[name]}
		functions[i].Cases = func() (calls []model.Case, err error) {
			calls, err = s.Calls(ctx, name, spark, live)
			return cases.InBothModes(calls), err
		}
		if s.Engine != nil {
			functions[i].Tree = func() model.EngineFunction { return s.Engine.Function(name) }
		}
	}
	return functions
}

// Calls gives a function's generated calls, without a mode.
func (s *Sources) Calls(ctx context.Context, name string, spark oracle.Engine, live bool) ([]model.Case, error) {
	if calls := recorded.Builtin().Calls(name); len(calls) > 0 || !live {
		return calls, nil
	}
	function := s.Baseline.Function(name)
	return cases.Generate(function, s.Baseline.Tests(append(function.Aliases, name)...).Cases, 0,
		func(calls []model.Case) ([]model.Answer, error) { return spark.Ask(ctx, calls) })
}

// ToSuggest gathers what is needed to choose a function's tests. The record is its audit.
func (s *Sources) ToSuggest(ctx context.Context, name string, record *model.Record, spark oracle.Engine, live bool) (suggest.Function, error) {
	subject := s.subject(name)
	s.compareSuccessive(subject)
	calls, err := s.Calls(ctx, name, spark, live)
	return suggest.Function{
		Input: subject.GapInput(), Calls: calls,
		Findings: slices.DeleteFunc(slices.Clone(record.Findings), func(f model.Finding) bool { return f.Function != name }),
	}, err
}
