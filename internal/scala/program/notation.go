package program

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/syntax"
)

// Capitalised reports whether a name is written like that of a class, an object or a constant.
func Capitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// Assigns reports whether an infix operator is one like += or <<=.
func Assigns(operator string) bool {
	return strings.HasSuffix(operator, "=") && (operator == "=" || operator[0] != '=') && !slices.Contains([]string{"<=", ">=", "!=", "!=="}, operator)
}

// Chain lists the operands and operators of an infix expression in turn. The grammar ignores precedence.
func Chain(node *syntax.Node) []*syntax.Node {
	if !node.Is("infix_expression") {
		return []*syntax.Node{node}
	}
	return slices.Concat(Chain(node.Get("left")), []*syntax.Node{node.Get("operator")}, Chain(node.Get("right")))
}

// Loosest returns the position in a Chain of the operator that is applied last.
func Loosest(chain []*syntax.Node) int {
	at := 1
	for i := 3; i < len(chain); i += 2 {
		operator := chain[i].Text()
		if level, lowest := Precedence(operator), Precedence(chain[at].Text()); level < lowest ||
			level == lowest && !strings.HasSuffix(operator, ":") {
			at = i
		}
	}
	return at
}

// Precedence ranks an infix operator, from 0 for an assignment.
func Precedence(operator string) int {
	if operator == "" || Assigns(operator) {
		return 0
	}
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
