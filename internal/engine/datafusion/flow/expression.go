package flow

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

func (m *machine) eval(s scope, node *syntax.Node) *value {
	if m.steps++; node == nil || m.steps > maxSteps {
		return anything
	}
	switch node.Kind {
	case "identifier", "self", "scoped_identifier", "generic_function":
		return m.path(s, node)
	case "integer_literal", "negative_literal", "float_literal":
		return numeral(node.Text())
	case "boolean_literal":
		return truthOf(node.Text() == "true")
	case "string_literal":
		return &value{kind: text, name: node.Text()}
	case "reference_expression":
		return m.eval(s, node.Get("value"))
	case "parenthesized_expression", "unsafe_block", "else_clause":
		return m.eval(s, rust.Operand(node))
	case "closure_expression":
		return &value{kind: callable, node: node, scope: s}
	case "block":
		return m.block(s, node)
	case "if_expression":
		return m.conditional(s, node)
	case "match_expression":
		return m.match(s, node)
	case "for_expression":
		return m.each(s, node)
	case "while_expression", "loop_expression":
		return m.repeat(s, node)
	case "break_expression", "continue_expression":
		m.jumps++
		return nowhere
	case "return_expression":
		return m.leave(m.eval(s, rust.Operand(node)))
	case "try_expression":
		return m.try(m.eval(s, rust.Operand(node)))
	case "call_expression":
		return m.callExpression(s, node)
	case "macro_invocation":
		return m.macro(s, node)
	case "struct_expression":
		return m.structure(s, node)
	case "field_expression":
		return m.field(m.eval(s, node.Get("value")), node.Get("field").Text())
	case "type_cast_expression":
		return cast(m.eval(s, node.Get("value")), node.Get("type").Text())
	case "binary_expression":
		return m.binary(s, node)
	case "ERROR":
		m.stale = true
		return anything
	}
	return m.compound(s, node)
}

// compound evaluates the expressions that begin by evaluating all of their parts.
func (m *machine) compound(s scope, node *syntax.Node) *value {
	parts, reached := m.evalAll(s, rust.Elements(node))
	if !reached {
		return nowhere
	}
	switch node.Kind {
	case "tuple_expression", "array_expression":
		if node.Get("length") == nil {
			return newSequence(parts...)
		}
	case "unary_expression":
		return m.unary(node, nth(parts, 0))
	case "index_expression":
		return m.index(node, nth(parts, 0), nth(parts, 1))
	case "range_expression":
		if !node.Children[0].Named {
			parts = slices.Insert(parts, 0, newNumber(0))
		}
		return &value{kind: rows, name: node.First("..", "..=").Text(), items: slices.Insert(parts, 0, anything)}
	case "assignment_expression", "compound_assignment_expr":
		m.escape(nth(parts, 1))
		if target := node.Get("left"); target.Is("field_expression") && m.eval(s, target.Get("value")).fields != nil {
			m.stale = true
		}
	}
	return anything
}

func (m *machine) evalAll(s scope, nodes []*syntax.Node) (values []*value, reached bool) {
	values = make([]*value, len(nodes))
	for position, node := range nodes {
		if values[position] = m.eval(s, node); values[position].kind == never {
			return nil, false
		}
	}
	return values, true
}

// numeral reads a whole number, even if it is written as a float.
func numeral(literal string) *value {
	digits := strings.ReplaceAll(literal, "_", "")
	if suffix := strings.IndexAny(digits, "iuf"); suffix > 0 && !strings.HasPrefix(digits, "0x") {
		digits = digits[:suffix]
	}
	if parsed, err := strconv.ParseInt(strings.TrimSuffix(digits, ".0"), 0, 64); err == nil {
		return &value{kind: number, number: parsed}
	}
	return anything
}

// path evaluates a name.
func (m *machine) path(s scope, node *syntax.Node) *value {
	if node.Is("identifier", "self") {
		if found := s.lookup(node.Text()); found != nil {
			return found
		}
	}
	target := m.resolve(s.item, node)
	switch {
	case target.item != nil && target.item.Kind == rust.Const:
		return m.constant(target.item)
	case target.item != nil && target.item.Kind == rust.Type:
		return &value{kind: variant, name: target.item.Name, item: target.item}
	case target.name == "" || isConstant(target.name):
		return anything
	case rust.Capitalised(target.name):
		made := &value{kind: variant, name: target.name, item: target.ownerItem, node: node}
		if target.owner == "ScalarValue" {
			made.arrow = knowledge().byScalar[target.name]
		}
		return made
	}
	made := &value{kind: callable, name: target.name, node: node, scope: s, items: m.typeArguments(s, node)}
	if !slices.Contains(knowledge().Modelled, target.name) {
		made.item = target.item
	}
	return made
}

