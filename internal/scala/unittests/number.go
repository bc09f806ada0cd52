package unittests

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// widening lists Scala's numeric types, each of which widens to the later ones.
var widening = []model.Type{"tinyint", "smallint", "int", "bigint", "float", "double"}

func rank(t model.Type) int { return slices.Index(widening, t) }

func toFloat(v model.Value) float64 {
	bits := 64
	if v.Type == "float" {
		bits = 32
	}
	number, _ := strconv.ParseFloat(v.Text, bits)
	return number
}

func fromFloat(number float64, t model.Type) model.Value {
	if t == "float" {
		number = float64(float32(number))
	}
	return sql.Scalar(t, strconv.FormatFloat(number, 'g', -1, 64))
}

// convertNumber is toByte, toDouble and their kin.
func convertNumber(v value, to model.Type) value {
	number, ok := plain(v)
	switch {
	case number.Null:
		return number
	case !ok || rank(number.Type) < 0:
	case sql.Floating(to):
		return fromFloat(toFloat(number), to)
	case sql.Integral(number.Type):
		whole, _ := strconv.ParseInt(number.Text, 10, 64)
		unused := 64 - 8<<rank(to)
		return sql.Scalar(to, strconv.FormatInt(whole<<unused>>unused, 10))
	}
	return opaque(to)
}

func negated(v model.Value) value {
	switch {
	case v.Opaque || v.Null || !sql.Numeric(v.Type):
		return nil
	case sql.Integral(v.Type):
		return arithmetic(integer(0), "-", v)
	case v.Text == "NaN":
		return v
	}
	return sql.Scalar(v.Type, strings.TrimPrefix("-"+v.Text, "--"))
}

// arithmetic evaluates the operators by which tests write a number near another. An overflow is opaque.
func arithmetic(left model.Value, operator string, other value) value {
	right, _ := other.(model.Value)
	if rank(left.Type) < 0 || rank(right.Type) < 0 {
		return nil
	}
	t := widening[max(rank(left.Type), rank(right.Type), rank("int"))]
	a, leftKnown := plain(convertNumber(left, t))
	b, rightKnown := plain(convertNumber(right, t))
	x, _ := new(big.Int).SetString(a.Text, 10)
	y, _ := new(big.Int).SetString(b.Text, 10)
	switch known := leftKnown && rightKnown; {
	case known && sql.Integral(t) && slices.Contains([]string{"<", "<=", ">", ">="}, operator):
		order := x.Cmp(y)
		return boolean(strings.Contains(operator, [...]string{"<", "=", ">"}[order+1]))
	case operator != "+" && operator != "-" && operator != "*":
		return nil
	case !known:
		return opaque(t)
	case sql.Floating(t):
		p, q := toFloat(a), toFloat(b)
		return fromFloat(map[string]float64{"+": p + q, "-": p - q, "*": p * q}[operator], t)
	case operator == "+":
		x.Add(x, y)
	case operator == "-":
		x.Sub(x, y)
	default:
		x.Mul(x, y)
	}
	return sql.Scalar(t, x.String())
}

// harmonised gives a sequence of mixed numbers their widest type, as Scala does.
func harmonised(c *collection) *collection {
	widest := -1
	for _, item := range c.items {
		number, _ := item.(model.Value)
		if rank(number.Type) < 0 {
			return c
		}
		widest = max(widest, rank(number.Type))
	}
	for i, item := range c.items {
		c.items[i] = convertNumber(item, widening[widest])
	}
	return c
}

// maxRange is the longest range that is run in full.
const maxRange = 6

// rangeOf gives a short range in full. Of a long one it gives the ends and the values around zero.
func rangeOf(from, to value, inclusive bool) value {
	first, firstKnown := intOf(from)
	last, lastKnown := intOf(to)
	if !firstKnown || !lastKnown || kindOf(from) != "int" || first < math.MinInt32 || last > math.MaxInt32 || last < math.MinInt32 {
		return nil
	}
	if !inclusive {
		last--
	}
	result := &collection{kind: seqKind, inexact: last-first >= maxRange}
	if !result.inexact {
		for n := first; n <= last; n++ {
			result.items = append(result.items, integer(n))
		}
		return result
	}
	for _, n := range slices.Compact(slices.Sorted(slices.Values([]int{first, -1, 0, 1, last}))) {
		if first <= n && n <= last {
			result.items = append(result.items, integer(n))
		}
	}
	return result
}
