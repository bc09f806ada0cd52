package logic

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

var termKinds = map[role]model.TermKind{
	operation: model.TermOperation, constant: model.TermLiteral, label: model.TermCase, failing: model.TermFailure, call: model.TermCall,
	name: model.TermName, control: model.TermControl, generated: model.TermGenerated,
}

// walk visits each node once.
func (f *form) walk(seen map[*form]bool, visit func(*form)) {
	if f == nil || seen[f] {
		return
	}
	seen[f] = true
	visit(f)
	for _, part := range f.parts {
		part.walk(seen, visit)
	}
}

// terms lists a form's steps, and the names that it mentions.
func (f *form) terms() (terms []model.Term, mentions []string) {
	f.walk(map[*form]bool{}, func(step *form) {
		kind, counts := termKinds[step.role]
		if !counts {
			return
		}
		text := step.text
		switch step.role {
		case operation:
			for i, operand := range step.parts {
				if operand.role == constant && step.text == "==" {
					text += " " + operand.text
				} else if operand.role == constant {
					text += fmt.Sprint(" ", i, operand.text)
				}
			}
		case constant:
			if strings.ContainsAny(text[:min(1, len(text))], "-'0123456789") {
				kind = model.TermNumber
			}
			fallthrough
		case call, name, generated, label:
			mentions = append(mentions, strings.Trim(text, `"`))
		}
		terms = append(terms, model.NewTerm(kind, text))
	})
	slices.Sort(terms)
	return terms, mentions
}

// ordered is how many of a form's first parts cannot change places.
func (f *form) ordered() int {
	overlaps := func(part *form) bool { return part.is(structure, "case") && len(part.parts) > 2 }
	switch {
	case f.role == operation && slices.Contains([]string{"==", "*", "&", "|", "^"}, f.text), f.is(structure, "either"):
		return 0
	case f.is(control, "cases") && !slices.ContainsFunc(f.parts, overlaps):
		return 1
	}
	return len(f.parts)
}

// digest hashes a whole form. Parameters count by their order among those that it uses.
func (f *form) digest() uint32 {
	var positions []int
	f.walk(map[*form]bool{}, func(step *form) {
		if step.role == parameter {
			positions = append(positions, step.position)
		}
	})
	slices.Sort(positions)
	digests := map[*form]uint32{nil: 0}
	var of func(*form) uint32
	of = func(step *form) uint32 {
		if digest, known := digests[step]; known {
			return digest
		}
		parts := make([]uint32, len(step.parts))
		for i, part := range step.parts {
			parts[i] = of(part)
		}
		slices.Sort(parts[min(step.ordered(), len(parts)):])
		rank := 0
		if step.role == parameter {
			rank, _ = slices.BinarySearch(positions, step.position)
		}
		digests[step] = model.Digest(fmt.Sprint(step.role, step.text, rank, parts))
		return digests[step]
	}
	return of(f)
}
