package probe

import (
	"context"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/spark"
)

// faulty is Spark's recorded answers, row by row, with a fault applied to each.
type faulty struct {
	oracle.Engine
	fault func(c model.Case, answer model.Answer, inMode func(model.Flag) model.Answer) model.Answer
}

func (f faulty) Ask(ctx context.Context, calls []model.Case) ([]model.Answer, error) {
	var rows []model.Case
	for _, c := range calls {
		rows = append(rows, cases.InBothModes(cases.Rows(c))...)
	}
	given, err := f.Engine.Ask(ctx, rows)
	answers := make([]model.Answer, len(calls))
	for i, c := range calls {
		own := given[:2*len(cases.Rows(c))]
		given = given[len(own):]
		inMode := func(ansi model.Flag) (column model.Answer) {
			for pair := range slices.Chunk(own, 2) {
				row := pair[model.Yes-ansi]
				if row.Failure != nil {
					return row
				}
				column.Type, column.Values = row.Type, append(column.Values, row.Values...)
			}
			return column
		}
		if answers[i] = inMode(c.ANSI); Binding(answers[i]) {
			answers[i] = f.fault(c, answers[i], inMode)
		} else {
			answers[i] = wire.Unasked("unrecorded")
		}
	}
	return answers, err
}

func TestEachFaultIsOneCause(t *testing.T) {
	refusal := func(phase model.Stage) model.Answer {
		return model.Answer{Failure: &model.Failure{Kind: model.Raised, Phase: phase, Class: "Arrow error", Message: "refused"}}
	}
	type inMode = func(model.Flag) model.Answer
	catalog, _ := spark.Builtin("4.2.0")
	answers, _ := recorded.Builtin().Oracle("4.2.0")
	for _, c := range []struct {
		function, want string
		fault          func(model.Case, model.Answer, inMode) model.Answer
	}{
		{"next_day", "", func(_ model.Case, a model.Answer, _ inMode) model.Answer { return a }},
		{"abs", "probe-ansi mode", func(c model.Case, a model.Answer, in inMode) model.Answer {
			if c.Arguments != nil && c.Arguments[0].Type != "string" {
				return in(model.No)
			}
			return a
		}},
		{"add_months", "probe-shape ", func(c model.Case, a model.Answer, _ inMode) model.Answer {
			if shapeOf(c) == "sc" {
				return refusal(model.Execution)
			}
			return a
		}},
		{"sqrt", "probe-casts ", func(c model.Case, a model.Answer, _ inMode) model.Answer {
			if len(c.Arguments) == 1 && (c.Arguments[0].Type == "string" || c.Arguments[0].Type == "int") {
				return refusal(model.Analysis)
			}
			return a
		}},
		{"upper", "probe-value non-ascii", func(c model.Case, a model.Answer, _ inMode) model.Answer {
			if a.Failure == nil && !hasColumns(c) && slices.Contains(traitsOf(c.Arguments[0].Values[0]), nonASCII) {
				a.Values = []model.Value{{Type: "string", Text: "?"}}
			}
			return a
		}},
		{"bit_count", "probe-result-type type", func(_ model.Case, a model.Answer, _ inMode) model.Answer {
			a.Type = "bigint"
			return a
		}},
	} {
		run := Run{Oracle: answers, Engines: []oracle.Engine{faulty{answers, c.fault}}}
		calls := func() ([]model.Case, error) { return cases.InBothModes(recorded.Builtin().Calls(c.function)), nil }
		description, findings, err := run.Probe(t.Context(), []Function{{Spark: catalog.Function(c.function), Cases: calls}})
		var got []string
		for _, f := range findings {
			got = append(got, f.Rule+" "+f.Subject)
		}
		if err != nil || strings.Join(got, ", ") != c.want || description.Functions[0].Compared < 200 {
			t.Errorf("%s: %q after %d calls, want %q (%v)", c.function, got, description.Functions[0].Compared, c.want, err)
		}
	}
}
