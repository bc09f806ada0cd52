package udf

import (
	"maps"
	"slices"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
)

// readTypes reads the signature, and narrows it by what the function's own
// methods refuse. The result's type and nullability are read for the calls that remain.
func (f *function) readTypes() {
	declared := typeSignature(eval.AsTerm(f.result("signature")))
	forms, ok := declaredForms(declared, 0)
	if declared != nil {
		f.Declared = eval.Format(declared)
	}
	switch {
	case f.impl.Member("signature") == nil:
		f.Doubt(model.FactSignature, "it declares none")
	case slices.ContainsFunc(conventions().WithinGroup, func(method string) bool { return f.result(method) == true }):
		f.Doubt(model.FactSignature, "WITHIN GROUP may supply one of its arguments")
	case !ok:
		f.Doubt(model.FactSignature, "the value of "+f.Symbol+"::signature could not be evaluated")
	}
	if !ok {
		forms, _ = declaredForms(eval.Variant("VariadicAny"), 0)
	}
	var narrowed []form
	for _, declared := range forms {
		for _, sized := range f.arities(declared) {
			if candidate, callable := f.narrow(sized); callable {
				narrowed = append(narrowed, candidate)
			}
		}
	}
	if f.Unestablished[model.FactSignature] == "" {
		f.Signatures = signatures(narrowed)
		f.citeSignature(slices.ContainsFunc(forms, func(one form) bool { return one.userDefined }))
	}
	f.readResult(narrowed, ok)
	if !ok {
		narrowed = nil
	}
	f.readBody(narrowed)
}

func (f *function) citeSignature(userDefined bool) {
	if len(f.Signatures) == 0 {
		f.Doubt(model.FactSignature, "no call with Spark's types was seen to be admitted")
		return
	}
	if method := f.impl.Member(f.trait.Coerces); userDefined && method != nil {
		f.Cite(model.FactSignature, method.Node.Location())
	}
	for _, item := range f.whole.Items {
		for path := range item.Body().All("scoped_identifier", "struct_expression") {
			if item.Module == f.impl.Module && (rust.TypeName(path.Get("path")) == "Signature" || path.Get("name").Text() == "Signature") {
				f.Cite(model.FactSignature, path.Location())
				return
			}
		}
	}
	f.Cite(model.FactSignature, f.impl.Member("signature").Node.Location())
}

// arities turns an open form into one for each number of arguments that the function's code lets through.
func (f *function) arities(declared form) []form {
	if !declared.open {
		return []form{declared}
	}
	var taken []int
	for arity := range maxArity + 1 {
		if (arity > 0 || declared.userDefined) && !f.refusesArity(declared, arity) {
			taken = append(taken, arity)
		}
	}
	sized := func(arity int, variadic bool) form {
		return form{slots: slices.Repeat(declared.slots, arity), variadic: variadic, userDefined: declared.userDefined}
	}
	var forms []form
	endless := len(taken) > 0 && taken[len(taken)-1] >= maxArity-1
	for _, arity := range taken {
		// The arguments that repeat may differ from those that are required.
		if variadic := endless && arity > max(taken[0], 1); variadic {
			return append(forms, sized(arity, true))
		}
		forms = append(forms, sized(arity, false))
	}
	return forms
}

func (f *function) refusesArity(declared form, arity int) bool {
	unknown := make([]eval.Value, arity)
	if declared.userDefined && f.fails(f.impl.Member(f.trait.Coerces), eval.ListOf(unknown...)) {
		return true
	}
	if f.fails(f.resultCall(declared, unknown, nil)) {
		return true
	}
	arguments := &eval.Term{Name: "ScalarFunctionArgs", Fields: map[string]eval.Value{"args": eval.ListOf(unknown...)}}
	return f.Kind == model.Scalar && !f.Rewritten && f.fails(f.impl.Member(f.trait.Evaluates[0]), arguments)
}

// narrow drops each type that is refused in its position whatever the other arguments are.
func (f *function) narrow(declared form) (narrowed form, callable bool) {
	arity := len(declared.slots)
	mayRefuse := false
	for outcome := range f.outcomes(f.resultCall(declared, make([]eval.Value, arity), nil)) {
		if mayRefuse = outcome.Assumed || eval.Failed(outcome.Value); mayRefuse {
			break
		}
	}
	narrowed = declared
	narrowed.slots = slices.Clone(declared.slots)
	for position := range narrowed.slots {
		one := &narrowed.slots[position]
		one.casts = maps.Clone(one.casts)
		if declared.userDefined {
			f.narrowByCoercion(one, position, arity)
		}
		refused := map[string]bool{}
		maps.DeleteFunc(one.casts, func(name model.Type, arrow eval.Value) bool {
			if !mayRefuse || arrow == nil || declared.unified && arity > 1 {
				return false
			}
			// A type that is kept as it is may arrive in any of its encodings.
			candidates := []eval.Value{arrow}
			if arrow == types().encodings[name][0] {
				candidates = types().encodings[name]
			}
			key := eval.Format(eval.ListOf(candidates...))
			if _, tried := refused[key]; !tried {
				refused[key] = !slices.ContainsFunc(candidates, func(candidate eval.Value) bool {
					return !f.fails(f.resultCall(declared, only(candidate, position, arity), nil))
				})
			}
			return refused[key]
		})
		if !one.lambda && (len(one.casts) == 0 || len(one.casts) == 1 && one.admits(void)) {
			return narrowed, false
		}
	}
	return narrowed, true
}

