package udf

import (
	"slices"

	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
)

// slot is one position of a signature.
type slot struct {
	// casts maps each admitted Spark type to the Arrow type that it is given, which may be unknown.
	casts map[model.Type]eval.Value
	// unsure means that nothing was seen to be refused, by code that was not fully understood.
	unsure bool
	lambda bool
	// exact means that every encoding of a type is cast to the one in casts.
	exact bool
}

// form is one way to call a function.
type form struct {
	slots []slot
	// variadic means that the last slot may repeat.
	variadic bool
	// unified means that the arguments are cast to a common type, which is known only if they agree.
	unified bool
	// open marks a signature that leaves the number of arguments to the function's own code.
	open bool
	// userDefined leaves the types to it too.
	userDefined bool
}

// maxArity is the most arguments that are tried on a function, and maxDeclared the most that it may declare.
const (
	maxArity    = 8
	maxDeclared = 64
)

// typeSignature returns the TypeSignature in the value of a Signature.
func typeSignature(signature *eval.Term) eval.Value {
	switch {
	case signature == nil:
		return nil
	case signature.Fields != nil:
		return signature.Fields["type_signature"]
	case signature.Name == "new":
		return signature.Argument(0)
	case len(signature.Arguments) == 0:
		return nil
	case signature.Name == "arrays":
		count, _ := signature.Argument(0).(int64)
		return arraySignature(slices.Repeat([]string{"Array"}, int(max(0, min(count, maxDeclared)))))
	}
	if name, known := coercion().Constructors[signature.Name]; known {
		// The last argument is the volatility.
		return eval.Variant(name, signature.Arguments[:len(signature.Arguments)-1]...)
	}
	switch ways := coercion().ArrayConstructors[signature.Name]; len(ways) {
	case 0:
		return nil
	case 1:
		return arraySignature(ways[0])
	default:
		options := eval.ListOf()
		for _, way := range ways {
			options.Items = append(options.Items, arraySignature(way))
		}
		return eval.Variant("OneOf", options)
	}
}

func arraySignature(roles []string) eval.Value {
	arguments := eval.ListOf()
	for _, role := range roles {
		arguments.Items = append(arguments.Items, eval.Variant(role))
	}
	return eval.Variant("ArraySignature", &eval.Term{Name: "Array", Fields: map[string]eval.Value{"arguments": arguments}})
}

// declaredForms interprets a TypeSignature. It fails if any part is unknown.
func declaredForms(value eval.Value, depth int) ([]form, bool) {
	signature := eval.AsTerm(value)
	if signature == nil || signature.Opaque || depth > maxArity {
		return nil, false
	}
	count, counted := signature.Argument(0).(int64)
	counted = counted && count > 0 && count <= maxDeclared
	repeat := func(one slot) []slot { return slices.Repeat([]slot{one}, int(max(0, min(count, maxDeclared)))) }
	switch signature.Name {
	case "Nullary":
		return []form{{}}, true
	case "UserDefined", "VariadicAny":
		return []form{{slots: []slot{anySlot()}, variadic: true, open: true, userDefined: signature.Is("UserDefined")}}, true
	case "Any", "Comparable":
		return []form{{slots: repeat(anySlot()), unified: signature.Is("Comparable")}}, counted
	case "Numeric":
		numeric := keeping(coercion().Classes["Numeric"].Types...)
		numeric.casts[void] = types().encodings["double"][0]
		return []form{{slots: repeat(numeric), unified: true}}, counted
	case "String":
		text := keeping("string")
		text.casts[void] = text.casts["string"]
		return []form{{slots: repeat(text)}}, counted
	case "Exact":
		slots, ok := mapAll(signature.Argument(0), exactSlot)
		return []form{{slots: slots}}, ok
	case "Coercible":
		slots, ok := mapAll(signature.Argument(0), coercibleSlot)
		return []form{{slots: slots}}, ok
	case "Uniform":
		forms, ok := mapAll(signature.Argument(1), func(target eval.Value) (form, bool) {
			one, ok := exactSlot(target)
			return form{slots: repeat(one)}, ok
		})
		return forms, ok && counted
	case "Variadic":
		return mapAll(signature.Argument(0), func(target eval.Value) (form, bool) {
			one, ok := exactSlot(target)
			return form{slots: []slot{one}, variadic: true, open: true}, ok
		})
	case "ArraySignature":
		return arrayForms(eval.AsTerm(signature.Argument(0)))
	case "OneOf":
		options, ok := mapAll(signature.Argument(0), func(option eval.Value) ([]form, bool) { return declaredForms(option, depth+1) })
		return slices.Concat(options...), ok && len(options) <= maxDeclared
	}
	return nil, false
}

func mapAll[T any](list eval.Value, convert func(eval.Value) (T, bool)) ([]T, bool) {
	items, ok := eval.Items(list)
	converted := make([]T, len(items))
	for i := 0; ok && i < len(items); i++ {
		converted[i], ok = convert(items[i])
	}
	return converted, ok
}

// keeping admits some types, and NULL, as they are.
func keeping(admitted ...model.Type) slot {
	kept := slot{casts: map[model.Type]eval.Value{void: types().encodings[void][0]}}
	for _, name := range admitted {
		kept.casts[name] = types().encodings[name][0]
	}
	return kept
}

