package sql

import (
	"slices"

	"sparkaudit/internal/model"
)

type exprKind int8

const (
	// otherExpr is a construct that Spark registers no name for, such as a subscript.
	otherExpr exprKind = iota
	literalExpr
	columnExpr
	starExpr
	callExpr
	// listExpr is an array in brackets, and rowExpr several values in parentheses.
	listExpr
	rowExpr
	lambdaExpr
	subqueryExpr
)

type expr struct {
	kind exprKind
	// name is that of a call. path is a column's dotted name, a lambda's parameters,
	// or the name of a call without parentheses, which a column could hide.
	name string
	path []string
	args []*expr
	// clauses are the expressions in a call's FILTER, OVER and the like.
	clauses []*expr
	// modified marks a call whose arguments alone do not decide its result.
	modified bool
	// operator marks a call that was written as a sign or a test for NULL.
	operator bool
	// negative marks a minus sign.
	negative bool
	target   model.Type
	value    model.Value
	bare     bool
	query    *query
	height   int
}

func (p *parser) node(kind exprKind, name string, args ...*expr) *expr {
	e := &expr{kind: kind, name: name, args: args}
	for _, arg := range args {
		e.height = max(e.height, arg.height+1)
	}
	if e.height > maxDepth {
		p.fail(errTooDeep)
	}
	return e
}

func (p *parser) call(name string, args ...*expr) *expr { return p.node(callExpr, name, args...) }

func (p *parser) other(args ...*expr) *expr { return p.node(otherExpr, "", args...) }

func (p *parser) expression() *expr { return p.above(0) }

func (p *parser) expressions() []*expr {
	var list []*expr
	p.commaList(func() { list = append(list, p.expression()) })
	return list
}

// above reads an expression whose operators all bind tighter than a level.
func (p *parser) above(level int) *expr {
	if !p.enter() {
		return p.other()
	}
	defer p.leave()
	left := p.prefixed()
	for {
		t := p.peek()
		if own := t.infixLevel(); own > level {
			p.next()
			left = p.call(t.text, left, p.above(own))
		} else if predicate := p.predicate(left, level); predicate != nil {
			left = predicate
		} else {
			return left
		}
	}
}

func (p *parser) prefixed() *expr {
	t, from := p.peek(), p.at
	switch {
	case t.is("not", "!"):
		p.next()
		return p.call(t.text, p.above(notLevel))
	case t.is("-") && p.ahead(1).kind == numberToken && (!p.dialect.WideLiterals || !p.ahead(2).is("::")):
		p.next()
		return p.postfixed(from, p.dialect.number("-"+p.next().text))
	case t.kind == symbolToken && grammar().Prefix[t.text] != "":
		p.next()
		e := p.call(grammar().Prefix[t.text], p.above(len(grammar().Infix)))
		e.operator, e.negative = e.name != t.text, t.text == "-"
		return e
	}
	return p.postfixed(from, p.primary())
}

func (p *parser) postfixed(from int, e *expr) *expr {
	if !p.tokens[from].is("(") {
		p.note(note{from: from, expr: e})
	}
	for {
		switch operator := p.at; {
		case p.accept("::"):
			e = p.call("cast", e)
			e.target = p.dataType()
			p.note(note{from: from, operator: operator, expr: e})
		case p.accept("["):
			e = p.other(e, p.expression())
			for p.accept(":") {
				e.args = append(e.args, p.expression())
			}
			p.expect("]")
			p.note(note{from: operator, expr: e})
		case p.peek().is(".") && p.ahead(1).isName():
			p.at += 2
			e = p.other(e)
		case p.dialect.PathsAfterColon && p.peek().is(":") && (p.ahead(1).isName() || p.ahead(1).is("[")):
			if p.next(); p.peek().isName() {
				p.next()
			}
			e = p.other(e)
		case p.accept("collate"):
			e = p.call("collate", e, literalOf(opaque("string")))
			e.target = model.Type("string collate " + p.qualifiedName())
		case p.accept("at", "time", "zone"):
			e = p.other(e, p.primary())
		default:
			return e
		}
	}
}

