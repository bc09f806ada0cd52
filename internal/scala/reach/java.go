package reach

import (
	"strings"

	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (w *walker) java(body *syntax.Node, s *eval.Scope, c context) {
	body.Walk(func(node *syntax.Node) bool {
		switch node.Kind {
		case "identifier":
			w.noteMarker(node, c)
		case "if_statement":
			condition := node.Get("condition")
			w.java(condition, s, c)
			outcome := w.javaFlag(condition, s)
			if outcome != false {
				w.noteGuard(condition, s.Owner, c)
				w.java(node.Get("consequence"), s, c)
			}
			if outcome != true {
				w.java(node.Get("alternative"), s, c)
			}
			return false
		case "try_statement":
			inside := c
			for _, clause := range node.Children {
				if clause.Field != "body" {
					before := w.throws
					w.java(clause, s, c)
					inside.caught = inside.caught || clause.Is("catch_clause") && w.throws == before
				}
			}
			w.java(node.Get("body"), s, inside)
			return false
		case "throw_statement":
			w.noteThrow(node, s.Owner, c)
		case "method_invocation":
			w.javaCall(node, s, c)
		}
		return true
	})
}

// javaFlag is the value of a condition made of the method's Boolean parameters. Any other is unknown.
func (w *walker) javaFlag(node *syntax.Node, s *eval.Scope) eval.Value {
	switch operator := node.Get("operator").Text(); {
	case node.Is("true", "false"):
		return node.Is("true")
	case node.Is("identifier"):
		return w.run.Local(node.Text(), s)
	case node.Is("parenthesized_expression") && len(node.Children) == 3:
		return w.javaFlag(node.Children[1], s)
	case operator == "!":
		if truth, is := w.javaFlag(node.Get("operand"), s).(bool); is {
			return !truth
		}
	case operator == "&&" || operator == "||":
		left, right, decisive := w.javaFlag(node.Get("left"), s), w.javaFlag(node.Get("right"), s), operator == "||"
		if left == decisive || right == !decisive {
			return left
		} else if right == decisive {
			return right
		}
	}
	return eval.Obscure(nil)
}

func (w *walker) javaCall(node *syntax.Node, s *eval.Scope, c context) {
	name := node.Get("name").Text()
	w.noteCall(node, name, s.Owner, c)
	owner := staticOwner(node.Get("object").Text(), name, s.Owner)
	target := w.valueMethod(node.Get("name"))
	if owner != nil {
		target = eval.Target{Self: w.run.Object(owner), Members: owner.Lookup(name)}
	}
	if qualifier := node.Get("object").Text(); strings.HasSuffix(qualifier, w.rules.ErrorsSuffix) && len(target.Members) == 0 {
		w.Absent = append(w.Absent, program.Missing{Name: qualifier + "." + name, In: s.Owner.File})
	}
	var values []eval.Value
	for _, argument := range node.Get("arguments").NamedChildren() {
		values = append(values, w.javaFlag(argument, s))
	}
	arguments := eval.Positional(values...)
	w.call(target, &arguments, s.Owner, c)
}

// staticOwner finds the template that has a method, from the names in a call alone.
func staticOwner(qualifier, method string, from *program.Template) *program.Template {
	if qualifier != "" {
		if strings.ContainsAny(qualifier, "( ") {
			return nil
		}
		return from.Resolve(strings.TrimSuffix(qualifier, "$.MODULE$")).Static()
	}
	for scope := from; scope != nil; scope = scope.Outer {
		if scope.Has(method) {
			return scope
		}
	}
	owner, _ := from.File.ImportedOwner(method)
	return owner
}
