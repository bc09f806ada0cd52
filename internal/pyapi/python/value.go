// Package python works out what importing a package would bind, without running it.
//
// It evaluates the top level of modules and classes, and the functions that they
// call, on values that are either known or unknown. What it cannot follow becomes
// an unknown value, or leaves a namespace open, so that no name is taken for absent.
package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// Value is what a Python expression gives.
type Value any

// Unknown is a value that could not be worked out. The name that has it may not even exist.
type Unknown struct{ Reason string }

// Absent is the result of what certainly raises, such as reading an attribute that does not exist.
type Absent struct{}

// text is a string, and literal any other constant, as Python prints it.
type (
	text    string
	literal string
)

const (
	none     literal = "None"
	yes      literal = "True"
	no       literal = "False"
	ellipsis literal = "..."
)

// quantity is a number whose value is unknown.
type quantity struct{ at *syntax.Node }

// external is a dotted name from outside the package, or a built-in one.
type external string

// sequence is a list, tuple or set, and mapping a dict. Either is partial if it may hold more, or less.
type sequence struct {
	items   []Value
	partial bool
}

type mapping struct {
	keys    []Value
	values  map[Value]Value
	partial bool
}

// reference is an imported name that has not been looked up yet.
type reference struct {
	module, name string
	resolving    bool
}

// native is a callable that the evaluator implements.
type native struct{ call func(arguments) Value }

// bound is a function with its receiver.
type bound struct {
	function *function
	receiver Value
}

// attribute is a property, or a name that is only declared.
type attribute struct {
	at     *syntax.Node
	getter Value
}

type instance struct {
	class *class
	// spelling is the call that made it; empty if an argument is unknown.
	spelling string
	at       *syntax.Node
}

type function struct {
	node       *syntax.Node
	closure    *scope
	parameters []model.PythonParameter
	defaults   map[string]Value
	attributes map[string]Value
	// wrapped is what functools.wraps named, whose signature inspect reports.
	wrapped Value
	// static, onClass and abstract are set by staticmethod, classmethod and abstractmethod.
	static, onClass, abstract bool
	// overloads holds the declarations so far, until an implementation replaces them.
	overloads []*function
}

// scope is the namespace of a module, a class or a call.
type scope struct {
	names  map[string]Value
	parent *scope
	module *module
	// open, if not empty, is why it may have other names too.
	open string
}

func newScope(parent *scope, in *module) *scope {
	return &scope{names: map[string]Value{}, parent: parent, module: in}
}

func (s *scope) leaveOpen(reason string) {
	if s.open == "" {
		s.open = reason
	}
}

func unknownAt(node *syntax.Node, format string, args ...any) Unknown {
	return Unknown{fmt.Sprintf("%s: %s", node.Location(), fmt.Sprintf(format, args...))}
}

func unfollowed(node *syntax.Node) Unknown { return unknownAt(node, "cannot be evaluated") }

// unknownFrom passes on the reason of an unknown operand, which is nearer to the cause.
func unknownFrom(value Value, node *syntax.Node) Unknown {
	switch value := value.(type) {
	case Unknown:
		return value
	case external:
		return Unknown{string(value) + " is outside the package"}
	}
	return unfollowed(node)
}

func is[T any](value Value) bool {
	_, ok := value.(T)
	return ok
}

func isConstant(value Value) bool { return is[text](value) || is[literal](value) }

func isOpaque(value Value) bool {
	return is[Unknown](value) || is[external](value) || is[*reference](value) || is[Absent](value)
}

func boolean(b bool) literal {
	if b {
		return yes
	}
	return no
}

func truth(value Value) model.Flag {
	switch value := value.(type) {
	case text:
		return model.FlagOf(value != "")
	case literal:
		return model.FlagOf(!slices.Contains([]literal{none, no, "0", "0.0"}, value))
	case *sequence:
		if !value.partial {
			return model.FlagOf(len(value.items) > 0)
		}
	case *mapping:
		if !value.partial {
			return model.FlagOf(len(value.keys) > 0)
		}
	case *function, *class, *module, *native, bound:
		return model.Yes
	}
	return model.Unestablished
}

func (d *mapping) set(key, value Value) {
	if !isConstant(key) || len(d.keys) >= maxItems {
		d.partial = true
		return
	}
	if d.values == nil {
		d.values = map[Value]Value{}
	}
	if d.values[key] == nil {
		d.keys = append(d.keys, key)
	}
	d.values[key] = value
}

func (s *sequence) add(items []Value, partial bool) {
	if len(s.items)+len(items) > maxItems {
		items, partial = nil, true
	}
	s.items, s.partial = append(s.items, items...), s.partial || partial
}

// spell prints a value in one way, however the source wrote it. It is empty if the value is unknown.
func spell(value Value) string {
	switch value := value.(type) {
	case text:
		quoted := strconv.Quote(string(value))
		return "'" + strings.NewReplacer(`\"`, `"`, "'", `\'`).Replace(quoted[1:len(quoted)-1]) + "'"
	case literal:
		return string(value)
	case *instance:
		return value.spelling
	case *class:
		return value.name
	}
	return ""
}

// either is the value of a name that has one of two.
func either(one, other Value, at *syntax.Node) Value {
	if one == nil || one == other {
		return other
	}
	if other == nil {
		return one
	}
	if unknown, ok := one.(Unknown); ok {
		return unknown
	} else if unknown, ok := other.(Unknown); ok {
		return unknown
	}
	first, _ := one.(*function)
	second, _ := other.(*function)
	if first != nil && second != nil && slices.EqualFunc(first.declared().parameters, second.declared().parameters, calledAlike) &&
		idle(first.declared().node) == idle(second.declared().node) {
		return one
	}
	return unknownAt(at, "depends on a condition that cannot be evaluated")
}

// declared follows functools.wraps, as inspect.signature does.
func (f *function) declared() *function {
	for range maxCalls {
		inner, wraps := f.wrapped.(*function)
		if !wraps {
			break
		}
		f = inner
	}
	return f
}

// parts returns a node's named children. The grammar counts a backslash at a line's end among them.
func parts(node *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(node.NamedChildren(), func(child *syntax.Node) bool { return child.Is("line_continuation") })
}

// part returns one of parts, or nil.
func part(node *syntax.Node, index int) *syntax.Node {
	if all := parts(node); index < len(all) {
		return all[index]
	}
	return nil
}

// tokens is a node's text without its layout and comments.
func tokens(node *syntax.Node) string {
	var out strings.Builder
	node.Walk(func(n *syntax.Node) bool {
		if (len(n.Children) == 0 || n.Is("string")) && !n.Is("line_continuation") {
			out.WriteString(n.Text())
			return false
		}
		return true
	})
	return out.String()
}

func calledAlike(a, b model.PythonParameter) bool {
	return a.Name == b.Name && a.Kind == b.Kind && a.Default == b.Default
}
