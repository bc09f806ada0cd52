package syntax

import (
	"bytes"
	"slices"
	"strings"
)

// normaliseScala rewrites Scala 2 so that a grammar made for Scala 3 reads it,
// keeping every byte offset. The grammar opens an indented block wherever one
// may start on a new line, so only the line breaks that end a statement or
// follow a comma are kept. Comments are blanked: a Scala File has none. The
// body of `{ x => ... }` becomes a block, whose braces span white space.
func normaliseScala(text []byte) ([]byte, []piece) {
	n := scalaNormaliser{text: text, regions: []scalaRegion{{kind: inTemplate}}, cutter: cutter{pieces: []piece{{}}}}
	for n.at < len(text) {
		if top := n.top().kind; top == inString || top == inLongString {
			n.stringBody(top == inLongString, true)
		} else {
			n.token()
		}
	}
	return text, n.finish(len(text))
}

type scalaRegionKind byte

const (
	inBlock scalaRegionKind = iota
	inTemplate
	inParentheses
	inCondition // the brackets after if, while or for
	inCasePattern
	inString
	inLongString
)

// scalaRegion is a bracket, a case pattern or an interpolated string that is open.
type scalaRegion struct {
	kind scalaRegionKind
	// tokens counts those of the current statement, a bracketed group being one.
	tokens int
	// header is set from `class`, `trait` or `object` to the end of the statement.
	header bool
	// loop is set from `do` to its `while`.
	loop bool
	// lambdas are the offsets just after the arrows of lambdas that run to the end of the block.
	lambdas []int
}

type scalaNormaliser struct {
	cutter
	text    []byte
	at      int
	regions []scalaRegion
	// previous is the last token, and ends says whether a statement can end with it.
	previous string
	ends     bool
}

func (n *scalaNormaliser) top() *scalaRegion { return &n.regions[len(n.regions)-1] }

func (n *scalaNormaliser) push(kind scalaRegionKind) {
	n.regions = append(n.regions, scalaRegion{kind: kind})
}

func (n *scalaNormaliser) pop() { n.regions = n.regions[:max(len(n.regions)-1, 1)] }

func (n *scalaNormaliser) has(prefix string) bool {
	return bytes.HasPrefix(n.text[n.at:], []byte(prefix))
}

func (n *scalaNormaliser) blank(from, to int) {
	for i := from; i < to; i++ {
		n.text[i] = ' '
	}
}

// token normalises the space before the next token, and then the token.
func (n *scalaNormaliser) token() {
	space := n.at
	broken := n.skipSpace()
	if n.at == len(n.text) {
		return
	}
	start := n.at
	n.at = scalaTokenEnd(n.text, start)
	token := string(n.text[start:n.at])
	if n.previous == "case" && (token == "class" || token == "object") {
		n.pop()
	}
	region := n.top()
	if broken && n.ends && region.kind <= inTemplate && startsStatement(token) && (token != "{" || !region.header) {
		n.text[start-1] = '\n'
		region.tokens, region.header = 0, false
		if region.kind == inTemplate {
			n.statement(len(n.regions), token, start)
		}
	} else if broken && n.previous == "," {
		n.text[start-1] = '\n'
	}
	if token == "@" && region.kind == inTemplate && region.tokens == 0 {
		n.annotation(len(n.regions))
	}
	region.tokens++
	previous := n.previous
	n.previous, n.ends = token, endsStatement(token)
	switch token {
	case "(", "[", "{":
		n.open(token, previous)
	case ")", "]", "}":
		n.ends = region.kind != inCondition
		if previous == "," {
			n.blank(space-1, space)
		}
		n.braceLambdas(space, start)
		n.closing(len(n.regions), start)
		n.pop()
	case "case":
		n.braceLambdas(space, start-1)
		n.push(inCasePattern)
	case "=>":
		n.arrow()
	case ";":
		region.tokens, region.header = 0, false
	case "class", "trait", "object":
		region.header = true
	case "do", "while":
		// The grammar has no `do a while b`; it reads `a xhile b` as an infix call.
		if token == "do" {
			n.blank(start, n.at)
		} else if region.loop {
			n.blank(space, start)
			n.text[start], n.previous = 'x', "xhile"
		}
		region.loop = token == "do"
	case `"`, `"""`:
		n.stringBody(token != `"`, false)
	default:
		if isScalaLetter(token[0]) {
			n.word(start)
		}
	}
}

func (n *scalaNormaliser) open(bracket, previous string) {
	switch {
	case bracket == "{" && n.top().header:
		n.push(inTemplate)
	case bracket == "{" && previous != ".":
		n.push(inBlock)
	case previous == "if" || previous == "while" || previous == "for":
		n.push(inCondition)
	default:
		n.push(inParentheses)
	}
}

func (n *scalaNormaliser) arrow() {
	switch region := n.top(); {
	case region.kind == inCasePattern:
		n.pop()
		n.top().tokens = 0
	case region.kind == inBlock && region.tokens == 2:
		region.tokens = 0
		if n.has(" ") || n.has("\n") {
			region.lambdas = append(region.lambdas, n.at)
		}
	}
}

// braceLambdas puts braces around the bodies of the lambdas that end in the
// given white space, since without them the grammar takes one expression only.
func (n *scalaNormaliser) braceLambdas(from, to int) {
	for i, opening := range n.top().lambdas {
		if from+i < to && opening < from {
			n.text[opening], n.text[from+i] = '{', '}'
		}
	}
	n.top().lambdas = nil
}

