package rust

import (
	"slices"
	"unicode"

	"sparkaudit/internal/syntax"
)

// Path returns the segments of a path expression, type or pattern, without
// generic arguments. It is nil for any other node.
func Path(node *syntax.Node) []string {
	if node == nil {
		return nil
	}
	switch node.Kind {
	case "identifier", "type_identifier", "primitive_type", "self", "super", "crate":
		return []string{bare(node.Text())}
	case "scoped_identifier", "scoped_type_identifier":
		return append(Path(node.Get("path")), bare(node.Get("name").Text()))
	case "generic_function":
		return Path(node.Get("function"))
	case "generic_type", "generic_type_with_turbofish", "reference_type":
		return Path(node.Get("type"))
	case "bracketed_type", "qualified_type":
		return Path(node.NamedChildren()[0])
	}
	return nil
}

// TypeName is the last segment of a path, or "".
func TypeName(node *syntax.Node) string {
	if segments := Path(node); len(segments) > 0 {
		return segments[len(segments)-1]
	}
	return ""
}

// Capitalised reports whether a name is spelt like a type, a variant or a constant.
func Capitalised(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// Operand is the expression under an operator or a keyword, if there is one.
func Operand(node *syntax.Node) *syntax.Node {
	for _, child := range slices.Backward(node.Children) {
		if child.Named {
			return child
		}
	}
	return nil
}

// Elements are the members of a list of patterns, arguments or parameters. The grammar leaves _ unnamed.
func Elements(list *syntax.Node) []*syntax.Node {
	if list == nil {
		return nil
	}
	parts := make([]*syntax.Node, 0, len(list.Children)/2)
	for _, part := range list.Children {
		if part.Is("_") || part.Named && part.Field != "type" && !part.Is("attribute_item") {
			parts = append(parts, part)
		}
	}
	return parts
}

// IsRest reports whether a pattern is .. or name @ .., which takes the items that the others leave.
func IsRest(pattern *syntax.Node) bool {
	return pattern.Is("remaining_field_pattern") || pattern.Is("captured_pattern") && pattern.First("remaining_field_pattern") != nil
}
