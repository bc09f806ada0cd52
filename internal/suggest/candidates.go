package suggest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
)

// alikeDrafts is how many drafts that would close the same gaps are tried.
const alikeDrafts = 4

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
	var useful []model.Draft
	counts := map[string]int{}
	for _, d := range drafts {
		c := d.Case
		c.Whole, c.Outcome, c.Asserts = true, d.Spark.Outcome(), []model.Fact{model.FactResultType}
		closes := s.open.Closed(c)
		key := fmt.Sprint(closes, shapeOf(c), c.Outcome.ErrorClass, givesOnlyNull(d))
		for _, a := range c.Arguments {
			key += string(a.Type)
		}
		if len(closes) == 0 || counts[key] == alikeDrafts {
			continue
		}
		if _, ok := s.Author.Record(d); ok {
			counts[key], useful = counts[key]+1, append(useful, d)
		}
	}
	return s.try(ctx, useful)
}

// try keeps the drafts that can be written, each also with a check of its type, and marks those that the engine gets wrong.
func (s *search) try(ctx context.Context, drafts []model.Draft) (candidates []*candidate, err error) {
	var answers []model.Answer
	if s.Run.Engine != nil {
		calls := make([]model.Case, len(drafts))
		for i, d := range drafts {
			calls[i], calls[i].Outcome = d.Case, d.Spark.Outcome()
		}
		if answers, err = s.Run.Engine.Ask(ctx, calls); err != nil {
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
			divergence = observed(d)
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
	c.closes, c.Disabled = s.open.Closed(c.read...), divergence != ""
	return c
}

// observed is empty if a test of the call would pass.
func observed(d model.Draft) string {
	if d.Engine.Failure != nil && d.Engine.Failure.Kind == model.NotImplemented {
		return "the engine does not implement it"
	}
	if slices.ContainsFunc(probe.Compare(d.Case, d.Spark, *d.Engine), func(difference probe.Difference) bool {
		return difference.Aspect != probe.Nullability && difference.Aspect != probe.ErrorText
	}) {
		return "the engine gives " + d.Engine.Typed()
	}
	return ""
}

// foreseen is a divergence that the engine's source shows.
func (s *search) foreseen(d model.Draft) string {
	own := s.Input.Engine.Implementation
	if own == nil {
		return "the engine does not implement it"
	}
	query, _ := sql.Call(d.Case)
	for _, finding := range s.Findings {
		if finding.Severity != model.Note && finding.Kind != "coverage" && finding.SQL == query && (finding.ANSI == d.ANSI || finding.ANSI == model.Unestablished) {
			return finding.Message
		}
	}
	admitted := len(own.Signatures) == 0 || slices.ContainsFunc(own.Signatures, func(signature model.Signature) bool {
		for i, a := range d.Arguments {
			if p, _ := signature.Parameter(i); !p.AnyType && !slices.Contains(p.Types, a.Type.Base()) {
				return false
			}
		}
		return signature.Takes(len(d.Arguments))
	})
	switch {
	case admitted == d.Spark.Outcome().Rejected && len(own.Signatures) > 0:
		return "the engine's signature differs from Spark's for these types"
	case slices.ContainsFunc(own.Shapes, func(shape model.Shape) bool { return !shape.Handled && slices.Equal(shape.Columns, shapeOf(d.Case)) }):
		return "the engine has no arm for this mix of scalars and arrays"
	case own.ReadsANSI == model.No && d.ANSI == model.Yes && s.Input.Spark.ANSISensitive == model.Yes && d.Spark.Failure != nil && !d.Spark.Outcome().Rejected:
		return "the engine ignores the ANSI mode"
	}
	return ""
}

// divergent covers, with records that are commented out, the gaps that no passing one can. Those that a file already has count first.
func (s *search) divergent(candidates []*candidate, labels []string) ([]*candidate, error) {
	closed := map[int]int{}
	for _, c := range candidates {
		path, _ := s.Author.File(s.Input.Spark, s.tested, c.Draft)
		content, err := s.content(path)
		if err != nil {
			return nil, err
		}
		if record, _ := s.Author.Record(c.Draft); strings.Contains(strings.ReplaceAll(content, "\r", ""), strings.TrimSpace(record)) {
			for _, gap := range c.closes {
				closed[gap]++
			}
		}
	}
	return cover(candidates, labels, closed), nil
}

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