func (n *scalaNormaliser) word(start int) {
	switch region := n.top(); {
	case n.has(`"""`):
		n.text[start] = 's'
		n.at += len(`"""`)
		n.push(inLongString)
	case n.has(`"`):
		n.text[start] = 's'
		n.at++
		n.push(inString)
	case isScala3Keyword(n.previous):
		n.text[start] = 'x'
	case region.kind == inBlock && region.tokens == 1 && n.has(":"):
		n.blankParameterType()
	}
}

// blankParameterType turns `{ e: T => ... }` into `{ e => ... }`.
func (n *scalaNormaliser) blankParameterType() {
	const longestType = 120
	line, _, _ := bytes.Cut(n.text[n.at:min(n.at+longestType, len(n.text))], []byte("\n"))
	if annotation, _, found := bytes.Cut(line, []byte("=>")); found && !bytes.ContainsAny(annotation, `{}"`) {
		n.blank(n.at, n.at+len(annotation))
	}
}

// skipSpace blanks white space and comments, and reports whether they held a line break.
func (n *scalaNormaliser) skipSpace() bool {
	start := n.at
	for depth := 0; n.at < len(n.text); {
		switch c := n.text[n.at]; {
		case c == '/' && n.has("/*"):
			depth++
			n.at += 2
		case depth > 0 && c == '*' && n.has("*/"):
			depth--
			n.at += 2
		case depth > 0 || c == ' ' || c == '\n' || c == '\t' || c == '\r':
			n.at++
		case c == '/' && n.has("//"):
			line, _, _ := bytes.Cut(n.text[n.at:], []byte("\n"))
			n.at += len(line)
		default:
			return n.blankSpace(start)
		}
	}
	return n.blankSpace(start)
}

func (n *scalaNormaliser) blankSpace(start int) bool {
	broken := slices.Contains(n.text[start:n.at], '\n')
	n.blank(start, n.at)
	return broken
}

// stringBody reads to the end of a string, or to the next `${` of an interpolated one.
func (n *scalaNormaliser) stringBody(long, interpolated bool) {
	for ; n.at < len(n.text); n.at++ {
		switch c := n.text[n.at]; {
		case c == '\\' && (long || n.has(`\$`)):
			n.text[n.at] = ' ' // not an escape here, though the grammar takes it for one
		case c == '\\' || interpolated && c == '$' && (n.has("$$") || n.has(`$"`)):
			n.blank(n.at, min(n.at+2, len(n.text)))
		case interpolated && c == '$' && n.has("${"):
			n.at += 2
			n.push(inBlock)
			n.previous, n.ends = "${", false
			return
		case !long && (c == '"' || c == '\n'), long && c == '"' && n.has(`"""`) && !n.has(`""""`):
			n.at++
			if long {
				n.at += len(`""`)
			}
			if interpolated {
				n.pop()
			}
			n.previous, n.ends = `"`, true
			return
		case c == '"':
			n.text[n.at] = ' ' // the grammar goes on counting quotes across a `$`
		}
	}
}

// scalaTokenEnd returns the end of a token. Of a string it takes only the opening quotes.
func scalaTokenEnd(text []byte, start int) int {
	rest := text[start:]
	while := func(from int, accept func(byte) bool) int {
		for from < len(rest) && accept(rest[from]) {
			from++
		}
		return from
	}
	length := 1
	switch c := rest[0]; {
	case isScalaLetter(c):
		length = while(1, isScalaLetter)
		if length > 1 && rest[length-1] == '_' {
			length = while(length, isScalaOperator)
		}
	case isScalaOperator(c):
		for length < len(rest) && isScalaOperator(rest[length]) &&
			!bytes.HasPrefix(rest[length:], []byte("//")) && !bytes.HasPrefix(rest[length:], []byte("/*")) {
			length++
		}
	case bytes.HasPrefix(rest, []byte(`"""`)):
		length = 3
	case c == '`':
		length = while(1, func(c byte) bool { return c != '`' && c != '\n' }) + 1
	case bytes.HasPrefix(rest, []byte(`'\`)):
		length = while(3, isScalaLetter) + 1
	case c == '\'' && len(rest) > 2 && rest[2] == '\'':
		length = 3
	}
	return start + min(length, len(rest))
}

func isScalaLetter(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isScalaOperator(c byte) bool { return strings.IndexByte(`+-*/%&|^!~<>=?:#@\`, c) >= 0 }

func isScala3Keyword(word string) bool {
	switch word {
	case "derives", "end", "enum", "export", "extension", "given", "infix", "inline", "opaque", "open",
		"then", "transparent", "using":
		return true
	}
	return false
}

func endsStatement(token string) bool {
	switch token {
	case "abstract", "case", "catch", "class", "def", "do", "else", "extends", "final", "finally", "for", "if",
		"implicit", "import", "lazy", "match", "new", "object", "override", "package", "private", "protected",
		"sealed", "throw", "trait", "try", "val", "var", "while", "with", "yield", "(", "[", "{", ",", ".", ";":
		return false
	}
	return !isScalaOperator(token[0])
}

func startsStatement(token string) bool {
	switch token {
	case "catch", "else", "extends", "finally", "match", "with", "yield", ",", ".", ";", ":", "=", "=>", "<-",
		"<:", ">:", "[", ")", "]", "}":
		return false
	}
	return true
}
