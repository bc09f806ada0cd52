package logic

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// mostSharers is how many functions a member may serve and still be each one's own.
const mostSharers = 100

// Visit is a member that a function's evaluation enters.
type Visit struct {
	Member *program.Member
	Phase  model.Phase
	// Entry is set for a member that Spark itself calls.
	Entry bool
	// Framework is set for a member that serves every expression.
	Framework bool
	// Helper is set for a member outside the classes of expressions.
	Helper bool
}

// Branches says, of each branch that was decided on, whether a function can take it.
type Branches map[*syntax.Node]bool

// Note records one decision. A branch that is taken once is taken.
func (b Branches) Note(branch *syntax.Node, taken bool) { b[branch] = b[branch] || taken }

// RuleOut records branches as untaken, unless they are noted otherwise before or after.
func (b Branches) RuleOut(branches []*syntax.Node) {
	for _, branch := range branches {
		b.Note(branch, false)
	}
}

// Hasher hashes the members of one release.
type Hasher struct {
	known map[variant]*hashed
}

// variant is a member less some of its branches.
type variant struct {
	body    *syntax.Node
	phase   model.Phase
	untaken string
}

type hashed struct {
	digest   uint32
	size     int
	terms    []model.Term
	mentions []string
}

// NewHasher returns an empty Hasher.
func NewHasher() *Hasher { return &Hasher{known: map[variant]*hashed{}} }

// Hash covers a member's normal form.
func (h *Hasher) Hash(member *program.Member, phase model.Phase) string {
	return fmt.Sprintf("%08x", h.hash(Visit{Member: member, Phase: phase}, nil).digest)
}

func (h *Hasher) hash(visit Visit, untaken []*syntax.Node) *hashed {
	member := visit.Member
	key := variant{body: member.Body, phase: visit.Phase}
	r := &reader{owner: member.Owner, generates: visit.Phase == model.Generating, untaken: map[*syntax.Node]bool{}}
	for _, branch := range untaken {
		key.untaken += fmt.Sprint(branch.Start, ",")
		r.untaken[branch] = true
	}
	if h.known[key] == nil {
		normal := r.member(member.Body, member.Lists)
		terms, mentions := normal.terms()
		h.known[key] = &hashed{digest: normal.digest(), terms: terms, mentions: mentions}
		normal.walk(map[*form]bool{}, func(f *form) { h.known[key].size += len(f.parts) })
	}
	return h.known[key]
}

// Describe gives the logic of one function, from the members that it enters and the classes that it is made of.
func (h *Hasher) Describe(visits []Visit, classes []*program.Template, branches Branches) []model.Logic {
	visits = oncePerMember(slices.Concat(visits, constructions(classes)))
	untaken := map[*syntax.File][]*syntax.Node{}
	for branch, taken := range branches {
		if !taken && branch != nil {
			untaken[branch.File] = append(untaken[branch.File], branch)
		}
	}
	taken := make([]*hashed, len(visits))
	for i, visit := range visits {
		body := visit.Member.Body
		within := slices.DeleteFunc(slices.Clone(untaken[body.File]), func(n *syntax.Node) bool { return n.Start < body.Start || n.End > body.End })
		slices.SortFunc(within, func(a, b *syntax.Node) int { return int(a.Start - b.Start) })
		taken[i] = h.hash(visit, within)
	}
	var described []model.Logic
	own := needed(visits, taken, func(from, to Visit) bool { return !from.Framework || !to.Helper })
	for i, matters := range needed(visits, taken, func(_, _ Visit) bool { return true }) {
		if visit := visits[i]; matters {
			whole := h.hash(visit, nil)
			described = append(described, model.Logic{
				Name: visit.Member.QualifiedName(), At: visit.Member.Node.Span(), Phase: visit.Phase, Shared: visit.Framework || !own[i],
				Text: model.Digest(strings.TrimSpace(visit.Member.Node.Text())), Form: whole.digest, Taken: taken[i].digest, Size: taken[i].size,
				Terms: taken[i].terms, Untaken: slices.DeleteFunc(slices.Clone(whole.terms), func(term model.Term) bool {
					_, found := slices.BinarySearch(taken[i].terms, term)
					return found
				}),
			})
		}
	}
	return described
}

// constructions are the arguments that classes give to their parents, which may be whole functions.
func constructions(classes []*program.Template) (visits []Visit) {
	for _, class := range classes {
		for _, ancestor := range class.Linearisation() {
			for _, parent := range ancestor.Parents() {
				if len(parent.Arguments.NamedChildren()) > 0 {
					visits = append(visits, Visit{Entry: true, Phase: model.Evaluating, Member: &program.Member{Name: "super", Owner: ancestor, Node: parent.Arguments, Body: parent.Arguments}})
				}
			}
		}
	}
	return visits
}

// oncePerMember keeps one visit of each member, in the first of its phases.
func oncePerMember(visits []Visit) (kept []Visit) {
	positions := map[*syntax.Node]int{}
	for _, visit := range visits {
		if at, seen := positions[visit.Member.Node]; seen {
			kept[at].Phase, kept[at].Entry = min(kept[at].Phase, visit.Phase), kept[at].Entry || visit.Entry
		} else {
			positions[visit.Member.Node], kept = len(kept), append(kept, visit)
		}
	}
	return kept
}

// needed says which members the entries lead to, by the calls that are followed. Errors, assertions and logging lead nowhere.
func needed(visits []Visit, taken []*hashed, follow func(from, to Visit) bool) []bool {
	byName := map[string][]int{}
	for i, visit := range visits {
		own := canonical(visit.Member.Name)
		byName[own] = append(byName[own], i)
	}
	matters := make([]bool, len(visits))
	var mark func(i int)
	mark = func(i int) {
		if matters[i] {
			return
		}
		matters[i] = true
		for _, mention := range taken[i].mentions {
			for _, other := range byName[mention] {
				if follow(visits[i], visits[other]) {
					mark(other)
				}
			}
		}
	}
	for i, visit := range visits {
		if visit.Entry {
			mark(i)
		}
	}
	return matters
}

// MarkShared flags the members that serve very many of a release's functions.
func MarkShared(functions []model.SparkFunction) {
	sharers := map[model.Location]int{}
	for _, function := range functions {
		for _, member := range function.Logic {
			sharers[member.At]++
		}
	}
	for _, function := range functions {
		for i := range function.Logic {
			member := &function.Logic[i]
			member.Shared = member.Shared || sharers[member.At] > mostSharers
		}
	}
}
