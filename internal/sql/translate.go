package sql

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// maxTableStatements bounds what one table's rows may be built from.
const maxTableStatements = 50

// Translator puts one file's queries into Spark SQL, with a temporary view for each table that they read.
type Translator struct {
	dialect Dialect
	// tables has, in order of creation, the statements that made and filled each.
	tables []definition
}

type definition struct {
	name       string
	statements []string
}

// NewTranslator starts with no table.
func NewTranslator(dialect Dialect) *Translator { return &Translator{dialect: dialect} }

// Define takes note of a statement that succeeded, and reports whether it is a query instead.
func (t *Translator) Define(text string) (isQuery bool) {
	p := t.dialect.rewrite(text, readings[0]).p
	verb := p.peek()
	if verb.startsQuery() || verb.is("(") {
		return true
	}
	name := p.tableName()
	at := slices.IndexFunc(t.tables, func(d definition) bool { return d.name == name })
	switch {
	case verb.is("insert") && at >= 0 && len(t.tables[at].statements) < maxTableStatements:
		t.tables[at].statements = append(t.tables[at].statements, text)
	case at >= 0:
		t.tables = slices.Delete(t.tables, at, at+1)
	}
	if verb.is("create") {
		t.tables = append(t.tables, definition{name, []string{text}})
	}
	return false
}

func (p *parser) tableName() string {
	for p.next(); p.acceptAny("or", "replace", "temp", "temporary", "table", "view", "into", "from", "if", "not", "exists"); {
	}
	return p.name()
}

// Readings gives each distinct Spark query that a query may mean.
func (t *Translator) Readings(text string) (all []model.Reading, err error) {
	for _, r := range readings {
		w := t.dialect.rewrite(text, r)
		translated := model.Reading{SQL: w.query(), Assumes: r.assumes, Approximate: w.approximate}
		mentioned := w.p.tokens
		for _, table := range slices.Backward(t.tables) {
			if w.err == nil && slices.ContainsFunc(mentioned, func(t token) bool { return t.isName() && t.text == table.name }) {
				var view string
				view, mentioned, w.err = t.view(table, r, mentioned, &translated)
				translated.Setup = slices.Insert(translated.Setup, 0, view)
			}
		}
		if w.err != nil {
			return nil, w.err
		}
		if !slices.ContainsFunc(all, func(other model.Reading) bool {
			return other.SQL == translated.SQL && slices.Equal(other.Setup, translated.Setup)
		}) {
			all = append(all, translated)
		}
	}
	return all, nil
}

// view adds to the tokens that mention tables those of its own statements.
func (t *Translator) view(d definition, r reading, mentioned []token, reading *model.Reading) (string, []token, error) {
	var names, casts, parts []string
	for i, text := range d.statements {
		w := t.dialect.rewrite(text, r)
		if w.p.tableName(); i == 0 {
			for _, c := range w.p.columnDefinitions().columns {
				names = append(names, "`"+c.name+"`")
				casts = append(casts, fmt.Sprintf("CAST(`%s` AS %s) AS `%[1]s`", c.name, w.typeName(c.Type, string(c.Type))))
			}
		}
		if w.p.accept("as"); w.err == nil && (w.p.done() || w.p.peek().is(";")) {
			continue
		}
		rows := w.query()
		if names != nil {
			rows = "SELECT " + strings.Join(casts, ", ") + " FROM (" + rows + ") AS t" + tuple(names)
		}
		if w.err != nil {
			return "", nil, fmt.Errorf("a table that it reads is not translated: %w", w.err)
		}
		parts, mentioned, reading.Approximate = append(parts, rows), slices.Concat(mentioned, w.p.tokens), cmp.Or(reading.Approximate, w.approximate)
	}
	if parts == nil {
		return "", nil, errors.New("a table that it reads has no rows that it spells")
	}
	return "CREATE TEMPORARY VIEW `" + d.name + "` AS " + strings.Join(parts, " UNION ALL "), mentioned, nil
}
