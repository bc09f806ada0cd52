package flow

import (
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

// bind matches a pattern and binds its variables. The result is yes, no or anything.
func (m *machine) bind(s *scope, pattern *syntax.Node, v *value) *value {
	if pattern == nil {
		return anything
	}
	switch pattern.Kind {
	case "_", "remaining_field_pattern":
		return yes
	case "identifier", "scoped_identifier":
		if name := pattern.Text(); pattern.Is("identifier") && !rust.Capitalised(name) {
			s.bind(name, v)
			return yes
		}
		return m.bindVariant(s, pattern, nil, v)
	case "tuple_struct_pattern":
		return m.bindVariant(s, pattern.Get("type"), rust.Elements(pattern), v)
	case "reference_pattern", "ref_pattern":
		return m.bind(s, last(pattern), v)
	case "mut_pattern":
		return m.bind(s, last(pattern), declared(pattern, v))
	case "captured_pattern":
		s.bind(pattern.Children[0].Text(), v)
		return m.bind(s, last(pattern), v)
	case "or_pattern":
		return m.bindAlternatives(s, pattern, v)
	case "tuple_pattern", "slice_pattern":
		parts := rust.Elements(pattern)
		if pattern.Is("tuple_pattern") && len(parts) == 1 && pattern.First(",") == nil {
			return m.bind(s, parts[0], v)
		}
		return m.bindSequence(s, parts, v)
	case "struct_pattern":
		return m.bindFields(s, pattern, v)
	}
	markCompared(true, v)
	return equal(m.eval(*s, pattern), v)
}

func last(node *syntax.Node) *syntax.Node { return node.Children[len(node.Children)-1] }

func (m *machine) bindAlternatives(s *scope, pattern *syntax.Node, v *value) *value {
	outer, fits := *s, no
	for _, option := range rust.Elements(pattern) {
		inner := outer
		if one := m.bind(&inner, option, v); one != no {
			if *s, fits = inner, one; one == yes {
				break
			}
		}
	}
	return fits
}

func (m *machine) bindVariant(s *scope, path *syntax.Node, parts []*syntax.Node, v *value) *value {
	named := m.resolve(s.item, path)
	name := named.name
	switch name {
	case "Some", "Ok", "None", "Err":
		return m.bindOption(s, name, parts, v)
	}
	m.readsShape = m.readsShape || v.is("Scalar", "Array", "Literal", "Column")
	fits, items := anything, v.items
	switch {
	case isConstant(name):
		markCompared(true, v)
	case v.kind == variant && v.name != name && name != "Self":
		return no
	case v.kind == variant:
		if fits = yes; v.tracked() && v.arrow != nil && v.arrow.Scalar == name {
			m.arms[v.arrow.Name] = true
		} else if arrow := knowledge().described(v); arrow != nil && arrow.dataType == v {
			m.arms[name] = true
		}
	case name == "Scalar" || name == "Array":
		m.escaped, items = true, nil
	case named.owner == "ScalarValue" && knowledge().byScalar[name] != nil:
		// Whichever argument this is, its type is now known.
		items = scalarOf(&origin{position: -1, arrow: knowledge().byScalar[name]}, true).items
		items = []*value{orAbsent(nth(items, 0))}
	default:
		items = nil
	}
	for position, part := range parts {
		if part.Is("remaining_field_pattern") {
			items = nil
		}
		fits = both(fits, m.bind(s, part, nth(items, position)))
	}
	return fits
}

func isConstant(name string) bool {
	return len(name) > 1 && !strings.ContainsFunc(name, unicode.IsLower)
}

func (m *machine) bindOption(s *scope, name string, parts []*syntax.Node, v *value) *value {
	if name == "Ok" || name == "Err" {
		m.refusals = nil
	}
	present, held := presence(v), v.payload()
	if name == "None" || name == "Err" {
		present, held = not(present), anything
	}
	if present == no || len(parts) == 0 {
		return present
	}
	return both(present, m.bind(s, parts[0], held))
}

// presence says whether a value is a Some or an Ok.
func presence(v *value) *value {
	switch {
	case v.absent():
		return no
	case v.holds() && !v.maybe:
		return yes
	}
	return anything
}

func (m *machine) bindSequence(s *scope, parts []*syntax.Node, v *value) *value {
	rest := slices.IndexFunc(parts, rust.IsRest)
	fits, items := yes, v.items
	switch spare := len(items) - len(parts); {
	case v.kind != sequence:
		fits, items = anything, slices.Repeat([]*value{computed("part", v)}, len(parts))
	case rest < 0 && spare != 0, spare < -1:
		return no
	case rest >= 0:
		end := rest + spare + 1
		items = slices.Concat(items[:rest], []*value{newSequence(items[rest:end]...)}, items[end:])
	}
	for position, part := range parts {
		if fits = both(fits, m.bind(s, part, items[position])); fits == no {
			break
		}
	}
	return fits
}

func (m *machine) bindFields(s *scope, pattern *syntax.Node, v *value) *value {
	fits := anything
	if name := rust.TypeName(pattern.Get("type")); v.kind == variant && name != "Self" {
		fits = truthOf(v.name == name)
	}
	for _, part := range pattern.Children {
		switch name := part.Get("name").Text(); {
		case !part.Is("field_pattern"):
		case part.Get("pattern") == nil:
			s.bind(name, declared(part, m.field(v, name)))
		default:
			fits = both(fits, m.bind(s, part.Get("pattern"), m.field(v, name)))
		}
	}
	return fits
}
