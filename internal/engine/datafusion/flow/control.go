package flow

import (
	"slices"
	"strings"

	"sparkaudit/internal/syntax"
)

func (m *machine) block(s scope, node *syntax.Node) *value {
	result, jumps := anything, m.jumps
	for _, statement := range node.Children {
		switch {
		case !statement.Named || strings.HasSuffix(statement.Kind, "_item") || statement.Is("macro_definition", "use_declaration", "label"):
			continue
		case statement.Is("let_declaration"):
			result = m.let(&s, statement)
		case statement.Is("expression_statement"):
			result = m.eval(s, statement.Children[0])
		default:
			result = m.eval(s, statement)
		}
		if result.kind == never {
			break
		}
	}
	if m.jumps > jumps && node.First("label") != nil {
		return anything
	}
	return result
}

func (m *machine) let(s *scope, node *syntax.Node) *value {
	given := m.eval(*s, node.Get("value"))
	if given.kind == never {
		return given
	}
	outer := *s
	fits := m.bind(s, node.Get("pattern"), declared(node, m.annotated(outer, node.Get("type"), given)))
	if otherwise := node.Get("alternative"); otherwise != nil && fits != yes {
		if m.branch(outer, otherwise, not(fits)); fits == no {
			return nowhere
		}
	}
	return anything
}

// branch evaluates code that runs if a test passes.
func (m *machine) branch(s scope, node *syntax.Node, test *value) *value {
	outer := m.trigger
	if test != yes {
		m.trigger = test.trigger
	}
	result := m.eval(s, node)
	m.trigger = outer
	return result
}

// test evaluates a condition, and binds the variables of its lets.
func (m *machine) test(s *scope, condition *syntax.Node) *value {
	switch {
	case condition.Is("let_chain"):
		all := yes
		for _, part := range condition.NamedChildren() {
			if all = both(all, m.test(s, part)); all == no {
				break
			}
		}
		return all
	case condition.Is("let_condition"):
		return m.bind(s, condition.Get("pattern"), m.eval(*s, condition.Get("value")))
	}
	return m.eval(*s, condition)
}

func (m *machine) conditional(s scope, node *syntax.Node) *value {
	inner, result := s, nowhere
	test := m.test(&inner, node.Get("condition"))
	if test.kind == never {
		return test
	}
	if test != no {
		result = m.branch(inner, node.Get("consequence"), test)
	}
	if test != yes {
		result = join(result, m.branch(s, node.Get("alternative"), not(test)))
	}
	return result
}

func (m *machine) match(s scope, node *syntax.Node) *value {
	subject := m.eval(s, node.Get("value"))
	if subject.kind == never {
		return subject
	}
	arms := slices.DeleteFunc(node.Get("body").NamedChildren(), func(arm *syntax.Node) bool { return !arm.Is("match_arm") })
	result, reached, taken := nowhere, yes, false
	for position, arm := range arms {
		inner := s
		fits := m.fits(&inner, arm, subject)
		if fits == no {
			continue
		}
		test := both(reached, fits)
		if fits == yes && reached != yes {
			test = &value{trigger: unlisted(subject, arms[:position])}
		}
		result, reached, taken = join(result, m.branch(inner, arm.Get("value"), test)), anything, true
		if fits == yes {
			break
		}
	}
	if !taken {
		// A match is exhaustive, so the subject was misread.
		m.stale = true
		return anything
	}
	return result
}

// fits tests an arm's pattern and guard.
func (m *machine) fits(s *scope, arm *syntax.Node, subject *value) *value {
	pattern := arm.Get("pattern")
	if pattern == nil || len(pattern.Children) == 0 {
		return anything
	}
	fits := m.bind(s, pattern.Children[0], subject)
	if guard := pattern.Get("condition"); guard != nil && fits != no {
		return both(fits, m.test(s, guard))
	}
	return fits
}

// unlisted returns a value of an argument that none of some arms takes, if they list plain literals.
func unlisted(subject *value, arms []*syntax.Node) *trigger {
	if subject.kind != datum || len(subject.origins) != 1 {
		return nil
	}
	from := subject.origins[0]
	literal, other := "integer_literal", "-1"
	if from.arrow.Native == "str" {
		literal, other = "string_literal", "no such word"
	} else if !subject.raw() {
		return nil
	}
	for _, arm := range arms {
		plain := true
		arm.Get("pattern").Walk(func(part *syntax.Node) bool {
			closedRange := part.Is("range_pattern") && len(part.Children) == 3
			plain = plain && (!part.Named || closedRange || part.Is(literal, "match_pattern", "or_pattern"))
			return !part.Is(literal)
		})
		if !plain {
			return nil
		}
	}
	return &trigger{from, other}
}

// each evaluates a for loop: once for each item if they are known, and otherwise once for all.
func (m *machine) each(s scope, node *syntax.Node) *value {
	over := m.eval(s, node.Get("value"))
	if over.kind == never {
		return over
	}
	items, certain := over.items, yes
	if over.kind != sequence || len(items) > maxArity {
		items, certain = []*value{m.element(over)}, anything
	}
	jumps := m.jumps
	for _, item := range items {
		inner := s
		m.bind(&inner, node.Get("pattern"), item)
		if m.eval(inner, node.Get("body")).kind == never && certain == yes && m.jumps == jumps {
			return nowhere
		}
	}
	return anything
}

// element is any one item of something iterable.
func (m *machine) element(over *value) *value {
	switch over.kind {
	case rows:
		return over.at(0)
	case column:
		m.escape(over)
		return perhaps("Some", rowOf(over))
	}
	m.escape(over)
	return computed("item", over)
}

func (m *machine) repeat(s scope, node *syntax.Node) *value {
	if condition := node.Get("condition"); condition != nil {
		m.test(&s, condition)
	}
	m.branch(s, node.Get("body"), anything)
	return anything
}

// try evaluates the ? operator.
func (m *machine) try(v *value) *value {
	switch {
	case v.kind == never:
		return v
	case v.absent():
		return m.leave(v)
	case v.maybe && v.name == "Some":
		m.leave(none)
	case v.maybe || !v.holds():
		// Which of None and Err this is does not matter once it is joined with a success.
		if m.returned.kind != failure {
			m.leave(none)
		}
	}
	return v.payload()
}
