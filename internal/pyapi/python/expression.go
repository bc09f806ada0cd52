package python

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

func (f *frame) evaluate(node *syntax.Node) Value {
	defer func() { f.nesting-- }()
	if !f.enter() || node == nil {
		return unknownAt(node, "takes too long to evaluate")
	}
	switch node.Kind {
	case "identifier":
		return f.lookup(node.Text())
	case "true", "false", "none", "ellipsis":
		return literal(node.Text())
	case "integer", "float":
		return number(node)
	case "string", "concatenated_string":
		return f.stringLiteral(node)
	case "parenthesized_expression", "type":
		return f.evaluate(part(node, 0))
	case "assignment":
		return f.assignment(node)
	case "augmented_assignment":
		f.assign(node.Get("left"), f.binary(node))
		return none
	case "named_expression":
		value := f.evaluate(node.Get("value"))
		f.assign(node.Get("name"), value)
		return value
	case "list", "tuple", "set", "expression_list":
		return f.sequenceLiteral(parts(node))
	case "dictionary":
		return f.mappingLiteral(node)
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return f.comprehension(node)
	case "attribute":
		return f.attributeExpression(node)
	case "subscript":
		return f.item(f.evaluate(node.Get("value")), f.evaluate(node.Get("subscript")), node)
	case "call":
		return f.call(f.evaluate(node.Get("function")), f.arguments(node.Get("arguments")))
	case "lambda":
		return f.function(node)
	}
	return f.operation(node)
}

func (f *frame) lookup(name string) Value {
	for in := f.scope; in != nil; in = in.parent {
		if value := in.names[name]; value != nil {
			return f.force(value)
		}
	}
	if name == "globals" || name == "locals" || name == "vars" {
		return f.namespaceBuiltin(name)
	}
	if name == "exec" {
		return f.execBuiltin()
	}
	if open := f.scope.module.open; open != "" && f.intrinsic(external(name)) == nil {
		return Unknown{open}
	}
	return external(name)
}

func (f *frame) attributeExpression(node *syntax.Node) Value {
	owner, name := f.evaluate(node.Get("object")), node.Get("attribute").Text()
	value := f.attribute(owner, name)
	if is[Absent](value) && noteUndeclared(owner, name) {
		return f.attribute(owner, name)
	}
	return value
}

func (p *Package) attribute(owner Value, name string) Value {
	switch owner := owner.(type) {
	case *module:
		return p.moduleAttribute(owner, name)
	case *class:
		return p.classAttribute(owner, name)
	case *instance:
		return p.instanceAttribute(owner, name)
	case *function:
		return owner.attribute(name)
	case *attribute:
		return owner.attribute(name)
	case external:
		return outside(string(owner), name)
	case Unknown, Absent:
		return owner
	}
	return &native{func(args arguments) Value { return p.method(owner, name, args) }}
}

// outside is an attribute of something outside the package.
func outside(owner, name string) Value {
	if value, isConstant := known().Constants[owner+"."+name]; isConstant {
		return literal(value)
	}
	if len(owner) > maxText {
		return external(owner)
	}
	return external(owner + "." + name)
}

func (f *frame) sequenceLiteral(elements []*syntax.Node) *sequence {
	list := &sequence{}
	for _, element := range elements {
		if element.Is("list_splat") {
			items, complete := f.items(f.evaluate(part(element, 0)))
			list.add(items, !complete)
		} else {
			list.add([]Value{f.evaluate(element)}, false)
		}
	}
	return list
}

func (f *frame) mappingLiteral(node *syntax.Node) *mapping {
	dict := &mapping{}
	for _, entry := range parts(node) {
		if entry.Is("pair") {
			dict.set(f.evaluate(entry.Get("key")), f.evaluate(entry.Get("value")))
		} else {
			f.update(dict, f.evaluate(part(entry, 0)), entry)
		}
	}
	return dict
}

func (f *frame) comprehension(node *syntax.Node) Value {
	inner := &frame{Package: f.Package, scope: newScope(f.scope, f.scope.module)}
	list, body := &sequence{}, node.Get("body")
	var generate func(clauses []*syntax.Node)
	generate = func(clauses []*syntax.Node) {
		switch {
		case f.exhausted():
			list.partial = true
		case len(clauses) == 0 && body.Is("pair"):
			list.add([]Value{inner.sequenceLiteral(parts(body))}, false)
		case len(clauses) == 0:
			list.add([]Value{inner.evaluate(body)}, false)
		case clauses[0].Is("if_clause"):
			keep := truth(inner.evaluate(part(clauses[0], 0)))
			if list.partial = list.partial || keep == model.Unestablished; keep == model.Yes {
				generate(clauses[1:])
			}
		default:
			items, complete := f.items(inner.evaluate(clauses[0].Get("right")))
			if !complete { // The body may bind names as a side effect.
				items, list.partial = append(slices.Clip(items), unfollowed(node)), true
			}
			for _, item := range items {
				inner.assign(clauses[0].Get("left"), item)
				generate(clauses[1:])
			}
		}
	}
	generate(parts(node)[1:])
	if !node.Is("dictionary_comprehension") {
		return list
	}
	dict := &mapping{}
	f.update(dict, list, node)
	return dict
}
