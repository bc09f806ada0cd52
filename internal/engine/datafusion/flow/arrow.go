package flow

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/syntax"
)

// columnOf is an argument as an array.
func columnOf(from *origin) *value {
	return &value{kind: column, arrow: from.arrow, lineage: lineage{origins: []*origin{from}}}
}

// scalarOf is an argument as a ScalarValue.
func scalarOf(from *origin, present bool) *value {
	scalar := &value{kind: variant, name: from.arrow.Scalar, arrow: from.arrow, lineage: lineage{origins: []*origin{from}}}
	switch {
	case from.arrow.Name == nullType:
	case from.arrow.Native == "":
		scalar.items = []*value{columnOf(from)}
	case present:
		scalar.items = []*value{newVariant("Some", rowOf(columnOf(from)))}
	default:
		scalar.items = []*value{none}
	}
	return scalar
}

// rowOf is the value in any one row of a column.
func rowOf(array *value) *value {
	if array.arrow == nil || array.arrow.Native == "" || !array.tracked() {
		return computed("row", array)
	}
	return &value{kind: datum, name: array.arrow.Native, lineage: array.lineage}
}

// typed returns a column of a type, if that is known.
func typed(arrow *arrowType, v *value) *value {
	if arrow == nil {
		return v
	}
	return &value{kind: column, arrow: arrow, lineage: v.lineage}
}

// annotated uses a variable's or a function's declared type where nothing better is known.
func (m *machine) annotated(s scope, declaration *syntax.Node, v *value) *value {
	if declaration == nil || v.kind != unknown && v.kind != datum && (v.kind != column || v.arrow != nil) {
		return v
	}
	return typed(m.typeOf(s, declaration).arrow, v)
}

// typeArguments evaluates what stands between a name's angle brackets.
func (m *machine) typeArguments(s scope, node *syntax.Node) (arguments []*value) {
	for _, argument := range rust.Elements(node.Get("type_arguments")) {
		if !argument.Is("lifetime") {
			arguments = append(arguments, m.typeOf(s, argument))
		}
	}
	return arguments
}

