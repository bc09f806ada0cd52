package python

import (
	"strconv"
	"strings"

	"sparkaudit/internal/syntax"
)

func number(node *syntax.Node) Value {
	digits := strings.ReplaceAll(node.Text(), "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return literal(strconv.FormatInt(whole, 10))
	}
	fraction, err := strconv.ParseFloat(digits, 64)
	if err != nil || node.Is("integer") {
		return literal(digits)
	}
	if digits = strconv.FormatFloat(fraction, 'f', -1, 64); !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return literal(digits)
}

func (f *frame) stringLiteral(node *syntax.Node) Value {
	var pieces []Value
	prefix := strings.ToLower(node.First("string_start").Text())
	for _, piece := range parts(node) {
		switch {
		case strings.Contains(prefix, "b") || piece.Get("format_specifier") != nil:
			return unfollowed(node)
		case piece.Is("string"):
			pieces = append(pieces, f.stringLiteral(piece))
		case piece.Is("interpolation") && piece.Get("type_conversion") != nil:
			return unfollowed(node)
		case piece.Is("interpolation"):
			pieces = append(pieces, f.evaluate(piece.Get("expression")))
		case piece.Is("string_content") && strings.Contains(prefix, "r"):
			pieces = append(pieces, text(piece.Text()))
		case piece.Is("string_content"):
			pieces = append(pieces, unescape(piece.Text()))
		}
	}
	return concatenate(pieces, node)
}

func unescape(content string) text {
	var out strings.Builder
	for {
		plain, rest, escaped := strings.Cut(content, `\`)
		if out.WriteString(plain); !escaped || rest == "" {
			return text(out.String())
		}
		if char, _, tail, err := strconv.UnquoteChar(`\`+rest, rest[0]); err == nil {
			out.WriteRune(char)
			content = tail
		} else if content, escaped = strings.CutPrefix(rest, "\n"); !escaped {
			out.WriteByte('\\')
		}
	}
}

func concatenate(pieces []Value, at *syntax.Node) Value {
	var joined text
	for _, piece := range pieces {
		switch piece := piece.(type) {
		case text:
			joined += piece
		case literal:
			joined += text(piece)
		default:
			return unknownFrom(piece, at)
		}
		if len(joined) > maxText {
			return unfollowed(at)
		}
	}
	return joined
}
