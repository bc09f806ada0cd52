package probe

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// A feature explains a fault if this share of the calls that have it go wrong.
const leastPrecision = 0.6

// A function is wrong throughout if this share of its calls give another value.
const shareOfThroughout = 0.5

// evidence counts, for each feature, the calls that have it and those of them that go wrong.
type evidence struct {
	features     map[*trial][]feature
	calls, wrong map[feature]int
}

func weigh(calls, wrong []*trial) evidence {
	e := evidence{features: map[*trial][]feature{}, calls: map[feature]int{}, wrong: map[feature]int{}}
	count := func(trials []*trial, counts map[feature]int) {
		for _, t := range trials {
			if e.features[t] == nil {
				e.features[t] = featuresOf(t.Case)
			}
			for _, f := range e.features[t] {
				counts[f]++
			}
		}
	}
	// A NULL hides whatever else the call holds.
	count(wrong, e.wrong)
	count(wrong, e.calls)
	for _, t := range calls {
		if !hasNull(t.Case) {
			count([]*trial{t}, e.calls)
			continue
		}
		for _, f := range featuresOf(t.Case) {
			if f.trait == nullArgument {
				e.calls[f]++
			}
		}
	}
	return e
}

func (e evidence) precision(f feature) float64 { return float64(e.wrong[f]) / float64(e.calls[f]) }

// best is the explaining feature that most of the trials have.
func (e evidence) best(trials []*trial) (best feature, covered []*trial) {
	having := map[feature][]*trial{}
	for _, t := range trials {
		for _, f := range e.features[t] {
			if e.precision(f) >= leastPrecision {
				having[f] = append(having[f], t)
			}
		}
	}
	score := func(f feature) float64 { return float64(len(having[f])) * e.precision(f) }
	for _, f := range slices.SortedFunc(maps.Keys(having), compareFeatures) {
		if covered == nil || score(f) > score(best) {
			best, covered = f, having[f]
		}
	}
	return best, covered
}

// lead keeps one trial for a call that is wrong in both modes: the one in which Spark raises, or else ANSI on.
func lead(t *trial) bool {
	twin := t.twin
	switch {
	case twin == nil || !twin.wrong():
		return true
	case (t.aspect() == Panic) != (twin.aspect() == Panic):
		return t.aspect() == Panic
	case (t.aspect() == Answers) != (twin.aspect() == Answers):
		return t.aspect() == Answers
	}
	return t.ANSI == model.Yes
}

// modeIgnored reports whether the engine gives what Spark gives in the other mode.
func (t *trial) modeIgnored() bool {
	return t.aspect() != Panic && t.modeMatters() && t.onlyInThisMode()
}

// symptom is equal for calls that go wrong in the same way.
func symptom(t *trial) string {
	switch aspect := t.aspect(); aspect {
	case Answers:
		return "no " + errorFamily(t.spark)
	case Panic, Raises:
		return string(aspect) + " " + template(t)
	}
	return relation(t)
}

// foldValues finds the causes of calls whose types both sides take.
func (f *folder) foldValues(wrong []*trial) {
	wrong = where(wrong, lead)
	right := where(f.calls, func(t *trial) bool {
		return t.right() && len(t.Settings) == 0 && !raisesAt(t.spark, model.Analysis) && (t.twin == nil || t.ANSI == model.Yes && !t.twin.wrong())
	})
	cast := func(t *trial) bool { return f.coerced(t.Case) || castFailed(t) }
	own := where(wrong, func(t *trial) bool { return !cast(t) })
	ownRight := where(right, func(t *trial) bool { return !cast(t) })
	e := weigh(ownRight, own)
	start := len(f.causes)

	for _, t := range where(own, (*trial).modeIgnored) {
		f.add("probe-ansi", "mode", t).note(t.mode())
	}
	own = where(own, func(t *trial) bool { return !t.modeIgnored() })
	plain := func(t *trial) bool { return t.spark.Failure == nil && t.engine.Failure == nil && !hasNull(t.Case) }
	if values := where(own, plain); float64(len(values)) >= shareOfThroughout*float64(len(values)+len(where(ownRight, plain))) && len(values) > 2 &&
		!ofOneType(values, where(ownRight, plain)) {
		f.add("", otherValue, values...)
		own = where(own, func(t *trial) bool { return !plain(t) })
	}
	for _, group := range model.GroupBy(own, symptom) {
		f.foldSymptom(group, e)
	}

	// A call with a cast goes with a cause that the function has without one, if any fits.
	explained := slices.Clone(f.causes[start:])
	for _, t := range where(wrong, cast) {
		features := featuresOf(t.Case)
		fits := func(c *cause) bool {
			return slices.ContainsFunc(c.trials, func(other *trial) bool { return symptom(other) == symptom(t) }) &&
				(t.aspect() != Value && t.aspect() != Null || !isTrait(c.subject) && !strings.HasPrefix(c.subject, "type ") ||
					slices.Contains(features, feature{trait(c.subject), anyPosition}))
		}
		switch at := slices.IndexFunc(explained, fits); {
		case at >= 0 && !castFailed(t):
			explained[at].trials = append(explained[at].trials, t)
		case t.aspect() == Panic:
			f.add("", "panic", t)
		case t.aspect() == Raises || t.aspect() == Answers || castFailed(t):
			f.add("", "cast failure", t)
		default:
			f.add("", "cast", t)
		}
	}
}

