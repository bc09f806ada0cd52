package logic

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (r *reader) scala(n *syntax.Node, s *scope) *form {
	if n == nil || r.untaken[n] {
		return nil
	}
	switch n.Kind {
	case "identifier", "operator_identifier", "field_expression", "generic_function":
		return r.scalaCall(n, s)
	case "call_expression":
		arguments := n.Get("arguments")
		if !arguments.Is("arguments") {
			return r.scalaCall(n.Get("function"), s, r.scala(arguments, s))
		}
		return r.scalaCall(n.Get("function"), s, r.scalaArguments(arguments, s)...)
	case "instance_expression":
		return invoke(n.FirstNamed().Text(), nil, append(r.scalaArguments(n.First("arguments"), s), r.scala(n.First("template_body"), s))...)
	case "infix_expression":
		return r.scalaInfix(program.Chain(n), s)
	case "prefix_expression":
		return operate(n.Children[0].Text(), r.scala(n.Children[len(n.Children)-1], s))
	case "assignment_expression":
		return assign("=", r.scala(n.Get("left"), s), r.scala(n.Get("right"), s))
	case "parenthesized_expression", "ascription_expression":
		return r.scala(n.FirstNamed(), s)
	case "block", "indented_block", "template_body":
		return r.scalaBlock(n.NamedChildren(), s)
	case "if_expression":
		return conditional(r.scala(n.Get("condition"), s), r.scala(n.Get("consequence"), s), r.scala(n.Get("alternative"), s))
	case "match_expression":
		return r.scalaCases(r.scala(n.Get("value"), s), n.Get("body"), s)
	case "case_block":
		inner := s.declare("")
		return node(structure, "lambda", r.scalaCases(inner.value, n, inner))
	case "lambda_expression":
		return node(structure, "lambda", r.scala(n.Children[len(n.Children)-1], declareAll(n.Get("parameters"), s)))
	case "try_expression":
		caught := s.declare("")
		return node(control, "try", r.scala(n.Get("body"), s),
			handling(r.scalaCases(caught.value, n.First("catch_clause").First("case_block"), caught)), r.scala(n.First("finally_clause").FirstNamed(), s))
	case "while_expression", "do_while_expression":
		return node(control, "loop", each(n.NamedChildren(), s, r.scala)...)
	case "for_expression":
		return r.scalaFor(n, s)
	case "return_expression":
		return node(structure, "return", r.scala(n.FirstNamed(), s))
	case "throw_expression":
		return failure()
	case "integer_literal", "floating_point_literal":
		return node(constant, number(n.Text()))
	case "boolean_literal", "null_literal", "character_literal":
		return node(constant, n.Text())
	case "string":
		if r.generates {
			return node(structure, "text", javaTokens(program.Unquote(n.Text()), nil)...)
		}
		return node(constant, `"`+program.Unquote(n.Text())+`"`)
	case "interpolated_string_expression":
		return r.interpolated(n, s)
	case "wildcard":
		return node(structure, "_")
	case "import_declaration", "type_arguments", "type_definition", "unit":
		return nil
	}
	return other(n, s, r.scala)
}

func (r *reader) scalaArguments(list *syntax.Node, s *scope) []*form {
	return each(list.NamedChildren(), s, func(argument *syntax.Node, s *scope) *form {
		if argument.Is("assignment_expression") {
			argument = argument.Get("right")
		}
		return r.scala(argument, s)
	})
}

func (r *reader) scalaCall(function *syntax.Node, s *scope, arguments ...*form) *form {
	switch {
	case function.Is("generic_function"):
		inner, class := function.Get("function"), function.Get("type_arguments").FirstNamed().Text()
		if inner.Get("field").Text() == "isInstanceOf" {
			return instanceTest(r.scala(inner.Get("value"), s), class)
		}
		return r.scalaCall(inner, s, arguments...)
	case function.Is("identifier", "operator_identifier"):
		return r.selection(nil, function.Text(), s, r.scala, arguments...)
	case function.Is("field_expression"):
		qualifier, member := function.Get("value"), function.Get("field").Text()
		if static(qualifier, s) && (member == "apply" || member == "create") {
			return invoke(qualifier.Text(), nil, arguments...)
		}
		return r.selection(qualifier, member, s, r.scala, arguments...)
	case function.Is("instance_expression") && function.Get("arguments") == nil:
		return invoke(function.FirstNamed().Text(), nil, arguments...)
	}
	return node(structure, "apply", append([]*form{r.scala(function, s)}, arguments...)...)
}

func (r *reader) scalaInfix(chain []*syntax.Node, s *scope) *form {
	if len(chain) == 1 {
		return r.scala(chain[0], s)
	}
	at := program.Loosest(chain)
	operator, left, right := chain[at].Text(), r.scalaInfix(chain[:at], s), r.scalaInfix(chain[at+1:], s)
	if program.Assigns(operator) {
		return assign(operator, left, right)
	}
	return invoke(operator, left, right)
}

