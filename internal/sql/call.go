package sql

import (
	"strings"

	"sparkaudit/internal/model"
)

// keywordForm reads an expression that starts with a keyword, if one is next.
func (p *parser) keywordForm() *expr {
	word, after := p.peek().text, p.ahead(1)
	switch {
	case p.accept("null"):
		return literalOf(model.Value{Type: "void", Null: true})
	case p.acceptAny("true", "false"):
		return literalOf(Scalar("boolean", word))
	case p.accept("case"):
		return p.caseForm()
	case word == "x" && after.kind == stringToken:
		p.next()
		return literalOf(binaryLiteral(p.next().text))
	case word == "interval" && !after.is("("):
		if p.next(); p.atIntervalAmount() {
			return literalOf(p.interval())
		}
		return &expr{kind: columnExpr, path: []string{word}}
	case after.kind == stringToken && p.dialect.namedType(word) != "",
		p.dialect.namedType(word) == "decimal" && p.ahead(2).kind == numberToken && p.ahead(6).kind == stringToken && p.ahead(5).is(")"):
		t := p.dataType()
		return literalOf(Scalar(t, p.next().text))
	case after.is("(") && p.acceptAny("cast", "try_cast"):
		p.next()
		e := p.call(word, p.expression())
		p.expect("as")
		e.target = p.dataType()
		p.expect(")")
		return e
	case after.is("(") && word == "exists" && (p.ahead(2).is("(") || p.ahead(2).startsQuery()):
		p.next()
		return p.other(p.parenthesized())
	case !after.is("(", ".") && p.acceptAny(grammar().Niladic...):
		return &expr{kind: callExpr, name: word, path: []string{word}}
	}
	return nil
}

// caseForm reads CASE. Spark lists the form with a key as "case", and the other as "when".
func (p *parser) caseForm() *expr {
	name := "when"
	var args []*expr
	if !p.peek().is("when") {
		name, args = "case", []*expr{p.expression()}
	}
	for p.accept("when") {
		args = append(args, p.expression())
		p.expect("then")
		args = append(args, p.expression())
	}
	if p.accept("else") {
		args = append(args, p.expression())
	}
	p.expect("end")
	return p.call(name, args...)
}

// named reads a column, a call or a lambda with one parameter.
func (p *parser) named() *expr {
	if t := p.peek(); !t.isName() || t.is("select", "from", "where") {
		p.want("an expression")
		return p.other()
	}
	path := []string{p.name()}
	for p.accept(".") {
		if p.accept("*") {
			e := p.star()
			e.path = path
			return e
		}
		path = append(path, p.name())
	}
	if !p.accept("(") {
		return p.lambdaOr(&expr{kind: columnExpr, path: path})
	}
	e := p.arguments(strings.Join(path, "."))
	p.modifiers(e)
	// A qualified name is a user's function, and IDENTIFIER(...) computes a name.
	if len(path) > 1 || e.name == "identifier" {
		e.kind = otherExpr
	}
	return e
}

// arguments reads a call after its opening parenthesis, in the plain form or
// in those of the standard that put keywords between the arguments.
func (p *parser) arguments(name string) *expr {
	var args []*expr
	modified := !p.ahead(1).is(")", ",") && p.peek().is("distinct")
	if !p.ahead(1).is(")", ",") {
		p.acceptAny("distinct", "all")
	}
	switch side := grammar().TrimSides[p.peek().text]; {
	case name == "extract" && p.peek().isName() && p.ahead(1).is("from"):
		field := p.next()
		args = append(args, literalOf(Scalar("string", strings.Trim(p.text[field.start:field.end], "`"))))
		p.next()
	case name == "position" && !p.peek().is(")"):
		args = append(args, p.above(predicateLevel))
		p.acceptAny("in", ",")
	case name == "trim":
		if side != "" && p.peek().kind == wordToken {
			name = side
			p.next()
		}
		p.accept("from")
	}
	for more := !p.peek().is(")"); more; more = p.acceptAny(",", "from", "for", "placing") {
		if p.ahead(1).is("=>") {
			p.at += 2
			modified = true
		}
		args = append(args, p.argument())
		if p.accept("as") {
			p.name()
			modified = true
		}
	}
	e := p.call(name, args...)
	e.modified = p.nullTreatment() || modified
	if p.accept("order", "by") {
		e.clauses, e.modified = p.sortKeys(), true
	}
	p.expect(")")
	return e
}

func (p *parser) argument() *expr {
	switch {
	case p.accept("table"):
		p.skipUntil(",")
		return p.other()
	case p.peek().is("select", "with"):
		return &expr{kind: subqueryExpr, query: p.query()}
	}
	return p.expression()
}

func (p *parser) nullTreatment() bool {
	return p.accept("ignore", "nulls") || p.accept("respect", "nulls")
}

func (p *parser) modifiers(e *expr) {
	for {
		switch {
		case p.accept("within", "group", "(", "order", "by"):
			e.clauses = append(e.clauses, p.sortKeys()...)
			p.expect(")")
		case p.accept("filter", "(", "where"):
			e.clauses = append(e.clauses, p.expression())
			p.expect(")")
		case p.accept("over"):
			e.clauses = append(e.clauses, p.window()...)
		case !p.nullTreatment():
			return
		}
		e.modified = true
	}
}

// window reads a window's name or definition, and gives its keys.
func (p *parser) window() []*expr {
	if !p.accept("(") {
		p.name()
		return nil
	}
	var keys []*expr
	for p.ahead(1).is("by") && p.acceptAny("partition", "distribute", "cluster", "order", "sort") {
		p.next()
		keys = append(keys, p.sortKeys()...)
	}
	p.skipUntil()
	p.expect(")")
	return keys
}

func (p *parser) sortKeys() []*expr {
	var keys []*expr
	p.commaList(func() {
		keys = append(keys, p.expression())
		p.direction()
	})
	return keys
}

func (p *parser) direction() {
	p.acceptAny("asc", "desc")
	if p.accept("nulls") {
		p.next()
	}
}
