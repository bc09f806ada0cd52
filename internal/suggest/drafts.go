package suggest

import (
	"cmp"
	"context"
	"slices"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
)

// drafts are the calls with Spark's answers, as constants and in each shape that Spark takes, simplest first.
func (s *search) drafts(ctx context.Context) ([]model.Draft, error) {
	var drafts []model.Draft
	if s.Oracle != nil {
		calls := cases.InBothModes(s.Calls)
		answers, err := s.Oracle.Ask(ctx, calls)
		if err != nil {
			return nil, err
		}
		for i, c := range calls {
			if probe.Binding(answers[i]) {
				c.Origin.Kind = model.FromRun
				drafts = append(drafts, model.Draft{Case: c, Spark: probe.Repeatable(c, answers[i])})
			}
		}
	}
	if len(drafts) == 0 {
		drafts = s.unverified()
	}
	var shapes [][]bool
	for _, d := range drafts {
		if shape := shapeOf(d.Case); d.Kind == "" && d.Spark.Failure == nil && slices.Contains(shape, true) &&
			!slices.ContainsFunc(shapes, func(other []bool) bool { return slices.Equal(other, shape) }) {
			shapes = append(shapes, shape)
		}
	}
	for _, d := range drafts {
		for _, shape := range shapes {
			if d.Kind == "" && len(shape) == len(d.Arguments) && !slices.Contains(shapeOf(d.Case), true) && !d.Spark.Outcome().Rejected {
				drafts = append(drafts, reshaped(d, shape))
			}
		}
	}
	weights := make([][]int, len(drafts))
	order := make([]int, len(drafts))
	for i, d := range drafts {
		query, _ := sql.Call(d.Case)
		// Columns come first, since their rows can share a record.
		order[i], weights[i] = i, []int{
			int(model.FlagOf(probe.Coerced(s.Spark, d.Case))), int(d.ANSI), len(d.Settings), int(model.FlagOf(d.Spark.Failure != nil)),
			int(model.FlagOf(slices.Contains(shapeOf(d.Case), false))), int(model.FlagOf(givesOnlyNull(d))), len(query) / 8,
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(weights[a], weights[b]) })
	sorted := make([]model.Draft, len(drafts))
	for i, position := range order {
		sorted[i] = drafts[position]
	}
	return sorted, nil
}

func givesOnlyNull(d model.Draft) bool {
	return !slices.ContainsFunc(d.Spark.Values, func(v model.Value) bool { return !v.Null })
}

// unverified are the calls of Spark's own tests that depend on no setting.
func (s *search) unverified() (drafts []model.Draft) {
	function := s.Spark
	for _, test := range s.SparkTests.Cases {
		for _, c := range cases.Rows(test) {
			if function.TimeZone == model.No && len(c.Settings) == 1 && c.Settings[model.TimeZoneSetting] != "" {
				c.Settings = nil
			}
			if !c.Whole || function.Kind != model.Scalar || len(c.Settings) > 0 || c.ANSI == model.Unestablished && function.ANSISensitive != model.No {
				continue
			}
			c.Function, c.ANSI = function.Name, cmp.Or(c.ANSI, model.No)
			answer := model.Answer{Type: c.Outcome.Type, Values: c.Outcome.Values}
			if c.Outcome.Error {
				answer.Failure = &model.Failure{Kind: model.Raised, Class: c.Outcome.ErrorClass, Phase: model.Execution}
			} else if answer.Type = cmp.Or(answer.Type, answer.Values[0].Type); answer.Type == "" {
				continue
			}
			drafts = append(drafts, model.Draft{Case: c, Spark: probe.Repeatable(c, answer)})
		}
	}
	return drafts
}

func shapeOf(c model.Case) []bool {
	shape := make([]bool, len(c.Arguments))
	for i, a := range c.Arguments {
		shape[i] = a.Column
	}
	return shape
}

func reshaped(d model.Draft, shape []bool) model.Draft {
	d.Arguments, d.Spark.Nullable = slices.Clone(d.Arguments), model.Unestablished
	for i := range d.Arguments {
		d.Arguments[i].Column = shape[i]
	}
	return d
}
