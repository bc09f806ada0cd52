package program

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/syntax"
)

// Capitalised reports whether a name is written like that of a class, an object or a constant.
func Capitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// Precedence ranks an infix operator that does not assign, from 1 for the loosest.
func Precedence(operator string) int {
	return 2 + slices.IndexFunc([]string{"|", "^", "&", "=!", "<>", ":", "+-", "*/%"}, func(level string) bool {
		return strings.IndexByte(level, operator[0]) >= 0
	})
}

// Unquote returns the characters of a string literal.
func Unquote(literal string) string {
	if inner, long := strings.CutPrefix(literal, `"""`); long {
		return strings.TrimSuffix(inner, `"""`)
	}
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return strings.Trim(literal, `"`)
}

// CaseBody returns the statements of a case.
func CaseBody(clause *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(clause.NamedChildren(), func(node *syntax.Node) bool { return node.Field != "body" })
}

// StripMargin is Scala's method of that name.
func StripMargin(written string) string {
	lines := strings.Split(written, "\n")
	for i, line := range lines {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "|"); found {
			lines[i] = rest
		}
	}
	return strings.Join(lines, "\n")
}
