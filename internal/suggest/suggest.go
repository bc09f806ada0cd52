// Package suggest chooses the fewest test records that close a function's gaps, and writes them in the engine's format.
package suggest

import (
	"context"
	"slices"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
)

// Run is what all functions share.
type Run struct {
	Author engine.Author
	// Oracle is nil if the baseline has no recorded answers and none is running. Others are the other releases'.
	Oracle oracle.Engine
	Others []oracle.Spark
	// Running is nil unless the records are to be tried.
	Running oracle.Engine
	// Release names the baseline, and EngineName the audited engine.
	Release, EngineName string
	// Read gives a test file's bytes as they are, or nothing if it is not there.
	Read func(path string) (string, error)

	// pending has the content that each file would have after the additions so far.
	pending map[string]string
}

// Function is one SQL name with its audit.
type Function struct {
	gaps.Input
	// Calls are the generated ones, without a mode.
	Calls []model.Case
	// Findings are the static ones, which stand in for a running engine.
	Findings []model.Finding
}

// rounds is how often gaps are looked for again. What the added tests show to be invalid can open the way to another.
const rounds = 3

// Suggest gives the records for a function.
func (r *Run) Suggest(ctx context.Context, f Function) (model.Suggestion, error) {
	own := *f.Engine
	own.Tests.Cases = slices.Clone(own.Tests.Cases)
	f.Engine = &own
	s := &search{Run: r, Function: f, tested: testedFiles(own.Tests.Cases), controls: map[string]model.Case{}, refused: map[string]bool{}}
	drafts, err := s.drafts(ctx)
	var valid []model.Case
	for _, d := range slices.Backward(drafts) {
		if d.Whole, d.Outcome = true, d.Spark.Outcome(); !givesOnlyNull(d) {
			valid, s.controls[formOf(d.Case)] = append(valid, d.Case), d.Case
		}
	}
	var chosen, divergent []*candidate
	var labels []string
	for round := 0; err == nil && round < rounds; round++ {
		s.open = gaps.OpenRows(s.Input)
		s.open.Vouch(valid)
		labels = s.open.Labels()
		var candidates, passing []*candidate
		if candidates, err = s.candidates(ctx, drafts); err != nil {
			break
		}
		passing = cover(slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.Disabled }), labels, nil)
		if len(passing) == 0 {
			divergent, err = s.divergent(candidates, labels)
			break
		}
		passing, err = s.merged(ctx, passing)
		for _, c := range passing {
			own.Tests.Cases = append(own.Tests.Cases, c.read...)
		}
		chosen = append(chosen, passing...)
	}
	if err != nil {
		return model.Suggestion{}, err
	}
	return s.compose(ctx, append(chosen, divergent...), gaps.OpenRows(s.Input).Labels())
}

// search is the work on one function.
type search struct {
	*Run
	Function
	tested []string
	open   *gaps.Open
	// controls has, for each form not yet tried, the simplest call to which Spark gives a value. refused has the forms whose control failed.
	controls map[string]model.Case
	refused  map[string]bool
}

// testedFiles puts first the file with most of the calls.
func testedFiles(calls []model.Case) (files []string) {
	counts := map[string]int{}
	for _, c := range calls {
		if counts[c.Origin.File]++; counts[c.Origin.File] == 1 {
			files = append(files, c.Origin.File)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return counts[b] - counts[a] })
	return files
}

// cover greedily takes the candidate that closes most gaps, the earlier of two, and then drops any that the others make needless.
func cover(candidates []*candidate, labels []string, closed map[int]int) (chosen []*candidate) {
	if closed == nil {
		closed = map[int]int{}
	}
	for {
		var best *candidate
		most := 0
		for _, c := range candidates {
			gain := 0
			for _, gap := range c.closes {
				gain += 1 - min(closed[gap], 1)
			}
			if gain > most {
				best, most = c, gain
			}
		}
		if best == nil {
			break
		}
		for _, gap := range best.closes {
			if closed[gap]++; closed[gap] == 1 {
				best.gaps = append(best.gaps, labels[gap])
			}
		}
		chosen = append(chosen, best)
	}
	for i, c := range slices.Backward(slices.Clone(chosen)) {
		if !slices.ContainsFunc(c.closes, func(gap int) bool { return closed[gap] == 1 }) {
			chosen = slices.Delete(chosen, i, i+1)
			for _, gap := range c.closes {
				heir := slices.IndexFunc(chosen, func(other *candidate) bool { return slices.Contains(other.closes, gap) })
				if closed[gap]--; heir >= 0 && slices.Contains(c.gaps, labels[gap]) {
					chosen[heir].gaps = append(chosen[heir].gaps, labels[gap])
				}
			}
		}
	}
	return chosen
}
