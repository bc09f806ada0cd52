package reach

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (w *walker) scala(node *syntax.Node, s *eval.Scope, c context) {
	if node == nil || !node.Named {
		return
	}
	switch node.Kind {
	case "identifier", "field_expression":
		w.reference(node, nil, s, c)
	case "call_expression":
		w.scalaCall(node, s, c)
	case "block", "indented_block":
		w.statements(node.Children, s, c)
	case "if_expression":
		w.scalaIf(node, s, c)
	case "match_expression":
		w.scala(node.Get("value"), s, c)
		w.cases(node.Get("body"), node.Get("value"), s, c)
	case "case_block":
		w.cases(node, nil, s, c)
	case "try_expression":
		body := c
		if w.cases(node.First("catch_clause").First("case_block"), nil, s, c) {
			body.caught = true
			w.swallows++
		}
		w.scala(node.Get("body"), s, body)
		w.scala(node.First("finally_clause"), s, c)
	case "throw_expression":
		w.noteThrow(node, s.Owner, c)
		w.children(node, s, c)
	case "lambda_expression":
		w.scala(node.Children[len(node.Children)-1], s.Hiding(node.Get("parameters")), c)
	case "for_expression":
		for enumerator := range node.All("enumerator") {
			s = s.Hiding(enumerator.First("identifier", "tuple_pattern"))
		}
		w.children(node, s, c)
	case "assignment_expression":
		w.scala(node.Get("right"), s, c)
	case "operator_identifier":
		if c.declares && slices.Contains(w.rules.ModeOperators, node.Text()) {
			w.ModeOperator = node.Location()
		}
	case "string", "interpolated_string":
		if c.phase == generating {
			w.generated(node, s, c)
		}
		w.children(node, s, c)
	case "template_body", "type_arguments":
	default:
		w.children(node, s, c)
	}
}

func (w *walker) children(node *syntax.Node, s *eval.Scope, c context) {
	for _, child := range node.Children {
		w.scala(child, s, c)
	}
}

func (w *walker) statements(statements []*syntax.Node, s *eval.Scope, c context) {
	for _, statement := range statements {
		switch statement.Kind {
		case "val_definition":
			w.scala(statement.Get("value"), s, c)
			s = w.run.Declare(statement, s)
		case "var_definition":
			w.scala(statement.Get("value"), s, c)
			s = s.Hiding(statement.Get("pattern"))
		case "function_definition":
			s = s.Hiding(statement.Get("name"))
			w.scala(statement.Get("body"), s.Hiding(statement.Get("parameters")), c)
		case "import_declaration":
		default:
			w.scala(statement, s, c)
		}
	}
}

// outcome is a condition's value if that is sure, and nil otherwise.
func (w *walker) outcome(condition func() eval.Value) eval.Value {
	value, certain := w.run.Passively(func() eval.Value { return w.run.Decide(condition()) })
	if _, is := value.(bool); is && certain {
		return value
	}
	return nil
}

func (w *walker) scalaIf(node *syntax.Node, s *eval.Scope, c context) {
	condition := node.Get("condition")
	w.scala(condition, s, c)
	outcome := w.outcome(func() eval.Value { return w.run.Eval(condition, s) })
	if slices.Contains(c.refuted, unbracketed(condition).Text()) {
		outcome = false
	}
	if outcome == nil {
		w.noteGuard(condition, s.Owner, c)
	}
	w.Branches.Note(node.Get("consequence"), outcome != false)
	w.Branches.Note(node.Get("alternative"), outcome != true)
	if outcome != false {
		w.scala(node.Get("consequence"), s, c)
	}
	if outcome != true {
		c.refuted = append(w.refutedBy(condition, s), c.refuted...)
		w.scala(node.Get("alternative"), s, c)
	}
}

func unbracketed(node *syntax.Node) *syntax.Node {
	for node.Is("parenthesized_expression") && len(node.Children) == 3 {
		node = node.Children[1]
	}
	return node
}

// refutedBy finds the b of `flag && b` or `a || (flag && b)`, which is false if the flag is true and the whole is not.
func (w *walker) refutedBy(condition *syntax.Node, s *eval.Scope) []string {
	condition = unbracketed(condition)
	// The grammar groups all operators from the left.
	for first := condition; first.Is("infix_expression"); first = first.Get("left") {
		switch operator, left := first.Get("operator").Text(), first.Get("left"); {
		case operator == "||" && first == condition:
			return w.refutedBy(first.Get("right"), s)
		case operator == "||":
			return nil
		case operator == "&&" && !left.Is("infix_expression") && w.outcome(func() eval.Value { return w.run.Eval(left, s) }) == true:
			return []string{condition.File.Text[first.Get("right").Start:condition.End]}
		}
	}
	return nil
}

