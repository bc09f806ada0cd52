package unittests

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// argument is passed by position unless it has a name.
type argument struct {
	name  string
	value value
	// deferred is a block not yet run: only the callee knows when, and under what settings, it runs.
	deferred *closure
	// spread marks `xs: _*`.
	spread bool
}

func positional(values ...value) [][]argument {
	arguments := make([]argument, len(values))
	for i, v := range values {
		arguments[i].value = v
	}
	return [][]argument{arguments}
}

// call evaluates a selection or an application, with all its lists of arguments.
func (in *interpreter) call(node *syntax.Node, s *scope) value {
	callee := node
	var lists []*syntax.Node
	var typeArguments *syntax.Node
	for ; callee.Is("call_expression", "generic_function"); callee = callee.Get("function") {
		if callee.Is("generic_function") {
			typeArguments = callee.Get("type_arguments")
		} else {
			lists = append(lists, callee.Get("arguments"))
		}
	}
	slices.Reverse(lists)
	name := callee.Get("field").Text()
	selects := callee.Is("field_expression") && !inPackage(callee)
	var target value
	switch {
	case selects:
		target = in.evaluate(callee.Get("value"), s)
	case callee.Is("field_expression"):
		target = in.reference(name, in.root)
	case callee.Is("identifier"):
		target = in.reference(callee.Text(), s)
	default:
		target = in.evaluate(callee, s)
	}
	var arguments [][]argument
	if target == nil && !selects {
		// An unknown function may expect its argument to throw.
		in.doubtfully(func() { arguments = in.arguments(lists, s) })
	} else {
		arguments = in.arguments(lists, s)
	}
	if node.File != in.lib.preludeRoot.File {
		defer func(outer *syntax.Node) { in.site = outer }(in.site)
		in.site = node
		if helper, ok := target.([]method); ok && in.caller == nil && helper[0].node.File != in.lib.preludeRoot.File && !takesCode(arguments) {
			in.caller = node
			defer func() { in.caller = nil }()
		}
	}
	var result value
	if selects {
		result = in.send(target, name, arguments, node)
	} else {
		result = in.apply(target, arguments)
	}
	if made, ok := result.(*collection); ok && len(typeArguments.NamedChildren()) == 1 {
		return in.coerceItems(made, typeArguments.FirstNamed())
	} else if path, _ := target.(symbol); ok && typeArguments == nil && words().Collections[string(path)] == seqKind {
		return harmonised(made)
	}
	return result
}

func takesCode(lists [][]argument) bool {
	return slices.ContainsFunc(slices.Concat(lists...), func(a argument) bool { return a.deferred != nil })
}

// inPackage reports whether a selection names a class by its package, as java.sql.Date does.
func inPackage(selection *syntax.Node) bool {
	prefix := selection.Get("value").Text()
	root, _, _ := strings.Cut(prefix, ".")
	return (root == "java" || root == "org") && prefix == strings.ToLower(prefix) && program.Capitalised(selection.Get("field").Text())
}

func (in *interpreter) arguments(lists []*syntax.Node, s *scope) [][]argument {
	arguments := make([][]argument, len(lists))
	for i, list := range lists {
		nodes := []*syntax.Node{list}
		if list.Is("arguments") {
			nodes = list.Children
		}
		for _, node := range nodes {
			if node != list && !node.Named {
				continue
			}
			if arguments[i] == nil {
				arguments[i] = make([]argument, 0, len(nodes)/2) // every other node is punctuation
			}
			var a argument
			if node.Is("assignment_expression") {
				a.name, node = node.Get("left").Text(), node.Get("right")
			}
			if a.spread = node.First("repeated_parameter_type") != nil; a.spread {
				node = node.Children[0]
			}
			if node.Is("block") || i > 0 {
				a.deferred = &closure{node: node, scope: s}
			} else {
				a.value = in.expression(node, s)
			}
			arguments[i] = append(arguments[i], a)
		}
	}
	return arguments
}

func (in *interpreter) valueOf(a argument) value {
	if a.deferred != nil {
		return in.expression(a.deferred.node, a.deferred.scope)
	}
	return a.value
}

// values gives a list's arguments in order, and whether their number is known.
func (in *interpreter) values(list []argument) (values []value, counted bool) {
	counted = true
	for _, a := range list {
		v := in.valueOf(a)
		if spread, ok := exact(v); ok && a.spread {
			values = append(values, spread.items...)
		} else {
			values, counted = append(values, v), counted && !a.spread
		}
	}
	in.steps -= len(values)
	return values, counted
}

