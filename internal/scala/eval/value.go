package eval

import (
	"fmt"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Value is a bool, int, Long, float64, string, Null, Unit or Enum, or a pointer to
// a List, Instance, Argument, Type, Class, Info or Unknown, or something that can be called.
type Value any

// Long is a Scala Long; a Go int is a Scala Int.
type Long int64

// char is a character literal, as written.
type char string

// Null is Scala's null.
type Null struct{}

// Unit is the value of a statement.
type Unit struct{}

// Enum is a member of an Enumeration, by its qualified name.
type Enum string

// Class is a class as a value: classOf[T], or a name that is about to be applied.
type Class struct {
	program.Symbol
}

type listKind int

const (
	sequence listKind = iota
	option
	tuple
	mapping
	// A buffer can be added to, and a cursor is an iterator. Once one is used in a way that is not understood, it is spoilt.
	buffer
	cursor
	spoilt
)

// List is a sequence, an option or a tuple. Its items are computed when wanted.
type List struct {
	kind  listKind
	items []Value
}

// Sequence returns a Scala sequence of values.
func Sequence(items ...Value) Value { return &List{items: items} }

func some(value Value) *List { return &List{kind: option, items: []Value{value}} }

func pair(first, second Value) *List { return &List{kind: tuple, items: []Value{first, second}} }

// Instance is an object, or an instance of a class.
type Instance struct {
	Class *program.Template
	// Constructors are the auxiliary ones that made the instance.
	Constructors []*program.Member
	// scopes hold the constructor arguments of the class and of its ancestors.
	scopes map[*program.Template]*Scope
	fields map[*program.Member]Value
}

// Unknown is a value that the evaluator does not have.
type Unknown struct {
	// Varies is set when the value truly differs between calls, as one that
	// depends on an argument does. Otherwise the evaluator did not understand it.
	Varies bool
	// Missing is the class that was not found, if that is the cause.
	Missing *program.Missing
	// datum is set for the value of an expression, which may be NULL.
	datum bool
	// equals is the constant that the run has chosen the value to be, if any.
	equals  Value
	what    string
	at      *syntax.Node
	truth   model.Flag
	derived map[string]*Unknown
}

func unknown(what string, at *syntax.Node) *Unknown { return &Unknown{what: what, at: at} }

func varying() *Unknown { return &Unknown{Varies: true, what: "a value that varies between calls"} }

// Reason says what was not understood, and where.
func (u *Unknown) Reason() string {
	if u.at == nil {
		return u.what
	}
	return fmt.Sprintf("%s at %s", u.what, u.at.Location())
}

// fresh is a new value that is unknown for the same reason.
func (u *Unknown) fresh() *Unknown {
	return &Unknown{Varies: u.Varies, Missing: u.Missing, what: u.what, at: u.at}
}

// derive is a property of the value. Asking twice gives the same one, so that a run decides it once.
func (u *Unknown) derive(property string) *Unknown {
	if u.derived[property] == nil {
		if u.derived == nil {
			u.derived = map[string]*Unknown{}
		}
		u.derived[property] = u.fresh()
	}
	return u.derived[property]
}

func (u *Unknown) nullTest() *Unknown { return u.derive("== " + identity(Null{})) }

func (u *Unknown) neverNull() {
	isNull := u.nullTest()
	isNull.truth, isNull.Varies = model.No, true
}

// unknownFrom is the result of an operation that cannot be done on these operands.
func unknownFrom(what string, at *syntax.Node, operands ...Value) *Unknown {
	var cause *Unknown
	for _, operand := range operands {
		if u, is := operand.(*Unknown); is && (cause == nil || cause.Varies) {
			cause = u
		}
	}
	if cause == nil {
		return unknown(what, at)
	}
	return cause.fresh()
}

// thunk is a value that is computed once, when first wanted. Everything is lazy,
// so that a run decides only what the question that it was asked depends on.
type thunk struct {
	value Value
	// Either compute gives the value, or it is that of an expression in a run.
	compute          func() Value
	run              *Run
	node             *syntax.Node
	scope            *Scope
	started, assumed bool
}

func lazy(compute func() Value) *thunk { return &thunk{compute: compute} }

// Force computes a value that was put off.
func (r *Run) Force(value Value) Value {
	t, is := value.(*thunk)
	if !is {
		return value
	}
	if !t.started {
		before := r.assumptions
		if t.started, t.value = true, circular; t.compute != nil {
			t.value = r.Force(t.compute())
		} else {
			t.value = t.run.Eval(t.node, t.scope)
		}
		t.assumed = r.assumptions != before
	} else if t.assumed {
		r.assumptions++
	}
	if t.value == circular {
		return unknown("a value that depends on itself", nil)
	}
	return t.value
}

// circular marks a thunk that is being computed.
const circular = Enum("")

// Items returns the items of a sequence, an option or a tuple.
func (r *Run) Items(value Value) ([]Value, bool) {
	list, is := r.Force(value).(*List)
	if !is || list.kind == spoilt {
		return nil, false
	}
	items := make([]Value, len(list.items))
	for i, item := range list.items {
		items[i] = r.Force(item)
	}
	return items, true
}

// Written is an expression and the template that holds it.
type Written struct {
	Node  *syntax.Node
	Owner *program.Template
}

// Sources returns the expressions that give a sequence's items, computing none. It fails if one is not written out.
func Sources(value Value) ([]Written, bool) {
	list, is := value.(*List)
	if !is {
		return nil, false
	}
	sources := make([]Written, len(list.items))
	for i, item := range list.items {
		t, is := item.(*thunk)
		if !is || t.node == nil {
			return nil, false
		}
		sources[i] = Written{t.node, t.scope.Owner}
	}
	return sources, true
}

// Item returns one item of a sequence or a tuple, computing no other.
func (r *Run) Item(value Value, index int) Value {
	value = r.Force(value)
	list, is := value.(*List)
	if !is {
		return unknownFrom("something that is not a sequence", nil, value)
	}
	if index < 0 || index >= len(list.items) {
		r.throw()
	}
	return r.Force(list.items[index])
}

// Obscure returns why a value is not the kind that was wanted.
func Obscure(value Value) *Unknown { return unknownFrom("a value of an unexpected kind", nil, value) }
