package unittests

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

// value is what a Scala expression gives: a model.Value for a constant, a
// model.Type for a data type, one of the types below, or nil if it is unknown.
type value any

// The kinds of collection that the interpreter itself makes or tells apart.
const (
	seqKind    = "Seq"
	arrayKind  = "Array"
	setKind    = "Set"
	mapKind    = "Map"
	optionKind = "Option"
	tupleKind  = "Tuple"
	rowKind    = "Row"
)

type collection struct {
	kind  string
	items []value
	// inexact says that the items are a sample, or in another order than Scala's.
	inexact bool
	// element is the type of the items, where a type argument gives it.
	element model.Type
}

// operand is an expression without children: a literal, a column, or anything unknown.
type operand struct {
	model.Value
	column bool
	// ordinal is the position in the input row of a bound column.
	ordinal value
}

// instance is an object made by a constructor.
type instance struct {
	class string
	// definition is nil for a class whose source is not read; names is then empty.
	definition *syntax.Node
	names      []string
	fields     []value
	// written counts the expressions that the test itself passed.
	written int
	// guessed says that the test may have built something slightly different.
	guessed bool
}

// symbol is a path that names a class, an object or an enumeration's member.
type symbol string

// setting is the unknown value of one of SQLConf's accessors.
type setting string

// closure is a lambda, a block of cases, or an expression with placeholders.
type closure struct {
	node  *syntax.Node
	scope *scope
	holes []*syntax.Node
}

// method is a def or a constructor.
type method struct {
	node  *syntax.Node
	scope *scope
}

func (s symbol) name() string  { return program.SimpleName(string(s)) }
func (s symbol) owner() string { return strings.TrimSuffix(string(s), s.name()) }

func (i *instance) field(name string) (value, bool) {
	if at := slices.Index(i.names, name); at >= 0 {
		return i.fields[at], true
	}
	return nil, false
}

var null = model.Value{Type: "void", Null: true}

func opaque(t model.Type) model.Value { return model.Value{Type: t, Opaque: true} }
func boolean(b bool) model.Value      { return model.Value{Type: "boolean", Text: strconv.FormatBool(b)} }
func integer(n int) model.Value       { return model.Value{Type: "int", Text: strconv.Itoa(n)} }

func tuple(items ...value) *collection { return &collection{kind: tupleKind, items: items} }

// maxText keeps generated strings, which say nothing as cases, from growing without bound.
const maxText = 2000

func text(s string) model.Value {
	if len(s) > maxText {
		return opaque("string")
	}
	return sql.Scalar("string", s)
}

// plain returns a constant that is known and not null.
func plain(v value) (model.Value, bool) {
	constant, ok := v.(model.Value)
	return constant, ok && !constant.Opaque && !constant.Null
}

// textOf is what toString gives, where that is plain.
func textOf(v value) (string, bool) {
	constant, ok := plain(v)
	t := constant.Type
	if ok && sql.Floating(t) {
		// Outside this range Java writes an exponent.
		size := max(toFloat(constant), -toFloat(constant))
		written, _ := sql.PlainNumber(constant.Text)
		if !strings.Contains(written, ".") {
			written += ".0"
		}
		return written, size >= 1e-3 && size < 1e7 || constant.Text == "0"
	}
	return constant.Text, ok && (t == "string" || t == "char" || t == "boolean" || sql.Integral(t))
}

func intOf(v value) (int, bool) {
	constant, ok := plain(v)
	n, err := strconv.Atoi(constant.Text)
	return n, ok && err == nil && sql.Integral(constant.Type)
}

func truth(v value) model.Flag {
	if constant, ok := plain(v); ok && constant.Type == "boolean" {
		return model.FlagOf(constant.Text == "true")
	}
	return model.Unestablished
}

func fromFlag(flag model.Flag) value {
	if flag == model.Unestablished {
		return nil
	}
	return boolean(flag == model.Yes)
}

func not(flag model.Flag) model.Flag {
	return [...]model.Flag{model.Unestablished: model.Unestablished, model.No: model.Yes, model.Yes: model.No}[flag]
}

func both(a, b model.Flag) model.Flag {
	if a == model.No || b == model.No {
		return model.No
	}
	return min(a, b)
}

func either(a, b model.Flag) model.Flag { return not(both(not(a), not(b))) }

// exact returns a collection whose items are all there, in order.
func exact(v value) (*collection, bool) {
	c, ok := v.(*collection)
	return c, ok && !c.inexact
}

func at(values []value, i int) value {
	if i < 0 || i >= len(values) {
		return nil
	}
	return values[i]
}

func isExpression(v value) bool { return kindOf(v) == "expression" }

// kindOf classifies a value as the vocabulary's kinds do. It is empty if that is unknown.
func kindOf(v value) string {
	switch v := v.(type) {
	case model.Value:
		return string(v.Type.Base())
	case model.Type:
		if v.Base() == "interval" {
			return "type " + string(v)
		}
		return "type " + string(v.Base())
	case *collection:
		return v.kind
	case *operand:
		return "expression"
	case *instance:
		if words().Kinds[v.class] != nil {
			return v.class
		} else if v.definition != nil {
			return "expression"
		}
	case *closure, []method:
		return "function"
	}
	return ""
}

// conforms says whether a value has the Scala type of a name.
func conforms(v value, typeName string) model.Flag {
	kinds, kind := words().Kinds[typeName], kindOf(v)
	if made, ok := v.(*instance); ok && made.class == typeName {
		return model.Yes
	}
	if member, ok := v.(symbol); ok && member.owner() != "" && slices.Contains(kinds, "symbol") {
		return model.Yes
	}
	if kinds == nil || kind == "" {
		return model.Unestablished
	}
	return model.FlagOf(slices.Contains(kinds, kind))
}

// complete reports whether a type has all its parameters.
func complete(t model.Type) bool {
	return !slices.Contains([]model.Type{"", "array", "map", "struct", "decimal"}, t)
}
