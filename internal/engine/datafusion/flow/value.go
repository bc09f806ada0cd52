package flow

import (
	"slices"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

type kind uint8

const (
	unknown kind = iota
	// never is the value of an expression that control does not leave normally.
	never
	// failure is an Err, or a panic on its way out.
	failure
	// variant is an enum's variant or a struct.
	variant
	// sequence is a tuple, a slice or an iterator whose items are all known.
	sequence
	// rows is an iterator of any length, whose one item stands for each.
	rows
	boolean
	number
	text
	callable
	// typeArgument is what a generic function's type parameter stands for.
	typeArgument
	// column is an Arrow array or the builder of one.
	column
	// datum is one row's value, or something computed from it.
	datum
)

// value is what is known of an expression. Values are never changed once made.
// A column or a datum also stands for a Result or an Option that may hold it,
// since the signatures of other crates' functions are not read.
type value struct {
	kind kind
	// name is a variant's name, a text's characters or a datum's Rust type.
	name string
	// number also holds a boolean, as 0 or 1.
	number int64
	items  []*value
	fields map[string]*value
	// maybe marks a Some or an Ok that may be a None or an Err.
	maybe bool
	// arrow is the type of a column, a ScalarValue or an argument's Expr.
	arrow *arrowType
	// item is a callable's function, or a variant's type if the crate defines it.
	item *rust.Item
	// node is a closure, the path of a callable, or the place of a failure.
	node   *syntax.Node
	scope  scope
	panics bool
	lineage
	// trigger is set on a test that one value of an argument is known to pass.
	trigger *trigger
}

// lineage says how a value came from the arguments.
type lineage struct {
	origins []*origin
	// via is the last operation applied, and steps their number. Casts are not steps.
	via   string
	steps int
}

// origin is one argument during one run, with what the code has asked of it so far.
type origin struct {
	// position is -1 if the value's way from the arguments was lost.
	position int
	arrow    *arrowType
	column   bool
	// compared is set by any test of its value, and bounded by one that is more than a test of its sign.
	compared, bounded bool
	// nullsSeen is set once the code may know which of its rows are NULL.
	nullsSeen bool
	// readAt is where a row was first read by its index.
	readAt *syntax.Node
}

// trigger is an argument's value that makes a test pass.
type trigger struct {
	origin *origin
	text   string
}

var (
	anything = &value{}
	nowhere  = &value{kind: never}
	yes      = &value{kind: boolean, number: 1}
	no       = &value{kind: boolean}
	none     = newVariant("None")
)

func newVariant(name string, items ...*value) *value {
	return &value{kind: variant, name: name, items: items}
}

func newSequence(items ...*value) *value { return &value{kind: sequence, items: items} }

func newNumber(n int) *value { return &value{kind: number, number: int64(n)} }

// perhaps returns a Some or an Ok that may be absent.
func perhaps(name string, held *value) *value {
	return &value{kind: variant, name: name, items: []*value{held}, maybe: true}
}

func truthOf(b bool) *value {
	if b {
		return yes
	}
	return no
}

func (v *value) is(names ...string) bool { return v.kind == variant && slices.Contains(names, v.name) }

func (v *value) holds() bool { return v.is("Some", "Ok") }

func (v *value) absent() bool { return v.kind == failure || v.is("None") }

func (v *value) tracked() bool { return len(v.origins) > 0 }

// raw reports whether the value is an argument's own.
func (v *value) raw() bool { return len(v.origins) == 1 && v.via == "" }

func (v *value) at(position int) *value { return nth(v.items, position) }

func nth(values []*value, position int) *value {
	if position < 0 || position >= len(values) {
		return anything
	}
	return values[position]
}

func (v *value) field(name string) *value {
	if found := v.fields[name]; found != nil {
		return found
	}
	return anything
}

// payload is what a Some or an Ok holds.
func (v *value) payload() *value {
	switch {
	case v.holds():
		return v.at(0)
	case v.kind == column || v.kind == datum || v.kind == sequence:
		return v
	}
	return anything
}

// parts visits the value and what it is made of, to a depth that real arguments do not exceed.
func (v *value) parts(visit func(*value)) { v.walk(visit, 4) }

func (v *value) walk(visit func(*value), depth int) {
	if visit(v); depth == 0 {
		return
	}
	for _, item := range v.items[:min(len(v.items), maxArity)] {
		item.walk(visit, depth-1)
	}
	if arguments := v.fields["args"]; arguments != nil {
		arguments.walk(visit, depth-1)
	}
}

// derive returns the lineage of an operation's result.
func derive(operation string, operands ...*value) lineage {
	made := lineage{via: operation, steps: 1}
	for _, operand := range operands {
		operand.parts(func(part *value) {
			for _, from := range part.origins {
				made.steps = max(made.steps, part.steps+1)
				if !slices.Contains(made.origins, from) && len(made.origins) < maxArity {
					made.origins = append(made.origins, from)
				}
			}
		})
	}
	return made
}

// computed is the result of an operation about which nothing else is known.
func computed(operation string, operands ...*value) *value {
	if from := derive(operation, operands...); len(from.origins) > 0 {
		return &value{kind: datum, lineage: from}
	}
	return anything
}

// join returns what is known of a value that is one of two.
func join(a, b *value) *value { return joinTo(a, b, 4) }

func joinTo(a, b *value, depth int) *value {
	switch {
	case a == b || b.kind == never:
		return a
	case a.kind == failure && b.kind == failure:
		// The later one is reached by elimination. It is a panic only if no path avoids one.
		return &value{kind: failure, node: b.node, panics: a.panics && b.panics}
	case a.kind == never, a.absent() && b.kind == failure:
		return b
	case a.absent():
		return orAbsent(b)
	case b.absent():
		return orAbsent(a)
	case a.kind == datum || b.kind == datum:
		return computed("either", a, b)
	case a.kind == column && b.kind == column && a.arrow == b.arrow:
		return &value{kind: column, arrow: a.arrow, lineage: derive("either", a, b)}
	case depth == 0 || a.kind != b.kind || a.kind != variant && a.kind != sequence,
		a.name != b.name || len(a.items) != len(b.items) || a.fields != nil:
		return anything
	}
	joined := &value{kind: a.kind, name: a.name, maybe: a.maybe || b.maybe}
	if a.arrow == b.arrow {
		joined.arrow = a.arrow
	}
	for position, item := range a.items {
		joined.items = append(joined.items, joinTo(item, b.items[position], depth-1))
	}
	return joined
}

func orAbsent(v *value) *value {
	if v.holds() {
		return perhaps(v.name, v.at(0))
	}
	return v
}

// equal is yes, no or anything.
func equal(a, b *value) *value {
	switch {
	case a.kind != b.kind || a.maybe || b.maybe:
		return anything
	case a.kind == number || a.kind == boolean || a.kind == text:
		return truthOf(a.number == b.number && a.name == b.name)
	case a.kind == variant && a.name != b.name:
		return no
	case a.kind == variant && len(a.items)+len(b.items) == 0 && a.fields == nil:
		return yes
	}
	return anything
}

func not(v *value) *value {
	if v.kind == boolean {
		return truthOf(v == no)
	}
	return anything
}

func both(a, b *value) *value {
	switch {
	case a == no || b == yes:
		return a
	case b == no || a == yes:
		return b
	}
	return anything
}

func either(a, b *value) *value {
	switch {
	case a == yes || b == no:
		return a
	case b == yes || a == no:
		return b
	case a.trigger != nil:
		return a
	}
	return &value{trigger: b.trigger}
}
