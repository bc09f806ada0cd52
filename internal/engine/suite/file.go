package suite

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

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

// File collects what one test file holds.
type File struct {
	Path string
	// Records counts all that were found, whether or not they were understood.
	Records int
	// Assertions are kept only for a format that stores results.
	Assertions []model.Assertion

	cases    []model.Case
	unread   []model.Unread
	setAside []note
	limits   []note
}

type note struct {
	model.Remark
	function string
}

// At is a line of the file.
func (f *File) At(line int) model.Location { return model.Location{File: f.Path, Line: line} }

// Add counts calls as tested.
func (f *File) Add(cases []model.Case) { f.cases = append(f.cases, cases...) }

// Cases are the calls that were counted.
func (f *File) Cases() []model.Case { return f.cases }

// NotRead notes a record that was not understood, once however often it is run.
func (f *File) NotRead(line int, cause *sql.NotRead) {
	if !slices.ContainsFunc(f.unread, func(earlier model.Unread) bool { return earlier.Line == line }) {
		f.unread = append(f.unread, cause.At(f.At(line)))
	}
}

// SetAside notes a record that was understood, but whose calls it does not show to be right.
func (f *File) SetAside(line int, reason string, cases []model.Case) {
	f.setAside = append(f.setAside, note{model.Remark{Text: reason, Location: f.At(line)}, f.subject(cases)})
}

// State notes a limit that a record states of the function that it is about.
func (f *File) State(line int, limit string, cases []model.Case) {
	if function := f.subject(cases); function != "" {
		f.limits = append(f.limits, note{model.Remark{Text: limit, Location: f.At(line)}, function})
	}
}

// subject tells the function that a record is about from those that only build its arguments: the
// one that the file is named for, or else the only one whose result shows. It is empty if in doubt.
func (f *File) subject(cases []model.Case) string {
	stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	named, called, shown := "", map[string]bool{}, map[string]bool{}
	for _, c := range cases {
		if strings.HasPrefix(stem+"_", c.Function+"_") && len(c.Function) > len(named) {
			named = c.Function
		}
		if called[c.Function] = true; c.Whole {
			shown[c.Function] = true
		}
	}
	switch {
	case named != "":
		return named
	case len(called) == 1 && len(shown) == 1:
		return cases[0].Function
	}
	return ""
}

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
	if mentions(expected.Failure.ErrorPattern, known().SyntaxErrors) {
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
		Statement: xxhash.Sum64String(strings.ToLower(strings.TrimRight(strings.Join(strings.Fields(text), ""), ";"))),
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
	return sql.Result{Failure: model.Outcome{Error: true, ErrorPattern: pattern, Rejected: mentions(pattern, known().AnalysisErrors)}}
}

func mentions(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// ExpectsSyntaxError reports whether a pattern shows that no function is reached.
func ExpectsSyntaxError(pattern string) bool { return mentions(pattern, known().SyntaxErrors) }

// OneColumn is what a test expects that stores no result. If it selects just one
// thing, as most do, the call that makes it is told from those in its arguments.
func OneColumn() sql.Result { return sql.Result{Columns: make([]model.Outcome, 1)} }