func anySlot() slot { return keeping(types().spark...) }

func exactSlot(value eval.Value) (slot, bool) {
	target := eval.AsTerm(value)
	switch {
	case target.Is("Lambda"):
		return slot{lambda: true}, true
	case target.Is("Value"):
		unsure := anySlot()
		unsure.unsure = true
		return unsure, true
	case target.Is("Dictionary"):
		return keeping(), true // Another form takes its values.
	case sparkType(value) == "":
		return slot{}, false
	}
	sources, listed := coercion().CoercedFrom[eval.Format(target)]
	if !listed && eval.AsTerm(target.Argument(1)).Is("Some") {
		sources, listed = coercion().CoercedFrom[target.Name+" zoned"]
	}
	if !listed {
		sources = coercion().CoercedFrom[target.Name]
	}
	if slices.Contains(coercion().CoercedFromAny, target.Name) {
		sources = types().spark
	}
	exact := slot{casts: map[model.Type]eval.Value{void: target}, exact: true}
	for _, name := range types().spark {
		if name == sparkType(target) || slices.Contains(sources, name) {
			exact.casts[name] = target
		}
	}
	return exact, true
}

// classSlot admits what a TypeSignatureClass matches.
func classSlot(value eval.Value) (slot, bool) {
	class := eval.AsTerm(value)
	if class.Is("Any") {
		return anySlot(), true
	}
	if class.Is("Native") {
		class = eval.AsTerm(class.Argument(0))
	}
	if class == nil {
		return slot{}, false
	}
	members, known := coercion().Classes[class.Name]
	matched := keeping(members.Types...)
	if arrow := types().classType[class.Name]; arrow != nil {
		for name := range matched.casts {
			matched.casts[name] = arrow
		}
	}
	return matched, known
}

func coercibleSlot(value eval.Value) (slot, bool) {
	made := eval.AsTerm(value)
	if !made.Is("new_exact", "new_implicit") {
		return slot{}, false
	}
	desired, ok := classSlot(made.Argument(0))
	if !ok || made.Is("new_exact") {
		return desired, ok
	}
	target := made.Argument(2)
	if native := eval.AsTerm(target); native != nil && coercion().Native[native.Name] != "" {
		target = eval.Variant(coercion().Native[native.Name])
	}
	sources, ok := mapAll(made.Argument(1), classSlot)
	for _, source := range sources {
		for name := range source.casts {
			if _, direct := desired.casts[name]; !direct {
				desired.casts[name] = target
			}
		}
	}
	return desired, ok
}

func arrayForms(signature *eval.Term) ([]form, bool) {
	switch {
	case signature.Is("RecursiveArray", "MapArray"):
		container := keeping("array")
		if signature.Is("MapArray") {
			container = keeping("map")
		}
		delete(container.casts, void)
		return []form{{slots: []slot{container}}}, true
	case !signature.Is("Array"):
		return nil, false
	}
	slots, ok := mapAll(signature.Fields["arguments"], func(value eval.Value) (slot, bool) {
		switch role := eval.AsTerm(value); {
		case role.Is("Array"):
			return keeping("array"), true
		case role.Is("Index"):
			return exactSlot(eval.Variant("Int64"))
		case role.Is("String"):
			return exactSlot(eval.Variant("Utf8"))
		default:
			return anySlot(), role.Is("Element")
		}
	})
	return []form{{slots: slots}}, ok && len(slots) > 0
}

// signature states a form in the model's terms.
func (f form) signature() model.Signature {
	signature := model.Signature{Parameters: make([]model.Parameter, len(f.slots)), Variadic: f.variadic}
	for position, slot := range f.slots {
		parameter := &signature.Parameters[position]
		switch {
		case slot.lambda:
			parameter.Types = []model.Type{"function"}
		case len(slot.casts) < len(types().spark):
			parameter.Types = slot.admitted()
		default:
			parameter.AnyType = !slot.unsure
		}
	}
	return signature
}

func (s slot) admitted() []model.Type {
	return slices.DeleteFunc(slices.Clone(types().spark), func(name model.Type) bool { return !s.admits(name) })
}

func (s slot) admits(name model.Type) bool {
	_, admitted := s.casts[name]
	return admitted
}

// covers reports whether the form admits every call that another does.
func (f form) covers(other form) bool {
	return (f.variadic || !other.variadic) && slices.EqualFunc(f.slots, other.slots, func(wide, narrow slot) bool {
		return wide.lambda == narrow.lambda && !slices.ContainsFunc(narrow.admitted(), func(name model.Type) bool { return !wide.admits(name) })
	})
}

// signatures states the forms, without those that add nothing.
func signatures(forms []form) []model.Signature {
	var stated []model.Signature
	for at, candidate := range forms {
		covered := slices.ContainsFunc(forms[:at], func(earlier form) bool { return earlier.covers(candidate) }) ||
			slices.ContainsFunc(forms[at+1:], func(later form) bool { return later.covers(candidate) && !candidate.covers(later) })
		if !covered {
			stated = append(stated, candidate.signature())
		}
	}
	return stated
}
