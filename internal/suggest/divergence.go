package suggest

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
)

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
	own := s.Engine.Implementation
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
	case own.ReadsANSI == model.No && d.ANSI == model.Yes && s.Spark.ANSISensitive == model.Yes && d.Spark.Failure != nil && !d.Spark.Outcome().Rejected:
		return "the engine ignores the ANSI mode"
	}
	return ""
}

// divergent covers, with records that are commented out, the gaps that no passing one can. Those that a file already has count first.
func (s *search) divergent(candidates []*candidate, labels []string) ([]*candidate, error) {
	closed := map[int]int{}
	for _, c := range candidates {
		path, _ := s.Author.File(s.Spark, s.tested, c.Draft)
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
