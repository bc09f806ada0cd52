package sql

import (
	"encoding/hex"
	"strings"

	"sparkaudit/internal/model"
)

func constant(v model.Value) model.Argument {
	return model.Argument{Type: v.Type, Values: []model.Value{v}}
}

func literalOf(v model.Value) *expr { return &expr{kind: literalExpr, value: v} }

// number types a numeric literal as the dialect does.
func (d *Dialect) number(text string) *expr {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	t, suffixed := d.NumberSuffixes[text[len(digits):]]
	whole := !strings.ContainsAny(digits, ".e")
	switch {
	case suffixed:
	case digits != text:
		return literalOf(opaque(""))
	case whole && !d.WideLiterals && !Scalar("int", digits).Opaque:
		t = "int"
	case whole && !Scalar("bigint", digits).Opaque:
		t = "bigint"
	case whole && d.WideLiterals:
		return &expr{kind: literalExpr, value: opaque(""), bare: true}
	case d.WideLiterals || strings.Contains(digits, "e"):
		t = "double"
	default:
		t = "decimal"
	}
	if t == "decimal" {
		t = literalDecimal(digits)
	}
	return &expr{kind: literalExpr, value: Scalar(t, digits), bare: !suffixed}
}

// literalDecimal is the narrowest decimal that keeps every written digit.
func literalDecimal(digits string) model.Type {
	if strings.Contains(digits, "e") {
		return ""
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(digits, "-0"), ".")
	return decimalType(max(1, len(whole)+len(fraction)), len(fraction))
}

func binaryLiteral(digits string) model.Value {
	data, err := hex.DecodeString(strings.Repeat("0", len(digits)%2) + digits)
	if err != nil {
		return opaque("binary")
	}
	return Scalar("binary", string(data))
}
