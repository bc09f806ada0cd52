package udf

import (
	"slices"

	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
)

// call is a form with Arrow types for its arguments, which may be unknown.
type call struct {
	way   form
	arrow []eval.Value
}

// readResult reads the result's type and nullability: for any types if that
// settles them, and otherwise for samples of the types that are admitted.
func (f *function) readResult(forms []form, sampled bool) {
	var general, samples []call
	for _, way := range forms {
		if !slices.ContainsFunc(general, func(other call) bool { return len(other.arrow) == len(way.slots) }) {
			general = append(general, call{way, make([]eval.Value, len(way.slots))})
		}
	}
	fixed := f.resultType(general...)
	f.Nullable = f.nullability(general)
	if sampled && (fixed == "" || f.Nullable == model.NullableConditional || f.Nullable == model.NullableUnestablished) {
		samples = f.sample(forms)
		if nullable := f.nullability(samples); nullable != model.NullableUnestablished {
			f.Nullable, general = nullable, samples
		}
		if fixed == "" {
			fixed = f.resultType(samples...)
		}
	}
	if f.Nullable == model.NullableFromInputs {
		f.readIgnored(general)
	}
	if fixed != "" {
		f.ResultType, f.Results = &fixed, nil
	}
	f.groundResult()
}

func (f *function) groundResult() {
	method, _ := f.resultCall(form{}, nil, nil)
	if method == nil {
		f.Doubt(model.FactResultType, "it declares none")
		f.Doubt(model.FactNullable, "it declares none")
		f.Nullable = model.NullableUnestablished
		return
	}
	if f.ResultType != nil || len(f.Results) > 0 {
		f.Cite(model.FactResultType, method.Node.Location())
	} else {
		f.Doubt(model.FactResultType, method.Qualified()+" could not be evaluated")
	}
	if flag := f.impl.Member("is_nullable"); flag != nil && method.Name != f.trait.Field {
		method = flag
	}
	if f.Nullable == model.NullableUnestablished {
		f.Doubt(model.FactNullable, method.Qualified()+" could not be evaluated")
	} else {
		f.Cite(model.FactNullable, method.Node.Location())
	}
}

// sample fills Results, and returns the distinct calls that the samples are coerced to.
func (f *function) sample(forms []form) (distinct []call) {
	results := map[string]model.Type{}
	tried := map[string]bool{}
	for _, way := range forms {
		for _, arguments := range sampleCalls(way) {
			key := ""
			for _, name := range arguments {
				key += string(name) + ","
			}
			if tried[key] {
				continue
			}
			tried[key] = true
			coerced := call{way, f.coerce(forms, arguments)}
			key = eval.Format(eval.ListOf(coerced.arrow...))
			if _, known := results[key]; !known {
				results[key] = f.resultType(coerced)
				distinct = append(distinct, coerced)
			}
			if results[key] != "" {
				f.Results = append(f.Results, model.TypedCall{Arguments: arguments, Result: results[key]})
			}
		}
	}
	return distinct
}

// resultType is the one base type that the calls return on every path that succeeds, or "".
func (f *function) resultType(calls ...call) (common model.Type) {
	for _, one := range calls {
		for outcome := range f.outcomes(f.resultCall(one.way, one.arrow, nil)) {
			if eval.Failed(outcome.Value) {
				continue
			}
			name := sparkType(returnedType(outcome))
			if name == "" || common != "" && name != common {
				return ""
			}
			common = name
		}
	}
	return common
}

// answers are the nullabilities that were seen.
type answers struct{ yes, no, unknown bool }

// nullables evaluates calls in which the chosen positions are nullable.
func (f *function) nullables(calls []call, chosen func(position int) bool) (seen answers) {
	for _, one := range calls {
		nullable := make([]bool, len(one.arrow))
		for position := range nullable {
			nullable[position] = chosen(position)
		}
		for outcome := range f.outcomes(f.resultCall(one.way, one.arrow, nullable)) {
			var value eval.Value
			if field := eval.AsTerm(eval.Unwrap(outcome.Value)); field.Is("Field") {
				value = field.Fields["is_nullable"]
			}
			seen.yes, seen.no = seen.yes || value == true, seen.no || value == false
			seen.unknown = seen.unknown || value == nil && !eval.Failed(outcome.Value)
		}
	}
	return seen
}

func (f *function) nullability(calls []call) model.Nullability {
	if f.impl.Member(f.trait.Field) == nil {
		if f.impl.Member("is_nullable") == nil {
			return model.NullableAlways
		}
		switch f.result("is_nullable") {
		case true:
			return model.NullableAlways
		case false:
			return model.NullableNever
		}
		return model.NullableUnestablished
	}
	// A call without arguments cannot tell from_inputs from either of the others.
	if some := slices.DeleteFunc(slices.Clone(calls), func(one call) bool { return len(one.arrow) == 0 }); len(some) > 0 {
		calls = some
	}
	none, all := f.nullables(calls, func(int) bool { return false }), f.nullables(calls, func(int) bool { return true })
	yes, no := answers{yes: true}, answers{no: true}
	switch {
	case none == yes && all == yes:
		return model.NullableAlways
	case none == no && all == no:
		return model.NullableNever
	case none == no && all == yes:
		return model.NullableFromInputs
	case none.yes && none.no || all.yes && all.no:
		return model.NullableConditional
	}
	return model.NullableUnestablished
}

func (f *function) readIgnored(calls []call) {
	for position := range maxArity {
		having := slices.DeleteFunc(slices.Clone(calls), func(one call) bool { return len(one.arrow) <= position })
		if f.nullables(having, func(at int) bool { return at == position }) == (answers{no: true}) {
			f.NullableIgnores = append(f.NullableIgnores, position)
		}
	}
}
