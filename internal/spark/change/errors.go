package change

import (
	"slices"

	"sparkaudit/internal/model"
)

// errors compares error classes. A trace ends a few helpers deep, so a class that
// one side lacks is a change only if the source bears that out.
func (c *comparison) errors() {
	if !c.undoubted(model.FactErrors) {
		return
	}
	lost, gained := distinctErrors(c.before, c.after), distinctErrors(c.after, c.before)
	var unsure []string
	borneOut := func(errors, counterparts []model.ThrownError, own, other Side) []model.ThrownError {
		return slices.DeleteFunc(slices.Clone(errors), func(e model.ThrownError) bool {
			sure := isOwn(e, counterparts, own, other)
			if !sure && !slices.Contains(unsure, e.Class) {
				unsure = append(unsure, e.Class)
			}
			return !sure
		})
	}
	lost, gained = borneOut(lost, gained, c.from, c.to), borneOut(gained, lost, c.to, c.from)
	if unsure != nil {
		c.doubt(model.FactErrors, "only one release was seen to raise "+listed(unsure)+", and its source does not show why")
	}
	lostClasses, before := classesOf(lost)
	gainedClasses, after := classesOf(gained)
	change := model.Change{Kind: model.ChangeError, Fact: model.FactErrors, Sides: model.Sides{Before: before, After: after}}
	switch {
	case len(lost) > 0 && len(gained) > 0:
		change.Summary = "raises " + listed(gainedClasses) + ", and no longer " + listed(lostClasses)
	case len(gained) > 0:
		change.Summary = "can raise " + listed(gainedClasses)
	case len(lost) > 0:
		change.Summary = "no longer raises " + listed(lostClasses)
	default:
		return
	}
	c.add(change)
}

// isOwn reports whether the source shows that only one release raises an error. The counterparts are the other's own.
func isOwn(e model.ThrownError, counterparts []model.ThrownError, own, other Side) bool {
	if len(counterparts) == 0 && slices.Contains(own.Function.Borrowed, e.Class) {
		return false
	}
	here, there := sites(e.Location, own.Function, other.Function)
	if there == nil {
		return own.defines(e.Class) && !other.defines(e.Class)
	}
	replaced := slices.ContainsFunc(counterparts, func(counterpart model.ThrownError) bool { return holds(there.At, counterpart.Location) })
	return replaced || throws(here) > throws(there) || here.Text != there.Text && len(counterparts) > 0
}

// distinctErrors gives the errors of a function whose classes another lacks. Those of shared code are not its own.
func distinctErrors(function, other *model.SparkFunction) []model.ThrownError {
	distinct := without(function.Errors, other.Errors, func(e model.ThrownError) string { return e.Class })
	return slices.DeleteFunc(distinct, func(e model.ThrownError) bool {
		here, _ := sites(e.Location, function, other)
		return here != nil && here.Shared
	})
}

func throws(l *model.Logic) (count int) {
	for _, term := range l.Terms {
		if term.Kind() == model.TermFailure {
			count++
		}
	}
	return count
}

func classesOf(errors []model.ThrownError) (classes []string, evidence []model.Location) {
	for _, thrown := range errors {
		if !slices.Contains(classes, thrown.Class) {
			classes, evidence = append(classes, thrown.Class), append(evidence, thrown.Location)
		}
	}
	return classes, evidence
}
