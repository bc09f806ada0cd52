package change

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// steps counts the terms that came (+) and went (-).
type steps map[model.Term]int

const (
	came = 1
	went = -1
)

func (s steps) add(terms []model.Term, way int) {
	for _, term := range terms {
		s[term] += way
	}
}

// forget drops those of the terms that went that way, or either way for 0.
func (s steps) forget(terms []model.Term, way int) {
	for _, term := range terms {
		if way == 0 || s[term]*way > 0 {
			delete(s, term)
		}
	}
}

// count counts the distinct terms that went one way. Without kinds it counts all.
func (s steps) count(way int, kinds ...model.TermKind) (count int) {
	for term, times := range s {
		if times*way > 0 && (kinds == nil || slices.Contains(kinds, term.Kind())) {
			count++
		}
	}
	return count
}

func (s steps) countBothWays(kinds ...model.TermKind) int {
	return s.count(came, kinds...) + s.count(went, kinds...)
}

func (s steps) mention(names []string) bool {
	return slices.ContainsFunc(uses(names...), func(term model.Term) bool { return s[term] != 0 })
}

// uses gives the terms by which code calls or reads members.
func uses(names ...string) (terms []model.Term) {
	for _, name := range names {
		terms = append(terms, model.NewTerm(model.TermCall, name), model.NewTerm(model.TermName, name))
	}
	return terms
}

var termWords = []struct {
	kinds []model.TermKind
	word  string
}{
	{[]model.TermKind{model.TermOperation}, "operators"},
	{[]model.TermKind{model.TermNumber, model.TermLiteral}, "constants"},
	{[]model.TermKind{model.TermCase}, "cases"},
	{[]model.TermKind{model.TermControl}, "conditions"},
	{[]model.TermKind{model.TermCall, model.TermName}, "calls"},
	{[]model.TermKind{model.TermFailure}, "error handling"},
	{[]model.TermKind{model.TermGenerated}, "generated code"},
}

// String names the sorts of step that differ.
func (s steps) String() string {
	var words []string
	for _, sort := range termWords {
		if s.countBothWays(sort.kinds...) > 0 {
			words = append(words, sort.word)
		}
	}
	if words == nil {
		return "operands or their order"
	}
	return strings.Join(words, ", ")
}

// difference is what an edit changes. A step that only moved to or from another
// member does not count, nor does one that the other side has in an untaken branch.
func (r *rewrite) difference(e edit) steps {
	delta := steps{}
	delta.add(e.before.Terms, went)
	delta.add(e.after.Terms, came)
	delta.forget(e.before.Untaken, came)
	delta.forget(e.after.Untaken, went)
	for _, l := range r.lost {
		delta.forget(l.Terms, came)
	}
	for _, l := range r.gained {
		delta.forget(l.Terms, went)
	}
	delta.forget(r.rewired(), 0)
	return delta
}

// rewired gives the uses of the members that came, went or were renamed.
func (r *rewrite) rewired() (terms []model.Term) {
	for _, l := range slices.Concat(r.lost, r.gained) {
		terms = append(terms, uses(member(l))...)
	}
	for _, e := range r.restyled {
		if member(e.before) != member(e.after) {
			terms = append(terms, uses(member(e.before), member(e.after))...)
		}
	}
	return terms
}

// onlyMoves reports whether the members that differ hold the same steps in all, wherever each lies.
func (r *rewrite) onlyMoves() bool {
	delta, held := steps{}, map[int][]model.Term{}
	count := func(l *model.Logic, way int) {
		// Generated code mirrors the evaluating code, so it may go when that moves to a helper.
		if l.Phase != model.Generating {
			delta.add(l.Terms, way)
			held[way] = append(held[way], l.Terms...)
		}
	}
	for _, e := range r.edits {
		if e.after.Phase == model.Generating && r.difference(e).countBothWays() > 0 {
			return false
		}
		// With nothing moved, the same steps in another form get other operands.
		if len(r.lost)+len(r.gained) == 0 && e.after.Phase == model.Evaluating && slices.Equal(e.before.Terms, e.after.Terms) {
			return false
		}
		count(e.before, went)
		count(e.after, came)
	}
	for _, l := range r.lost {
		count(l, went)
	}
	for _, l := range r.gained {
		count(l, came)
	}
	delta.forget(slices.Concat(r.rewired(), uses(knowledge().PlumbingNames...)), 0)
	for term, times := range delta {
		// A name is read as often as is handy. Any other step counts each time.
		if term.Kind() == model.TermName && slices.Contains(held[came], term) && slices.Contains(held[went], term) {
			continue
		}
		if times != 0 {
			return false
		}
	}
	return true
}
