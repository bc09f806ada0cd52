package slttests

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/sql"
)

// file is the session that runs one test file, and what was found in it.
type file struct {
	runner  Runner
	session *sql.Session
	ansi    model.Flag
	// settings is shared with the cases made so far, and is copied before a change.
	settings map[string]string
	// controls holds the last value of each control record.
	controls map[string]string
	quotes   map[string]*model.Quote
	// translator is nil unless the file is read for its assertions.
	translator *sql.Translator
	assertions []model.Assertion

	records      int
	cases        []model.Case
	unread       []model.Unread
	placeholders []placeholder
	err          error
}

// arrowDialect is DataFusion's, with the Arrow types that arrow_cast names.
func arrowDialect() sql.Dialect {
	dialect := sql.DataFusion()
	dialect.EngineType = sql.FromArrow
	return dialect
}

func (by Runner) readFile(records []slt.Record) *file {
	f := &file{
		runner: by, session: sql.NewSession(by.Dialect), ansi: by.ANSI, settings: map[string]string{model.TimeZoneSetting: by.TimeZone},
		controls: map[string]string{}, quotes: map[string]*model.Quote{},
	}
	if by.Asserting {
		f.translator = sql.NewTranslator(by.Dialect)
	}
	// Most files are stubs, whose quotes no record could contradict.
	live := slices.ContainsFunc(records, func(r slt.Record) bool { return r.Kind == slt.Query })
	for _, r := range records {
		switch r.Kind {
		case slt.Halt:
			return f
		case slt.Comment:
			if f.findPlaceholders(r); live {
				f.findQuotes(r)
			}
		case slt.Control:
			f.controls[r.Words[0]] = r.Words[1]
		case slt.Malformed:
			f.records++
			f.unread = append(f.unread, model.Unread{Location: r.Location, Reason: r.Reason, Functions: engine.CalledIn(f.runner.Dialect, r.Text)})
			f.assert(r)
		case slt.Statement, slt.Query:
			if r.Runs(by.Labels) {
				f.records++
				f.assert(r)
				f.run(r)
			}
		}
	}
	return f
}

func (f *file) run(r slt.Record) {
	statement, notRead := f.session.Read(r.Text, !r.Fails)
	switch {
	case r.Fails && engine.Mentions(r.Pattern, known().SyntaxErrors):
		notRead = &sql.NotRead{Reason: "it expects a syntax error, so it calls nothing"}
	case notRead == nil && f.controls["substitution"] == "on" && strings.ContainsAny(r.Text, `$\`):
		notRead = &sql.NotRead{Reason: "the runner substitutes variables in it", Functions: statement.Functions()}
	}
	if notRead != nil {
		f.unread = append(f.unread, notRead.At(r.Location))
		return
	}
	if statement.Assignment != nil && !r.Fails {
		f.assign(*statement.Assignment)
	}
	template := model.Case{ANSI: f.ansi, Settings: f.settings, Origin: model.Origin{Kind: model.FromEndToEnd, Location: r.Location}}
	template.Statement = engine.StatementHash(r.Text)
	if r.Pattern != "" {
		if anyError, _ := regexp.MatchString(r.Pattern, known().ErrorPrefix); anyError { // A malformed pattern matches nothing.
			r.Pattern = ""
		}
	}
	for _, c := range statement.Cases(template, f.expected(r)) {
		if c.Whole && len(f.quotes) > 0 {
			c.Quoted = f.quotes[callKey(c)]
		}
		f.cases = append(f.cases, c)
	}
}

// maxSettings keeps the copies of a file's settings from growing without bound.
const maxSettings = 200

func (f *file) assign(a sql.Assignment) {
	key := strings.ToLower(a.Key)
	if sparkKey, shared := known().Settings[key]; shared {
		key = sparkKey
	} else if f.runner.Foreign {
		key = a.Key // Spark's keys are not in lower case.
	}
	if strings.EqualFold(key, f.runner.ModeSetting) {
		if f.ansi = model.FlagOf(strings.EqualFold(a.Value, "true")); a.Reset {
			f.ansi = f.runner.ANSI
		}
		return
	}
	f.settings = maps.Clone(f.settings)
	switch {
	case a.TimeZone || strings.EqualFold(key, model.TimeZoneSetting):
		if a.Reset {
			a.Value = f.runner.TimeZone
		} else if slices.Contains(known().TimeZoneSpellings, a.Value) {
			a.Value = known().TimeZone
		}
		f.settings[model.TimeZoneSetting] = a.Value
	case a.Reset:
		delete(f.settings, key)
	case len(f.settings) < maxSettings:
		f.settings[key] = a.Value
	}
}
