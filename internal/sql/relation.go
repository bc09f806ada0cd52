package sql

// relations reads a FROM clause into a flat list.
func (p *parser) relations(q *query) {
	p.commaList(func() {
		p.relation(q)
		p.joins(q)
	})
}

func (p *parser) joins(q *query) {
	for {
		p.lateralViews(q)
		plain := true
		for p.peek().is("natural", "inner", "cross", "left", "right", "full", "outer", "semi", "anti") {
			plain = p.next().is("inner", "cross") && plain
		}
		if !p.accept("join") {
			return
		}
		p.relation(q)
		if p.accept("on") {
			q.conditions, q.filtered = append(q.conditions, p.expression()), true
		} else if p.accept("using") {
			p.nameList()
			plain = false
		}
		if !plain {
			q.from[len(q.from)-1].altered = true
		}
	}
}

func (p *parser) lateralViews(q *query) {
	for p.accept("lateral", "view") {
		p.accept("outer")
		view := relation{function: p.named(), alias: p.name()}
		if p.accept("as") || p.atAlias() {
			p.commaList(func() { view.columns = append(view.columns, p.name()) })
		}
		q.from = append(q.from, view)
	}
}

// relation adds one relation to a query's list, or several if parentheses enclose a join.
func (p *parser) relation(q *query) {
	var r relation
	if p.enter() {
		r = p.relationSource()
		p.leave()
	}
	p.relationSuffix(q, &r)
	q.from = append(q.from, r)
}

func (p *parser) relationSource() relation {
	p.accept("lateral")
	switch {
	case p.accept("("):
		inner := selectAll()
		if p.atQuery() {
			inner = p.query()
		} else {
			p.relations(inner)
			inner = p.queryAfter(inner)
		}
		p.expect(")")
		return relation{query: inner}
	case p.accept("values"):
		return relation{query: &query{rows: p.valueRows()}}
	case p.peek().kind == stringToken:
		return relation{name: p.next().text}
	case p.ahead(1).is("("):
		return relation{function: p.named()}
	}
	name := p.qualifiedName()
	return relation{name: name, alias: name}
}

func (p *parser) relationSuffix(q *query, r *relation) {
	for p.alias(r); ; p.alias(r) {
		switch {
		case p.accept("pivot", "("):
			pivot := &query{}
			p.selectItems(pivot)
			for _, aggregate := range pivot.items {
				q.keys = append(q.keys, aggregate.expr)
			}
			p.skipUntil()
			p.expect(")")
		case p.acceptAny("tablesample", "unpivot", "repeatable"):
			p.skipUntil("(")
			p.skipParentheses()
		default:
			return
		}
		r.altered = true
	}
}

func (p *parser) atAlias() bool {
	t := p.peek()
	return t.kind == quotedToken || t.kind == wordToken && !reserved(t.text)
}

func (p *parser) alias(r *relation) {
	if p.accept("as") || p.atAlias() && !p.peek().is("repeatable") {
		r.alias = p.name()
		r.columns = p.nameList()
	}
}
