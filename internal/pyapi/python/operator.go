package python

import (
	"math/big"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

func (f *frame) operation(node *syntax.Node) Value {
	switch node.Kind {
	case "binary_operator":
		return f.binary(node)
	case "unary_operator":
		if operand, ok := f.evaluate(node.Get("argument")).(literal); ok && node.Get("operator").Is("-") {
			return literal(strings.TrimPrefix("-"+string(operand), "--"))
		}
		return quantity{node}
	case "not_operator":
		return flagValue(negate(truth(f.evaluate(node.Get("argument")))), node)
	case "boolean_operator":
		left := f.evaluate(node.Get("left"))
		decisive := model.FlagOf(node.Get("operator").Is("or"))
		if truth(left) == decisive {
			return left
		}
		right := f.evaluate(node.Get("right"))
		if truth(left) != model.Unestablished || right == boolean(decisive == model.Yes) {
			return right
		}
		return unknownFrom(left, node)
	case "conditional_expression":
		switch truth(f.evaluate(part(node, 1))) {
		case model.Yes:
			return f.evaluate(part(node, 0))
		case model.No:
			return f.evaluate(part(node, 2))
		}
		return either(f.evaluate(part(node, 0)), f.evaluate(part(node, 2)), node)
	case "comparison_operator":
		return flagValue(f.comparison(node), node)
	}
	return unfollowed(node)
}

func (f *frame) binary(node *syntax.Node) Value {
	left, right := f.evaluate(node.Get("left")), f.evaluate(node.Get("right"))
	operator := strings.TrimSuffix(node.Get("operator").Text(), "=")
	switch left := left.(type) {
	case text:
		if operator == "+" {
			return concatenate([]Value{left, right}, node)
		}
		if operator == "%" && strings.Count(string(left), "%") == 1 {
			return substitute(left, "%s", right, node)
		}
	case *sequence:
		if operator == "+" || operator == "|" {
			items, complete := f.items(right)
			sum := &sequence{items: slices.Clone(left.items), partial: left.partial}
			f.steps += len(sum.items) / 16
			sum.add(items, !complete)
			return sum
		}
	}
	if slices.Contains([]string{"+", "-", "*", "**", "<<"}, operator) && (isNumber(left) || isNumber(right)) {
		return arithmetic(operator, left, right, node)
	}
	return unknownFrom(left, node)
}

func isNumber(value Value) bool {
	return is[quantity](value) || is[literal](value) && strings.ContainsAny(spell(value), "0123456789")
}

// arithmetic works out the bounds of integer types, which defaults and constants often are.
func arithmetic(operator string, left, right Value, at *syntax.Node) Value {
	x, leftKnown := new(big.Int).SetString(spell(left), 10)
	y, rightKnown := new(big.Int).SetString(spell(right), 10)
	if !leftKnown || !rightKnown || x.BitLen() > 128 || y.BitLen() > 128 {
		return quantity{at}
	}
	switch small := y.Sign() >= 0 && y.BitLen() < 8; {
	case operator == "+":
		x.Add(x, y)
	case operator == "-":
		x.Sub(x, y)
	case operator == "*":
		x.Mul(x, y)
	case operator == "**" && small:
		x.Exp(x, y, nil)
	case operator == "<<" && small:
		x.Lsh(x, uint(y.Uint64()))
	default:
		return quantity{at}
	}
	return literal(x.String())
}

func substitute(template text, placeholder string, value Value, at *syntax.Node) Value {
	before, after, found := strings.Cut(string(template), placeholder)
	if !found {
		return unfollowed(at)
	}
	return concatenate([]Value{text(before), value, text(after)}, at)
}

func (f *frame) comparison(node *syntax.Node) model.Flag {
	if len(parts(node)) != 2 {
		return model.Unestablished
	}
	var operator []string
	for _, child := range node.Children {
		if !child.Named {
			operator = append(operator, strings.Fields(child.Kind)...)
		}
	}
	left, right := f.evaluate(part(node, 0)), f.evaluate(part(node, 1))
	result := model.Unestablished
	switch {
	case slices.Contains(operator, "in"):
		result = f.contains(right, left)
	case slices.Contains(operator, "is") || operator[0] == "==" || operator[0] == "!=":
		result = equal(left, right)
	}
	if slices.Contains(operator, "not") || operator[0] == "!=" {
		return negate(result)
	}
	return result
}

func equal(left, right Value) model.Flag {
	if isOpaque(left) || isOpaque(right) || is[quantity](left) || is[quantity](right) ||
		!isConstant(left) && !isConstant(right) && left != right {
		return model.Unestablished
	}
	return model.FlagOf(left == right)
}

func negate(flag model.Flag) model.Flag {
	return map[model.Flag]model.Flag{model.Yes: model.No, model.No: model.Yes}[flag]
}

func flagValue(flag model.Flag, at *syntax.Node) Value {
	if flag == model.Unestablished {
		return unfollowed(at)
	}
	return boolean(flag == model.Yes)
}
