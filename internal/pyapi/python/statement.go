package python

import (
	"maps"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// flow is how a statement ends.
type flow int

const (
	onward flow = iota
	returned
	raised
	broke
	continued
)

// frame is the running body of a module, class or function.
type frame struct {
	*Package
	scope *scope
	// class is set in a class's body.
	class *class
	// guarded is set in functions and try blocks. Elsewhere evaluation goes on
	// after an error, which is more likely ours than the package's.
	guarded bool
	globals []string
	result  Value
}

func (f *frame) bind(name string, value Value) {
	if slices.Contains(f.globals, name) {
		f.store(f.scope.module.scope, text(name), value, nil)
		return
	}
	f.scope.names[name] = value
}

// store binds a name from outside its scope, as setattr and globals() do.
func (p *Package) store(in *scope, key, value Value, at *syntax.Node) {
	name, named := key.(text)
	switch {
	case !named:
		in.leaveOpen(unknownAt(at, "binds names that cannot be evaluated").Reason)
	case p.unsure == 0:
		in.names[string(name)] = value
	case in.names[string(name)] == nil:
		in.names[string(name)] = either(Absent{}, value, at)
	default:
		in.names[string(name)] = either(in.names[string(name)], value, at)
	}
}

// enter spends a step, and reports whether the limits allow it. The caller must undo nesting.
func (p *Package) enter() bool {
	p.steps++
	p.statementSteps++
	if p.nesting++; p.nesting > maxNesting {
		p.statementSteps = maxCallSteps + 1
	}
	return !p.exhausted()
}

func (f *frame) block(node *syntax.Node) flow {
	for _, statement := range parts(node) {
		if end := f.execute(statement); end != onward && (end != raised || f.guarded) {
			return end
		}
	}
	return onward
}

func (f *frame) execute(node *syntax.Node) flow {
	defer func() { f.nesting-- }()
	if !f.enter() {
		f.scope.leaveOpen(unknownAt(node, "takes too long to evaluate").Reason)
		f.result = Unknown{f.scope.open}
		return onward
	}
	switch node.Kind {
	case "import_statement", "import_from_statement":
		f.importStatement(node)
	case "function_definition", "class_definition", "decorated_definition":
		f.define(node)
	case "expression_statement":
		if inner := part(node, 0); !inner.Is("string") && is[Absent](f.evaluate(inner)) {
			return raised
		}
	case "return_statement":
		return f.returnStatement(node)
	case "raise_statement":
		return raised
	case "break_statement":
		return broke
	case "continue_statement":
		return continued
	case "if_statement":
		return f.conditional(node, slices.DeleteFunc(parts(node), func(n *syntax.Node) bool { return n.Field != "alternative" }))
	case "for_statement", "while_statement":
		return f.loop(node)
	case "try_statement":
		return f.try(node)
	case "with_statement":
		return f.block(node.Get("body"))
	case "match_statement":
		return f.match(node, parts(node.Get("body")))
	case "global_statement":
		for _, name := range parts(node) {
			f.globals = append(f.globals, name.Text())
		}
	case "delete_statement":
		for name := range node.All("identifier") {
			if name.Parent.Is("delete_statement", "expression_list") {
				delete(f.scope.names, name.Text())
			}
		}
	}
	return onward
}

func (f *frame) returnStatement(node *syntax.Node) flow {
	var value Value = none
	if operand := part(node, 0); operand != nil {
		value = f.evaluate(operand)
	}
	if is[Absent](value) {
		return raised
	}
	f.result = either(f.result, value, node)
	return returned
}

func (f *frame) conditional(clause *syntax.Node, rest []*syntax.Node) flow {
	if clause.Is("else_clause") {
		return f.block(clause.Get("body"))
	}
	then := func() flow { return f.block(clause.Get("consequence")) }
	otherwise := func() flow {
		if len(rest) == 0 {
			return onward
		}
		return f.conditional(rest[0], rest[1:])
	}
	return f.choose(truth(f.evaluate(clause.Get("condition"))), clause, then, otherwise)
}

// match follows the cases that are constants or the wildcard, and tries both ways for any other.
func (f *frame) match(node *syntax.Node, cases []*syntax.Node) flow {
	if len(cases) == 0 {
		return onward
	}
	matches := model.Unestablished
	if pattern := cases[0].First("case_pattern"); cases[0].Get("guard") == nil && pattern.Text() == "_" {
		matches = model.Yes
	} else if cases[0].Get("guard") == nil && part(pattern, 0).Is("string") {
		matches = equal(f.evaluate(node.Get("subject")), f.evaluate(part(pattern, 0)))
	}
	return f.choose(matches, cases[0],
		func() flow { return f.block(cases[0].Get("consequence")) },
		func() flow { return f.match(node, cases[1:]) })
}

// choose runs one branch or, if the condition is unknown, both. A name that only one of them binds is taken to exist.
func (f *frame) choose(condition model.Flag, at *syntax.Node, then, otherwise func() flow) flow {
	switch condition {
	case model.Yes:
		return then()
	case model.No:
		return otherwise()
	}
	f.steps += len(f.scope.names) / 16
	before, unsure := maps.Clone(f.scope.names), f.unsure
	f.unsure++
	firstEnd := then()
	first := f.scope.names
	f.scope.names = before
	secondEnd := otherwise()
	switch {
	case secondEnd == raised || secondEnd == returned:
		f.scope.names = first
	case firstEnd != raised && firstEnd != returned:
		for name, value := range first {
			f.scope.names[name] = either(value, f.scope.names[name], at)
		}
	}
	if firstEnd == secondEnd || secondEnd == raised {
		f.unsure = unsure
		return firstEnd
	}
	if firstEnd == raised {
		f.unsure = unsure
		return secondEnd
	}
	// One branch jumped, so what follows may not run either: unsure stays up until the loop or call ends.
	return onward
}

func (f *frame) loop(node *syntax.Node) flow {
	items, complete := []Value(nil), false
	if node.Is("for_statement") {
		items, complete = f.items(f.evaluate(node.Get("right")))
	}
	unsure := f.unsure
	defer func() { f.unsure = unsure }()
	round := func(item Value) flow {
		f.assign(node.Get("left"), item)
		return f.block(node.Get("body"))
	}
	for _, item := range items {
		f.unsure = unsure
		if end := round(item); end == broke || f.exhausted() {
			return onward
		} else if end == returned || end == raised {
			return end
		}
	}
	if !complete {
		// Two rounds, so that what changes from one to the next becomes unknown.
		for range 2 {
			f.choose(model.Unestablished, node, func() flow {
				round(unfollowed(node))
				return onward
			}, func() flow { return onward })
		}
	}
	return f.block(node.Get("alternative").Get("body"))
}

// try takes the body to succeed, unless it certainly raises.
func (f *frame) try(node *syntax.Node) flow {
	guarded := f.guarded
	f.guarded = true
	end := f.block(node.Get("body"))
	f.guarded = guarded
	if handler := node.First("except_clause"); end == raised && handler != nil {
		end = f.block(handler.First("block"))
	} else if end == onward {
		end = f.block(node.First("else_clause").Get("body"))
	}
	f.block(node.First("finally_clause").First("block"))
	return end
}

func (f *frame) assignment(node *syntax.Node) Value {
	target, right := node.Get("left"), node.Get("right")
	if f.class != nil && node.Get("type") != nil {
		f.class.fields = append(f.class.fields, node)
	}
	if f.scope.module.isStub && node.Get("type") != nil && (right == nil || right.Is("ellipsis")) {
		f.assign(target, f.declaredVariable(node))
		return none
	}
	if right == nil {
		return none
	}
	value := f.evaluate(right)
	if is[Absent](value) {
		f.assign(target, unfollowed(right))
	} else {
		f.assign(target, value)
	}
	return value
}

// declaredVariable is the value of "name: Type" in a stub, which may well be a function.
func (f *frame) declaredVariable(node *syntax.Node) Value {
	if f.class != nil && !mentions(node.Get("type"), "Callable", "Any") {
		return &attribute{at: node}
	}
	return unknownAt(node, "gives a type, but no signature")
}

func mentions(node *syntax.Node, names ...string) bool {
	for identifier := range node.All("identifier") {
		if slices.Contains(names, identifier.Text()) {
			return true
		}
	}
	return false
}

func (f *frame) assign(target *syntax.Node, value Value) {
	switch {
	case target.Is("identifier"):
		f.bind(target.Text(), value)
	case target.Is("attribute"):
		f.setAttribute(f.evaluate(target.Get("object")), text(target.Get("attribute").Text()), value, target)
	case target.Is("subscript"):
		f.setItem(f.evaluate(target.Get("value")), f.evaluate(target.Get("subscript")), value, target)
	case target.Is("tuple_pattern") && len(parts(target)) == 1 && target.First(",") == nil:
		f.assign(part(target, 0), value)
	case target != nil:
		targets := parts(target)
		items, complete := f.items(value)
		for i, inner := range targets {
			if complete && len(items) == len(targets) && !target.Is("list_splat_pattern") {
				f.assign(inner, items[i])
			} else {
				f.assign(inner, unknownFrom(value, target))
			}
		}
	}
}

func (p *Package) setAttribute(owner, name, value Value, at *syntax.Node) {
	switch owner := owner.(type) {
	case *module:
		p.store(owner.scope, name, value, at)
	case *class:
		p.store(owner.scope, name, value, at)
	case *function:
		if name == text("__wrapped__") {
			owner.wrapped = value
		} else if name, named := name.(text); named {
			owner.attributes[string(name)] = value
		}
	}
}

func (p *Package) setItem(owner, key, value Value, at *syntax.Node) {
	switch owner := owner.(type) {
	case *scope:
		p.store(owner, key, value, at)
	case *mapping:
		if p.unsure > 0 {
			value = either(Absent{}, value, at)
		}
		owner.set(key, value)
	case *sequence:
		*owner = sequence{partial: true}
	case external:
		if name, named := key.(text); named && owner == "sys.modules" {
			p.modules[string(name)] = value
		}
	}
}
