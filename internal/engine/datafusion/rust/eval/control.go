package eval

import (
	"slices"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

func (m *machine) control(s scope, node *syntax.Node) Value {
	switch node.Kind {
	case "block":
		return m.block(s, node)
	case "if_expression":
		if inner := s; m.holds(&inner, node.Get("condition")) {
			return m.eval(inner, node.Get("consequence"))
		}
		return m.eval(s, node.Get("alternative"))
	case "match_expression":
		return m.match(s, node)
	case "for_expression":
		m.loop(s, node)
	case "return_expression":
		return m.leave(m.eval(s, rust.Operand(node)))
	case "try_expression":
		value := m.eval(s, rust.Operand(node))
		if Failed(value) {
			return m.leave(value)
		}
		if AsTerm(value).Is("Ok", "Some") {
			return Unwrap(value)
		}
		m.assumed = true
		if AsTerm(value) != nil {
			return value
		}
	case "break_expression", "continue_expression":
		if rust.Operand(node) != nil {
			return m.stop(lost)
		}
		if node.Is("break_expression") {
			return m.stop(breaking)
		}
		return m.stop(continuing)
	case "while_expression", "loop_expression", "ERROR":
		return m.stop(lost)
	}
	return nil
}

func (m *machine) leave(value Value) Value {
	if m.exit == running {
		m.carried = value
	}
	return m.stop(returning)
}

func (m *machine) block(s scope, node *syntax.Node) (value Value) {
	for _, statement := range node.Children {
		switch {
		case !statement.Named || m.exit != running || rust.Excluded(statement):
		case statement.Is("let_declaration"):
			given, otherwise := m.contained(s, statement.Get("value")), statement.Get("alternative")
			inner := s
			if fits := m.bind(&inner, statement.Get("pattern"), given); otherwise != nil && !m.truth(fits) {
				m.eval(s, otherwise)
			} else if fits == false {
				// It compiled, so whatever made the value has checked its length.
				m.stop(panicked)
			}
			s, value = inner, nil
		case statement.Is("expression_statement"):
			value = m.contained(s, statement.Children[0])
		case !statement.Is("function_item", "macro_definition", "const_item", "static_item", "use_declaration"):
			value = m.eval(s, statement)
		}
	}
	return value
}

// holds tests a condition, and binds the variables of its lets.
func (m *machine) holds(s *scope, condition *syntax.Node) bool {
	switch {
	case condition.Is("let_chain"):
		return !slices.ContainsFunc(condition.NamedChildren(), func(part *syntax.Node) bool { return !m.holds(s, part) })
	case condition.Is("let_condition"):
		return m.truth(m.bind(s, condition.Get("pattern"), m.eval(*s, condition.Get("value"))))
	}
	return m.truth(m.eval(*s, condition))
}

func (m *machine) match(s scope, node *syntax.Node) Value {
	subject := m.eval(s, node.Get("value"))
	arms := node.Get("body").NamedChildren()
	for at, arm := range arms {
		inner := s
		// A match is exhaustive, so its last arm needs no guess.
		if at == len(arms)-1 && arm.Get("pattern") != nil {
			m.bind(&inner, arm.Get("pattern").Children[0], subject)
		} else if !m.armFits(&inner, arm, subject) {
			continue
		}
		return m.eval(inner, arm.Get("value"))
	}
	return nil
}

func (m *machine) armFits(s *scope, arm *syntax.Node, subject Value) bool {
	pattern := arm.Get("pattern")
	if pattern == nil || len(pattern.Children) == 0 || !m.truth(m.bind(s, pattern.Children[0], subject)) {
		return false
	}
	guard := pattern.Get("condition")
	return guard == nil || m.holds(s, guard)
}

func (m *machine) loop(s scope, node *syntax.Node) {
	items, known := Items(m.eval(s, node.Get("value")))
	if !known && m.truth(nil) {
		items = []Value{nil}
	}
	for _, item := range items {
		if m.exit != running {
			break
		}
		inner := s
		m.bind(&inner, node.Get("pattern"), item)
		m.eval(inner, node.Get("body"))
		if m.exit == continuing {
			m.exit = running
		}
	}
	if m.exit == breaking {
		m.exit = running
	}
}

// bind matches a pattern and binds all of its variables. The result is true, false or unknown.
func (m *machine) bind(s *scope, pattern *syntax.Node, value Value) Value {
	if pattern == nil {
		return nil
	}
	switch pattern.Kind {
	case "_":
		return true
	case "identifier", "self", "scoped_identifier":
		if name := pattern.Text(); !pattern.Is("scoped_identifier") && !rust.Capitalised(name) {
			s.bind(name, value)
			s.variables.mutable = pattern.Parent.First("mutable_specifier") != nil
			return true
		}
		if term := AsTerm(value); rust.TypeName(pattern) == "None" && !unknown(value) && term != nil {
			return sameVariant(term, "None")
		}
		return Equal(m.path(*s, pattern), value)
	case "string_literal", "integer_literal", "negative_literal", "boolean_literal":
		return Equal(m.eval(*s, pattern), value)
	case "range_pattern":
		from, to, known := m.bounds(*s, pattern, int64(maxItems))
		if number, ok := value.(int64); ok && known && number < maxItems {
			return from <= number && number < to
		}
	case "reference_pattern", "ref_pattern", "mut_pattern":
		return m.bind(s, pattern.Children[len(pattern.Children)-1], value)
	case "captured_pattern":
		s.bind(pattern.Children[0].Text(), value)
		return m.bind(s, pattern.Children[len(pattern.Children)-1], value)
	case "or_pattern":
		return m.bindEither(s, pattern, value)
	case "tuple_pattern", "slice_pattern":
		items, known := Items(value)
		parts := rust.Elements(pattern)
		if pattern.Is("tuple_pattern") && len(parts) == 1 && pattern.First(",") == nil {
			return m.bind(s, parts[0], value)
		}
		return m.bindAll(s, parts, items, known)
	case "tuple_struct_pattern":
		term := AsTerm(value)
		if term == nil || term.Opaque {
			return m.bindAll(s, rust.Elements(pattern), nil, false)
		}
		if !sameVariant(term, rust.TypeName(pattern.Get("type"))) {
			return false
		}
		if term.Is("None") {
			return m.bindAll(s, rust.Elements(pattern), []Value{nil}, true)
		}
		return m.bindAll(s, rust.Elements(pattern), term.Arguments, true)
	case "struct_pattern":
		return m.bindFields(s, pattern, value)
	}
	return nil
}

func (m *machine) bindEither(s *scope, pattern *syntax.Node, value Value) Value {
	var fits Value = false
	outer := *s
	for _, option := range rust.Elements(pattern) {
		inner := outer
		switch m.bind(&inner, option, value) {
		case true:
			*s = inner
			return true
		case nil:
			*s, fits = inner, nil
		}
	}
	return fits
}

func (m *machine) bindAll(s *scope, patterns []*syntax.Node, items []Value, known bool) Value {
	rest := slices.IndexFunc(patterns, rust.IsRest)
	var fits Value = true
	switch spare := len(items) - len(patterns); {
	case !known:
		items, fits = make([]Value, len(patterns)), nil
	case rest < 0 && spare != 0, spare < -1:
		return false
	case rest >= 0:
		items = slices.Concat(items[:rest], []Value{ListOf(slices.Clone(items[rest : rest+spare+1])...)}, items[rest+spare+1:])
	}
	for at, part := range patterns {
		if one := m.bind(s, part, items[at]); at != rest {
			fits = both(fits, one)
		}
	}
	return fits
}

func (m *machine) bindFields(s *scope, pattern *syntax.Node, value Value) Value {
	var fits Value
	if term := AsTerm(value); term != nil && !term.Opaque {
		name := rust.TypeName(pattern.Get("type"))
		fits = name == term.Name || name == "Self"
	}
	for _, part := range pattern.Children {
		switch name := part.Get("name").Text(); {
		case !part.Is("field_pattern"):
		case part.Get("pattern") == nil:
			s.bind(name, field(value, name))
		default:
			fits = both(fits, m.bind(s, part.Get("pattern"), field(value, name)))
		}
	}
	return fits
}

func both(a, b Value) Value {
	switch {
	case a == false || b == false:
		return false
	case a == nil || b == nil:
		return nil
	}
	return true
}
