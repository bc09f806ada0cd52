package logic

import (
	"slices"
	"strings"

	"sparkaudit/rules"
)

// holeMark stands for an interpolated value in a string's text.
const holeMark = "\x00"

var javaToken = rules.Pattern(`(?m)^\s*\||//.*|"[^"\n]*"|[A-Za-z_][\w$]*\.?|\.?\d[\w.]*|[-+*/%&|^<>=!]+|\S`)

// javaTokens reads a fragment of generated Java, which need not parse. It leaves
// out margins, comments, qualifiers, brackets, messages and what is thrown.
func javaTokens(text string, holes []*form) (forms []*form) {
	tokens := javaToken().FindAllString(text, -1)
	thrown := false
	for i, token := range tokens {
		var filled *form
		if count := min(strings.Count(token, holeMark), len(holes)); count > 0 {
			filled, holes = holes[0], holes[count:]
		}
		switch {
		case thrown:
			thrown = token != ";"
		case token == "throw":
			forms, thrown = append(forms, failure()), true
		case token == holeMark:
			forms = append(forms, filled)
		case strings.HasPrefix(token, "//"), token[0] == '"', isMargin(text, token, i), strings.HasSuffix(token, ".") && isWord(token):
		case isWord(token) && i+1 < len(tokens) && tokens[i+1] == "(":
			if method := canonical(token); !slices.Contains(knowledge().Transparent, method) {
				forms = append(forms, node(generated, method))
			}
		case isWord(token):
			forms = append(forms, node(structure, canonical(token)))
		case token[0] >= '0' && token[0] <= '9':
			forms = append(forms, node(generated, number(token)))
		case strings.ContainsAny(token, "-+*/%&|^<>=!"):
			forms = append(forms, node(generated, token))
		}
	}
	return forms
}

// isMargin reports whether a token is the bar that starts a line.
func isMargin(text, token string, position int) bool {
	return strings.HasSuffix(token, "|") && (strings.TrimSpace(token) != token || position == 0 && strings.HasPrefix(text, "|"))
}
