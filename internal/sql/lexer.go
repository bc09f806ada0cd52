package sql

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind int8

const (
	endToken tokenKind = iota
	// wordToken is a keyword or a name, and quotedToken a name in quotes. Both are in lower case.
	wordToken
	quotedToken
	numberToken
	stringToken
	binaryToken
	symbolToken
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

var longSymbols = []string{"<=>", ">>>", "::", "->", "=>", "<=", ">=", "<>", "!=", "==", "||", "|>", "<<", ">>"}

var errUnterminated = errors.New("a quotation or comment is not closed")

// tokenize appends a text's tokens, and always an end token, to a buffer.
func (d *Dialect) tokenize(tokens []token, text string) ([]token, error) {
	for at := 0; at < len(text); {
		rest := text[at:]
		var next token
		var length int
		switch c := rest[0]; {
		case c <= ' ':
			at++
			continue
		case strings.HasPrefix(rest, "--"):
			line, _, _ := strings.Cut(rest, "\n")
			length = len(line)
		case strings.HasPrefix(rest, "/*"):
			length = commentLength(rest)
		case c == '\'' || c == '"' && d.DoubleQuotedStrings:
			next.kind = stringToken
			next.text, length = unquote(rest, d.BackslashEscapes)
		case c == '`' || c == '"':
			next.kind = quotedToken
			next.text, length = unquote(rest, false)
			next.text = strings.ToLower(next.text)
		case len(rest) > 1 && (rest[1] == '\'' || rest[1] == '"') && strings.IndexByte("xXrReE", c) >= 0:
			next.kind = stringToken
			if c|0x20 == 'x' {
				next.kind = binaryToken
			}
			if next.text, length = unquote(rest[1:], c|0x20 == 'e'); length > 0 {
				length++
			}
		case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
			length = numberLength(rest)
			next = token{kind: numberToken, text: strings.ToLower(rest[:length])}
		case isLetter(c):
			length = span(rest, isWordByte)
			next = token{kind: wordToken, text: strings.ToLower(rest[:length])}
		default:
			length = symbolLength(rest)
			next = token{kind: symbolToken, text: rest[:length]}
		}
		if length == 0 {
			return append(tokens, token{start: len(text)}), errUnterminated
		}
		if next.kind != endToken {
			next.start, next.end = at, at+length
			tokens = append(tokens, next)
		}
		at += length
	}
	return append(tokens, token{start: len(text)}), nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) }

func span(text string, in func(byte) bool) int {
	length := 0
	for length < len(text) && in(text[length]) {
		length++
	}
	return length
}

func symbolLength(text string) int {
	for _, symbol := range longSymbols {
		if text[0] == symbol[0] && strings.HasPrefix(text, symbol) {
			return len(symbol)
		}
	}
	return 1
}

// numberLength covers digits, a fraction, an exponent and a suffix.
func numberLength(text string) int {
	at := span(text, isDigit)
	if strings.HasPrefix(text[at:], ".") {
		at += 1 + span(text[at+1:], isDigit)
	}
	if rest := text[at:]; len(rest) > 2 && rest[0]|0x20 == 'e' && (rest[1] == '-' || rest[1] == '+') && isDigit(rest[2]) {
		at += 2
	}
	return at + span(text[at:], isWordByte)
}

// commentLength is 0 for a comment that is not closed. Comments nest.
func commentLength(text string) int {
	depth := 0
	for at := 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "/*":
			depth++
			at++
		case "*/":
			at++
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

// unquote reads the quotation that starts a text. The length is 0 if it is not closed.
func unquote(text string, escapes bool) (content string, length int) {
	quote := text[0]
	var built []byte
	copied := 1
	for at := 1; at < len(text); at++ {
		switch {
		case text[at] == '\\' && escapes && at+1 < len(text):
			character, width := unescape(text[at+1:])
			built = append(append(built, text[copied:at]...), character...)
			at += width
			copied = at + 1
		case text[at] != quote:
		case at+1 < len(text) && text[at+1] == quote:
			at++
			built = append(built, text[copied:at]...)
			copied = at + 1
		default:
			return string(built) + text[copied:at], at + 1
		}
	}
	return "", 0
}

// unescape reads what follows a backslash, as Spark does.
func unescape(text string) (character string, width int) {
	code := func(from, digits, base int) (rune, bool) {
		if len(text) < from+digits {
			return 0, false
		}
		n, err := strconv.ParseUint(text[from:from+digits], base, 31)
		return rune(n), err == nil
	}
	if first, ok := code(1, 4, 16); ok && text[0] == 'u' {
		if second, ok := code(7, 4, 16); ok && utf16.IsSurrogate(first) && text[5:7] == `\u` {
			return string(utf16.DecodeRune(first, second)), 11
		}
		return string(first), 5
	}
	if r, ok := code(1, 8, 16); ok && text[0] == 'U' {
		return string(r), 9
	}
	if r, ok := code(0, 3, 8); ok && r < utf8.RuneSelf {
		return string(r), 3
	}
	if at := strings.IndexByte("0bnrtZ", text[0]); at >= 0 {
		return "\x00\b\n\r\t\x1a"[at : at+1], 1
	}
	if text[0] == '%' || text[0] == '_' {
		return `\` + text[:1], 1
	}
	return text[:1], 1
}
