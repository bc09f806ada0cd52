package suite

import (
	"maps"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type sessionRules struct {
	Mode              string            `yaml:"mode"`
	SharedPrefix      string            `yaml:"shared_prefix"`
	LocalTimestamps   map[string]string `yaml:"local_timestamps"`
	CalendarIntervals map[string]string `yaml:"calendar_intervals"`
	AnalysisErrors    []string          `yaml:"analysis_errors"`
	SyntaxErrors      []string          `yaml:"syntax_errors"`
}

var known = rules.Lazy[sessionRules]("suite/session.yaml")

// Session runs the statements of a test in order, under the settings in force.
type Session struct {
	reader   *sql.Session
	defaults map[string]string
	ansi     model.Flag
	// settings is shared with the cases made so far, and is copied before a change.
	settings map[string]string
}

// NewSession starts with the settings that the engine's test runner makes, and its user-defined functions.
func NewSession(defaults map[string]string, userFunctions ...string) *Session {
	s := &Session{reader: sql.NewSession(sql.Spark(), userFunctions...), defaults: defaults, settings: map[string]string{}}
	for key, value := range defaults {
		s.Set(key, value)
	}
	return s
}

// Shared reports whether a setting is one of Spark's SQL, and not the engine's own.
func Shared(key string) bool { return strings.HasPrefix(key, known().SharedPrefix) }

// maxSettings keeps the copies of a test's settings from growing without bound.
const maxSettings = 200

// Set changes a setting. An empty value removes it.
func (s *Session) Set(key, value string) {
	if key == known().Mode {
		s.ansi = model.FlagOf(strings.EqualFold(value, "true"))
		return
	}
	if _, held := s.settings[key]; !Shared(key) || !held && len(s.settings) >= maxSettings {
		return
	}
	s.settings = maps.Clone(s.settings)
	if s.settings[key] = value; value == "" {
		delete(s.settings, key)
	}
	s.reader.Dialect.LocalTimestamps = s.holds(known().LocalTimestamps)
	s.reader.Dialect.CalendarIntervals = s.holds(known().CalendarIntervals)
}

func (s *Session) holds(wanted map[string]string) bool {
	for key, value := range wanted {
		if !strings.EqualFold(s.settings[key], value) {
			return false
		}
	}
	return true
}

// Assertion starts one that runs under the session's settings.
func (s *Session) Assertion(text string, at model.Location) model.Assertion {
	a := model.Assertion{Location: at, ANSI: s.ansi == model.Yes, Settings: s.settings}
	if statement, notRead := s.reader.Read(text, false); notRead != nil {
		a.Functions = notRead.Functions
	} else {
		a.Functions = statement.Outermost()
	}
	return a
}

// Run reads one statement, and gives its calls with what the test expects of them.
func (s *Session) Run(text string, at model.Location, expected sql.Result) ([]model.Case, *sql.NotRead) {
	statement, notRead := s.reader.Read(text, !expected.Failure.Error)
	if engine.Mentions(expected.Failure.ErrorPattern, known().SyntaxErrors) {
		return nil, nil // It calls nothing.
	}
	if notRead != nil {
		return nil, notRead
	}
	if statement.Assignment != nil && !expected.Failure.Error {
		s.assign(*statement.Assignment)
	}
	return statement.Cases(model.Case{
		ANSI: s.ansi, Settings: s.settings, Origin: model.Origin{Kind: model.FromEndToEnd, Location: at},
		Statement: engine.StatementHash(text),
	}, expected), nil
}

func (s *Session) assign(a sql.Assignment) {
	switch {
	case a.TimeZone:
		s.Set(model.TimeZoneSetting, a.Value)
	case a.Reset && a.Key == "":
		fresh := NewSession(s.defaults)
		s.ansi, s.settings, s.reader.Dialect = fresh.ansi, fresh.settings, fresh.reader.Dialect
	case a.Reset:
		s.Set(a.Key, s.defaults[a.Key])
	default:
		s.Set(a.Key, a.Value)
	}
}

// Failure is what a test expects that requires an error with some text. An empty pattern accepts any error.
func Failure(pattern string) sql.Result {
	return sql.Result{Failure: model.Outcome{Error: true, ErrorPattern: pattern, Rejected: engine.Mentions(pattern, known().AnalysisErrors)}}
}

// ExpectsSyntaxError reports whether a pattern shows that no function is reached.
func ExpectsSyntaxError(pattern string) bool { return engine.Mentions(pattern, known().SyntaxErrors) }

// OneColumn is what a test expects that stores no result. If it selects just one
// thing, as most do, the call that makes it is told from those in its arguments.
func OneColumn() sql.Result { return sql.Result{Columns: make([]model.Outcome, 1)} }
