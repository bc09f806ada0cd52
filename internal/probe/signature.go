package probe

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// castAt reports whether Spark has to cast an argument before the function sees it.
func castAt(function *model.SparkFunction, c model.Case, position int) bool {
	base := typeOf(c.Arguments[position]).Base()
	known := false
	for _, signature := range function.Signatures {
		parameter, _ := signature.Parameter(position)
		switch {
		case !signature.Takes(len(c.Arguments)):
		case parameter.AnyType || slices.Contains(parameter.Types, base):
			return false
		case len(parameter.Types) > 0:
			known = true
		}
	}
	return known && base != "void"
}

func (p *functionProbe) coerced(c model.Case) bool {
	return Coerced(p.Spark, c) || len(p.castSignatures) > 0 && p.castSignatures[signatureOf(c)]
}

// noteCasts finds the casts that no signature shows, as when a string meets a number where any type is taken.
func (p *functionProbe) noteCasts() {
	p.castSignatures = map[string]bool{}
	for _, t := range p.trials {
		beside := slices.ContainsFunc(t.Arguments, func(a model.Argument) bool { return a.Type != "string" && a.Type != "void" })
		typed := t.twin != nil && t.spark.Failure == nil && t.twin.spark.Failure == nil && t.spark.Type != t.twin.spark.Type
		if beside && slices.ContainsFunc(t.Arguments, func(a model.Argument) bool { return a.Type == "string" }) && (castFailed(t) || typed) {
			p.castSignatures[signatureOf(t.Case)] = true
		}
	}
}

// Coerced reports whether any argument of a call is not of the function's own types.
func Coerced(function *model.SparkFunction, c model.Case) bool {
	for position := range c.Arguments {
		if castAt(function, c, position) {
			return true
		}
	}
	return false
}

func slot(c model.Case, position int) string {
	return fmt.Sprintf("argument %d, %s", position+1, typeOf(c.Arguments[position]))
}

// uses is what one side was seen to take: arities, types in positions, and whole signatures.
type uses map[any]bool

// usesOf passes over calls with a typed NULL, which may be answered before any type is looked at.
func usesOf(trials []*trial, took func(*trial) bool) uses {
	seen := uses{}
	for _, t := range where(trials, took) {
		seen[len(t.Arguments)] = true
		if hasNull(t.Case) && !untyped(t.Case) {
			continue
		}
		seen[signatureOf(t.Case)] = true
		for position := range t.Arguments {
			seen[slot(t.Case, position)] = true
		}
	}
	return seen
}

// novel lists the positions whose type the side never took there.
func (u uses) novel(c model.Case) (positions []int) {
	for position := range c.Arguments {
		if !u[slot(c, position)] {
			positions = append(positions, position)
		}
	}
	return positions
}

// leastRefusals is how many failures while running, with no success, show that types are refused and not values.
const leastRefusals = 3

// foldSignatures takes the calls whose types or arity only one side takes, and returns the others.
func (f *folder) foldSignatures(wrong []*trial) (rest []*trial) {
	engine := usesOf(f.calls, func(t *trial) bool { return t.engine.Failure == nil })
	spark := usesOf(f.trials, func(t *trial) bool { return t.spark.Failure == nil || raisesAt(t.spark, model.Execution) })
	refusals := map[string]bool{}
	var doubtful []*trial
	for _, group := range model.GroupBy(wrong, func(t *trial) string { return string(t.aspect()) + signatureOf(t.Case) }) {
		for _, t := range group {
			signature := signatureOf(t.Case)
			switch {
			case t.aspect() == Answers && raisesAt(t.spark, model.Analysis) && !spark[signature] && (!hasNull(t.Case) || len(spark.novel(t.Case)) > 0 || refusesTypes(t.spark)):
				f.accepted(t, spark)
			case t.aspect() != Raises || engine[signature] || t.onlyInThisMode() && t.modeMatters() && !raisesAt(t.engine, model.Analysis):
				rest = append(rest, t)
			case raisesAt(t.engine, model.Analysis) || untyped(t.Case) || len(group) >= 2*leastRefusals:
				refusals[template(t)] = true
				f.refused(t, engine)
			default:
				doubtful = append(doubtful, t)
			}
		}
	}
	for _, t := range doubtful {
		if refusals[template(t)] || !engine[len(t.Arguments)] {
			f.refused(t, engine)
		} else {
			rest = append(rest, t)
		}
	}
	return rest
}

func refusesTypes(spark model.Answer) bool {
	return slices.ContainsFunc(causes().SignatureErrors, func(start string) bool { return strings.HasPrefix(spark.Failure.Class, start) })
}

func arityPart(c model.Case) string { return fmt.Sprintf("arity %d", len(c.Arguments)) }

func (f *folder) accepted(t *trial, spark uses) {
	if !spark[len(t.Arguments)] {
		f.add("probe-accepted", "arity", t).note(arityPart(t.Case))
		return
	}
	f.add("probe-accepted", "types", t).note(culprit(t.Case, spark.novel(t.Case)))
}

// culprit names the first of the types that a side never takes, or else their combination.
func culprit(c model.Case, novel []int) string {
	if len(novel) == 0 {
		return signatureOf(c)
	}
	return slot(c, novel[0])
}

func (f *folder) refused(t *trial, engine uses) {
	novel := engine.novel(t.Case)
	only := func(keep func(position int) bool) []int {
		return slices.DeleteFunc(slices.Clone(novel), func(position int) bool { return !keep(position) })
	}
	void := func(position int) bool { return typeOf(t.Arguments[position]) == "void" }
	own := only(func(position int) bool { return !void(position) && !castAt(f.Spark, t.Case, position) })
	cast := only(func(position int) bool { return castAt(f.Spark, t.Case, position) })
	switch {
	case len(engine) == 0:
		f.add("probe-refused", "every call", t)
	case !engine[len(t.Arguments)]:
		f.add("probe-refused", "arity", t).note(arityPart(t.Case))
	case len(own) > 0 && !f.castSignatures[signatureOf(t.Case)] || t.Target != "":
		f.add("probe-refused", "types", t).note(culprit(t.Case, own))
	case len(cast) > 0 || !untyped(t.Case):
		f.add("probe-casts", "", t).note(culprit(t.Case, cast))
	default:
		f.add("probe-untyped-null", "", t).note(culprit(t.Case, novel))
	}
}
