package flow

import (
	"slices"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

// The limits of one run. Beyond them its outcome is unknown.
const (
	maxSteps = 30_000
	maxCalls = 24
	maxArity = 8
)

// machine evaluates one call of a function. It takes both sides of a test that
// it cannot decide and joins them, so a failure at the end is one that every
// path leads to.
type machine struct {
	*analysis
	call      *call
	arguments []*origin
	steps     int
	stack     []*rust.Item
	depth     int
	// returned joins what the running function has returned so far.
	returned *value
	// jumps counts the breaks and continues met.
	jumps int
	// trigger leads to the branch that is running.
	trigger *trigger

	readsMode, readsShape bool
	// stale is set when a value that is taken as known may have been changed.
	stale bool
	// escaped is set when a scalar or an array is told apart by code that was not followed.
	escaped   bool
	sightings []sighting
	// refusals are dropped when the code may swallow an error.
	refusals []refusal
}

// scope is the item whose code runs, and its variables.
type scope struct {
	item      *rust.Item
	variables *binding
}

type binding struct {
	name  string
	value *value
	outer *binding
}

func (s *scope) bind(name string, v *value) { s.variables = &binding{name, v, s.variables} }

func (s scope) lookup(name string) *value {
	for at := s.variables; at != nil; at = at.outer {
		if at.name == name {
			return at.value
		}
	}
	return nil
}

// leave ends the current path with a result for the running function.
func (m *machine) leave(result *value) *value {
	m.returned = join(m.returned, result)
	return nowhere
}

func (m *machine) panicAt(node *syntax.Node) *value {
	return m.leave(&value{kind: failure, node: node, panics: true})
}

// apply calls a callable. A panic in it goes on through the caller.
func (m *machine) apply(callee *value, arguments ...*value) *value {
	result := m.attempt(callee, arguments...)
	if result.panics {
		return m.leave(result)
	}
	return result
}

// attempt calls a callable that may never be called, and returns a panic as a value.
func (m *machine) attempt(callee *value, arguments ...*value) *value {
	switch {
	case callee.kind == variant:
		return m.construct(callee, arguments)
	case callee.kind != callable:
		return m.foreign(nil, "", arguments)
	case callee.item != nil:
		return m.enter(callee.item, callee.items, arguments)
	case callee.node.Is("closure_expression"):
		return m.run(callee.scope, callee.node, arguments)
	case callee.node == nil:
		return m.overArrays(callee.at(0), nth(arguments, 0))
	}
	return m.library(callee, arguments)
}

// enter calls one of the crate's functions, with its type arguments if they were written.
func (m *machine) enter(function *rust.Item, typeArguments, arguments []*value) *value {
	if function.Body() == nil || !m.mayEnter(function, arguments) {
		return m.foreign(nil, function.Name, arguments)
	}
	blind := len(typeArguments) == 0 && !slices.ContainsFunc(arguments, func(v *value) bool { return v.kind != unknown })
	if known := m.blindResults[function]; blind && known != nil {
		return known
	}
	s := scope{item: function}
	position := 0
	for _, parameter := range function.Node.Get("type_parameters").NamedChildren() {
		for name := range parameter.All("type_identifier") {
			s.bind(name.Text(), nth(typeArguments, position))
			position++
			break
		}
	}
	m.stack = append(m.stack, function)
	result := m.annotated(s, function.Node.Get("return_type"), m.run(s, function.Node, arguments))
	m.stack = m.stack[:len(m.stack)-1]
	if blind {
		// Only the hazards in it matter, and they have been seen.
		m.blindResults[function] = anything
		if !result.tracked() && result.kind != failure && m.steps <= maxSteps {
			m.blindResults[function] = result
		}
		return m.blindResults[function]
	}
	return result
}

// mayEnter lets a function call itself once, and only with a type that tells its arms apart.
func (m *machine) mayEnter(function *rust.Item, arguments []*value) bool {
	running := slices.Index(m.stack, function)
	if running < 0 {
		return true
	}
	typed := false
	newSequence(arguments...).parts(func(part *value) { typed = typed || part.arrow != nil && part.tracked() })
	return typed && !slices.Contains(m.stack[running+1:], function)
}

// run evaluates a function's or a closure's body.
func (m *machine) run(s scope, definition *syntax.Node, arguments []*value) *value {
	if m.depth == maxCalls {
		return m.foreign(nil, "", arguments)
	}
	for position, parameter := range rust.Elements(definition.Get("parameters")) {
		argument := nth(arguments, position)
		switch parameter.Kind {
		case "self_parameter":
			s.bind("self", argument)
		case "parameter":
			m.bind(&s, parameter.Get("pattern"), declared(parameter, argument))
		default:
			m.bind(&s, parameter, argument)
		}
	}
	outer := m.returned
	m.returned = nowhere
	m.depth++
	last := m.eval(s, definition.Get("body"))
	result := join(m.returned, last)
	m.depth--
	m.returned = outer
	if result.kind == never {
		return anything
	}
	return result
}

// declared is a variable's value as far as it holds for the variable's whole life.
func declared(declaration *syntax.Node, v *value) *value {
	if declaration.First("mutable_specifier") == nil && declaration.Get("type").First("mutable_specifier") == nil {
		return v
	}
	if v.fields != nil || v.kind == callable || v.kind == column && !v.tracked() {
		return v
	}
	return computed("variable", computed("", v))
}

// construct applies a variant's or a tuple struct's name.
func (m *machine) construct(head *value, arguments []*value) *value {
	if head.name == "Err" {
		return m.raise(head.node)
	}
	return &value{kind: variant, name: head.name, items: arguments, item: head.item, arrow: head.arrow}
}

// raise makes an error, and notes it if one value of an argument is known to cause it.
func (m *machine) raise(at *syntax.Node) *value {
	if m.trigger != nil && m.trigger.origin.position >= 0 {
		seen := refusal{trigger: *m.trigger, at: at}
		for _, other := range m.arguments {
			if other != m.trigger.origin && other.column && !other.nullsSeen {
				seen.unchecked = append(seen.unchecked, other)
			}
		}
		m.refusals = append(m.refusals, seen)
	}
	return &value{kind: failure, node: at}
}

// foreign stands for code that is not read. It may do anything with its
// operands, and may call those that are functions on the others' rows.
func (m *machine) foreign(at *syntax.Node, name string, operands []*value) *value {
	var elements []*value
	for _, operand := range operands {
		m.escape(operand)
		switch {
		case operand.kind == column && operand.tracked():
			elements = append(elements, rowOf(operand))
		case operand.kind == rows, operand.holds():
			elements = append(elements, operand.at(0))
		}
	}
	for _, operand := range operands {
		if operand.kind != callable {
			continue
		}
		if arity(operand) == len(elements) {
			m.attempt(operand, elements...)
		} else if operand.item != nil || operand.node.Is("closure_expression") {
			m.attempt(operand)
		}
	}
	if at != nil && slices.Contains(knowledge().Tests, name) {
		markCompared(true, operands...)
	}
	return computed(name, operands...)
}

func (m *machine) escape(operand *value) {
	operand.parts(func(part *value) {
		m.escaped = m.escaped || part.is("Scalar", "Array")
		if part.kind != datum {
			for _, from := range part.origins {
				from.nullsSeen = true
			}
		}
	})
}

func arity(function *value) int {
	definition := function.node
	if function.item != nil {
		definition = function.item.Node
	}
	return len(rust.Elements(definition.Get("parameters")))
}

func markCompared(bounded bool, operands ...*value) {
	for _, from := range derive("", operands...).origins {
		from.compared, from.bounded = true, from.bounded || bounded
	}
}
