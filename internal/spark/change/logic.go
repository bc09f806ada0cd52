package change

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

const (
	// mostDropped is how many operators, numbers and cases an edit may drop. One that drops more replaces an algorithm, perhaps by its equal.
	mostDropped = 4
	// mostSubstituted is how many steps an edit may exchange one for one.
	mostSubstituted = 2
)

// decisive steps can hardly come or go without an effect.
var decisive = []model.TermKind{model.TermOperation, model.TermNumber, model.TermCase}

// logic compares what the code does. Code that differs is a change if an edit
// shows that, a refactor if its steps are the same, and uncompared otherwise.
func (c *comparison) logic() {
	own, _ := splitShared(c.before.Logic, c.after.Logic)
	r := c.align(own)
	for _, class := range slices.Concat(c.before.Classes, c.after.Classes) {
		if class.Role == "replacement" {
			r.borrowed = append(r.borrowed, class.Name)
		}
	}
	shown := c.edits(r)
	if c.undoubted(model.FactEvaluation) && !shown && !c.undecided(r) && len(c.Changes) == 0 {
		c.refactor(r)
	}
}

// align always looks from the older release to the newer, so that a verdict does not depend on their order.
func (c *comparison) align(members [2][]model.Logic) *rewrite {
	if c.from.Newer {
		return align(members[1], members[0])
	}
	return align(members[0], members[1])
}

// edits adds a change for each kind of edit that has an effect, and reports whether those account for the rewrite.
func (c *comparison) edits(r *rewrite) (shown bool) {
	byKind := map[model.ChangeKind][]edit{}
	for _, e := range r.edits {
		if r.difference(e).count(went, decisive...) > mostDropped && e.after.Phase == model.Evaluating && !slices.Contains(knowledge().TunedClasses, owner(e.after)) {
			return false
		}
		kind := r.effect(e)
		byKind[kind] = append(byKind[kind], e)
	}
	for _, kind := range []model.ChangeKind{model.ChangeBehaviour, model.ChangeCollation, model.ChangeError} {
		// A fact says more than an edit can.
		if byKind[kind] == nil || kind != model.ChangeBehaviour && c.found(kind) {
			continue
		}
		delta := steps{}
		for _, e := range byKind[kind] {
			for term, times := range r.difference(e) {
				delta[term] += times
			}
		}
		edited := &rewrite{edits: byKind[kind]}
		c.add(model.Change{
			Kind: kind, Fact: model.FactEvaluation, Sides: c.sides(edited),
			Summary: fmt.Sprintf("%s in %s (%s)", either(kind == model.ChangeCollation, "other handling of collated strings", "other logic"), edited.names(), delta),
		})
	}
	return byKind[model.ChangeBehaviour] != nil || len(r.edits) > 0 && byKind[""] == nil && len(r.lost) == 0
}

// effect is the kind of change that an edit shows, or "" if it shows none.
func (r *rewrite) effect(e edit) model.ChangeKind {
	delta := r.difference(e)
	inPlace := !slices.ContainsFunc(slices.Concat(r.lost, r.gained), func(l *model.Logic) bool { return l.Phase != model.Analysing })
	substitutes := inPlace && delta.count(came) == delta.count(went) && delta.count(came) <= mostSubstituted &&
		delta.count(came, model.TermCall) == delta.count(went, model.TermCall) && delta.countBothWays(model.TermName) == 0
	switch {
	case e.before.Phase == model.Analysing || e.after.Phase == model.Analysing:
	case slices.Contains(knowledge().TunedClasses, owner(e.after)) && (!substitutes || delta.count(came) == 0):
	case slices.Contains(r.borrowed, owner(e.after)) && delta.count(came, model.TermCase) > 0 && delta.countBothWays(model.TermOperation, model.TermNumber) == 0:
		// The new case may be for a type that this function never passes on.
	case delta.mention(knowledge().CollationNames):
		return model.ChangeCollation
	case e.after.Phase == model.Generating:
		// Alone, such an edit makes compiled queries answer otherwise. Beside others it mirrors them.
		alone := !slices.ContainsFunc(r.edits, func(other edit) bool { return other.after.Phase == model.Evaluating })
		if alone && (delta.count(came, model.TermCase) > 0 || inPlace && delta.count(came, model.TermGenerated) > 0) {
			return model.ChangeBehaviour
		}
	case delta.count(came, model.TermFailure) > 0:
		return model.ChangeError
	case delta.count(came, decisive...) > 0 && !slices.ContainsFunc(r.lost, usedBy(e.before)), inPlace && delta.countBothWays(decisive...) > 0:
		return model.ChangeBehaviour
	case substitutes && (delta.count(came) > 0 || len(r.lost)+len(r.gained) == 0 && e.before.Size == e.after.Size && slices.Equal(e.before.Terms, e.after.Terms)):
		return model.ChangeBehaviour
	}
	return ""
}

// usedBy tests whether a member calls or reads another.
func usedBy(user *model.Logic) func(*model.Logic) bool {
	return func(used *model.Logic) bool {
		return slices.ContainsFunc(uses(member(used)), func(term model.Term) bool { return slices.Contains(user.Terms, term) })
	}
}

// undecided lists code that differs in more than its place as uncompared, and reports whether it did.
func (c *comparison) undecided(r *rewrite) bool {
	if r.onlyMoves() {
		return false
	}
	c.doubt(model.FactEvaluation, "the code differs in "+r.names()+", to an effect that is unestablished")
	c.Uncompared[len(c.Uncompared)-1].Sides = c.sides(r)
	return true
}

func (c *comparison) refactor(r *rewrite) {
	var ways []string
	if len(r.edits)+len(r.lost)+len(r.gained) > 0 {
		ways = append(ways, "the same steps are arranged otherwise in "+r.names())
	}
	if restyled := (&rewrite{edits: r.restyled}); len(r.restyled) > 0 {
		ways = append(ways, "the same logic is written or placed otherwise in "+restyled.names())
	}
	name := func(class model.Class) string { return either(class.Role == "parent", class.Name, "") }
	var parents []string
	for _, class := range slices.Concat(without(c.before.Classes, c.after.Classes, name), without(c.after.Classes, c.before.Classes, name)) {
		if class.Role == "parent" {
			parents = append(parents, class.Name)
		}
	}
	if parents != nil {
		ways = append(ways, "its parents differ by "+listed(parents))
	}
	if ways != nil {
		all := &rewrite{edits: slices.Concat(r.edits, r.restyled), lost: r.lost, gained: r.gained}
		c.add(model.Change{Kind: model.ChangeRefactor, Fact: model.FactEvaluation, Summary: strings.Join(ways, "; "), Sides: c.sides(all)})
	}
}

// sides gives the spans of the members that differ.
func (c *comparison) sides(r *rewrite) (sides model.Sides) {
	for _, e := range r.edits {
		sides.Before, sides.After = append(sides.Before, e.before.At), append(sides.After, e.after.At)
	}
	for _, l := range r.lost {
		sides.Before = append(sides.Before, l.At)
	}
	for _, l := range r.gained {
		sides.After = append(sides.After, l.At)
	}
	if c.from.Newer {
		sides.Before, sides.After = sides.After, sides.Before
	}
	return sides
}

func (r *rewrite) names() string {
	var members []*model.Logic
	for _, e := range r.edits {
		members = append(members, e.after)
	}
	var names []string
	for _, l := range slices.Concat(members, r.gained, r.lost) {
		if !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return listed(names)
}
