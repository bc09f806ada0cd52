package unittests

import (
	"reflect"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// equal compares as Scala's == does. An instance's time zone is left out: it is a setting.
func (in *interpreter) equal(a, b value) model.Flag {
	if !in.spend() || a == nil || b == nil {
		return model.Unestablished
	}
	switch a := a.(type) {
	case model.Value:
		return equalConstant(a, b)
	case model.Type:
		if b, ok := b.(model.Type); ok && (complete(a) && complete(b) || a.Base() != b.Base()) {
			return model.FlagOf(a == b)
		}
	case symbol:
		if b, ok := b.(symbol); ok && a.owner() == b.owner() && (a == b || a.owner() != "") {
			return model.FlagOf(a == b)
		}
	case setting:
		if b, ok := b.(setting); ok && a == b {
			return model.Yes
		}
	case *operand:
		return equalOperand(a, b)
	case *collection:
		if b, ok := exact(b); ok && !a.inexact {
			return in.equalItems(a.items, b.items, -1)
		}
	case *instance:
		if b, ok := b.(*instance); ok && a == b {
			return model.Yes
		} else if ok {
			return both(model.FlagOf(a.class == b.class), in.equalItems(a.fields, b.fields, slices.Index(a.names, words().ZoneParameter)))
		}
	}
	if other, ok := b.(model.Value); ok {
		return equalConstant(other, a)
	}
	return model.Unestablished
}

func equalConstant(a model.Value, other value) model.Flag {
	b, ok := other.(model.Value)
	switch {
	case !ok && a.Null && kindOf(other) != "":
		return model.No
	case !ok || a.Opaque || b.Opaque:
	case a.Null || b.Null:
		return model.FlagOf(a.Null == b.Null)
	case a.Type == b.Type && !sql.Floating(a.Type) || sql.Integral(a.Type) && sql.Integral(b.Type):
		return model.FlagOf(a.Text == b.Text)
	}
	return model.Unestablished
}

func equalOperand(a *operand, other value) model.Flag {
	b, ok := other.(*operand)
	switch {
	case ok && a == b:
		return model.Yes
	case ok && !a.Opaque && !b.Opaque:
		return model.FlagOf(reflect.DeepEqual(a, b))
	}
	// Both sides of a match are built from the same operands, so two that differ are different arguments.
	if isExpression(other) {
		return model.No
	}
	return model.Unestablished
}

func (in *interpreter) equalItems(a, b []value, skip int) model.Flag {
	same := model.FlagOf(len(a) == len(b))
	for i := 0; i < len(a) && same != model.No; i++ {
		if i != skip {
			same = both(same, in.equal(a[i], b[i]))
		}
	}
	return same
}