// cases follows the cases that a subject can enter, and reports whether one of them cannot throw.
// Without a subject only guards rule any out.
func (w *walker) cases(block, subject *syntax.Node, s *eval.Scope, c context) (quiet bool) {
	value, sure := w.run.Passively(func() eval.Value { return w.run.Eval(subject, s) })
	if !sure {
		value = eval.Obscure(nil)
	}
	w.Branches.RuleOut(block.NamedChildren())
	for _, clause := range block.NamedChildren() {
		inner := s
		outcome := w.outcome(func() (outcome eval.Value) {
			inner, outcome = w.run.Enters(clause, value, s)
			return outcome
		})
		if outcome != true {
			inner = s.Hiding(clause.Get("pattern"))
		}
		guard := clause.First("guard").Get("condition")
		if outcome != false || guard != nil && w.outcome(func() eval.Value {
			_, matches := w.run.Bind(clause.Get("pattern"), value, s)
			return matches
		}) != false {
			w.scala(guard, inner, c)
		}
		if outcome == false {
			continue
		}
		w.Branches.Note(clause, true)
		before := w.throws
		w.noteGuard(guard, s.Owner, c)
		w.statements(program.CaseBody(clause), inner, c)
		quiet = quiet || w.throws == before
		if outcome == true {
			break
		}
	}
	return quiet
}

func (w *walker) scalaCall(node *syntax.Node, s *eval.Scope, c context) {
	function := node.Get("function")
	if function.Is("generic_function") {
		function = function.Get("function")
	}
	if function.Is("identifier", "field_expression") {
		w.noteCall(node, program.SimpleName(function.Text()), s.Owner, c)
		w.reference(function, node, s, c)
	} else {
		w.scala(function, s, c)
	}
	w.scala(node.Get("arguments"), s, c)
}

// isPath reports whether an expression only selects members, so that evaluating it is cheap.
func isPath(node *syntax.Node) bool {
	for node.Is("field_expression") {
		node = node.Get("value")
	}
	return node.Is("identifier", "instance_expression")
}

// reference follows a name or a selection, which a call may apply.
func (w *walker) reference(node, call *syntax.Node, s *eval.Scope, c context) {
	name := node
	if node.Is("field_expression") {
		name = node.Get("field")
		w.scala(node.Get("value"), s, c)
	} else {
		w.noteMissing(node, s)
	}
	w.noteMarker(name, c)
	var target eval.Target
	if isPath(node) {
		w.run.Passively(func() eval.Value {
			target, _ = w.run.TargetOf(node, s)
			return nil
		})
	}
	if len(target.Members) == 0 && name != node {
		target = w.valueMethod(name)
	}
	if len(target.Members) == 0 {
		return
	}
	member := target.Members[0]
	isField := member.Kind == program.FieldParameter || member.Kind == program.PlainParameter
	switch {
	case strings.HasSuffix(member.Owner.Name, w.rules.ErrorsSuffix):
		w.noteRaised(cmp.Or(call, node), s.Owner, c)
	case member.Owner.Name == w.rules.Settings && call != nil:
		w.observeAt(call, s)
	case member.Owner.Name == w.rules.Settings || isField:
		u, is := w.observeAt(node, s).(*eval.Unknown)
		if is && !u.Varies && member.Node.Get("type").Text() == "Boolean" && member.Owner.Is(w.rules.Expression) {
			w.Obscure = u
		} else if is && u.Missing != nil && strings.HasPrefix(member.Node.Get("type").Text()+".", u.Missing.Name+".") {
			w.Absent = distinct.Append(w.Absent, *u.Missing) // the field's own type is lost, and it may hold the mode
		}
	case target.Self != s.Self && target.Self.Class.Is(w.rules.Expression):
		// Another expression, which is followed as a node of the tree.
	case call != nil:
		arguments := w.run.ArgumentsOf(call, s)
		w.call(target, &arguments, s.Owner, c)
	default:
		w.call(target, nil, s.Owner, c)
	}
}

// valueMethod guesses that a name is a method of the class of values.
func (w *walker) valueMethod(name *syntax.Node) eval.Target {
	if w.valueClass == nil || !w.valueClass.Has(name.Text()) ||
		!strings.Contains(name.Enclosing("class_definition", "trait_definition", "object_definition", "class_declaration").Text(), w.valueClass.Name) {
		return eval.Target{}
	}
	return eval.Target{Self: w.run.Object(w.valueClass), Members: w.valueClass.Lookup(name.Text())}
}

func (w *walker) observeAt(node *syntax.Node, s *eval.Scope) eval.Value {
	value := w.value(w.run.Deferred(node, s))
	w.observe(node, value)
	return value
}