// apply calls a value with each list of arguments in turn.
func (in *interpreter) apply(target value, lists [][]argument) value {
	if len(lists) == 0 {
		return in.callBare(target)
	}
	var result value
	switch target := target.(type) {
	case []method:
		return in.invoke(target, lists)
	case symbol:
		result = in.applySymbol(target, lists[0])
	case *closure:
		values, _ := in.values(lists[0])
		result = in.nested(func() value { return in.applyClosure(target, values) })
	case *collection:
		values, _ := in.values(lists[0])
		if i, ok := intOf(at(values, 0)); ok && !target.inexact && (target.kind == seqKind || target.kind == arrayKind) {
			result = at(target.items, i)
		}
	case model.Type:
		values, _ := in.values(lists[0])
		result = parameterised(target, values)
	default:
		return in.abandon(lists)
	}
	if len(lists) == 1 {
		return result
	}
	return in.apply(result, lists[1:])
}

// abandon gives up on a call, but runs the code that it was given, for the checks in it.
func (in *interpreter) abandon(lists [][]argument) value {
	in.doubtfully(func() {
		for _, a := range slices.Concat(lists...) {
			if body, ok := in.valueOf(a).(*closure); ok {
				in.apply(body, positional(nil))
			}
		}
	})
	return nil
}

func (in *interpreter) applyClosure(f *closure, values []value) value {
	s := f.scope.child()
	switch {
	case f.holes != nil:
		for i, hole := range f.holes {
			s.bind(holeName(hole), at(values, i))
		}
		return in.evaluate(f.node, s)
	case f.node.Is("case_block") && len(values) == 1:
		return in.chooseCase(f.node, values[0], s)
	case f.node.Is("case_block"):
		return in.chooseCase(f.node, tuple(values...), s)
	}
	parameters := f.node.Get("parameters")
	s.bind(parameters.Text(), at(values, 0))
	for i, parameter := range parameters.NamedChildren() {
		s.bind(parameter.Get("name").Text(), in.coerce(at(values, i), parameter.Get("type")))
	}
	return in.expression(f.node.Children[len(f.node.Children)-1], s)
}

func (in *interpreter) applySymbol(path symbol, list []argument) value {
	name := string(path)
	if operation, found := strings.CutPrefix(name, intrinsicPrefix); found {
		values, _ := in.values(list)
		return in.intrinsic(operation, values)
	}
	if kind := words().Collections[name]; kind != "" {
		if values, counted := in.values(list); counted {
			return &collection{kind: kind, items: values, inexact: kind == setKind}
		}
		return nil
	}
	var candidates []method
	if companion := in.object(path); companion != nil && companion.own("apply") != nil {
		candidates = slices.Clone(companion.own("apply").methods)
	}
	if class := in.class(name); class != nil {
		candidates = append(candidates, method{class, in.root})
	}
	return in.construct(path, candidates, list)
}

func (in *interpreter) instantiate(node *syntax.Node, s *scope) value {
	name := typeName(node.FirstNamed())
	list := in.arguments([]*syntax.Node{node.Get("arguments")}, s)[0]
	if node.Get("arguments") == nil {
		list = nil
	}
	if class := in.class(name); class != nil {
		return in.construct(symbol(name), in.constructors(class), list)
	}
	if words().Collections[name] != "" {
		return nil // new Array(n) takes a size, not items
	}
	return in.applySymbol(symbol(name), list)
}

// constructors lists a class's primary constructor and then the others, in whose scope they are all `this`.
func (in *interpreter) constructors(class *syntax.Node) []method {
	if methods, found := in.constructorsOf[class]; found {
		return methods
	}
	s := in.root.child()
	methods := []method{{class, s}}
	for _, member := range class.Get("body").NamedChildren() {
		if member.Is("function_definition") && member.Get("name").Text() == "this" {
			methods = append(methods, method{member, s})
		}
	}
	s.set("this", &binding{methods: methods})
	in.constructorsOf[class] = methods
	return methods
}

func (in *interpreter) construct(path symbol, candidates []method, list []argument) value {
	if candidates == nil {
		in.abandon([][]argument{list})
		if !program.Capitalised(path.name()) {
			return nil
		}
		foreign := &instance{class: path.name()}
		for _, a := range list {
			foreign.fields = append(foreign.fields, a.value)
		}
		return foreign
	}
	result := in.invoke(candidates, [][]argument{list})
	if made, ok := result.(*instance); ok && made.class == path.name() {
		made.written = len(list)
	}
	return result
}