// ofOneType reports whether all the wrong calls have a type that no right one has.
func ofOneType(wrong, right []*trial) bool {
	return len(right) > 0 && slices.ContainsFunc(featuresOf(wrong[0].Case), func(f feature) bool {
		has := func(t *trial) bool { return slices.Contains(featuresOf(t.Case), f) }
		return strings.HasPrefix(string(f.trait), "type ") && len(where(wrong, has)) == len(wrong) && !slices.ContainsFunc(right, has)
	})
}

// castFailed reports whether Spark, with ANSI on, fails to cast an argument.
func castFailed(t *trial) bool {
	if t.ANSI == model.No && t.twin != nil {
		t = t.twin
	}
	return t.Target == "" && t.spark.Failure != nil && slices.Contains(causes().CastErrors, errorFamily(t.spark))
}

func isTrait(subject string) bool { return causes().Traits[subject] != "" }

// foldSymptom names a cause after the trait that sets it off, so that one
// fault with several symptoms is one cause, and else after its symptom.
func (f *folder) foldSymptom(group []*trial, e evidence) {
	if aspect := group[0].aspect(); aspect != Value && aspect != Null {
		// One message or one class of error is one place in the code, whatever leads there.
		best, covered := e.best(group)
		if 3*len(covered) >= 2*len(group) {
			f.add("", string(best.trait), group...)
		} else {
			f.add("", nameOfFailure(group), group...)
		}
		return
	}
	switch name := relation(group[0]); name {
	case signOfZero, otherType:
		f.add("", name, group...)
		return
	case givesNull, notNull:
		// One missing or needless guard serves many inputs. Only a NULL among them is another matter.
		for _, part := range model.GroupBy(group, func(t *trial) bool { return hasNull(t.Case) }) {
			if best, covered := e.best(part); len(covered) == len(part) {
				f.add("", string(best.trait), part...)
			} else {
				f.add("", name, part...)
			}
		}
		return
	}
	var parts [][]*trial
	var traits []trait
	for rest := group; len(rest) > 0; {
		best, covered := e.best(rest)
		if covered == nil {
			f.add("", relation(rest[0]), rest...)
			// Beside a fault that plain input shows, a trait must stand out to be another.
			for i, part := range parts {
				if len(part) < leastRefusals {
					traits[i] = trait(relation(rest[0]))
				}
			}
			break
		}
		parts, traits = append(parts, covered), append(traits, best.trait)
		rest = where(rest, func(t *trial) bool { return !slices.Contains(covered, t) })
	}
	// What goes wrong alike for several types is one fault.
	ofType := func(t trait) bool { return strings.HasPrefix(string(t), "type ") && group[0].Target == "" }
	for i, part := range parts {
		if ofType(traits[i]) {
			traits[i] = traits[slices.IndexFunc(traits, ofType)]
		}
		f.add("", string(traits[i]), part...)
	}
}

// nameOfFailure holds none of the engine's wording.
func nameOfFailure(group []*trial) string {
	switch t := group[0]; {
	case t.aspect() == Answers:
		return symptom(t)
	case t.aspect() == Panic:
		return "panic"
	case !slices.ContainsFunc(group, func(t *trial) bool { return len(t.spark.Values) != 1 || !t.spark.Values[0].Null }):
		return "raises for null"
	}
	return "raises"
}

// phrase words a subject, for a finding's message.
func phrase(subject string) string {
	if name, typed := strings.CutPrefix(subject, "type "); typed {
		return " for an argument of " + name + " type"
	}
	if name, cast := strings.CutPrefix(subject, "target "); cast {
		return " for a target of " + name + " type"
	}
	if words := cmp.Or(causes().Traits[subject], causes().Phrases[subject]); words != "" {
		return " " + words
	}
	return ""
}
