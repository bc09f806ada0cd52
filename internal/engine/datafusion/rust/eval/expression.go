package eval

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

func (m *machine) eval(s scope, node *syntax.Node) Value {
	if m.steps++; m.steps > maxSteps {
		m.exit = lost
	}
	if node == nil || m.exit != running {
		return nil
	}
	switch node.Kind {
	case "string_literal", "raw_string_literal":
		text, _ := rust.StringValue(node)
		return text
	case "boolean_literal":
		return node.Text() == "true"
	case "integer_literal", "negative_literal":
		return integer(node.Text())
	case "identifier", "scoped_identifier", "generic_function", "self":
		return m.path(s, node)
	case "reference_expression":
		if node.First("mutable_specifier") != nil && node.Parent.Is("arguments") &&
			node.Get("value").Is("identifier", "field_expression", "index_expression") {
			// The callee may assign through it.
			defer m.assign(s, node.Get("value"), nil)
		}
		return m.eval(s, node.Get("value"))
	case "parenthesized_expression", "unsafe_block", "else_clause":
		return m.eval(s, rust.Operand(node))
	case "type_cast_expression":
		return m.eval(s, node.Get("value"))
	case "tuple_expression", "unit_expression":
		return ListOf(m.evalAll(s, node.NamedChildren())...)
	case "array_expression":
		return m.sequence(s, node.NamedChildren(), node.Get("length") != nil)
	case "closure_expression":
		return &closure{node, s}
	case "struct_expression":
		return m.structure(s, node)
	case "field_expression":
		return field(m.eval(s, node.Get("value")), node.Get("field").Text())
	case "index_expression":
		return m.index(s, node.Children[0], rust.Operand(node))
	case "range_expression":
		return m.count(s, node)
	case "unary_expression":
		return unary(node.Children[0].Kind, m.eval(s, rust.Operand(node)))
	case "binary_expression":
		return m.binary(s, node.Get("operator").Kind, node.Get("left"), node.Get("right"))
	case "assignment_expression":
		m.assign(s, node.Get("left"), m.eval(s, node.Get("right")))
	case "compound_assignment_expr":
		m.assign(s, node.Get("left"), m.binary(s, strings.TrimSuffix(node.Get("operator").Kind, "="), node.Get("left"), node.Get("right")))
	case "call_expression":
		return m.callExpression(s, node)
	case "macro_invocation":
		return m.macro(s, node)
	default:
		return m.control(s, node)
	}
	return nil
}

func (m *machine) evalAll(s scope, nodes []*syntax.Node) []Value {
	values := make([]Value, 0, len(nodes))
	for _, node := range nodes {
		if !node.Is("attribute_item") && !rust.Excluded(node) {
			values = append(values, m.eval(s, node))
		}
	}
	return values
}

func integer(text string) Value {
	if suffix := strings.IndexAny(text, "iu"); suffix > 0 {
		text = text[:suffix]
	}
	if number, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 0, 64); err == nil {
		return number
	}
	return nil
}

// sequence evaluates [a, b], or [a; n] if repeated.
func (m *machine) sequence(s scope, nodes []*syntax.Node, repeated bool) Value {
	values := m.evalAll(s, nodes)
	if !repeated || len(values) != 2 {
		return ListOf(values...)
	}
	count, ok := values[1].(int64)
	if !ok || count > maxItems {
		return nil
	}
	return ListOf(slices.Repeat(values[:1], int(max(count, 0)))...)
}

func (m *machine) structure(s scope, node *syntax.Node) Value {
	path := rust.Path(node.Get("name"))
	made := &Term{Name: rust.TypeName(node.Get("name")), Type: s.item.Resolve(path), Fields: map[string]Value{}}
	if made.Type != nil {
		made.Name = made.Type.Name
	}
	for _, part := range node.Get("body").NamedChildren() {
		switch part.Kind {
		case "field_initializer":
			made.Fields[part.Get("field").Text()] = m.contained(s, part.Get("value"))
		case "shorthand_field_initializer":
			made.Fields[rust.Operand(part).Text()] = m.eval(s, rust.Operand(part))
		case "base_field_initializer":
			if base := AsTerm(m.eval(s, rust.Operand(part))); base != nil {
				for name, value := range base.Fields {
					if _, set := made.Fields[name]; !set {
						made.Fields[name] = value
					}
				}
			}
		}
	}
	return made
}

func field(owner Value, name string) Value {
	position, numbered := integer(name).(int64)
	if items, ok := Items(owner); ok && numbered && position < int64(len(items)) {
		return items[position]
	}
	switch term := AsTerm(owner); {
	case term == nil || term.Opaque:
		return nil
	case numbered:
		return term.Argument(int(position))
	default:
		return term.Fields[name]
	}
}

// bounds evaluates a range, whose missing ends are 0 and a given value.
func (m *machine) bounds(s scope, node *syntax.Node, end Value) (from, to int64, known bool) {
	var start Value = int64(0)
	if first := node.Children[0]; first.Named {
		start = m.eval(s, first)
	}
	if last := node.Children[len(node.Children)-1]; last.Named {
		end = m.eval(s, last)
	}
	from, fromKnown := start.(int64)
	to, toKnown := end.(int64)
	if node.First("..=") != nil {
		to++
	}
	return from, to, fromKnown && toKnown
}

func (m *machine) count(s scope, node *syntax.Node) Value {
	from, to, known := m.bounds(s, node, nil)
	if !known || from < -maxItems || to > maxItems {
		return nil
	}
	list := ListOf()
	for ; from < to; from++ {
		list.Items = append(list.Items, from)
	}
	return list
}

