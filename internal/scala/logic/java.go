package logic

import (
	"cmp"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (r *reader) java(n *syntax.Node, s *scope) *form {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case "identifier":
		return r.selection(nil, n.Text(), s, r.java)
	case "field_access":
		return r.selection(n.Get("object"), n.Get("field").Text(), s, r.java)
	case "method_invocation":
		return r.selection(n.Get("object"), n.Get("name").Text(), s, r.java, each(n.Get("arguments").NamedChildren(), s, r.java)...)
	case "object_creation_expression":
		return invoke(n.Get("type").Text(), nil, append(each(n.Get("arguments").NamedChildren(), s, r.java), r.java(n.First("class_body"), s))...)
	case "array_creation_expression":
		return invoke("Array", nil, each(n.NamedChildren()[1:], s, r.java)...)
	case "array_access":
		return node(structure, "apply", each(n.NamedChildren(), s, r.java)...)
	case "binary_expression":
		return operate(n.Get("operator").Text(), r.java(n.Get("left"), s), r.java(n.Get("right"), s))
	case "unary_expression":
		return operate(n.Get("operator").Text(), r.java(n.Get("operand"), s))
	case "assignment_expression":
		return assign(n.Get("operator").Text(), r.java(n.Get("left"), s), r.java(n.Get("right"), s))
	case "update_expression":
		return assign(n.First("++", "--").Text()[1:]+"=", r.java(n.FirstNamed(), s), node(constant, "1"))
	case "instanceof_expression":
		return instanceTest(r.java(n.Get("left"), s), n.Get("right").Text())
	case "cast_expression":
		if class := n.Get("type"); class.Is("integral_type", "floating_point_type") {
			return invoke("to"+strings.ToUpper(class.Text()[:1])+class.Text()[1:], r.java(n.Get("value"), s))
		}
		return r.java(n.Get("value"), s)
	case "parenthesized_expression", "expression_statement", "yield_statement", "dimensions_expr":
		return r.java(n.FirstNamed(), s)
	case "block":
		return r.javaBlock(n.NamedChildren(), s)
	case "if_statement", "ternary_expression":
		return conditional(r.java(n.Get("condition"), s), r.java(n.Get("consequence"), s), r.java(n.Get("alternative"), s))
	case "switch_expression":
		return r.javaSwitch(n, s)
	case "while_statement", "do_statement":
		return node(control, "loop", each(n.NamedChildren(), s, r.java)...)
	case "for_statement":
		return node(control, "loop", r.javaBlock(n.NamedChildren(), s))
	case "enhanced_for_statement":
		return node(control, "loop", r.java(n.Get("value"), s), r.java(n.Get("body"), s.declare(n.Get("name").Text())))
	case "lambda_expression":
		return node(structure, "lambda", result(r.java(n.Get("body"), declareAll(n.Get("parameters"), s))))
	case "try_statement", "try_with_resources_statement":
		return r.javaTry(n, s)
	case "return_statement":
		return node(structure, "return", r.java(n.FirstNamed(), s))
	case "throw_statement":
		return failure()
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal", "decimal_floating_point_literal":
		return node(constant, number(n.Text()))
	case "string_literal":
		return node(constant, `"`+program.Unquote(n.Text())+`"`)
	case "break_statement", "continue_statement":
		return node(control, n.Kind)
	case "assert_statement", "modifiers", "dimensions":
		return nil
	}
	return other(n, s, r.java)
}

func (r *reader) javaBlock(statements []*syntax.Node, s *scope) *form {
	var forms []*form
	for _, statement := range statements {
		if !statement.Is("local_variable_declaration") {
			forms = append(forms, r.java(statement, s))
			continue
		}
		for _, declarator := range statement.Children {
			if !declarator.Is("variable_declarator") {
				continue
			}
			declared, value := declarator.Get("name").Text(), r.java(declarator.Get("value"), s)
			if !r.assigned[declared] {
				s = s.bind(declared, value)
				continue
			}
			// The width of a variable decides where it overflows. An int is the plain case, as in Scala.
			if s = s.declare(declared); statement.Get("type").Is("integral_type", "floating_point_type") && statement.Get("type").Text() != "int" {
				s.value.parts = []*form{node(name, statement.Get("type").Text())}
			}
			if value != nil {
				forms = append(forms, assign("=", s.value, value))
			}
		}
	}
	return sequence(forms...)
}

// javaSwitch reads the old and the new form of a switch alike, unless a case falls through.
func (r *reader) javaSwitch(n *syntax.Node, s *scope) *form {
	parts := []*form{r.java(n.Get("condition"), s)}
	var labels []*form
	for _, group := range n.Get("body").NamedChildren() {
		statements := group.NamedChildren()
		for len(statements) > 0 && statements[0].Is("switch_label") {
			for _, value := range statements[0].NamedChildren() {
				labels = append(labels, labelled(r.java(value, s)))
			}
			statements = statements[1:]
		}
		if len(statements) == 0 {
			continue
		}
		var tested, onward *form
		if labels != nil {
			tested = either(labels...)
		}
		last := len(statements) - 1
		breaks := statements[last].Is("break_statement")
		if breaks {
			statements = statements[:last]
		}
		body := cmp.Or(r.javaBlock(statements, s), nothing())
		if !breaks && !leaves(body) && !group.Is("switch_rule") && tested != nil {
			onward = node(control, "fall through")
		}
		parts, labels = append(parts, node(structure, "case", cmp.Or(tested, nothing()), body, onward)), nil
	}
	return node(control, "cases", parts...)
}

func (r *reader) javaTry(n *syntax.Node, s *scope) *form {
	for resource := range n.Get("resources").All("resource") {
		s = s.bind(resource.Get("name").Text(), r.java(resource.Get("value"), s))
	}
	handlers := []*form{s.declare("").value}
	for _, clause := range n.Children {
		if !clause.Is("catch_clause") {
			continue
		}
		caught := clause.First("catch_formal_parameter")
		var classes []*form
		for _, class := range caught.First("catch_type").NamedChildren() {
			classes = append(classes, node(label, canonical(class.Text())))
		}
		handlers = append(handlers, node(structure, "case", either(classes...), r.java(clause.Get("body"), s.declare(caught.Get("name").Text()))))
	}
	return node(control, "try", r.java(n.Get("body"), s), handling(node(control, "cases", handlers...)), r.java(n.First("finally_clause").First("block"), s))
}
