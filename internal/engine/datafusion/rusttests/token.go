package rusttests

import (
	"slices"
	"strings"

	"sparkaudit/internal/syntax"
)

// token is a leaf of the syntax tree, or an opening bracket with all that it encloses.
type token struct {
	text, kind string
	inside     []token
}

func (t token) isName() bool {
	return strings.HasSuffix(t.kind, "identifier") || t.kind == "metavariable" || t.kind == "primitive_type" || t.kind == "super"
}

func tokensOf(node *syntax.Node) []token {
	stack := [][]token{nil}
	node.Walk(func(n *syntax.Node) bool {
		if len(n.Children) > 0 && !strings.HasSuffix(n.Kind, "_literal") {
			return true
		}
		top := len(stack) - 1
		switch {
		case n.Is(")", "]", "}") && top > 0:
			outer := stack[top-1]
			outer[len(outer)-1].inside = withoutTypeArguments(stack[top])
			stack = stack[:top]
		case n.Is("(", "[", "{") && top < syntax.MaxDepth:
			stack[top] = append(stack[top], token{text: n.Kind})
			stack = append(stack, nil)
		case n.Start < n.End:
			stack[top] = append(stack[top], token{text: n.Text(), kind: n.Kind})
		}
		return false
	})
	return stack[0]
}

// withoutTypeArguments drops each ::<A, B>, whose commas separate no values.
func withoutTypeArguments(tokens []token) []token {
	kept, depth := tokens[:0], 0
	for i, t := range tokens {
		switch {
		case depth > 0 && (t.text == "<" || t.text == ">" || t.text == ">>"):
			depth += strings.Count(t.text, "<") - strings.Count(t.text, ">")
		case depth > 0, t.text == "::" && textAt(tokens, i+1) == "<":
		case t.text == "<" && i > 0 && tokens[i-1].text == "::":
			depth = 1
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

func textAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].text
}

func index(tokens []token, text string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.text == text })
}

// cut splits tokens around the first with a text; after is empty if there is none.
func cut(tokens []token, text string) (before, after []token) {
	if at := index(tokens, text); at >= 0 {
		return tokens[:at], tokens[at+1:]
	}
	return tokens, nil
}

func split(tokens []token, separator string) [][]token {
	var parts [][]token
	for len(tokens) > 0 {
		var part []token
		part, tokens = cut(tokens, separator)
		parts = append(parts, part)
	}
	return parts
}