func (r *reader) scalaBlock(statements []*syntax.Node, s *scope) *form {
	var forms []*form
	for _, statement := range statements {
		pattern := statement.Get("pattern")
		switch {
		case statement.Is("val_definition"):
			value := r.scala(statement.Get("value"), s)
			if pattern.Is("identifier") {
				s = s.bind(pattern.Text(), value)
			} else {
				_, s = r.pattern(pattern, value, s)
			}
		case statement.Is("var_definition"):
			value := r.scala(statement.Get("value"), s)
			s = s.declare(pattern.Text())
			forms = append(forms, assign("=", s.value, value))
		case statement.Is("function_definition"):
			inner := s
			for _, list := range statement.Children {
				if list.Is("parameters") {
					inner = declareAll(list, inner)
				}
			}
			own := statement.Get("name").Text()
			definition := node(structure, "lambda", result(r.scala(statement.Get("body"), inner.bind(own, node(structure, "itself")))))
			if s = s.bind(own, definition); statement.Parent.Is("template_body") {
				forms = append(forms, definition)
			}
		default:
			forms = append(forms, r.scala(statement, s))
		}
	}
	return sequence(forms...)
}

// declareAll declares the names in a list of parameters, or in a pattern without constants.
func declareAll(parameters *syntax.Node, s *scope) *scope {
	parameters.Walk(func(n *syntax.Node) bool {
		if n.Is("identifier") {
			s = s.declare(n.Text())
		}
		return n.Field != "type" && n.Field != "default_value"
	})
	return s
}

func (r *reader) scalaFor(n *syntax.Node, s *scope) *form {
	var parts []*form
	for _, enumerator := range n.First("enumerators").NamedChildren() {
		pieces := enumerator.NamedChildren()
		if len(pieces) > 1 {
			parts, s = append(parts, r.scala(pieces[1], s)), declareAll(pieces[0], s)
			pieces = pieces[2:]
		}
		parts = append(parts, each(pieces, s, r.scala)...)
	}
	return node(control, "loop", append(parts, r.scala(n.Children[len(n.Children)-1], s))...)
}

func (r *reader) scalaCases(subject *form, block *syntax.Node, s *scope) *form {
	var cases []*form
	for _, clause := range block.NamedChildren() {
		if r.untaken[clause] {
			continue
		}
		pattern, inner := r.pattern(clause.Get("pattern"), subject, s)
		guard := r.scala(clause.First("guard").Get("condition"), inner)
		cases = append(cases, node(structure, "case", cmp.Or(pattern, nothing()), guard, cmp.Or(r.scalaBlock(program.CaseBody(clause), inner), nothing())))
	}
	if cases == nil {
		return nil
	}
	return node(control, "cases", append([]*form{subject}, cases...)...)
}

// pattern gives the labels that a pattern tests, and binds its names to the parts of the subject.
func (r *reader) pattern(n *syntax.Node, subject *form, s *scope) (*form, *scope) {
	switch {
	case n == nil, n.Is("wildcard"):
		return nil, s
	case n.Is("identifier") && !program.Capitalised(n.Text()):
		return nil, s.bind(n.Text(), subject)
	case n.Is("typed_pattern"):
		_, s = r.pattern(n.Get("pattern"), subject, s)
		return node(label, canonical(n.Get("type").Text())), s
	case n.Is("capture_pattern"):
		return r.pattern(n.Get("pattern"), subject, s.bind(n.Get("name").Text(), subject))
	case n.Is("stable_identifier"):
		qualifier, _, _ := strings.Cut(n.Text(), "."+n.Children[len(n.Children)-1].Text())
		return labelled(cmp.Or(r.constantNamed(qualifier, canonical(n.Text())), node(name, canonical(n.Text())))), s
	case !n.Is("alternative_pattern", "case_class_pattern", "tuple_pattern", "infix_pattern"):
		return labelled(r.scala(n, s)), s
	}
	var parts []*form
	for i, child := range n.NamedChildren() {
		part := node(structure, string(rune('a'+i)), subject)
		if child.Field == "type" {
			part = node(label, canonical(child.Text()))
		} else if tested, inner := r.pattern(child, part, s); n.Is("alternative_pattern") {
			part, s = cmp.Or(tested, nothing()), inner
		} else {
			part, s = node(structure, part.text, tested), inner
		}
		if len(part.parts) > 0 || part.role == label {
			parts = append(parts, part)
		}
	}
	if n.Is("alternative_pattern") || len(parts) == 1 {
		return either(parts...), s
	}
	return node(structure, "all", parts...), s
}

// interpolated reads a string with holes. Its words count only if they are Java.
func (r *reader) interpolated(n *syntax.Node, s *scope) *form {
	body := n.First("interpolated_string")
	if body == nil {
		return other(n, s, r.scala)
	}
	var text strings.Builder
	var holes []*form
	at := body.Start
	for _, hole := range body.Children {
		if hole.Is("interpolation") {
			text.WriteString(n.File.Text[at:hole.Start] + holeMark)
			holes, at = append(holes, r.scala(hole.FirstNamed(), s)), hole.End
		}
	}
	words := strings.Trim(text.String()+n.File.Text[at:body.End], `"`)
	if r.generates || slices.Contains(knowledge().CodeInterpolators, n.Children[0].Text()) {
		return node(structure, "text", javaTokens(words, holes)...)
	}
	return node(structure, "text", append(holes, node(constant, words))...)
}
