package rust

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/syntax"
)

// maxExpansionSize bounds the text of one expansion, which can double at each level.
const maxExpansionSize = 1 << 17

// capture is what a metavariable matched: text, or one capture for each round of a repetition.
type capture struct {
	text     string
	repeated bool
	rounds   []capture
}

type captures map[string]capture

// transcribe applies the first rule that fits. The text has the line breaks of
// the rule's body, which is returned too.
func transcribe(definition, arguments *syntax.Node, crate string) (text string, body *syntax.Node, ok bool) {
	for _, rule := range definition.NamedChildren() {
		bound := captures{"$crate": {text: crate}}
		if body = rule.Get("right"); body == nil || !matchAll(rule.Get("left"), arguments, bound) {
			continue
		}
		var out strings.Builder
		substitute(&out, body, body.Start+1, body.End-1, bound)
		return out.String(), body, out.Len() <= maxExpansionSize
	}
	return "", nil, false
}

// inside returns the tokens between a group's delimiters.
func inside(group *syntax.Node) []*syntax.Node {
	if group == nil || len(group.Children) < 2 {
		return nil
	}
	return group.Children[1 : len(group.Children)-1]
}

// repetition takes $( ... ) sep op apart. The grammar keeps no node for the separator.
func repetition(node *syntax.Node) (tokens []*syntax.Node, separator string) {
	count := len(node.Children)
	if count < 4 {
		return nil, ""
	}
	return node.Children[2 : count-2], strings.TrimSpace(node.File.Text[node.Children[count-2].End:node.Children[count-1].Start])
}

func matchAll(pattern, group *syntax.Node, bound captures) bool {
	rest, ok := match(inside(pattern), inside(group), bound)
	return ok && len(rest) == 0
}

// match consumes a prefix of the tokens. Like rustc, it never backtracks.
func match(pattern, tokens []*syntax.Node, bound captures) (rest []*syntax.Node, ok bool) {
	for _, part := range pattern {
		taken := 1
		switch {
		case part.Is("token_repetition_pattern"):
			if tokens, ok = matchRepetition(part, tokens, bound); !ok {
				return nil, false
			}
			continue
		case len(tokens) == 0:
			return nil, false
		case part.Is("token_binding_pattern"):
			fragment := part.Get("type").Text()
			if taken = fragmentLength(fragment, tokens); taken == 0 {
				return nil, false
			}
			text := oneLine(tokens[:taken])
			if fragment == "expr" && slices.ContainsFunc(tokens[:taken], isOperator) {
				text = "(" + text + ")"
			}
			bound[part.Get("name").Text()] = capture{text: text}
		case part.Is("token_tree_pattern"):
			if !tokens[0].Is("token_tree") || tokens[0].Text()[0] != part.Text()[0] || !matchAll(part, tokens[0], bound) {
				return nil, false
			}
		case part.Text() != tokens[0].Text():
			return nil, false
		}
		tokens = tokens[taken:]
	}
	return tokens, true
}

func isOperator(token *syntax.Node) bool { return !token.Named && !token.Is("::", ".", "!", "?") }

func matchRepetition(part *syntax.Node, tokens []*syntax.Node, bound captures) ([]*syntax.Node, bool) {
	pattern, separator := repetition(part)
	for binding := range part.All("token_binding_pattern") {
		bound[binding.Get("name").Text()] = capture{repeated: true}
	}
	count := 0
	for ; len(tokens) > 0; count++ {
		next := tokens
		if count > 0 && separator != "" {
			if next[0].Text() != separator {
				break
			}
			next = next[1:]
		}
		round := captures{}
		rest, ok := match(pattern, next, round)
		if !ok || len(rest) == len(tokens) {
			break
		}
		for name, value := range round {
			bound[name] = capture{repeated: true, rounds: append(bound[name].rounds, value)}
		}
		tokens = rest
	}
	return tokens, count > 0 || !strings.HasSuffix(part.Text(), "+")
}

