package rusttests

import (
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"sparkaudit/internal/model"
)

type kind int

const (
	scalar kind = iota // a number or a boolean
	text
	null
	list   // a slice, a vector or a tuple
	single // a ScalarValue
	column // an Arrow array, or its builder
)

// value is what a Rust expression gives. Its methods accept nil, the unknown value.
type value struct {
	kind kind
	// text is a scalar's or a string's own, or the Arrow type of a single or a column.
	text  string
	items []*value
}

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

func (v *value) textOf(k kind) string {
	if !v.is(k) {
		return ""
	}
	return v.text
}

func (v *value) at(i int) *value {
	if !v.is(list) || i >= len(v.items) {
		return nil
	}
	return v.items[i]
}

// elements are a list's items. Anything else has one, which is unknown.
func (v *value) elements() []*value {
	if !v.is(list) {
		return []*value{nil}
	}
	return v.items
}

func (v *value) append(item *value) { v.items = append(v.items, item) }

func (v *value) flag() model.Flag {
	if written := v.textOf(scalar); written == "true" || written == "false" {
		return model.FlagOf(written == "true")
	}
	return model.Unestablished
}

func (v *value) negated() *value {
	if !v.is(scalar) {
		return nil
	}
	return &value{text: strings.TrimPrefix("-"+v.text, "--")}
}

func constant(owner, name string) *value {
	if owner == "ScalarValue" && name == "Null" {
		return &value{kind: single, text: name, items: []*value{{kind: null}}}
	}
	if written, found := words().Constants[owner+"::"+name]; found {
		return &value{text: written}
	}
	return nil
}

func literal(t token) *value {
	switch t.kind {
	case "boolean_literal":
		return &value{text: t.text}
	case "integer_literal", "float_literal":
		suffixes := "iuf"
		if strings.HasPrefix(t.text, "0x") {
			suffixes = "iu"
		}
		digits := strings.ReplaceAll(t.text, "_", "")
		if at := strings.IndexAny(digits, suffixes); at >= 0 {
			digits = digits[:at]
		}
		if whole, ok := new(big.Int).SetString(digits, 0); ok && strings.ContainsAny(digits, "xob") {
			digits = whole.String()
		}
		return &value{text: digits}
	case "raw_string_literal":
		if first, last := strings.Index(t.text, `"`), strings.LastIndex(t.text, `"`); first < last {
			return &value{kind: text, text: t.text[first+1 : last]}
		}
	case "string_literal":
		// Go's escapes are Rust's but for \0 and \u{...}; the latter stays unknown.
		if unquoted, err := strconv.Unquote(strings.NewReplacer(`\\`, `\\`, `\0`, `\x00`).Replace(strings.TrimPrefix(t.text, "b"))); err == nil {
			return &value{kind: text, text: unquoted}
		}
	}
	return nil
}

// construct evaluates a call that builds a value, and reports whether it is one.
func construct(owner, name string, arguments *value) (*value, bool) {
	first, last := arguments.at(0), arguments.at(max(len(arguments.elements())-1, 0))
	arrow, isArray := strings.CutSuffix(owner, "Array")
	built, isBuilder := strings.CutSuffix(owner, "Builder")
	switch {
	case slices.Contains(words().Wrappers, strings.TrimPrefix(owner+"::"+name, "::")):
		return first, true
	case owner == "Vec" && name == "new":
		return &value{kind: list}, true
	case name == "Scalar" && !first.is(single):
		return &value{kind: single, items: []*value{nil}}, true
	case name == "Array" && !first.is(column):
		return &value{kind: column, items: []*value{nil}}, true
	case name == "Scalar" || name == "Array":
		return first, true
	case owner == "ScalarValue" && name == "FixedSizeBinary":
		return &value{kind: single, text: name, items: []*value{last}}, true
	case owner == "ScalarValue":
		return &value{kind: single, text: name, items: []*value{first}}, true
	case isArray && slices.Contains(words().ArrayConstructors, name):
		return &value{kind: column, text: arrow, items: slices.Clip(first.elements())}, true
	case isArray:
		return &value{kind: column, text: arrow, items: []*value{nil}}, true
	case isBuilder:
		return &value{kind: column, text: strings.TrimSuffix(built, "Dictionary")}, true
	}
	return nil, false
}

func (v *value) argument() model.Argument {
	argument := model.Argument{Type: words().Types[v.text], Column: v.kind == column}
	if argument.Type != "" {
		argument.Encoding = strings.Replace(v.text, "String", "Utf8", 1)
	}
	for _, item := range v.items {
		typed := model.Value{Type: argument.Type, Null: item.is(null)}
		if !typed.Null {
			var known bool
			typed.Text, known = item.canonical(argument.Type)
			typed.Opaque = !known
		}
		argument.Values = append(argument.Values, typed)
	}
	return argument
}

func (v *value) canonical(of model.Type) (string, bool) {
	switch of {
	case "string":
		return v.textOf(text), v.is(text)
	case "boolean":
		return v.textOf(scalar), v.is(scalar)
	case "tinyint", "smallint", "int", "bigint":
		if number, err := strconv.ParseInt(v.textOf(scalar), 10, 64); err == nil {
			return strconv.FormatInt(number, 10), true
		}
	case "float":
		return canonicalFloat(v.textOf(scalar), 32)
	case "double":
		return canonicalFloat(v.textOf(scalar), 64)
	case "date":
		if days, err := strconv.ParseInt(v.textOf(scalar), 10, 32); err == nil {
			return time.Unix(days*24*60*60, 0).UTC().Format(time.DateOnly), true
		}
	case "binary":
		return v.hexBytes()
	}
	return "", false
}

func canonicalFloat(written string, bits int) (string, bool) {
	number, err := strconv.ParseFloat(written, bits)
	switch {
	case err != nil:
		return "", false
	case math.IsInf(number, 0):
		return written, true
	}
	return strconv.FormatFloat(number, 'g', -1, bits), true
}

func (v *value) hexBytes() (string, bool) {
	if v.is(text) {
		return hex.EncodeToString([]byte(v.text)), true
	}
	var data []byte
	for _, item := range v.elements() {
		number, err := strconv.ParseUint(item.textOf(scalar), 10, 8)
		if err != nil {
			return "", false
		}
		data = append(data, byte(number))
	}
	return hex.EncodeToString(data), true
}
