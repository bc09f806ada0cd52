package eval

import (
	"strconv"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Eval evaluates an expression.
func (r *Run) Eval(node *syntax.Node, s *Scope) Value { return r.callBare(r.callee(node, s)) }

// callee is Eval, but leaves a method uncalled even if it could do without arguments.
func (r *Run) callee(node *syntax.Node, s *Scope) Value {
	if r.steps++; node == nil || r.steps > maxSteps || r.depth > maxDepth {
		return unknown("code that runs too long", node)
	}
	r.depth++
	value := r.Force(r.dispatch(node, s))
	r.depth--
	return value
}

func (r *Run) dispatch(node *syntax.Node, s *Scope) Value {
	switch node.Kind {
	case "identifier", "operator_identifier":
		return r.identifier(node, s)
	case "wildcard":
		if local := s.local(placeholderName(node)); local != nil {
			return local.value
		}
	case "field_expression":
		return r.selection(node, s)
	case "call_expression":
		return r.callExpression(node, s)
	case "generic_function":
		return r.generic(node, s)
	case "instance_expression":
		return r.newExpression(node, s)
	case "infix_expression":
		return r.infix(program.Chain(node), s)
	case "prefix_expression":
		return r.prefix(node.Children[0].Kind, r.Eval(node.LastNamed(), s), node)
	case "parenthesized_expression", "ascription_expression":
		return r.Eval(node.FirstNamed(), s)
	case "tuple_expression":
		return &List{kind: tuple, items: r.arguments(node, s).values}
	case "block", "indented_block":
		return r.block(node.NamedChildren(), s)
	case "lambda_expression", "case_block":
		return &closure{node: node, scope: s}
	case "if_expression":
		return r.conditional(node, s)
	case "match_expression":
		return r.match(node.Get("body"), r.Deferred(node.Get("value"), s), s, r.throwUnmatched)
	case "try_expression":
		return r.try(node, s)
	case "throw_expression":
		r.throw()
	case "return_expression":
		panic(returned{call: s.call, value: r.Eval(node.FirstNamed(), s)})
	case "assignment_expression":
		r.assign(node.Get("left"), r.Deferred(node.Get("right"), s), s)
		return Unit{}
	case "while_expression":
		return r.loop(node, s)
	case "for_expression":
		return r.skip(node, s)
	}
	return constant(node)
}

func constant(node *syntax.Node) Value {
	text := node.Text()
	switch node.Kind {
	case "boolean_literal":
		return text == "true"
	case "null_literal":
		return Null{}
	case "unit":
		return Unit{}
	case "character_literal":
		return char(text)
	case "string":
		return program.Unquote(text)
	case "integer_literal":
		digits := strings.TrimRight(text, "lL")
		if number, err := strconv.ParseInt(digits, 0, 64); err == nil && digits != text {
			return Long(number)
		} else if err == nil {
			return int(number)
		}
	case "floating_point_literal":
		if number, err := strconv.ParseFloat(strings.TrimRight(text, "dD"), 64); err == nil {
			return number
		}
	}
	return unknown("the construct "+node.Kind, node)
}

func (r *Run) selection(node *syntax.Node, s *Scope) Value {
	qualifier, name := node.Get("value"), node.Get("field").Text()
	if isSuper(qualifier) {
		if target, found := r.TargetOf(node, s); found {
			return r.Read(target)
		}
		return unknown("the inherited member "+name, node)
	}
	receiver := r.Eval(qualifier, s)
	if u, is := receiver.(*Unknown); is && !u.Varies && program.Capitalised(name) && !strings.ContainsAny(node.Text(), "( ") {
		if symbol := s.Owner.Resolve(node.Text()); symbol.Found() { // the qualifier is a package
			return r.symbolValue(symbol)
		}
	}
	return r.selectOn(receiver, name, node)
}

func (r *Run) generic(node *syntax.Node, s *Scope) Value {
	function, written := node.Get("function"), node.Get("type_arguments").FirstNamed()
	switch program.SimpleName(function.Text()) {
	case "classOf", "classTag":
		return r.classNamed(written, s)
	case "asInstanceOf":
		return r.Eval(function.Get("value"), s)
	case "isInstanceOf":
		return r.instanceOf(r.Eval(function.Get("value"), s), program.TypeName(written), s)
	}
	value := r.callee(function, s)
	if m, is := value.(*method); is {
		return &method{Target: m.Target, typeArgument: r.classNamed(written, s)}
	}
	return value
}

func (r *Run) classNamed(written *syntax.Node, s *Scope) Value {
	name := program.TypeName(written)
	if local := s.local(name); local != nil {
		return local.value
	}
	if symbol := s.Owner.Resolve(strings.TrimSuffix(name, ".type")); symbol.Found() {
		return &Class{symbol}
	}
	return r.global(name, written, s)
}

func (r *Run) conditional(node *syntax.Node, s *Scope) Value {
	switch condition := r.Decide(r.Eval(node.Get("condition"), s)); {
	case condition == true:
		return r.Eval(node.Get("consequence"), s)
	case condition != false:
		r.skip(node, s)
		return unknownFrom("", node, condition)
	case node.Get("alternative") != nil:
		return r.Eval(node.Get("alternative"), s)
	}
	return Unit{}
}

func (r *Run) try(node *syntax.Node, s *Scope) Value {
	var value Value
	if !r.attempt(func() { value = r.Eval(node.Get("body"), s) }) {
		return r.skip(node, s)
	}
	return value
}

// loop runs a while loop for as long as its condition is known.
func (r *Run) loop(node *syntax.Node, s *Scope) Value {
	for {
		switch r.Eval(node.Get("condition"), s) {
		case false:
			return Unit{}
		case true:
			r.Eval(node.Get("body"), s)
		default:
			return r.skip(node, s)
		}
	}
}

// skip stands in for code that is not run: what it assigns becomes unknown, and so does what it may return.
func (r *Run) skip(node *syntax.Node, s *Scope) Value {
	skipped := unknown("the construct "+node.Kind, node)
	for inner := range node.All("assignment_expression", "infix_expression", "return_expression") {
		switch {
		case inner.Is("return_expression"):
			if r.passive || r.Decide(skipped.derive("returns")) == true {
				panic(returned{call: s.call, value: skipped.fresh()})
			}
		case inner.Is("infix_expression") && program.Assigns(inner.Get("operator").Text()),
			inner.Is("assignment_expression") && !inner.Parent.Is("arguments"):
			r.assign(inner.Get("left"), skipped.fresh(), s)
		}
	}
	return skipped
}

func (r *Run) assign(left *syntax.Node, value Value, s *Scope) {
	if left.Is("call_expression") {
		left, value = left.Get("function"), unknown("an updated collection", left)
	}
	if local := s.local(left.Text()); local != nil {
		local.value = r.Force(value)
	}
}

func (r *Run) block(statements []*syntax.Node, s *Scope) Value {
	var value Value = Unit{}
	for _, statement := range statements {
		if inner := r.Declare(statement, s); inner != nil {
			s, value = inner, Unit{}
		} else if !statement.Is("import_declaration") {
			value = r.Eval(statement, s)
		}
	}
	return value
}

// Declare returns the scope that follows a local definition, or nil if the statement is not one.
func (r *Run) Declare(statement *syntax.Node, s *Scope) *Scope {
	switch statement.Kind {
	case "val_definition", "var_definition":
		pattern, body := statement.Get("pattern"), statement.Get("value")
		switch {
		case statement.Is("var_definition") && r.passive:
			return s.Hiding(pattern)
		case pattern.Is("identifier"):
			value := r.Deferred(body, s)
			if statement.Parent.Parent.Is("while_expression") { // the loop may change what it reads
				r.Force(value)
			}
			return s.With(pattern.Text(), value)
		}
		return r.destructure(pattern, body, s)
	case "function_definition":
		definition := program.NewMethod(statement, s.Owner)
		inner := s.With(definition.Name, nil)
		inner.value = &method{Target: Target{s.Self, []*program.Member{definition}}, scope: inner}
		if len(definition.Lists) == 0 {
			inner.value = r.Deferred(definition.Body, inner)
		}
		return inner
	}
	return nil
}

// destructure binds the names of a pattern, putting off the match until one is wanted.
func (r *Run) destructure(pattern, body *syntax.Node, s *Scope) *Scope {
	matched := lazy(func() Value {
		inner, outcome := r.Bind(pattern, r.Deferred(body, s), s)
		if outcome == false {
			r.throw()
		} else if outcome != true {
			return outcome
		}
		return inner
	})
	inner := s
	for name := range pattern.All("identifier") {
		inner = inner.With(name.Text(), lazy(func() Value {
			value := r.Force(matched)
			if bound, is := value.(*Scope); is && bound.local(name.Text()) != nil {
				return bound.local(name.Text()).value
			}
			return unknownFrom("a pattern", pattern, value)
		}))
	}
	return inner
}

// Deferred is an expression's value, not yet computed. One with placeholders is a function.
func (r *Run) Deferred(node *syntax.Node, s *Scope) Value {
	if len(r.placeholdersOf(node)) > 0 {
		return &closure{node: node, scope: s}
	}
	return &thunk{run: r, node: node, scope: s}
}

func placeholderName(node *syntax.Node) string { return strconv.Itoa(int(node.Start)) }

// placeholdersOf returns the underscores that make an expression a function.
func (m *Machine) placeholdersOf(node *syntax.Node) []*syntax.Node {
	if node == nil || len(node.Children) == 0 {
		return nil
	}
	found, known := m.placeholders[node]
	if !known {
		node.Walk(func(inner *syntax.Node) bool {
			if inner.Is("wildcard") && inner != node {
				found = append(found, inner)
			}
			if inner != node && inner.Parent.Is("arguments") {
				return false
			}
			return inner.Is("call_expression", "arguments", "field_expression", "infix_expression",
				"prefix_expression", "generic_function", "instance_expression")
		})
		m.placeholders[node] = found
	}
	return found
}
