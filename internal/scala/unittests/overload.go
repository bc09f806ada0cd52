package unittests

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

// parameter is one of a def's or a class's.
type parameter struct {
	node, declared, fallback *syntax.Node
	name, typeName           string
	repeated                 bool
}

// parameterLists returns the lists of a def's or a class's parameters, without the implicit one.
func (in *interpreter) parameterLists(definition *syntax.Node) [][]parameter {
	lists, known := in.parameters[definition]
	if known {
		return lists
	}
	for _, child := range definition.Children {
		if !child.Is("parameters", "class_parameters") || child.First("implicit") != nil {
			continue
		}
		list := []parameter{}
		for _, node := range child.NamedChildren() {
			declared := node.Get("type")
			list = append(list, parameter{
				node: node, declared: declared, fallback: node.Get("default_value"),
				name: node.Get("name").Text(), typeName: typeName(declared), repeated: declared.Is("repeated_parameter_type"),
			})
		}
		lists = append(lists, list)
	}
	in.parameters[definition] = lists
	return lists
}

// parametersOf returns the first list.
func (in *interpreter) parametersOf(definition *syntax.Node) []parameter {
	if lists := in.parameterLists(definition); len(lists) > 0 {
		return lists[0]
	}
	return nil
}

// assignment has room for the arguments of most calls, which keeps them off the heap.
type assignment [8][]argument

// assign gives each parameter its arguments, and reports whether the call is well formed.
func (room *assignment) assign(parameters []parameter, list []argument) ([][]argument, bool) {
	assigned := slices.Grow(room[:0], len(parameters))[:len(parameters)]
	for i, a := range list {
		position := i
		if a.name != "" {
			position = slices.IndexFunc(parameters, func(p parameter) bool { return p.name == a.name })
		} else if last := len(parameters) - 1; position > last && last >= 0 && parameters[last].repeated {
			position = last
		}
		switch {
		case position < 0 || position >= len(parameters):
			return nil, false
		case assigned[position] == nil:
			assigned[position] = list[i : i+1 : i+1]
		default:
			assigned[position] = append(assigned[position], a)
		}
	}
	for i, p := range parameters {
		if assigned[i] == nil && p.fallback == nil && !p.repeated {
			return nil, false
		}
	}
	return assigned, true
}

// misfit counts the doubts about an overload, and reports whether it can apply at all.
func misfit(parameters []parameter, list []argument) (doubts int, applies bool) {
	assigned, applies := new(assignment).assign(parameters, list)
	for i, given := range assigned {
		declared := parameters[i].typeName
		if given == nil || parameters[i].repeated {
			doubts++
			continue
		}
		v := given[0].value
		constant, isConstant := v.(model.Value)
		switch fits := conforms(v, declared); {
		case fits == model.Yes:
		case declared == "Any":
			doubts += 2
		case fits == model.Unestablished:
			doubts += 3
		case isConstant && (constant.Null || words().Primitives[declared] != "" && sql.Integral(constant.Type)),
			conforms(&operand{}, declared) == model.Yes && (isConstant || kindOf(v) == arrayKind):
			doubts += 4 // it needs an implicit conversion
		default:
			applies = false
		}
	}
	return doubts, applies
}

// invoke calls the overload that fits best. If two fit equally, the call is in doubt.
func (in *interpreter) invoke(overloads []method, lists [][]argument) (result value) {
	var first []argument
	if len(lists) > 0 {
		first = lists[0]
	}
	best, least, tied := -1, 0, false
	for i, m := range overloads {
		if doubts, applies := misfit(in.parametersOf(m.node), first); applies && (best < 0 || doubts <= least) {
			if tied = best >= 0 && doubts == least; !tied {
				best, least = i, doubts
			}
		}
	}
	in.steps -= len(overloads)
	if best < 0 {
		return in.abandon(lists)
	}
	chosen := overloads[best]
	if in.running[chosen.node] == maxRecursion && chosen.node.File != in.lib.preludeRoot.File {
		return nil
	}
	in.running[chosen.node]++
	defer func() { in.running[chosen.node]-- }()
	run := func() { result = in.nested(func() value { return in.run(chosen, lists) }) }
	if !tied {
		run()
		return result
	}
	in.doubtfully(run)
	if made, ok := result.(*instance); ok {
		made.guessed = true
		return made
	}
	return nil
}

