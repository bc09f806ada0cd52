package python

import (
	"slices"

	"sparkaudit/internal/syntax"
)

// Effort says whether a function does any work.
type Effort string

// The efforts. The idle ones read as the end of a sentence.
const (
	Works       Effort = ""
	OnlyRaises  Effort = "only raises"
	DoesNothing Effort = "does nothing"
)

// substance returns a function's statements, less those that are no work by themselves.
func substance(definition *syntax.Node) []*syntax.Node {
	body := definition.Get("body")
	if definition.Is("lambda") {
		return []*syntax.Node{body}
	}
	return slices.DeleteFunc(parts(body), func(statement *syntax.Node) bool {
		if statement.Is("pass_statement", "import_statement", "import_from_statement") {
			return true
		}
		inner := part(statement, 0)
		if statement.Is("delete_statement") {
			return inner.Is("identifier", "expression_list")
		}
		if !statement.Is("expression_statement") {
			return false
		}
		if inner.Is("assignment") { // A message for the error, or the discarding of an argument.
			return inner.Get("left").Is("identifier") && definition.Get("body").First("global_statement", "nonlocal_statement") == nil &&
				(inner.Get("left").Text() == "_" && !inner.Get("right").Is("call") || isText(inner.Get("right")))
		}
		return inner.Is("string", "ellipsis") || inner.Is("call") && slices.Contains(known().Notices, tokens(inner.Get("function")))
	})
}

func isText(node *syntax.Node) bool {
	return node.Is("string", "concatenated_string") || node.Is("parenthesized_expression") && isText(part(node, 0))
}

// idle judges a function by its own text.
func idle(definition *syntax.Node) Effort {
	statements := substance(definition)
	if len(statements) == 0 {
		return DoesNothing
	}
	first := statements[0]
	if first.Is("return_statement") {
		first = part(first, 0)
	}
	switch {
	case first == nil || first.Is("none", "ellipsis") || first.Text() == "NotImplemented":
		return DoesNothing
	case first.Is("raise_statement"):
		return OnlyRaises
	}
	return Works
}

// effort judges a function together with those that it hands its work to.
func (p *Package) effort(fn *function, depth int) Effort {
	if fn.closure.module.isStub || fn.abstract || depth > maxCalls {
		return Works
	}
	if own := idle(fn.node); own != Works {
		return own
	}
	inside := &frame{Package: p, scope: fn.bindArguments(arguments{partial: true})}
	if inner, wraps := fn.wrapped.(*function); wraps {
		for call := range fn.node.All("call") {
			if callee := call.Get("function"); callee.Is("identifier") && inside.lookup(callee.Text()) == fn.wrapped {
				return p.effort(inner, depth+1)
			}
		}
	}
	call := substance(fn.node)[0]
	if call.Is("return_statement", "expression_statement") {
		call = part(call, 0)
	}
	if callee := call.Get("function"); call.Is("call") && isDottedName(callee) && p.isRefusal(inside.evaluate(callee), depth+1) {
		return OnlyRaises
	}
	return Works
}

func (p *Package) isRefusal(value Value, depth int) bool {
	fn, ok := value.(*function)
	return ok && p.effort(fn, depth) == OnlyRaises
}

func isDottedName(node *syntax.Node) bool {
	return node.Is("identifier") || node.Is("attribute") && isDottedName(node.Get("object"))
}

// methodEffort also follows a call of another method, and knows that a class
// with __new__ may be the interface of the class that it really makes.
func (p *Package) methodEffort(fn *function, owner *class) Effort {
	effort := p.effort(fn, 0)
	if constructor, ok := owner.names["__new__"].(*function); ok && effort == DoesNothing && !mentions(constructor.node, "super", "object") {
		return Works
	}
	if statements := substance(fn.declared().node); effort == Works && len(statements) == 1 {
		callee := part(statements[0], 0).Get("function")
		if other, _ := owner.member(callee.Get("attribute").Text()); callee.Get("object").Text() == "self" && p.isRefusal(other, 0) {
			return OnlyRaises
		}
	}
	return effort
}
