package sql

import (
	"errors"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Session reads the statements of one file in order, and remembers the tables,
// views and functions that they define.
type Session struct {
	Dialect  Dialect
	tables   map[string]table
	shadowed map[string]bool
	tokens   []token
}

// NewSession starts a session in which some names already belong to user-defined functions.
func NewSession(dialect Dialect, userFunctions ...string) *Session {
	s := &Session{Dialect: dialect, tables: map[string]table{}, shadowed: map[string]bool{}}
	for _, name := range userFunctions {
		s.shadowed[name] = true
	}
	return s
}

// Assignment is a SET or RESET statement.
type Assignment struct {
	// Key is empty where every setting is reset.
	Key, Value string
	Reset      bool
	// TimeZone is set, in place of a key, for SET TIME ZONE.
	TimeZone bool
}

// NotRead is the error for a statement that was not understood.
type NotRead struct {
	Reason string
	// Functions are the names that it may call.
	Functions []string
}

// At places the statement in its file.
func (n *NotRead) At(location model.Location) model.Unread {
	return model.Unread{Location: location, Reason: n.Reason, Functions: n.Functions}
}

// Read parses a statement and finds its calls. What it defines or changes is
// remembered only if it succeeded when it was run.
func (s *Session) Read(text string, succeeded bool) (*Statement, *NotRead) {
	var err error
	s.tokens, err = s.Dialect.tokenize(s.tokens[:0], text)
	p := &parser{dialect: &s.Dialect, text: text, tokens: s.tokens}
	if err != nil {
		p.fail(err)
	}
	ev := &evaluator{session: s, statement: &Statement{dialect: &s.Dialect}, positions: map[*expr]int{}}
	for first := true; !p.done(); first = false {
		effect := ev.read(p)
		if !p.accept(";") && !p.done() {
			p.want("the end of the statement")
		}
		for p.accept(";") {
		}
		if p.err == nil && succeeded && effect != nil {
			effect()
		}
		if !first {
			ev.statement.columns = nil
		}
	}
	if p.err == nil {
		return ev.statement, nil
	}
	if succeeded && !s.tokens[0].is("select", "from", "table", "values", "(") {
		s.forgetMentioned()
	}
	return nil, &NotRead{Reason: p.err.Error(), Functions: s.possibleCalls()}
}

// forgetMentioned drops the tables that a statement may have changed in a way that was not followed.
func (s *Session) forgetMentioned() {
	for _, t := range s.tokens {
		if t.isName() {
			delete(s.tables, t.text)
		}
	}
}

func (s *Session) possibleCalls() []string {
	var names []string
	for i, t := range s.tokens[:len(s.tokens)-1] {
		switch {
		case t.is("::"):
			names = append(names, "cast")
		case t.infixLevel() > 0, t.is(grammar().Patterns...), t.is("between", "case", "when", "not"),
			t.isName() && s.tokens[i+1].is("(") && !t.is(grammar().NotCalled...) && !s.shadowed[t.text]:
			names = append(names, t.text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// read parses one statement, records its calls, and gives what it does to the session.
func (ev *evaluator) read(p *parser) (effect func()) {
	s := ev.session
	switch {
	case p.peek().startsQuery() || p.peek().is("("):
		ev.parsedQuery(p, true)
		return nil
	case p.acceptAny(grammar().Inert...):
		p.skipStatement()
		return nil
	case p.accept("create"):
		return ev.create(p)
	case p.accept("insert"):
		return ev.insert(p)
	case p.accept("use"):
		p.skipStatement()
		return func() { clear(s.tables) }
	case p.accept("declare"), p.accept("set", "var"), p.accept("set", "variable"):
		return ev.variable(p)
	case p.peek().is("set", "reset"):
		ev.statement.Assignment = p.assignment()
		return nil
	case p.acceptAny("drop", "alter", "truncate"):
		p.skipStatement()
		return s.forgetMentioned
	}
	p.fail(errors.New("it is no kind of statement that is read, such as a query, an insert or a definition"))
	return nil
}

func (p *parser) skipStatement() {
	for !p.done() && !p.peek().is(";") {
		p.next()
	}
}

func (ev *evaluator) parsedQuery(p *parser, outermost bool) table {
	q := p.query()
	if p.err != nil {
		return unknownTable()
	}
	return ev.query(q, false, outermost)
}

// variable reads the declaration of a variable, or an assignment to one.
func (ev *evaluator) variable(p *parser) func() {
	for p.acceptAny("or", "replace", "variable", "var") {
	}
	name := p.peek()
	if p.skipUntil("=", "default", ";"); p.acceptAny("=", "default") {
		if e := p.node(rowExpr, "", p.expressions()...); p.err == nil {
			ev.expression(e, &scope{})
		}
	}
	return func() { ev.session.shadow(name.text, slices.Contains(grammar().Niladic, name.text)) }
}

// shadow notes that a name no longer reaches Spark's function, if it is hidden.
func (s *Session) shadow(name string, hidden bool) {
	if hidden {
		s.shadowed[unqualified(name)] = true
	}
}

func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (p *parser) assignment() *Assignment {
	a := &Assignment{Reset: p.next().is("reset")}
	a.TimeZone = p.accept("time", "zone", "=") || p.accept("time", "zone")
	start := p.peek().start
	if !a.TimeZone {
		p.skipUntil("=", "to", ";")
		a.Key = strings.Trim(p.text[start:p.peek().start], "` \t\n")
		if !p.acceptAny("=", "to") && !a.Reset {
			p.skipStatement()
			return nil
		}
	}
	value := p.peek()
	p.skipStatement()
	if a.Value = strings.TrimSpace(p.text[value.start:p.peek().start]); value.kind == stringToken && len(a.Value) == value.end-value.start {
		a.Value = value.text
	}
	return a
}

func (ev *evaluator) create(p *parser) func() {
	s := ev.session
	for p.acceptAny("or", "replace", "global", "temp", "temporary", "external", "unbounded") {
	}
	kind := p.name()
	conditional := p.accept("if", "not", "exists")
	name := p.qualifiedName()
	if kind != "table" && kind != "view" {
		p.skipStatement()
		return func() { s.shadow(name, kind == "function") }
	}
	declared := p.columnDefinitions()
	// Partition columns move to the end, and a location may already hold rows.
	p.skipUntil("as", "select", "values", "partitioned", "location", "options", "like", ";")
	followed := p.peek().is("as", "select", "values", ";") || p.done()
	p.skipUntil("as", "select", "values", ";")
	created := declared
	if p.accept("as"); !p.done() && !p.peek().is(";") {
		created = declared.filledBy(ev.parsedQuery(p, false))
	}
	if kind == "view" && created.stored {
		created = created.withoutRows()
	}
	if created.stored = kind == "table"; !followed {
		created = unknownTable()
	}
	return func() {
		if _, exists := s.tables[name]; !exists || !conditional {
			// A qualified name may be another spelling of one that is known.
			delete(s.tables, unqualified(name))
			s.tables[name] = created
		}
	}
}

func (p *parser) columnDefinitions() table {
	var t table
	if p.ahead(1).startsQuery() || !p.accept("(") {
		return t
	}
	p.commaList(func() {
		c := column{name: p.name()}
		if p.peek().isName() && !p.peek().is("comment") {
			c.Type = p.dataType()
		}
		t.columns = append(t.columns, c)
		p.skipUntil(",")
	})
	p.expect(")")
	return t
}

// filledBy gives a query's output the names, and any types, that were declared for it.
func (t table) filledBy(output table) table {
	var names []string
	for _, c := range t.columns {
		if c.Type != "" {
			return t.inserted(output, nil)
		}
		names = append(names, c.name)
	}
	return output.renamed("", names)
}

func (ev *evaluator) insert(p *parser) func() {
	s := ev.session
	appending := p.accept("into")
	p.accept("overwrite")
	p.accept("table")
	name := p.qualifiedName()
	if p.accept("partition") {
		p.skipParentheses()
		appending = false
	}
	var names []string
	if !p.ahead(1).startsQuery() && !p.ahead(1).is("(") {
		names = p.nameList()
	}
	rows := ev.parsedQuery(p, false)
	return func() {
		if t, found := s.tables[name]; found && appending && !strings.Contains(name, ".") {
			s.tables[name] = t.inserted(rows, names)
		} else {
			delete(s.tables, name)
			delete(s.tables, unqualified(name))
		}
	}
}