func (m *machine) index(s scope, owner, subscript *syntax.Node) Value {
	items, ok := Items(m.eval(s, owner))
	if !ok {
		return nil
	}
	length := int64(len(items))
	if subscript.Is("range_expression") {
		switch from, to, known := m.bounds(s, subscript, length); {
		case !known:
			return nil
		case from < 0 || from > to || to > length:
			return m.stop(panicked)
		default:
			return ListOf(items[from:to:to]...)
		}
	}
	switch position, known := m.eval(s, subscript).(int64); {
	case !known:
		return nil
	case position < 0 || position >= length:
		return m.stop(panicked)
	default:
		return items[position]
	}
}

func (m *machine) assign(s scope, target *syntax.Node, value Value) {
	switch {
	case m.exit != running:
	case target.Is("identifier") && s.lookup(target.Text()) != nil:
		s.lookup(target.Text()).value = value
	case target.Is("field_expression"):
		if owner := AsTerm(m.eval(s, target.Get("value"))); owner != nil && owner.Fields != nil {
			owner.Fields[target.Get("field").Text()] = value
		}
	case target.Is("index_expression"):
		if list, ok := m.eval(s, target.Children[0]).(*List); ok {
			position, known := m.eval(s, rust.Operand(target)).(int64)
			if known && !list.Open && position >= 0 && position < int64(len(list.Items)) {
				list.Items[position] = value
			} else {
				*list = List{Open: true}
			}
		}
	case target.Is("unary_expression") && s.lookup(rust.Operand(target).Text()) != nil:
		// What the reference points at was forgotten when it was lent.
		s.lookup(rust.Operand(target).Text()).value = value
	default:
		m.stop(lost)
	}
}

func unary(operator string, value Value) Value {
	if operator == "*" {
		return value
	}
	if truth, ok := value.(bool); ok {
		return !truth
	}
	if number, ok := value.(int64); ok && operator == "-" {
		return -number
	}
	return nil
}

func (m *machine) binary(s scope, operator string, leftNode, rightNode *syntax.Node) Value {
	left := m.eval(s, leftNode)
	if operator == "&&" || operator == "||" {
		if truth := m.truth(left); truth == (operator == "||") {
			return truth
		}
		return m.eval(s, rightNode)
	}
	right := m.eval(s, rightNode)
	switch {
	case operator == "==":
		return Equal(left, right)
	case operator == "!=":
		return unary("!", Equal(left, right))
	case operator == "|" && left == false, operator == "&" && left == true:
		return right
	case operator == "|" && left == true, operator == "&" && left == false:
		return left
	}
	a, leftKnown := left.(int64)
	b, rightKnown := right.(int64)
	if !leftKnown || !rightKnown {
		return nil
	}
	return arithmetic(operator, a, b)
}

func arithmetic(operator string, a, b int64) Value {
	switch {
	case operator == "<":
		return a < b
	case operator == "<=":
		return a <= b
	case operator == ">":
		return a > b
	case operator == ">=":
		return a >= b
	case operator == "+":
		return a + b
	case operator == "-":
		return a - b
	case operator == "*":
		return a * b
	case operator == "/" && b != 0:
		return a / b
	case operator == "%" && b != 0:
		return a % b
	}
	return nil
}

func (m *machine) callExpression(s scope, node *syntax.Node) Value {
	function := node.Get("function")
	if function.Get("type_arguments") != nil {
		function = function.Get("function")
	}
	if !function.Is("field_expression") {
		callee := m.eval(s, function)
		arguments := m.evalAll(s, node.Get("arguments").NamedChildren())
		if head := AsTerm(callee); head != nil {
			return m.construct(head, arguments, s.item)
		}
		return m.call(callee, arguments)
	}
	receiver := m.eval(s, function.Get("value"))
	arguments := m.evalAll(s, node.Get("arguments").NamedChildren())
	if m.exit != running {
		return nil
	}
	value, known := m.method(receiver, function.Get("field").Text(), arguments)
	if !known {
		m.escape(arguments)
		if node.Parent.Is("expression_statement") && function.Get("value").Is("identifier") {
			// A call whose result is dropped is there to change its receiver.
			m.assign(s, function.Get("value"), nil)
		}
	}
	return value
}

func (m *machine) macro(s scope, node *syntax.Node) Value {
	name := rust.MacroName(node)
	if value, known := m.library.Macro(name); known {
		return value
	}
	switch name {
	case "vec":
		tokens := node.First("token_tree")
		if items := s.item.Arguments(node); items != nil {
			return m.sequence(s, items, tokens.First(";") != nil)
		}
	case "stringify":
		return strings.Trim(node.First("token_tree").Text(), "() ")
	case "matches":
		if parts := s.item.Arguments(node); len(parts) == 2 {
			return m.armFits(&s, parts[1], m.eval(s, parts[0]))
		}
	case "panic", "unreachable", "todo", "unimplemented":
		return m.stop(panicked)
	case "assert_or_internal_err", "assert_eq_or_internal_err", "assert", "assert_eq":
		parts := m.evalAll(s, s.item.Arguments(node))
		if len(parts) > 1 && strings.HasPrefix(name, "assert_eq") {
			parts[0] = Equal(parts[0], parts[1])
		}
		if len(parts) > 0 && parts[0] == false {
			return m.stop(panicked)
		}
	case "format", "concat", "debug_assert", "debug_assert_eq":
	default:
		if expansion := s.item.Expand(node); expansion != nil {
			return m.eval(scope{expansion, s.variables}, expansion.Body())
		}
	}
	return nil
}
