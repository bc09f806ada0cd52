package sql

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
)

// integralTypes are in order of width, each with twice the bits of the last.
var integralTypes = []model.Type{"tinyint", "smallint", "int", "bigint"}

const maxPrecision = 38

// Integral reports whether a type holds whole numbers.
func Integral(t model.Type) bool { return slices.Contains(integralTypes, t) }

// Floating reports whether a type is float or double.
func Floating(t model.Type) bool { return t == "float" || t == "double" }

// Numeric reports whether a type holds numbers.
func Numeric(t model.Type) bool { return Integral(t) || Floating(t) || t.Base() == "decimal" }

func bits(t model.Type) int {
	switch t {
	case "float":
		return 32
	case "double":
		return 64
	}
	return 8 << max(0, slices.Index(integralTypes, t))
}

// maxTypeLength keeps types that are built from one another from doubling without end.
const maxTypeLength = 2000

// containerType is unknown if the type of any member is.
func containerType(base string, members ...model.Type) model.Type {
	names := make([]string, len(members))
	length := 0
	for i, member := range members {
		if length += len(member); member == "" || length > maxTypeLength {
			return ""
		}
		names[i] = string(member)
	}
	return model.Type(base + "<" + strings.Join(names, ",") + ">")
}

// members splits what a container's type holds; a struct's come with their names.
func members(t model.Type) []model.Type {
	_, inner, found := strings.Cut(strings.TrimSuffix(string(t), ">"), "<")
	if !found || inner == "" {
		return nil
	}
	var parts []model.Type
	for _, part := range SplitOutsideBrackets(inner, ",", "(<", ")>") {
		parts = append(parts, model.Type(part))
	}
	return parts
}

// ItemType is the type of a container's item at a position in Value.Items.
func ItemType(container model.Type, position int) model.Type {
	parts := members(container)
	if len(parts) == 0 {
		return ""
	}
	part := parts[position%len(parts)]
	if container.Base() == "struct" {
		_, fieldType, _ := strings.Cut(string(part), ":")
		return model.Type(fieldType)
	}
	return part
}

// SplitOutsideBrackets splits a text at each separator that no bracket encloses.
func SplitOutsideBrackets(text, separator, opening, closing string) []string {
	var parts []string
	depth, start := 0, 0
	for at := 0; at < len(text); at++ {
		switch {
		case strings.IndexByte(opening, text[at]) >= 0:
			depth++
		case strings.IndexByte(closing, text[at]) >= 0:
			depth--
		case depth == 0 && at >= start && strings.HasPrefix(text[at:], separator):
			parts = append(parts, text[start:at])
			start = at + len(separator)
		}
	}
	return append(parts, text[start:])
}

func decimalType(precision, scale int) model.Type {
	if precision > maxPrecision {
		return ""
	}
	return model.Type(fmt.Sprintf("decimal(%d,%d)", precision, scale))
}

// decimalDigits gives the digits that an exact type has before and after the point.
func decimalDigits(t model.Type) (whole, scale int) {
	if at := slices.Index(integralTypes, t); at >= 0 {
		return []int{3, 5, 10, 20}[at], 0
	}
	precision, scale := precisionAndScale(t)
	return precision - scale, scale
}

func precisionAndScale(t model.Type) (precision, scale int) {
	first, second, _ := strings.Cut(strings.Trim(string(t), "decimal()"), ",")
	precision, _ = strconv.Atoi(first)
	scale, _ = strconv.Atoi(second)
	return precision, scale
}

// commonType is the type that values of two types take in one column or array.
// It is unknown wherever the mode or the engine would decide it.
func commonType(a, b model.Type) model.Type {
	switch {
	case a == b || b == "void":
		return a
	case a == "void":
		return b
	case a.Base() == "array" && b.Base() == "array":
		return containerType("array", commonType(ItemType(a, 0), ItemType(b, 0)))
	case !Numeric(a) || !Numeric(b):
		return ""
	case a == "double" || b == "double":
		return "double"
	case a == "float" || b == "float":
		return ""
	case Integral(a) && Integral(b):
		return integralTypes[max(slices.Index(integralTypes, a), slices.Index(integralTypes, b))]
	}
	wholeA, scaleA := decimalDigits(a)
	wholeB, scaleB := decimalDigits(b)
	return decimalType(max(wholeA, wholeB)+max(scaleA, scaleB), max(scaleA, scaleB))
}