// predicate reads IS, IN, BETWEEN or a pattern match after its left side, if one follows.
func (p *parser) predicate(left *expr, level int) *expr {
	if level >= predicateLevel {
		return nil
	}
	if p.accept("is") {
		return p.isTest(left)
	}
	keyword := p.peek()
	negated := keyword.is("not", "!")
	if negated {
		keyword = p.ahead(1)
	}
	if !keyword.is("in", "between") && !keyword.is(grammar().Patterns...) {
		return nil
	}
	p.acceptAny("not", "!")
	p.next()
	var e *expr
	switch {
	case keyword.is("between"):
		low := p.above(predicateLevel)
		p.expect("and")
		e = p.call(keyword.text, left, low, p.above(predicateLevel))
	case keyword.is("in") || p.ahead(1).is("(") && p.acceptAny("any", "some", "all"):
		list := p.parenthesized()
		if list.kind == rowExpr {
			e = p.call(keyword.text, append([]*expr{left}, list.args...)...)
		} else {
			e = p.call(keyword.text, left, list)
		}
		e.modified = !keyword.is("in") || list.kind == subqueryExpr
	default:
		e = p.call(keyword.text, left, p.above(predicateLevel))
		if p.accept("escape") {
			e.args = append(e.args, p.primary())
		}
	}
	if negated {
		return p.call("not", e)
	}
	return e
}

func (p *parser) isTest(left *expr) *expr {
	test := "is"
	if p.acceptAny("not", "!") {
		test = "is not"
	}
	switch {
	case p.accept("null"):
		e := p.call(grammar().NullTests[test], left)
		e.operator = true
		return e
	case p.accept("distinct", "from"):
		return p.other(left, p.above(predicateLevel))
	case !p.acceptAny("true", "false", "unknown"):
		p.want("a test after IS")
	}
	return p.other(left)
}

func (p *parser) primary() *expr {
	switch t := p.peek(); {
	case t.kind == numberToken:
		return p.dialect.number(p.next().text)
	case t.kind == stringToken:
		return literalOf(Scalar("string", p.adjacentStrings()))
	case t.kind == binaryToken:
		return literalOf(binaryLiteral(p.next().text))
	case t.is("("):
		return p.lambdaOr(p.parenthesized())
	case p.accept("[") || p.accept("array", "["):
		return p.node(listExpr, "", p.listUntil("]")...)
	case p.accept("{") || p.accept("map", "{"):
		return p.braces()
	case p.accept("*"):
		return p.star()
	case p.accept("?"):
		return literalOf(opaque(""))
	case p.acceptAny(":", "$"):
		p.next()
		return literalOf(opaque(""))
	case t.kind == wordToken:
		if e := p.keywordForm(); e != nil {
			return e
		}
	}
	return p.named()
}

func (p *parser) adjacentStrings() string {
	var text []byte
	for p.peek().kind == stringToken {
		text = append(text, p.next().text...)
	}
	return string(text)
}

func (p *parser) listUntil(closing string) []*expr {
	if p.accept(closing) {
		return nil
	}
	list := p.expressions()
	p.expect(closing)
	return list
}

// braces reads the keys and values of a map or struct in braces.
func (p *parser) braces() *expr {
	var parts []*expr
	for !p.done() && !p.peek().is("}") {
		parts = append(parts, p.expression())
		p.acceptAny(":", ",")
	}
	p.expect("}")
	return p.other(parts...)
}

func (p *parser) star() *expr {
	e := &expr{kind: starExpr}
	if e.modified = p.ahead(1).is("(") && !p.ahead(2).is("select") && p.acceptAny("except", "exclude"); e.modified {
		p.skipParentheses()
	}
	return e
}

// parenthesized reads a subquery, a row, or one expression in parentheses.
func (p *parser) parenthesized() *expr {
	p.expect("(")
	var e *expr
	if p.atQuery() {
		e = &expr{kind: subqueryExpr, query: p.query()}
	} else if p.peek().is(")") {
		e = p.node(rowExpr, "")
	} else if items := p.aliasedExpressions(); len(items) > 1 {
		e = p.node(rowExpr, "", items...)
	} else if e = items[0]; e.kind == subqueryExpr {
		e.query = p.queryAfter(e.query)
	}
	p.expect(")")
	return e
}

func (p *parser) aliasedExpressions() []*expr {
	var list []*expr
	p.commaList(func() {
		list = append(list, p.expression())
		if p.accept("as") {
			p.name()
		}
	})
	return list
}

const maxParameters = 10

func (p *parser) lambdaOr(head *expr) *expr {
	if !p.accept("->") {
		return head
	}
	parameters := slices.Clone(head.path)
	for _, parameter := range head.args {
		parameters = append(parameters, parameter.path...)
	}
	if len(parameters) > maxParameters {
		p.want("a lambda with fewer parameters")
	}
	e := p.node(lambdaExpr, "", p.expression())
	e.path = parameters
	return e
}
