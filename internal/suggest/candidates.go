package suggest

import (
	"context"
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
)

const (
	// alikeDrafts is how many drafts of the same types that would close the same gaps are kept.
	alikeDrafts = 4
	// These bound how many are tried for one gap at a time.
	firstQuota, lastQuota = 6, 96
)

// candidate is a draft that the engine's format can hold.
type candidate struct {
	model.Draft
	// read are its calls as the engine's reader finds them, and closes the gaps that those cover.
	read   []model.Case
	closes []int
	// gaps are the labels of those that it was chosen for.
	gaps       []string
	divergence string
}

func (s *search) candidates(ctx context.Context, drafts []model.Draft) ([]*candidate, error) {
	var useful []*candidate
	counts := map[string]int{}
	for _, d := range drafts {
		c := d.Case
		c.Whole, c.Outcome = true, d.Spark.Outcome()
		typed := d
		if typed.AssertsType = true; d.Spark.Failure == nil {
			if _, ok := s.Author.Record(typed); ok {
				c.Asserts = []model.Fact{model.FactResultType}
			}
		}
		closes := s.open.Proved(c)
		key := fmt.Sprint(closes, formOf(c), c.Outcome.ErrorClass, givesOnlyNull(d))
		if len(closes) == 0 || counts[key] == alikeDrafts {
			continue
		}
		if _, ok := s.Author.Record(d); ok {
			counts[key], useful = counts[key]+1, append(useful, &candidate{Draft: d, closes: closes})
		}
	}
	slices.SortStableFunc(useful, func(a, b *candidate) int { return s.merit(b) - s.merit(a) })
	return s.tryEnough(ctx, useful)
}

// merit keeps a call that has a cast or an untyped NULL behind every call on the function's own types.
func (s *search) merit(c *candidate) int {
	if probe.Coerced(s.Spark, c.Case) || slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Type == "void" }) {
		return 0
	}
	return len(c.closes)
}

// tryEnough tries a few drafts for each gap, and ever more for the gaps that none has closed yet. A runner takes milliseconds over each.
func (s *search) tryEnough(ctx context.Context, untried []*candidate) (tried []*candidate, err error) {
	closed := map[int]bool{}
	for quota := firstQuota; quota <= lastQuota; quota *= 4 {
		var batch []model.Draft
		taken := map[int]int{}
		untried = slices.DeleteFunc(untried, func(c *candidate) bool {
			if !slices.ContainsFunc(c.closes, func(gap int) bool { return !closed[gap] && taken[gap] < quota }) {
				return false
			}
			for _, gap := range c.closes {
				taken[gap]++
			}
			batch = append(batch, c.Draft)
			return true
		})
		more, err := s.try(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, c := range more {
			for _, gap := range c.closes {
				closed[gap] = closed[gap] || !c.Disabled
			}
		}
		tried = append(tried, more...)
	}
	return tried, nil
}

// try keeps the drafts that can be written, each also with a check of its type, and marks those that the engine gets wrong.
func (s *search) try(ctx context.Context, drafts []model.Draft) (candidates []*candidate, err error) {
	var answers []model.Answer
	if s.Running != nil && len(drafts) > 0 {
		if answers, err = s.ask(ctx, drafts); err != nil {
			return nil, err
		}
	}
	var typed []*candidate
	for i, d := range drafts {
		divergence := s.foreseen(d)
		if answers != nil {
			if d.Engine = &answers[i]; d.Engine.Failure != nil && d.Engine.Failure.Kind == model.NotExercised {
				continue
			}
			refused, controlled := s.refused[formOf(d.Case)]
			if d.Spark.Failure != nil && !d.Spark.Outcome().Rejected && !controlled {
				continue
			}
			if divergence = observed(d); d.Spark.Failure != nil && refused {
				divergence = "the engine fails on these types and shapes whatever their values"
			}
		}
		if c := s.candidate(d, divergence); c != nil {
			candidates = append(candidates, c)
		}
		d.AssertsType = true
		if c := s.candidate(d, divergence); c != nil {
			typed = append(typed, c)
		}
	}
	return append(candidates, typed...), nil
}

// ask also puts, beside a call that is to fail, one of the same form that is not. Two errors can agree for different reasons.
func (s *search) ask(ctx context.Context, drafts []model.Draft) ([]model.Answer, error) {
	var calls, controls []model.Case
	for _, d := range drafts {
		d.Outcome = d.Spark.Outcome()
		calls = append(calls, d.Case)
		if control, found := s.controls[formOf(d.Case)]; found && d.Outcome.Error {
			controls = append(controls, control)
			delete(s.controls, formOf(d.Case))
		}
	}
	answers, err := s.Running.Ask(ctx, append(calls, controls...))
	if err != nil {
		return nil, err
	}
	for i, control := range controls {
		s.refused[formOf(control)] = answers[len(calls)+i].Failure != nil
	}
	return answers[:len(calls)], nil
}

// formOf is equal for calls with the same types in the same shape.
func formOf(c model.Case) string {
	form := string(c.Target)
	for _, a := range c.Arguments {
		form += fmt.Sprint(" ", a.Type, a.Column)
	}
	return form
}

func (s *search) candidate(d model.Draft, divergence string) *candidate {
	if divergence != "" {
		d.Engine, d.Disabled = nil, false
	}
	record, ok := s.Author.Record(d)
	if !ok {
		return nil
	}
	c := &candidate{Draft: d, divergence: divergence}
	c.read = slices.DeleteFunc(s.Author.Cases(d, record), func(read model.Case) bool { return read.Function != d.Function })
	c.closes, c.Disabled = s.open.Proved(c.read...), divergence != ""
	return c
}
