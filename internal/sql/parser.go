package sql

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxDepth bounds both the parser's recursion and the height of its trees.
const maxDepth = 250

var errTooDeep = errors.New("it is nested too deeply")

// parser is a recursive-descent parser that never backtracks. Its first error
// moves it to the end of the input, which ends every loop.
type parser struct {
	dialect *Dialect
	text    string
	tokens  []token
	at      int
	depth   int
	err     error
	// notes is nil unless the statement is being translated.
	notes *[]note
}

func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) done() bool { return p.peek().kind == endToken }

// is reports whether the token is one of these keywords or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == wordToken || t.kind == symbolToken) && slices.Contains(texts, t.text)
}

// infixLevel is 0 for a token that is no infix operator.
func (t token) infixLevel() int {
	if t.kind != wordToken && t.kind != symbolToken {
		return 0
	}
	return infixLevels()[t.text]
}

func (t token) isName() bool { return t.kind == wordToken || t.kind == quotedToken }

// accept consumes a sequence of keywords or symbols, or nothing.
func (p *parser) accept(sequence ...string) bool {
	for i, text := range sequence {
		if !p.ahead(i).is(text) {
			return false
		}
	}
	p.at += len(sequence)
	return true
}

// acceptAny consumes one of the alternatives, or nothing.
func (p *parser) acceptAny(alternatives ...string) bool {
	found := p.peek().is(alternatives...)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.want(fmt.Sprintf("%q", strings.ToUpper(text)))
	}
}

// want fails with what the parser needed. It never quotes the input, which may be Spark's text.
func (p *parser) want(what string) {
	p.fail(fmt.Errorf("its syntax is not understood: %s was expected", what))
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.tokens) - 1
}

// enter guards a recursive rule. If it returns true, the caller must leave.
func (p *parser) enter() bool {
	if p.depth >= maxDepth {
		p.fail(errTooDeep)
		return false
	}
	p.depth++
	return true
}

func (p *parser) leave() { p.depth-- }

func (p *parser) name() string {
	if !p.peek().isName() {
		p.want("a name")
	}
	return p.next().text
}

// qualifiedName reads a dotted name.
func (p *parser) qualifiedName() string {
	parts := []string{p.name()}
	for p.accept(".") {
		parts = append(parts, p.name())
	}
	if p.peek().is("(") && parts[0] == "identifier" {
		p.fail(errors.New("it computes a name"))
	}
	return strings.Join(parts, ".")
}

// commaList calls a rule for each item of a list.
func (p *parser) commaList(item func()) {
	for item(); p.accept(","); {
		item()
	}
}

// nameList reads names in parentheses, if there are any, and skips what follows each.
func (p *parser) nameList() []string {
	var names []string
	if p.accept("(") {
		p.commaList(func() {
			names = append(names, p.name())
			p.skipUntil(",")
		})
		p.expect(")")
	}
	return names
}

// skipUntil passes over tokens, up to a stop outside parentheses or the parenthesis that closes them.
func (p *parser) skipUntil(stops ...string) {
	for depth := 0; !p.done(); p.next() {
		switch t := p.peek(); {
		case depth == 0 && (t.is(")") || t.is(stops...)):
			return
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
	}
}

func (p *parser) skipParentheses() {
	p.expect("(")
	p.skipUntil()
	p.expect(")")
}