// typeOf evaluates a Rust type, to learn which Arrow type's array, builder or marker it is.
func (m *machine) typeOf(s scope, node *syntax.Node) *value {
	if node.Is("reference_type") {
		return m.typeOf(s, node.Get("type"))
	}
	name := rust.TypeName(node)
	if bound := s.lookup(name); bound != nil && rust.Capitalised(name) {
		return bound
	}
	arguments := m.typeArguments(s, node)
	made := &value{kind: typeArgument, name: name}
	if name == "Result" || name == "Arc" {
		made.arrow = nth(arguments, 0).arrow
	} else if slices.ContainsFunc([]string{"Array", "Builder", "Type"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
		made.arrow = knowledge().class(name, nth(arguments, 0))
	}
	return made
}

// library evaluates a call of a function of Arrow's, DataFusion's or Rust's own.
func (m *machine) library(callee *value, arguments []*value) *value {
	name, first := callee.name, nth(arguments, 0)
	owner := m.resolve(callee.scope.item, callee.node).owner
	generic := callee.scope.lookup(owner) != nil
	if !generic {
		m.observe(callee.node, name, arguments...)
		m.observe(callee.node, owner+"::"+name, arguments...)
	}
	switch {
	case owner == "Arc" || owner == "Box":
		return first
	case name == "take_function_args":
		return perhaps("Ok", nth(arguments, 1))
	case name == "make_scalar_function":
		return &value{kind: callable, items: []*value{first}}
	case name == "values_to_arrays":
		return perhaps("Ok", m.arrays(first))
	case name == "from" && owner == "ColumnarValue" && first.kind == column:
		return newVariant("Array", first)
	case name == "from" && owner == "ColumnarValue" && first.arrow != nil:
		return newVariant("Scalar", first)
	case name == "from" && signedBits(owner) > 0:
		return cast(first, owner)
	case name == "try_from_array" && first.kind == column && first.arrow != nil:
		m.escape(first)
		return perhaps("Ok", &value{kind: variant, name: first.arrow.Scalar, arrow: first.arrow, items: []*value{anything}})
	case name == "cast" || name == "cast_with_options":
		m.escape(first)
		return &value{kind: column, arrow: knowledge().described(nth(arguments, 1)), lineage: derive(name, first)}
	case name == "new_zero":
		return &value{kind: datum, lineage: lineage{via: name}}
	case name == "new" && owner == "Scalar":
		return first
	case strings.HasPrefix(name, "as_") && first.kind == column:
		return m.downcast(callee.node, first, knowledge().class(name, callee.at(0)), !callee.node.Parent.Parent.Is("try_expression"))
	}
	result := m.foreign(callee.node, name, arguments)
	if strings.HasSuffix(owner, "Array") || strings.HasSuffix(owner, "Builder") || generic {
		if path := callee.node.Get("path"); path != nil && !strings.HasSuffix(m.typeOf(callee.scope, path).name, "Type") {
			return typed(m.typeOf(callee.scope, path).arrow, result)
		}
	}
	return result
}

// overArrays calls a function of arrays as make_scalar_function does.
func (m *machine) overArrays(inner, arguments *value) *value {
	result := m.attempt(inner, m.arrays(arguments))
	if result.kind == failure {
		return result
	}
	if arguments.kind == sequence && slices.ContainsFunc(arguments.items, func(argument *value) bool { return argument.is("Array") }) {
		return perhaps("Ok", newVariant("Array", result.payload()))
	}
	return perhaps("Ok", &value{arrow: result.payload().arrow})
}

// arrays turns a list of ColumnarValues into arrays.
func (m *machine) arrays(arguments *value) *value {
	if arguments.kind != sequence {
		m.escape(arguments)
		return anything
	}
	converted := newSequence()
	for _, argument := range arguments.items {
		converted.items = append(converted.items, toArray(argument))
	}
	return converted
}

func toArray(v *value) *value {
	if v.is("Scalar", "Array") {
		v = v.at(0)
	}
	if v.arrow == nil {
		return computed("to_array", v)
	}
	return typed(v.arrow, v)
}

// downcast fails if a column is known to be of another type than the one asked for.
func (m *machine) downcast(at *syntax.Node, array *value, wanted *arrowType, panics bool) *value {
	switch {
	case wanted == nil || array.arrow == wanted:
		return array
	case array.arrow == nil:
		return typed(wanted, array)
	case !panics:
		return &value{kind: failure, node: at}
	case at.Is("field_identifier"):
		return m.panicAt(at)
	}
	// Arrow's function of this name panics, and DataFusion's returns an error that may be handled.
	return anything
}

// argumentMethod is for ColumnarValue, ScalarValue, DataType and Expr.
func (m *machine) argumentMethod(receiver *value, c methodCall) *value {
	inner := receiver
	if receiver.is("Scalar", "Array", "Literal") {
		inner = receiver.at(0)
	} else if receiver.is("ScalarFunctionArgs") {
		inner = receiver.field("return_field")
	}
	if arrow := knowledge().described(receiver); arrow != nil && receiver.arrow == nil {
		if families, known := knowledge().Predicates[c.name]; known {
			return truthOf(slices.Contains(families, arrow.Family))
		}
		if c.name == "equals_datatype" {
			return equal(receiver, c.argument())
		}
	}
	if inner.arrow == nil {
		return nil
	}
	switch c.name {
	case "data_type", "return_type":
		return inner.arrow.dataType
	case "get_type":
		return perhaps("Ok", inner.arrow.dataType)
	case "to_array", "to_array_of_size", "into_array", "into_array_of_size":
		return perhaps("Ok", toArray(inner))
	case "as_literal":
		m.readsShape = true
		if receiver.is("Literal") {
			return newVariant("Some", inner)
		}
		return none
	case "is_null":
		if inner.arrow.Name == nullType {
			return yes
		}
		return not(presence(inner.at(0)))
	case "try_as_str":
		if inner.arrow.Native == "str" {
			return newVariant("Some", inner.at(0))
		}
		return none
	}
	return nil
}

func (m *machine) columnMethod(array *value, c methodCall) *value {
	switch c.name {
	case "data_type":
		if array.arrow == nil {
			return anything
		}
		return array.arrow.dataType
	case "len", "is_empty", "is_ascii", "value_data":
		return anything
	case "iter", "into_iter":
		return &value{kind: rows, items: []*value{m.element(array)}}
	case "value", "value_unchecked":
		if array.raw() && array.origins[0].readAt == nil {
			array.origins[0].readAt = c.at
		}
		return rowOf(array)
	case "values":
		if m.escape(array); array.arrow != nil && signedBits(array.arrow.Native) > 0 {
			return &value{kind: rows, items: []*value{rowOf(array)}}
		}
		return &value{kind: column, lineage: derive(c.name, array)}
	case "finish":
		return &value{kind: column, arrow: array.arrow, lineage: lineage{via: c.name}}
	case "unary", "try_unary", "unary_opt":
		return typed(nth(c.types, 1).arrow, m.foreign(c.at, c.name, c.operands))
	case "downcast_ref":
		switch wanted := nth(c.types, 0).arrow; {
		case wanted == nil || array.arrow == nil:
			return perhaps("Some", typed(wanted, array))
		case wanted == array.arrow:
			return newVariant("Some", array)
		}
		return none
	}
	if strings.HasPrefix(c.name, "as_") && !strings.HasSuffix(c.name, "_opt") {
		return m.downcast(c.at, array, knowledge().class(c.name, nth(c.types, 0)), true)
	}
	return nil
}