// only returns arguments that are unknown but for one.
func only(value eval.Value, position, arity int) []eval.Value {
	arguments := make([]eval.Value, arity)
	arguments[position] = value
	return arguments
}

func (f *function) narrowByCoercion(one *slot, position, arity int) {
	method := f.impl.Member(f.trait.Coerces)
	maps.DeleteFunc(one.casts, func(name model.Type, _ eval.Value) bool {
		one.casts[name] = nil
		for _, encoding := range types().encodings[name] {
			for outcome := range f.outcomes(method, eval.ListOf(only(encoding, position, arity)...)) {
				if !eval.Failed(outcome.Value) {
					_, understood := eval.Items(eval.Unwrap(outcome.Value))
					one.unsure = one.unsure || !understood
					return false
				}
			}
		}
		return true
	})
}

// resultCall returns the method that describes the result, and its argument for a call.
// A nil list of nullabilities leaves them unknown.
func (f *function) resultCall(way form, arrow []eval.Value, nullable []bool) (*rust.Item, eval.Value) {
	method := f.impl.Member(f.trait.Field)
	if method == nil {
		return f.impl.Member("return_type"), eval.ListOf(arrow...)
	}
	higherOrder := slices.ContainsFunc(way.slots, func(one slot) bool { return one.lambda })
	fields := eval.ListOf()
	for position, dataType := range arrow {
		var field eval.Value = newField(dataType, nil)
		if nullable != nil {
			field = newField(dataType, nullable[position])
		}
		if higherOrder && way.slots[position].lambda {
			field = eval.Variant("Lambda", field)
		} else if higherOrder {
			field = eval.Variant("Value", field)
		}
		fields.Items = append(fields.Items, field)
	}
	if f.Kind == model.Aggregate {
		return method, fields
	}
	return method, &eval.Term{Name: "ReturnFieldArgs", Fields: map[string]eval.Value{
		"arg_fields": fields, "scalar_arguments": eval.ListOf(make([]eval.Value, len(arrow))...),
	}}
}

// returnedType is the Arrow type in what the method of a resultCall returned, which may be a field.
func returnedType(outcome eval.Outcome) eval.Value {
	arrow := eval.Unwrap(outcome.Value)
	if field := eval.AsTerm(arrow); field.Is("Field") {
		return field.Fields["data_type"]
	}
	return arrow
}

// sampleCalls varies one argument at a time, and then all together.
func sampleCalls(way form) [][]model.Type {
	usual := make([]model.Type, len(way.slots))
	for position, one := range way.slots {
		admitted := one.admitted()
		if len(admitted) == 0 {
			return nil
		}
		usual[position] = admitted[max(0, slices.IndexFunc(admitted, func(name model.Type) bool { return sparkType(one.casts[name]) == name }))]
	}
	calls := [][]model.Type{usual}
	for _, name := range types().spark {
		everywhere := name != void && len(usual) > 1
		for position, one := range way.slots {
			if everywhere = everywhere && one.admits(name); name != void && name != usual[position] && one.admits(name) {
				calls = append(calls, slices.Replace(slices.Clone(usual), position, position+1, name))
			}
		}
		if everywhere {
			calls = append(calls, slices.Repeat([]model.Type{name}, len(usual)))
		}
	}
	return calls
}

// coerce gives a call's arguments the types that DataFusion would: those of a
// form that takes them as they are, or else of the first that takes them.
func (f *function) coerce(forms []form, call []model.Type) (best []eval.Value) {
	given := make([]eval.Value, len(call))
	for position, name := range call {
		given[position] = types().encodings[name][0]
	}
	for _, way := range forms {
		if !slices.EqualFunc(way.slots, call, slot.admits) {
			continue
		}
		cast := make([]eval.Value, len(call))
		switch {
		case way.userDefined:
			if items, ok := eval.Items(eval.Unwrap(f.result(f.trait.Coerces, eval.ListOf(given...)))); ok && len(items) == len(call) {
				cast = items
			}
		case !way.unified || len(slices.Compact(slices.Clone(call))) == 1:
			for position, name := range call {
				cast[position] = way.slots[position].casts[name]
			}
		}
		if eval.Equal(eval.ListOf(cast...), eval.ListOf(given...)) != false {
			return cast
		}
		if best == nil {
			best = cast
		}
	}
	return best
}
