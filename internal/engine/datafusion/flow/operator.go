package flow

import (
	"cmp"
	"slices"
	"strconv"

	"sparkaudit/internal/syntax"
)

func (m *machine) unary(node *syntax.Node, v *value) *value {
	switch operator := node.Children[0].Kind; {
	case operator == "*":
		return v
	case v.kind == boolean:
		return not(v)
	case operator == "-" && v.kind == number:
		return newNumber(-int(v.number))
	case operator == "-":
		m.observe(node, "negation", v)
	}
	return arithmetic("negation", v)
}

func (m *machine) binary(s scope, node *syntax.Node) *value {
	operator, left := node.Get("operator").Kind, m.eval(s, node.Get("left"))
	if left.kind == never || operator == "&&" && left == no || operator == "||" && left == yes {
		return left
	}
	right := m.eval(s, node.Get("right"))
	switch operator {
	case "&&":
		return both(left, right)
	case "||":
		return either(left, right)
	case "==", "!=", "<", "<=", ">", ">=":
		return compare(operator, left, right)
	}
	switch known := left.kind == number && right.kind == number; {
	case right.kind == never:
		return right
	case known && operator == "+":
		return newNumber(int(left.number + right.number))
	case known && operator == "-":
		return newNumber(int(left.number - right.number))
	}
	m.observe(node, operator, left, right)
	return arithmetic(operator, left, right)
}

// arithmetic is an operator's result, which has the type of its operands.
func arithmetic(operator string, operands ...*value) *value {
	result := computed(operator, operands...)
	if result.kind == datum && operands[0].kind == datum {
		result.name = operands[0].name
	}
	return result
}

// passing gives, for each comparison with a number, how far from it a value that passes lies.
var passing = map[string]int64{"==": 0, "<=": 0, ">=": 0, "<": -1, ">": 1, "!=": 1}

// satisfied lists the comparisons that hold of a lesser, an equal and a greater number.
var satisfied = [3][]string{{"<", "<=", "!="}, {"==", "<=", ">="}, {">", ">=", "!="}}

func compare(operator string, left, right *value) *value {
	switch {
	case left.kind == number && right.kind == number:
		return truthOf(slices.Contains(satisfied[cmp.Compare(left.number, right.number)+1], operator))
	case left.kind == datum || right.kind == datum:
		ofSign := right.kind == number && (right.number == 0 || right.number == 1)
		markCompared(!ofSign, left, right)
		if left.kind == datum && left.raw() && right.kind == number {
			return &value{trigger: &trigger{left.origins[0], strconv.FormatInt(right.number+passing[operator], 10)}}
		}
	case operator == "==":
		return equal(left, right)
	case operator == "!=":
		return not(equal(left, right))
	}
	return anything
}

// cast evaluates the as operator. It is not a step, but only the widening of an integer leaves no trace.
func cast(v *value, to string) *value {
	if v.kind != datum {
		if v.kind == never || v.kind == number || v.kind == column {
			return v
		}
		return anything
	}
	converted := &value{kind: datum, name: to, lineage: v.lineage}
	if from, into := signedBits(v.name), signedBits(to); v.name != to && (from == 0 || into < from) {
		converted.via = "as"
	}
	return converted
}

// signedBits is the width of a signed integer type, and 0 for any other.
func signedBits(native string) int {
	if native == "" || native[0] != 'i' {
		return 0
	}
	bits, _ := strconv.Atoi(native[1:])
	return bits
}
