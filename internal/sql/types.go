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

// FieldNames are the names of a struct's fields.
func FieldNames(t model.Type) []string {
	var names []string
	for _, field := range members(t) {
		name, _, _ := strings.Cut(string(field), ":")
		names = append(names, name)
	}
	return names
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

// dataType reads a type and gives it in Spark's spelling. It is empty for one that Spark lacks.
func (p *parser) dataType() model.Type {
	if !p.enter() {
		return ""
	}
	defer p.leave()
	from := p.at
	t := p.simpleType(p.name())
	if p.accept("collate") {
		t += model.Type(" collate " + p.qualifiedName())
	}
	for n := 0; n < maxDepth && p.accept("[", "]"); n++ {
		t = containerType("array", t)
	}
	p.note(note{from: from, dataType: t})
	return t
}

func (p *parser) simpleType(word string) model.Type {
	switch {
	case word == "interval":
		return model.Type(strings.TrimSpace("interval " + p.intervalFields()))
	case word == "struct" && p.accept("<>"):
		return "struct<>"
	case p.peek().is("<") && (word == "array" || word == "map" || word == "struct"):
		return p.container(word)
	}
	t := p.dialect.namedType(word)
	var parameters []string
	if p.peek().is("(") && !p.ahead(1).isName() || p.ahead(1).is("any") {
		p.expect("(")
		p.commaList(func() { parameters = append(parameters, p.next().text) })
		p.expect(")")
	}
	switch {
	case p.accept("unsigned"):
		return ""
	case p.accept("without", "time", "zone") && t == "timestamp":
		return "timestamp_ntz"
	case p.accept("precision") || p.accept("with", "time", "zone") || p.accept("with", "local", "time", "zone"):
	}
	return p.dialect.withParameters(t, word, parameters)
}

func (d *Dialect) withParameters(t model.Type, word string, parameters []string) model.Type {
	switch {
	case t == "decimal" && parameters == nil:
		return d.DefaultDecimal
	case t == "decimal":
		parameters = append(parameters, "0")[:2]
	case t == "time":
		parameters = append(parameters, "6")[:1]
	case t == "" && parameters != nil:
		t = model.Type(word)
	default:
		return t
	}
	return t + model.Type("("+strings.Join(parameters, ",")+")")
}

func (p *parser) container(base string) model.Type {
	p.expect("<")
	var members []model.Type
	p.commaList(func() {
		field := ""
		if base == "struct" && p.ahead(1).is(",", ">", ">>", ">>>") {
			field = "col" + strconv.Itoa(len(members)+1) + ":"
		} else if base == "struct" {
			field = p.name() + ":"
			p.accept(":")
		}
		member := p.dataType()
		if member != "" {
			member = model.Type(field) + member
		}
		members = append(members, member)
		p.accept("not", "null")
	})
	// The lexer reads the brackets that close nested types as one shift.
	if t := &p.tokens[p.at]; t.is(">>", ">>>") {
		t.text = t.text[1:]
	} else {
		p.expect(">")
	}
	return containerType(base, members...)
}
