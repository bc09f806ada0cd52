package suggest

import (
	"context"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
)

// merged makes one record of those that differ only in their columns' rows, where that loses no gap and still passes.
func (s *search) merged(ctx context.Context, chosen []*candidate) (kept []*candidate, err error) {
next:
	for _, c := range chosen {
		for i, earlier := range kept {
			stacked, ok := stack(earlier.Draft, c.Draft)
			if !ok {
				continue
			}
			tried, err := s.try(ctx, []model.Draft{stacked})
			if err != nil {
				return nil, err
			}
			labels, wanted := s.open.Labels(), slices.Concat(earlier.gaps, c.gaps)
			for _, both := range tried {
				lost := slices.DeleteFunc(slices.Clone(wanted), func(label string) bool { return slices.Contains(both.closes, slices.Index(labels, label)) })
				if len(lost) == 0 && !both.Disabled {
					both.gaps, kept[i] = wanted, both
					continue next
				}
			}
		}
		kept = append(kept, c)
	}
	return kept, nil
}

func stack(a, b model.Draft) (model.Draft, bool) {
	if a.Kind != "" || a.ANSI != b.ANSI || a.Target != b.Target || len(a.Settings)+len(b.Settings) > 0 || a.Spark.Type != b.Spark.Type ||
		a.Spark.Failure != nil || b.Spark.Failure != nil || !slices.Equal(shapeOf(a.Case), shapeOf(b.Case)) || !slices.Contains(shapeOf(a.Case), true) ||
		probe.Seeded(a.Function) {
		return a, false
	}
	a.Arguments, a.Engine, a.AssertsType = slices.Clone(a.Arguments), nil, false
	for i, other := range b.Arguments {
		own := &a.Arguments[i]
		if own.Type != other.Type || !own.Column && own.Values[0].String() != other.Values[0].String() {
			return a, false
		}
		if own.Column {
			own.Values = slices.Concat(own.Values, other.Values)
		}
	}
	a.Spark.Values = slices.Concat(a.Spark.Values, b.Spark.Values)
	return a, true
}
