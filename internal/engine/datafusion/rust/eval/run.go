package eval

import (
	"iter"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

// Library gives meaning to what other crates define. Each method reports whether it knew the name.
type Library interface {
	// Call is given a call that would otherwise be an opaque term, and the item that makes it.
	Call(call *Term, caller *rust.Item) (Value, bool)
	Method(receiver *Term, name string, arguments []Value) (Value, bool)
	Macro(name string) (Value, bool)
}

// Outcome is the end of one path through a function.
type Outcome struct {
	// Value is what it returned. A panic is an Err.
	Value Value
	// Assumed is set if the path took an unknown value to be true, false or a success.
	Assumed bool
}

// The limits of one call. Beyond them the outcome is unknown.
const (
	maxPaths = 64
	maxSteps = 100_000
	maxCalls = 40
	maxItems = 1000
)

// Outcomes yields the outcome of each path through a function. A method's first
// argument is its receiver. If there are too many, the last is unknown.
func Outcomes(library Library, function *rust.Item, arguments ...Value) iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		m := machine{library: library}
		for range maxPaths {
			m.asked, m.assumed, m.exit = 0, false, running
			value := m.call(function, arguments)
			switch m.exit {
			case panicked:
				value = Variant("Err", nil)
			case lost:
				value, m.assumed = nil, true
			}
			if !yield(Outcome{Value: value, Assumed: m.assumed}) || m.steps > maxSteps || !m.nextPath() {
				return
			}
		}
		yield(Outcome{Assumed: true})
	}
}

// Result returns a function's value without guessing. What depends on an unknown
// test is unknown: a variable, a struct's field, or else all that its function returns.
func Result(library Library, function *rust.Item, arguments ...Value) Value {
	m := machine{library: library, certain: true}
	if value := m.call(function, arguments); m.exit == running {
		return value
	}
	return nil
}

type exit int8

const (
	running exit = iota
	continuing
	breaking
	returning
	panicked
	// undecided means that a guess was needed and not allowed.
	undecided
	// lost means that the state can no longer be trusted.
	lost
)

// machine follows one path at a time, by running again with other answers to its guesses.
type machine struct {
	library Library
	// certain forbids guesses.
	certain bool
	answers []bool
	asked   int
	assumed bool
	steps   int
	calls   int
	exit    exit
	// carried is the value of a return.
	carried Value
}

func (m *machine) guess() bool {
	if m.certain {
		m.stop(undecided)
		return false
	}
	if m.asked == len(m.answers) {
		m.answers = append(m.answers, true)
	}
	m.asked++
	m.assumed = true
	return m.answers[m.asked-1]
}

func (m *machine) nextPath() bool {
	for last := len(m.answers) - 1; last >= 0; last-- {
		if m.answers[last] {
			m.answers[last] = false
			m.answers = m.answers[:last+1]
			return true
		}
	}
	return false
}

func (m *machine) truth(value Value) bool {
	if known, ok := value.(bool); ok || m.exit != running {
		return known
	}
	return m.guess()
}

func (m *machine) stop(how exit) Value {
	if m.exit == running {
		m.exit = how
	}
	return nil
}

// scope is the item whose code runs, and its variables.
type scope struct {
	item      *rust.Item
	variables *variable
}

type variable struct {
	name    string
	value   Value
	mutable bool
	outer   *variable
}

func (s *scope) bind(name string, value Value) {
	s.variables = &variable{name: name, value: value, outer: s.variables}
}

func (s *scope) lookup(name string) *variable {
	found := s.variables
	for found != nil && found.name != name {
		found = found.outer
	}
	return found
}

