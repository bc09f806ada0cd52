package sql

import "errors"

// query is a SELECT, a VALUES list, or a set operation on other queries.
type query struct {
	with []relation

	items []item
	from  []relation
	rows  [][]*expr
	// operands are those of a set operation, or the one query that parentheses enclose.
	operands []*query

	// conditions see every row of the input; keys and the like see what the conditions keep.
	conditions []*expr
	keys       []*expr
	// filtered means that some rows of the input may never reach the items.
	filtered bool
	// reshaped means that the output does not have one row for each row of the input.
	reshaped bool
	// reordered means that rows may come in another order than the input's.
	reordered bool
	// piped marks an operator of the pipe syntax, which has rules of its own to fail by.
	piped bool
}

type item struct {
	expr  *expr
	alias string
}

// relation is a named table, a subquery or a table function.
type relation struct {
	name     string
	query    *query
	function *expr
	alias    string
	columns  []string
	// altered means that a join, a sample or a pivot changes its rows.
	altered bool
}

func (t token) startsQuery() bool { return t.is("select", "with", "values", "table", "from") }

func (p *parser) atQuery() bool { return p.peek().startsQuery() && !p.ahead(1).is(",", ")", ".") }

func (p *parser) query() *query {
	if !p.enter() {
		return &query{}
	}
	defer p.leave()
	with := p.commonTables()
	q := p.queryAfter(p.queryTerm())
	if with != nil {
		return &query{with: with, operands: []*query{q}}
	}
	return q
}

func (p *parser) commonTables() []relation {
	if !p.accept("with") {
		return nil
	}
	recursive := p.accept("recursive")
	var tables []relation
	p.commaList(func() {
		table := relation{alias: p.name(), altered: recursive}
		if !p.ahead(1).startsQuery() {
			table.columns = p.nameList()
		}
		if p.accept("max", "recursion", "level") {
			p.next()
		}
		p.accept("as")
		p.expect("(")
		table.query = p.query()
		p.expect(")")
		tables = append(tables, table)
	})
	return tables
}

// queryAfter reads the set operations, the ordering and the pipe operators that follow a first term.
func (p *parser) queryAfter(q *query) *query {
	if p.peek().is("union", "intersect", "except", "minus") {
		q = &query{operands: []*query{q}, reordered: true}
		for p.peek().is("union", "intersect", "except", "minus") {
			if !p.accept("union", "all") {
				p.next()
				p.acceptAny("all", "distinct")
				q.reshaped = true
			}
			q.operands = append(q.operands, p.queryTerm())
		}
	}
	p.organization(q)
	if p.accept("|>") && p.enter() {
		defer p.leave()
		return p.queryAfter(p.pipe(q))
	}
	return q
}

func (p *parser) organization(q *query) {
	for {
		switch {
		case p.ahead(1).is("by") && p.acceptAny("order", "sort", "cluster", "distribute"):
			p.next()
			q.keys, q.reordered = append(q.keys, p.sortKeys()...), true
		case p.accept("window"):
			p.commaList(func() {
				p.name()
				p.expect("as")
				q.keys = append(q.keys, p.window()...)
			})
		case p.acceptAny("limit", "offset"):
			q.keys, q.filtered = append(q.keys, p.expression()), true
		case p.acceptAny("having", "qualify"):
			q.keys, q.reshaped = append(q.keys, p.expression()), true
		default:
			return
		}
	}
}

func (p *parser) queryTerm() *query {
	q := &query{}
	switch {
	case p.accept("("):
		q.operands = []*query{p.query()}
		p.expect(")")
	case p.peek().is("insert"):
		p.fail(errors.New("it inserts after a WITH clause"))
	case p.accept("values"):
		q.rows = p.valueRows()
		source := relation{query: q}
		if p.alias(&source); source.alias != "" {
			return selectAll(source)
		}
	case p.accept("table"):
		return selectAll(relation{name: p.qualifiedName()})
	case p.accept("from"):
		q = selectAll()
		if p.relations(q); p.peek().is("select") {
			q.items = nil
			p.selectBody(q)
		}
	default:
		p.selectBody(q)
	}
	return q
}

func selectAll(from ...relation) *query {
	return &query{items: []item{{expr: &expr{kind: starExpr}}}, from: from}
}

func (p *parser) valueRows() [][]*expr {
	var rows [][]*expr
	for _, row := range p.expressions() {
		if row.kind == rowExpr {
			rows = append(rows, row.args)
		} else {
			rows = append(rows, []*expr{row})
		}
	}
	return rows
}

func (p *parser) selectBody(q *query) {
	p.expect("select")
	q.reshaped = p.accept("distinct")
	if !p.ahead(1).is(",") {
		p.accept("all")
	}
	p.selectItems(q)
	if p.accept("from") {
		p.relations(q)
	}
	p.lateralViews(q)
	if p.accept("where") {
		q.conditions, q.filtered = append(q.conditions, p.expression()), true
	}
	p.grouping(q)
	if p.accept("having") {
		q.keys, q.reshaped = append(q.keys, p.expression()), true
	}
}

func (p *parser) selectItems(q *query) {
	p.commaList(func() {
		next := item{expr: p.expression()}
		if explicit := p.accept("as"); explicit && p.peek().is("(") {
			p.nameList()
			next.expr.modified = true
		} else if explicit || p.atAlias() {
			next.alias = p.next().text
		} else if next.expr.kind == columnExpr {
			next.alias = next.expr.path[len(next.expr.path)-1]
		}
		q.items = append(q.items, next)
	})
}

func (p *parser) grouping(q *query) {
	if !p.accept("group") {
		return
	}
	p.expect("by")
	q.reshaped = true
	for more := true; more; more = p.accept(",") || p.peek().is("grouping") {
		if p.accept("grouping", "sets") {
			p.skipParentheses()
			continue
		}
		if p.ahead(1).is("(") {
			p.acceptAny("rollup", "cube")
		}
		q.keys = append(q.keys, p.expression())
		if p.accept("as") {
			p.name()
		}
		p.direction()
	}
	if p.accept("with") {
		p.next()
	}
}

// pipe reads one operator of the pipe syntax as a query on its input.
func (p *parser) pipe(input *query) *query {
	q := selectAll(relation{query: input})
	q.piped = true
	switch {
	case p.peek().is("select"):
		q.items = nil
		p.selectBody(q)
	case p.accept("extend"):
		p.selectItems(q)
	case p.accept("where"):
		q.conditions, q.filtered = []*expr{p.expression()}, true
	case p.accept("aggregate"):
		if q.items, q.reshaped = nil, true; !p.peek().is("group") {
			p.selectItems(q)
		}
		p.grouping(q)
	case p.accept("set"):
		q.items[0].expr.modified = true
		p.commaList(func() {
			p.qualifiedName()
			p.expect("=")
			q.conditions = append(q.conditions, p.expression())
		})
	case p.accept("drop"):
		q.items[0].expr.modified = true
		p.commaList(func() { p.qualifiedName() })
	default:
		p.relationSuffix(q, &q.from[0])
		p.joins(q)
	}
	return q
}