// target is what a path names.
type target struct {
	name, owner     string
	item, ownerItem *rust.Item
}

func (a *analysis) resolve(within *rust.Item, node *syntax.Node) target {
	found, known := a.targets[node]
	if path := rust.Path(node); !known && len(path) > 0 {
		found.item = within.Resolve(path)
		if len(path) > 1 && rust.Capitalised(path[len(path)-2]) {
			found.ownerItem = within.Resolve(path[:len(path)-1])
		}
		path = within.Imported(path)
		if found.name = path[len(path)-1]; len(path) > 1 {
			found.owner = path[len(path)-2]
		}
		a.targets[node] = found
	}
	return found
}

func (m *machine) constant(item *rust.Item) *value {
	if body := item.Body(); body.Is("integer_literal", "boolean_literal") {
		return m.eval(scope{item: item}, body)
	}
	return anything
}

func (m *machine) structure(s scope, node *syntax.Node) *value {
	named := m.resolve(s.item, node.Get("name"))
	made := &value{kind: variant, name: named.name, item: named.item, fields: map[string]*value{}}
	if named.item != nil {
		made.name = named.item.Name
	}
	for _, part := range node.Get("body").NamedChildren() {
		name := part.Get("field").Text()
		if part.Is("shorthand_field_initializer") {
			name = part.Text()
		}
		given := m.eval(s, rust.Operand(part))
		if given.kind == never {
			return given
		}
		if name != "" {
			made.fields[name] = given
		}
	}
	return made
}

func (m *machine) field(owner *value, name string) *value {
	switch {
	case owner.kind == never:
		return owner
	case name == knowledge().ModeFlag:
		m.readsMode = true
		return truthOf(m.call.ansi)
	case name != "" && name[0] <= '9':
		return owner.at(int(numeral(name).number))
	}
	return owner.field(name)
}

func (m *machine) index(node *syntax.Node, owner, subscript *value) *value {
	m.observe(node, "[]", owner, subscript)
	switch {
	case owner.kind != sequence:
		return computed("[]", owner)
	case subscript.kind == number:
		return owner.at(int(subscript.number))
	case subscript.kind == rows && subscript.name == "..":
		from, to := subscript.at(1), newNumber(len(owner.items))
		if len(subscript.items) > 2 {
			to = subscript.at(2)
		}
		if from.kind == number && to.kind == number && 0 <= from.number && from.number <= to.number && int(to.number) <= len(owner.items) {
			return newSequence(owner.items[from.number:to.number]...)
		}
	}
	m.escape(owner)
	return anything
}

func (m *machine) callExpression(s scope, node *syntax.Node) *value {
	function := node.Get("function")
	method := function
	if function.Is("generic_function") {
		method = function.Get("function")
	}
	head := function
	if method.Is("field_expression") {
		head = method.Get("value")
	}
	operands, reached := m.evalAll(s, slices.Insert(rust.Elements(node.Get("arguments")), 0, head))
	switch {
	case !reached:
		return nowhere
	case head == function:
		return m.apply(operands[0], operands[1:]...)
	}
	return m.method(methodCall{
		scope: s, at: method.Get("field"), name: method.Get("field").Text(), types: m.typeArguments(s, function),
		operands: operands,
	})
}

func (m *machine) macro(s scope, node *syntax.Node) *value {
	switch name := rust.MacroName(node); {
	case slices.Contains(knowledge().PanicMacros, name):
		return m.panicAt(node)
	case strings.HasSuffix(name, "_datafusion_err") || strings.Contains(name, "assert"):
		// An assertion is a test of whatever it names.
		markCompared(true, mentioned(s, node)...)
		return anything
	case strings.HasSuffix(name, "_err"):
		return m.raise(node)
	case name == "matches":
		if parts := s.item.Arguments(node); len(parts) == 2 {
			return m.fits(&s, parts[1], m.eval(s, parts[0]))
		}
	case name == "vec" && node.First("token_tree").First(";") == nil:
		if parts := s.item.Arguments(node); parts != nil {
			if items, reached := m.evalAll(s, parts); reached {
				return newSequence(items...)
			}
			return nowhere
		}
	default:
		if expansion := s.item.Expand(node); expansion != nil {
			return m.eval(scope{expansion, s.variables}, expansion.Body())
		}
	}
	used := mentioned(s, node)
	for _, variable := range used {
		m.escape(variable)
	}
	markCompared(true, used...)
	if rust.MacroName(node) == "format" {
		return computed("format", used...)
	}
	return anything
}

// mentioned returns the variables that a macro's arguments name.
func mentioned(s scope, invocation *syntax.Node) (values []*value) {
	for name := range invocation.All("identifier") {
		if found := s.lookup(name.Text()); found != nil {
			values = append(values, found)
		}
	}
	return values
}
