package slttests

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

var (
	orderBy  = rules.Pattern(`(?i)\border\s+by\b[^)]*$`)
	asksType = rules.Pattern(`(?i)\barrow_typeof\s*\(`)
	// strayLine matches a comment of the file's within a query, or words above a query that were meant for the first line.
	strayLine = rules.Pattern(`\n#|^[A-Z][a-z]+ [^\n]*\n(?i:select) `)
	casts     = rules.Pattern(`(?i)::|cast\s*\(`)
)

// assert turns a record into a question to Spark, unless it only sets something up.
func (f *file) assert(r slt.Record) {
	if f.translator == nil || r.Kind != slt.Malformed && !r.Fails && !f.translator.Define(r.Text) {
		return
	}
	a := model.Assertion{Location: r.Location, ANSI: f.ansi == model.Yes, Settings: maps.Clone(f.settings), Expected: f.expectation(r)}
	maps.DeleteFunc(a.Settings, func(key, _ string) bool { return !strings.HasPrefix(key, "spark.") })
	statement, notRead := f.session.Read(r.Text, false)
	if notRead != nil {
		a.Functions = notRead.Functions
	} else {
		a.Functions = statement.Outermost()
	}
	var err error
	switch {
	case r.Kind == slt.Malformed:
		a.Unchecked = "the record is malformed"
	case r.Fails && engine.Mentions(r.Pattern, known().SyntaxErrors):
		a.Unchecked, a.Vacuous = "it expects a syntax error", "it only hits a syntax error"
	case r.Fails && notRead != nil && strayLine().MatchString(r.Text):
		a.Unchecked, a.Vacuous = "it expects a syntax error", "a line of its SQL is no SQL, so it only hits a syntax error"
	case notRead == nil && statement.Assignment != nil:
		a.Unchecked = "it tests a setting of the engine's"
	case f.ansi == model.Unestablished:
		a.Unchecked = "the mode that it runs in is not stated, by the test or as project.ansi in sparkaudit.yaml"
	case r.Kind == slt.Query && slices.ContainsFunc(r.Lines, isDigest):
		a.Unchecked = "its result is a hash"
	case f.runner.Foreign:
		a.Readings = []model.Reading{{SQL: strings.TrimRight(r.Text, "; \n")}}
	default:
		if a.Readings, err = f.translator.Readings(r.Text); err != nil {
			a.Unchecked = err.Error()
		}
	}
	if r.Fails && a.Vacuous == "" && !f.runner.Foreign && strings.Contains(r.Pattern, "Invalid function") {
		a.Vacuous = "it only shows that the function is not there"
	}
	for i := range a.Readings {
		switch {
		case r.Fails && engine.Mentions(r.Pattern+r.Text, known().CastErrors) && casts().MatchString(r.Text):
			a.Readings[i].Approximate = "its error may come from one of the engine's own casts"
		case a.Settings[model.TimeZoneSetting] != "UTC" && strings.Contains(r.Text, "Timestamp("):
			a.Readings[i].Approximate = "an Arrow timestamp has a zone of its own, and Spark's has the session's"
		}
	}
	f.assertions = append(f.assertions, a)
}

func (f *file) expectation(r slt.Record) model.Expectation {
	e := model.Expectation{Error: r.Fails, Pattern: r.Pattern, AnyRows: r.Kind == slt.Statement}
	sortMode := cmp.Or(r.SortMode, f.controls["sortmode"], "nosort")
	e.Ordered = sortMode == "nosort" && orderBy().MatchString(r.Text)
	lines := r.Lines
	if f.runner.Foreign {
		e.Notation = model.Foreign
		if width := len(r.Types); width > 1 && len(lines)%width == 0 && !strings.ContainsAny(strings.Join(lines, ""), " \t") {
			lines = nil
			for cells := range slices.Chunk(r.Lines, width) {
				lines = append(lines, strings.Join(cells, " "))
			}
		}
	}
	for _, line := range lines {
		e.Rows = append(e.Rows, []string{line})
		e.AnyRows = e.AnyRows || isNoRow(line) || sortMode == "valuesort" && len(r.Types) > 1
	}
	for i := 0; !f.runner.Foreign && i < len(r.Types); i++ {
		column := model.ExpectedColumn{Admits: known().Letters[r.Types[i:i+1]]}
		if r.Types[i] == 'T' && asksType().MatchString(r.Text) {
			column.NamedType = func(cell string) model.Type {
				t, _ := sql.FromArrow(cell)
				return t
			}
		}
		e.Columns = append(e.Columns, column)
	}
	return e
}