// fragmentLength is the number of tokens that a fragment takes, or 0 if it cannot start there.
func fragmentLength(fragment string, tokens []*syntax.Node) int {
	switch fragment {
	case "tt", "block":
		return 1
	case "ident":
		if tokens[0].Is("identifier", "primitive_type", "self", "default") {
			return 1
		}
		return 0
	case "literal":
		if tokens[0].Is("-") && len(tokens) > 1 {
			return 2
		}
		if strings.HasSuffix(tokens[0].Kind, "_literal") {
			return 1
		}
		return 0
	}
	if fragment != "expr" && strings.HasSuffix(tokens[0].Kind, "_literal") && fragment != "pat" {
		return 0
	}
	angles, inClosure := 0, false
	for at, token := range tokens {
		switch {
		case token.Is("<") && (fragment != "expr" || angles > 0 || at == 0 || tokens[at-1].Is("::")):
			angles++
		case token.Is(">", ">>"):
			angles = max(0, angles-len(token.Kind))
		case token.Is("|") && fragment == "expr" && (inClosure || at == 0 || tokens[at-1].Text() == "move"):
			inClosure = !inClosure
		case token.Is(",", ";", "=>") && angles == 0 && !inClosure:
			return at
		}
	}
	return len(tokens)
}

// oneLine writes tokens without their comments and line breaks.
func oneLine(tokens []*syntax.Node) string {
	var out strings.Builder
	end := tokens[0].Start
	for _, token := range tokens {
		token.Walk(func(node *syntax.Node) bool {
			if node.Is("token_tree") {
				return true
			}
			if node.Start > end {
				out.WriteByte(' ')
			}
			end = node.End
			if value, ok := StringValue(node); ok && strings.Contains(node.Text(), "\n") {
				out.WriteString(`"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(value) + `"`)
			} else {
				out.WriteString(node.Text())
			}
			return false
		})
	}
	return out.String()
}

// substitute writes the source between two offsets of a node, with its metavariables filled in.
func substitute(out *strings.Builder, node *syntax.Node, from, to int32, bound captures) {
	text := node.File.Text
	for _, child := range node.Children {
		if child.Start < from || child.End > to || !child.Is("metavariable", "token_tree", "token_repetition") || out.Len() > maxExpansionSize {
			continue
		}
		out.WriteString(text[from:child.Start])
		from = child.End
		switch value, known := bound[child.Text()]; {
		case child.Is("token_tree"):
			substitute(out, child, child.Start, child.End, bound)
		case child.Is("token_repetition"):
			substituteRepetition(out, child, bound)
		case known:
			out.WriteString(value.text)
		default:
			out.WriteString(child.Text())
		}
	}
	out.WriteString(text[from:max(from, to)])
}

func substituteRepetition(out *strings.Builder, node *syntax.Node, bound captures) {
	tokens, separator := repetition(node)
	rounds := 0
	for variable := range node.All("metavariable") {
		rounds = max(rounds, len(bound[variable.Text()].rounds))
	}
	for round := 0; round < rounds && len(tokens) > 0 && out.Len() <= maxExpansionSize; round++ {
		inner := maps.Clone(bound)
		for name, value := range bound {
			if value.repeated && round < len(value.rounds) {
				inner[name] = value.rounds[round]
			}
		}
		var piece strings.Builder
		substitute(&piece, node, tokens[0].Start, tokens[len(tokens)-1].End, inner)
		if round > 0 {
			out.WriteString(separator + " ")
		}
		// Rounds share one line, so that what follows keeps its own; a line comment forbids that.
		if text := piece.String(); strings.Contains(text, "//") {
			out.WriteString(text)
		} else {
			out.WriteString(strings.ReplaceAll(text, "\n", " "))
		}
	}
	out.WriteString(strings.Repeat("\n", strings.Count(node.Text(), "\n")))
}

// StringValue returns the characters of a string literal.
func StringValue(node *syntax.Node) (string, bool) {
	if node.Is("raw_string_literal") {
		return node.First("string_content").Text(), true
	}
	if !node.Is("string_literal") {
		return "", false
	}
	var out strings.Builder
	continued := false
	for _, part := range node.NamedChildren() {
		text := part.Text()
		if continued {
			text = strings.TrimLeft(text, " \t\n")
		}
		continued = text == "\\\n"
		if part.Is("escape_sequence") {
			if plain, known := escapes[text]; known {
				text = plain
			}
		}
		out.WriteString(text)
	}
	return out.String(), true
}

var escapes = map[string]string{
	"\\\n": "", `\n`: "\n", `\t`: "\t", `\r`: "\r", `\0`: "\x00", `\\`: `\`, `\"`: `"`, `\'`: "'",
}
