// Package eval runs small Rust functions on values that may be unknown.
//
// It is for declarations: constructors, names, signatures and return types. What
// it does not understand is unknown, and a test of an unknown value is followed
// both ways, so that a conclusion drawn from every outcome holds for the real code.
package eval

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

// Value is a bool, an int64, a string, a *List, a *Term, a function, or nil for unknown.
type Value any

// List is a vector, an array, a slice, a tuple or an iterator.
type List struct {
	Items []Value
	// Open means that there may be other items, at unknown places.
	Open bool
}

// Term is an enum's variant, a struct, or what a library's function returned.
type Term struct {
	// Owner and Name are the last two segments of its path. Owner may be empty.
	Owner, Name string
	Arguments   []Value
	Fields      map[string]Value
	// Type is its definition, if the crate has it.
	Type *rust.Item
	// Opaque marks a library's result or constant: only how it was made is known.
	Opaque bool
}

type closure struct {
	node  *syntax.Node
	scope scope
}

// ListOf returns a list of the values.
func ListOf(items ...Value) *List { return &List{Items: items} }

// Variant returns an enum's variant.
func Variant(name string, arguments ...Value) *Term { return &Term{Name: name, Arguments: arguments} }

// Argument returns a term's argument, or unknown.
func (t *Term) Argument(position int) Value {
	if t == nil || position >= len(t.Arguments) {
		return nil
	}
	return t.Arguments[position]
}

// Is reports whether the term has one of the names.
func (t *Term) Is(names ...string) bool { return t != nil && slices.Contains(names, t.Name) }

// AsTerm returns the value if it is a term, and otherwise nil.
func AsTerm(value Value) *Term {
	term, _ := value.(*Term)
	return term
}

// Items returns a list's items, if all of them are there.
func Items(value Value) ([]Value, bool) {
	if list, ok := value.(*List); ok && !list.Open {
		return list.Items, true
	}
	return nil, false
}

// Unwrap returns what an Ok or a Some holds, and unknown for anything else.
func Unwrap(value Value) Value {
	if term := AsTerm(value); term.Is("Ok", "Some") {
		return term.Argument(0)
	}
	return nil
}

// Failed reports whether the value is an Err or a None.
func Failed(value Value) bool { return AsTerm(value).Is("Err", "None") }

func unknown(value Value) bool {
	term := AsTerm(value)
	return value == nil || term != nil && term.Opaque
}

// maxValueSize bounds the walks over a value, which may share its parts or hold itself.
const maxValueSize = 2000

// Equal is true, false or unknown.
func Equal(a, b Value) Value {
	budget := maxValueSize
	return equal(a, b, &budget)
}

func equal(a, b Value, budget *int) Value {
	if *budget--; *budget < 0 || unknown(a) || unknown(b) {
		return nil
	}
	switch a := a.(type) {
	case bool, int64, string:
		return a == b
	case *List:
		if items, ok := Items(b); ok && !a.Open {
			return allEqual(a.Items, items, budget)
		}
	case *Term:
		if b := AsTerm(b); b != nil && a.Fields == nil {
			if !sameVariant(a, b.Name) {
				return false
			}
			return allEqual(a.Arguments, b.Arguments, budget)
		}
	}
	return nil
}

func allEqual(a, b []Value, budget *int) Value {
	if len(a) != len(b) {
		return false
	}
	var all Value = true
	for i := range a {
		if all = both(all, equal(a[i], b[i], budget)); all == false {
			break
		}
	}
	return all
}

// sameVariant takes Some for Ok and None for Err. The compiler has kept them
// apart, and a guess about an unknown value cannot tell which it is.
func sameVariant(term *Term, name string) bool {
	switch name {
	case "Some", "Ok":
		return term.Is("Some", "Ok")
	case "None", "Err":
		return term.Is("None", "Err")
	}
	return term.Name == name
}

func clone(value Value) Value {
	switch value := value.(type) {
	case *List:
		return &List{Items: slices.Clone(value.Items), Open: value.Open}
	case *Term:
		if value.Fields != nil {
			copied := *value
			copied.Fields = maps.Clone(value.Fields)
			return &copied
		}
	}
	return value
}

// Format writes a value much as Rust would, with _ for what is unknown and without owners.
func Format(value Value) string {
	budget := maxValueSize
	return format(value, &budget)
}

func format(value Value, budget *int) string {
	join := func(values []Value) string {
		parts := make([]string, len(values))
		for i, part := range values {
			parts[i] = format(part, budget)
		}
		return strings.Join(parts, ", ")
	}
	if *budget--; *budget < 0 {
		return "_"
	}
	switch value := value.(type) {
	case bool, int64:
		return fmt.Sprint(value)
	case string:
		return strconv.Quote(value)
	case *List:
		return "[" + join(value.Items) + "]"
	case *Term:
		arguments := value.Arguments
		for _, name := range slices.Sorted(maps.Keys(value.Fields)) {
			arguments = append(slices.Clip(arguments), value.Fields[name])
		}
		if len(arguments) == 0 {
			return value.Name
		}
		return value.Name + "(" + join(arguments) + ")"
	}
	return "_"
}