// call applies a function, a closure or a constructor.
func (m *machine) call(callee Value, arguments []Value) Value {
	var s scope
	var parameters, body *syntax.Node
	switch callee := callee.(type) {
	case *rust.Item:
		if callee == nil {
			return nil
		}
		s, parameters, body = scope{item: callee}, callee.Node.Get("parameters"), callee.Body()
	case *closure:
		s, parameters, body = callee.scope, callee.node.Get("parameters"), callee.node.Get("body")
	case *Term:
		return m.construct(callee, arguments, nil)
	}
	if body == nil || m.exit != running {
		return nil
	}
	if m.calls == maxCalls {
		return m.stop(lost)
	}
	for position, parameter := range parameters.NamedChildren() {
		var argument Value
		if position < len(arguments) {
			argument = arguments[position]
		}
		switch {
		case parameter.Is("self_parameter"):
			s.bind("self", argument)
		case parameter.Is("parameter"):
			m.bind(&s, parameter.Get("pattern"), argument)
		default:
			m.bind(&s, parameter, argument)
		}
	}
	m.calls++
	value := m.eval(s, body)
	m.calls--
	switch _, named := callee.(*rust.Item); {
	case m.exit == returning:
		m.exit, value = running, m.carried
	case named && (m.exit == undecided || m.exit == lost) && !strings.Contains(parameters.Text(), "&mut "):
		// It can have changed nothing of its caller's.
		m.exit, m.assumed, value = running, true, nil
	}
	return value
}

// contained evaluates a statement or an initialiser. If that is undecided and cannot jump
// elsewhere, only its value and the variables that it may change are unknown.
func (m *machine) contained(s scope, node *syntax.Node) Value {
	if m.exit != running {
		return nil
	}
	value := m.eval(s, node)
	if m.exit != undecided {
		return value
	}
	for range node.All("return_expression", "break_expression", "continue_expression") {
		return nil
	}
	for name := range node.All("identifier") {
		if changed := s.lookup(name.Text()); changed != nil && changed.mutable {
			changed.value = nil
		}
	}
	m.exit = running
	return nil
}

// construct applies a path that is not a function of the crate.
func (m *machine) construct(head *Term, arguments []Value, caller *rust.Item) Value {
	made := &Term{Owner: head.Owner, Name: head.Name, Arguments: arguments, Type: head.Type, Opaque: head.Opaque}
	if !made.Opaque {
		return made
	}
	if value, known := m.library.Call(made, caller); known {
		return value
	}
	switch made.Owner + "::" + made.Name {
	case "Arc::new", "Arc::from", "Box::new", "String::from", "Arc::unwrap_or_clone":
		return made.Argument(0)
	case "Arc::clone", "Vec::from":
		return clone(made.Argument(0))
	case "LazyLock::new":
		return m.call(made.Argument(0), nil)
	case "Vec::new", "Vec::with_capacity":
		return ListOf()
	case "iter::once":
		return ListOf(made.Argument(0))
	}
	if made.Type != nil && made.Name == "default" {
		return &Term{Name: made.Type.Name, Type: made.Type, Fields: map[string]Value{}}
	}
	if len(arguments) > 0 && rust.Capitalised(made.Owner) {
		// A method that is passed by name, such as Field::is_nullable.
		if receiver := AsTerm(arguments[0]); receiver != nil {
			if value, known := m.library.Method(receiver, made.Name, arguments[1:]); known {
				return value
			}
		}
	}
	m.escape(arguments)
	made.Type = nil
	return made
}

// escape gives up if unknown code receives a closure that assigns to variables.
func (m *machine) escape(arguments []Value) {
	for _, argument := range arguments {
		if passed, ok := argument.(*closure); ok {
			for range passed.node.All("assignment_expression", "compound_assignment_expr") {
				m.stop(lost)
			}
		}
	}
}

// path evaluates a name.
func (m *machine) path(s scope, node *syntax.Node) Value {
	if node.Is("identifier", "self") {
		if found := s.lookup(node.Text()); found != nil {
			return found.value
		}
	}
	path := rust.Path(node)
	if len(path) == 0 {
		return nil
	}
	switch item := s.item.Resolve(path); {
	case item == nil:
	case item.Kind == rust.Fn:
		return item
	case item.Kind == rust.Const:
		return m.call(item, nil)
	case item.Kind == rust.Type:
		return &Term{Name: item.Name, Type: item}
	}
	term := &Term{}
	if len(path) > 1 && rust.Capitalised(path[len(path)-2]) {
		term.Type = s.item.Resolve(path[:len(path)-1])
	}
	path = s.item.Imported(path)
	if term.Name = path[len(path)-1]; len(path) > 1 {
		term.Owner = path[len(path)-2]
	}
	term.Opaque = !rust.Capitalised(term.Name) || term.Type == nil && strings.ToUpper(term.Name) == term.Name
	return term
}