func (in *interpreter) run(m method, lists [][]argument) value {
	s := m.scope.child()
	declared := in.parameterLists(m.node)
	if declared == nil {
		declared = [][]parameter{nil}
	}
	for _, parameters := range declared {
		var given []argument
		if len(lists) > 0 && (m.node.First("parameters", "class_parameters") != nil) {
			given, lists = lists[0], lists[1:]
		}
		if !in.bindParameters(parameters, given, s) {
			return in.abandon([][]argument{given})
		}
	}
	if m.node.Is("class_definition", "trait_definition") {
		made := &instance{class: m.node.Get("name").Text(), definition: m.node}
		made.names, made.fields = make([]string, len(declared[0])), make([]value, len(declared[0]))
		for i, p := range declared[0] {
			made.names[i], made.fields[i] = p.name, in.force(s.own(p.name))
		}
		return made
	}
	outer := in.escaped
	in.escaped = false
	if outer {
		in.doubt++
		defer func() { in.doubt-- }()
	}
	result := in.expression(m.node.Get("body"), s)
	if in.escaped {
		result = nil
	}
	in.escaped = outer
	if result != nil {
		result = in.coerce(result, m.node.Get("return_type"))
	}
	if len(lists) > 0 {
		return in.apply(result, lists)
	}
	return result
}

func (in *interpreter) bindParameters(parameters []parameter, list []argument, s *scope) bool {
	assigned, ok := new(assignment).assign(parameters, list)
	for i, given := range assigned {
		name, declared := parameters[i].name, parameters[i].declared
		switch {
		case parameters[i].repeated:
			s.bind(name, nil)
			if values, counted := in.values(given); counted {
				s.bind(name, in.coerceItems(&collection{kind: seqKind, items: values}, declared.Get("type")))
			}
		case given == nil:
			s.bind(name, in.coerce(in.expression(parameters[i].fallback, s), declared))
		case declared.Is("lazy_parameter_type") && given[0].deferred != nil:
			s.set(name, &binding{pending: given[0].deferred, byName: true})
		default:
			s.bind(name, in.coerce(in.valueOf(given[0]), declared))
		}
	}
	return ok
}

// coerce applies the conversions that a declared type implies: numeric widening, and a constant to a literal.
func (in *interpreter) coerce(v value, declared *syntax.Node) value {
	if declared == nil {
		return v
	}
	name := typeName(declared)
	switch items, isCollection := v.(*collection); {
	case conforms(&operand{}, name) == model.Yes:
		return in.asExpression(v)
	case words().Primitives[name] != "":
		return convertNumber(v, words().Primitives[name])
	case isCollection && len(declared.Get("type_arguments").NamedChildren()) == 1:
		return in.coerceItems(items, declared.Get("type_arguments").FirstNamed())
	case isCollection && declared.Is("tuple_type"):
		converted := tuple()
		for i, part := range declared.NamedChildren() {
			converted.items = append(converted.items, in.coerce(at(items.items, i), part))
		}
		return converted
	}
	return v
}

func (in *interpreter) coerceItems(c *collection, declared *syntax.Node) *collection {
	converted := &collection{kind: c.kind, inexact: c.inexact, element: words().Primitives[typeName(declared)]}
	if typeName(declared) == "String" {
		converted.element = "string"
	}
	in.steps -= len(c.items)
	for _, item := range c.items {
		converted.items = append(converted.items, in.coerce(item, declared))
	}
	return converted
}

func (in *interpreter) asExpression(v value) value {
	switch v := v.(type) {
	case *operand, *instance:
		return v
	case model.Value:
		// A null String is converted by its static type, which is not tracked.
		if !v.Null {
			return &operand{Value: in.inferred(v)}
		}
		return &operand{Value: model.Value{Null: true}}
	case *collection:
		return &operand{Value: in.inferred(v)}
	}
	return &operand{Value: opaque("")}
}
