package change

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// edit is a member that both releases have, with another logic.
type edit struct{ before, after *model.Logic }

// rewrite is how the members of a function differ between two releases.
type rewrite struct {
	edits []edit
	// lost and gained are in one release alone.
	lost, gained []*model.Logic
	// restyled do the same, in other words or in another place.
	restyled []edit
	// borrowed are the classes that the function only hands its work to.
	borrowed []string
}

// align pairs members by name and logic, then by logic alone, then by name alone.
func align(before, after []model.Logic) *rewrite {
	r := &rewrite{}
	for i := range before {
		r.lost = append(r.lost, &before[i])
	}
	for i := range after {
		r.gained = append(r.gained, &after[i])
	}
	same := func(a, b *model.Logic) bool { return a.Form == b.Form || a.Taken == b.Taken }
	r.restyled = slices.DeleteFunc(slices.Concat(
		r.pair(func(a, b *model.Logic) bool { return a.Name == b.Name && same(a, b) }),
		r.pair(func(a, b *model.Logic) bool { return member(a) == member(b) && same(a, b) }),
	), func(e edit) bool {
		// An edit to branches that the function never takes is none of its business.
		return e.before.Form != e.after.Form || e.before.Text == e.after.Text && e.before.Name == e.after.Name && e.before.At.File == e.after.At.File
	})
	r.edits = r.pair(func(a, b *model.Logic) bool { return a.Name == b.Name })
	r.restyled = append(r.restyled, r.pair(func(a, b *model.Logic) bool { return same(a, b) && len(a.Terms) > 1 })...)
	return r
}

func (r *rewrite) pair(match func(before, after *model.Logic) bool) (pairs []edit) {
	r.lost = slices.DeleteFunc(r.lost, func(before *model.Logic) bool {
		at := slices.IndexFunc(r.gained, func(after *model.Logic) bool { return match(before, after) })
		if at >= 0 {
			pairs, r.gained = append(pairs, edit{before, r.gained[at]}), slices.Delete(r.gained, at, at+1)
		}
		return at >= 0
	})
	return pairs
}

func member(l *model.Logic) string { return l.Name[strings.IndexByte(l.Name, '.')+1:] }

func owner(l *model.Logic) string { return strings.TrimSuffix(l.Name, "."+member(l)) }

// splitShared sets apart the members that either release shares among many functions.
func splitShared(before, after []model.Logic) (own, shared [2][]model.Logic) {
	isShared := map[string]bool{}
	for _, l := range slices.Concat(before, after) {
		isShared[l.Name] = isShared[l.Name] || l.Shared
	}
	for side, members := range [2][]model.Logic{before, after} {
		for _, l := range members {
			if isShared[l.Name] {
				shared[side] = append(shared[side], l)
			} else {
				own[side] = append(own[side], l)
			}
		}
	}
	return own, shared
}

// sites finds the member that holds a place, and its namesake in the other release, which may be nil.
func sites(place model.Location, own, other *model.SparkFunction) (here, there *model.Logic) {
	at := slices.IndexFunc(own.Logic, func(l model.Logic) bool { return holds(l.At, place) })
	if at < 0 {
		return nil, nil
	}
	here = &own.Logic[at]
	for i, l := range other.Logic {
		if l.Name == here.Name && (there == nil || l.Form == here.Form) {
			there = &other.Logic[i]
		}
	}
	return here, there
}

func holds(span, at model.Location) bool {
	return span.File == at.File && span.Line <= at.Line && at.Line <= span.EndLine
}
