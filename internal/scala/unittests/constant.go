package unittests

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// maxOrderedMap is the size up to which a Scala Map keeps the order in which it was written.
const maxOrderedMap = 4

// inferred is the SQL value of a Scala value, with the type that Literal would give it.
func (in *interpreter) inferred(v value) model.Value { return in.typed(v, in.inferType(v)) }

func (in *interpreter) inferType(v value) model.Type {
	if constant, ok := v.(model.Value); ok && constant.Type == "char" {
		return "string"
	} else if ok {
		return constant.Type
	}
	c, ok := v.(*collection)
	switch {
	case !ok || !in.spend():
		return ""
	case c.kind == seqKind || c.kind == arrayKind:
		element := cmp.Or(c.element, in.commonType(c.items))
		if element == "tinyint" && c.kind == arrayKind {
			return "binary"
		}
		return compose(text("array<"), element, text(">"))
	case strings.HasSuffix(c.kind, mapKind):
		keys, values, _ := entriesOf(c)
		return compose(text("map<"), in.commonType(keys), text(","), in.commonType(values), text(">"))
	}
	return ""
}

// commonType is the one type of all items that are not null, or else unknown.
func (in *interpreter) commonType(items []value) (common model.Type) {
	for _, item := range items {
		switch t := in.inferType(item); {
		case t == "void":
		case t == "" || common != "" && t != common:
			return ""
		default:
			common = t
		}
	}
	return common
}

// entriesOf reads a map written as pairs, or as a sequence of keys and one of values.
func entriesOf(c *collection) (keys, values []value, ok bool) {
	if first, isKeys := exact(at(c.items, 0)); isKeys && first.kind != tupleKind {
		if second, ok := exact(at(c.items, 1)); ok && len(first.items) == len(second.items) {
			return first.items, second.items, true
		}
	}
	for _, item := range c.items {
		pair, ok := exact(item)
		if !ok || pair.kind != tupleKind {
			return nil, nil, false
		}
		keys, values = append(keys, at(pair.items, 0)), append(values, at(pair.items, 1))
	}
	return keys, values, c.kind != mapKind || len(keys) <= maxOrderedMap
}

// typed is the SQL value of a Scala value that is given a type. It is opaque unless the two plainly agree.
func (in *interpreter) typed(v value, t model.Type) model.Value {
	if !in.spend() {
		return opaque(t)
	}
	if c, ok := exact(v); ok && complete(t) {
		return in.typedCollection(c, t)
	}
	constant, ok := v.(model.Value)
	switch {
	case ok && constant.Null:
		return model.Value{Type: t, Null: true}
	case !ok || constant.Opaque || !complete(t):
	case constant.Type == t, (constant.Type == "string" || constant.Type == "char") && t.Base() == "string":
		return model.Value{Type: t, Text: constant.Text}
	case constant.Type.Base() == "decimal" && t.Base() == "decimal", sql.Integral(constant.Type) && sql.Numeric(t):
		return sql.Scalar(t, constant.Text)
	case constant.Type == "int" && t == "date":
		days, _ := strconv.ParseInt(constant.Text, 10, 64)
		return sql.Scalar(t, time.Unix(days*24*60*60, 0).UTC().Format(time.DateOnly))
	}
	return opaque(t)
}

func (in *interpreter) typedCollection(c *collection, t model.Type) model.Value {
	items := c.items
	switch base, isSequence := t.Base(), c.kind == seqKind || c.kind == arrayKind; {
	case base == "binary" && isSequence:
		return bytesOf(items)
	case base == "map" && strings.HasSuffix(c.kind, mapKind):
		keys, values, ok := entriesOf(c)
		if !ok {
			return opaque(t)
		}
		items = nil
		for i, key := range keys {
			items = append(items, key, values[i])
		}
	case base == "array" && isSequence, base == "struct" && c.kind == rowKind:
	default:
		return opaque(t)
	}
	result := model.Value{Type: t}
	for i, item := range items {
		result.Items = append(result.Items, in.typed(item, sql.ItemType(t, i)))
	}
	return result
}

func bytesOf(items []value) model.Value {
	data := make([]byte, len(items))
	for i, item := range items {
		n, ok := intOf(item)
		if !ok {
			return opaque("binary")
		}
		data[i] = byte(n)
	}
	return model.Value{Type: "binary", Text: hex.EncodeToString(data)}
}

// compose spells a type from its parts. If one is unknown, only the base is left.
func compose(parts ...value) model.Type {
	var spelled strings.Builder
	for _, part := range parts {
		items := []value{part}
		if c, ok := exact(part); ok {
			items = c.items
		}
		for i, item := range items {
			written, known := textOf(item)
			if t, ok := item.(model.Type); ok {
				written, known = string(t), complete(t)
			}
			// SQL cannot write a negative scale.
			if !known || strings.HasPrefix(written, "-") || spelled.Len() > maxText {
				if base := model.Type(spelled.String()).Base(); !complete(base) {
					return base
				}
				return ""
			}
			if i > 0 {
				spelled.WriteByte(',')
			}
			spelled.WriteString(written)
		}
	}
	return model.Type(spelled.String())
}

// parameterised applies a type to arguments, as in TimeType() and StringType("UNICODE").
func parameterised(t model.Type, arguments []value) value {
	collation, _ := plain(at(arguments, 0))
	switch {
	case len(arguments) == 0:
		return t
	case t == "string" && collation.Type == "string":
		return model.Type("string collate " + strings.ToLower(collation.Text))
	}
	return nil
}

// parseTyped reads a constant from the text that a Java class parses.
func parseTyped(v value, t model.Type) model.Value {
	source, ok := plain(v)
	switch {
	case !ok || source.Type != "string":
		return opaque(t)
	case t.Base() == "interval":
		return model.Value{Type: t, Text: source.Text}
	case t == "date":
		if day, err := time.Parse("2006-1-2", source.Text); err == nil {
			return sql.Scalar(t, day.Format(time.DateOnly))
		}
	}
	return sql.Scalar(t, source.Text)
}

// decimalOf gives a number the precision and scale with which it is written.
func decimalOf(v value) model.Value {
	if constant, ok := v.(model.Value); ok && constant.Type.Base() == "decimal" {
		return constant
	}
	written, known := textOf(v)
	whole, fraction, _ := strings.Cut(written, ".")
	precision := max(len(strings.TrimLeft(whole, "+-0"))+len(fraction), 1)
	if !known || precision > 38 || kindOf(v) == "float" || strings.ContainsAny(written, "eE") {
		return opaque("decimal")
	}
	return sql.Scalar(model.Type(fmt.Sprintf("decimal(%d,%d)", precision, len(fraction))), written)
}

// anyValue reports whether a value, or one inside it, passes a test.
func anyValue(v model.Value, test func(model.Value) bool) bool {
	return test(v) || slices.ContainsFunc(v.Items, func(item model.Value) bool { return anyValue(item, test) })
}
