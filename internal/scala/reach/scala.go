package reach

import (
	"slices"
	"strings"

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
		for _, clause := range w.cases(node.First("catch_clause").First("case_block"), nil, s, c) {
			body.caught = body.caught || !strings.Contains(clause.Text(), "throw")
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
	if outcome == nil {
		w.noteGuard(condition, s.Owner, c)
	}
	if outcome != false {
		w.scala(node.Get("consequence"), s, c)
	}
	if outcome != true {
		w.scala(node.Get("alternative"), s, c)
	}
}

// cases follows the cases that a subject can enter, and returns them. Without a subject only guards rule any out.
func (w *walker) cases(block, subject *syntax.Node, s *eval.Scope, c context) (entered []*syntax.Node) {
	value, sure := w.run.Passively(func() eval.Value { return w.run.Eval(subject, s) })
	if !sure {
		value = eval.Obscure(nil)
	}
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
		entered = append(entered, clause)
		w.noteGuard(guard, s.Owner, c)
		w.statements(eval.CaseBody(clause), inner, c)
		if outcome == true {
			break
		}
	}
	return entered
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
	if !isPath(node) {
		return
	}
	var target eval.Target
	w.run.Passively(func() eval.Value {
		target, _ = w.run.TargetOf(node, s)
		return nil
	})
	if len(target.Members) == 0 {
		return
	}
	member := target.Members[0]
	isField := member.Kind == program.FieldParameter || member.Kind == program.PlainParameter
	switch {
	case member.Owner.Name == w.rules.Settings && call != nil:
		w.observeAt(call, s)
	case member.Owner.Name == w.rules.Settings || isField:
		w.observeAt(node, s)
	case target.Self != s.Self && target.Self.Class.Is(w.rules.Expression):
		// Another expression, which is followed as a node of the tree.
	case call != nil:
		arguments := w.run.ArgumentsOf(call, s)
		w.call(target, &arguments, s.Owner, c)
	default:
		w.call(target, nil, s.Owner, c)
	}
}

func (w *walker) observeAt(node *syntax.Node, s *eval.Scope) {
	w.observe(node, w.value(w.run.Deferred(node, s)))
}
