package unittests

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// findings are what is kept of one file's run. They hold no node, so that its tree can be freed.
type findings struct {
	cases  []model.Case
	unread []model.Unread
	// reached are the checks that ran, in any file, and missed those of this file that did not.
	reached       map[place]bool
	missed        []missed
	constructions []construction
}

// place identifies a node.
type place struct {
	file, kind string
	start, end int32
}

func placeOf(node *syntax.Node) place {
	if node == nil {
		return place{}
	}
	return place{node.File.Path, node.Kind, node.Start, node.End}
}

// missed is a check, with what to report unless another file's suite reaches it.
type missed struct {
	place
	unread []model.Unread
}

// construction is a call of a known class.
type construction struct {
	class string
	at    model.Location
}

func (r *Results) gather(lib *library, runs []findings) {
	seen := map[string]bool{}
	reached := map[place]bool{}
	for _, run := range runs {
		for _, c := range run.cases {
			anywhere := c
			anywhere.Origin = model.Origin{}
			if key, _ := json.Marshal(anywhere); !seen[string(key)] {
				seen[string(key)] = true
				r.Cases = append(r.Cases, c)
			}
		}
		r.Unread = append(r.Unread, run.unread...)
		maps.Copy(reached, run.reached)
	}
	// A check in a base class is reached from the file of a suite that extends it.
	for _, run := range runs {
		for _, check := range run.missed {
			if !reached[check.place] {
				r.Unread = append(r.Unread, check.unread...)
			}
		}
	}
	r.noteOverlooked(lib, runs)
	order := func(a, b model.Unread) int {
		return cmp.Or(a.Compare(b.Location), cmp.Compare(a.Reason, b.Reason), slices.Compare(a.Functions, b.Functions))
	}
	slices.SortFunc(r.Unread, order)
	r.Unread = slices.CompactFunc(r.Unread, func(a, b model.Unread) bool { return order(a, b) == 0 })
}

// noteOverlooked counts as unread the functions that a suite builds, but of which nothing else was found.
func (r *Results) noteOverlooked(lib *library, runs []findings) {
	noted := map[string]bool{}
	for _, c := range r.Cases {
		noted[c.Function] = true
	}
	for _, unread := range r.Unread {
		for _, name := range unread.Functions {
			noted[name] = true
		}
	}
	for _, run := range runs {
		for _, built := range run.constructions {
			owners := lib.owners(built.class)
			if !slices.ContainsFunc(owners, func(f *model.SparkFunction) bool { return noted[f.Name] }) {
				noted[owners[0].Name] = true
				r.Unread = append(r.Unread, model.Unread{
					Location: built.at, Reason: "the expression is built, but not in a check that is understood",
					Functions: lib.functionsNamedIn(built.class),
				})
			}
		}
	}
}
