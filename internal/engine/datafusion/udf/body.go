package udf

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/flow"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
)

// readBody has the body evaluated for the Arrow types that the forms let through.
func (f *function) readBody(forms []form) {
	body := flow.Function{Self: f.self, Simplify: f.impl.Member(conventions().Rewrites)}
	if f.Kind == model.Scalar {
		body.Invoke = f.impl.Member(f.trait.Evaluates[0])
	}
	tried := map[string]bool{}
	for _, way := range forms {
		if body.Invoke == nil || slices.ContainsFunc(way.slots, func(one slot) bool { return one.lambda }) {
			continue
		}
		for _, arguments := range f.arrivals(forms, way) {
			if key := eval.Format(eval.ListOf(arguments...)); !tried[key] && !slices.Contains(arguments, nil) {
				tried[key] = true
				if result, planned := f.declaredResult(way, arguments); planned {
					body.Overloads = append(body.Overloads, flow.Overload{Arguments: arguments, Result: result})
				}
			}
		}
	}
	flow.Analyse(body, &f.Implementation)
}

// arrivals lists samples of the types that reach evaluation by a form: for each
// Spark type, for an untyped NULL, and for Arrow's other encodings of the same values.
func (f *function) arrivals(forms []form, way form) (arriving [][]eval.Value) {
	// These signatures cast all arguments to one type, which an untyped NULL takes too.
	together := way.unified || strings.Contains(f.Declared, "String(")
	calls := sampleCalls(way)
	if len(calls) > 0 && !together {
		calls = append(calls, withUntypedNulls(way, calls[0])...)
	}
	if !slices.ContainsFunc(way.slots, func(one slot) bool { return !one.exact }) && !way.userDefined {
		// A call with exactly these types takes this form, whatever the others admit.
		forms, calls = []form{way}, calls[:min(1, len(calls))]
	}
	seen := map[string]bool{}
	for _, call := range calls {
		coerced := f.coerce(forms, call)
		key := eval.Format(eval.ListOf(coerced...))
		if coerced == nil || seen[key] {
			continue
		}
		seen[key] = true
		arriving = append(arriving, coerced)
		for _, other := range reencodings(way, coerced, together) {
			if way.userDefined {
				other, _ = eval.Items(eval.Unwrap(f.result(f.trait.Coerces, eval.ListOf(other...))))
			}
			arriving = append(arriving, other)
		}
	}
	return arriving
}

// withUntypedNulls puts a NULL in each place of a call in turn. Whether it is cast can
// depend on whether the others are, so they are given as Spark would: int for bigint.
func withUntypedNulls(way form, usual []model.Type) (calls [][]model.Type) {
	usual = slices.Clone(usual)
	for position, one := range way.slots {
		if usual[position] == "bigint" && one.admits("int") {
			usual[position] = "int"
		}
	}
	for position, one := range way.slots {
		if one.admits(void) {
			calls = append(calls, slices.Replace(slices.Clone(usual), position, position+1, void))
		}
	}
	return calls
}

// reencodings gives all of a call's arguments that can have one another
// encoding at once and, unless they are cast together, each of them alone.
func reencodings(way form, usual []eval.Value, together bool) (others [][]eval.Value) {
	for _, encoding := range flow.Encodings() {
		all := slices.Clone(usual)
		for position, one := range way.slots {
			term := eval.AsTerm(usual[position])
			if one.exact || term == nil || encoding[term.Name] == "" {
				continue
			}
			all[position] = eval.Variant(encoding[term.Name], term.Arguments...)
			if !together && sparkType(term) != "array" {
				others = append(others, slices.Replace(slices.Clone(usual), position, position+1, all[position]))
			}
		}
		others = append(others, all)
	}
	return others
}

// declaredResult returns a call's declared type if every path agrees on it, and whether planning may accept the call.
func (f *function) declaredResult(way form, arguments []eval.Value) (result eval.Value, planned bool) {
	for outcome := range f.outcomes(f.resultCall(way, arguments, nil)) {
		if eval.Failed(outcome.Value) {
			continue
		}
		arrow := returnedType(outcome)
		if planned && eval.Format(arrow) != eval.Format(result) || arrow == nil {
			return nil, true
		}
		result, planned = arrow, true
	}
	return result, planned
}
