package features

import (
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Format reads the files as they run with one release of Spark. A record is a scenario, or one example of an outline.
func Format(release string) suite.Format { return eachScenario(release, scenario.read) }

func eachScenario(release string, read func(scenario, *suite.File, suite.Line)) suite.Format {
	line, _ := suite.LineOf(release)
	return func(file *suite.File, text string) error {
		scenarios, err := parse(text)
		file.Records = len(scenarios)
		for _, s := range scenarios {
			read(s, file, line)
		}
		return err
	}
}

// excuse says why a scenario does not show that Sail agrees with a release. It is empty if it does.
func (s scenario) excuse(release suite.Line) string {
	switch {
	case release.Compare(s.oldest) < 0:
		return "it is for later releases of Spark"
	case s.ownBehaviour:
		return "it tests behaviour of Sail's own"
	case s.knownBug:
		return "it is a known bug"
	}
	return ""
}

// obstacle says why a scenario's queries cannot be followed. It is empty if they can.
func (s scenario) obstacle() string {
	for _, current := range s.steps {
		switch current.action {
		case fillTemplate:
			return "the runner fills variables into its SQL"
		case unknownStep:
			word, _, _ := strings.Cut(current.text, " ")
			return "it has a step that is not SQL: " + word
		}
	}
	return ""
}

func (s scenario) read(file *suite.File, release suite.Line) {
	excuse := s.excuse(release)
	var cases []model.Case
	var notRead *sql.NotRead
	line, asserts := s.line, false
	for _, c := range s.checks() {
		found, failure := c.cases(file)
		if cases = append(cases, found...); !asserts {
			line, asserts = c.line, true
		}
		if failure != nil {
			notRead = failure
		}
	}
	if obstacle := s.obstacle(); obstacle != "" {
		notRead = &sql.NotRead{Reason: obstacle, Functions: s.possibleCalls()}
	}
	switch {
	case notRead != nil && excuse != "":
		file.NotRead(line, &sql.NotRead{Reason: notRead.Reason}) // It could not have proved anything.
	case notRead != nil:
		file.NotRead(line, notRead)
	case excuse != "":
		file.SetAside(line, cases)
	default:
		file.Add(cases)
	}
	if s.knownBug && release.Compare(s.oldest) >= 0 {
		file.State(line, "Known bug: "+s.name, cases)
	}
}

func (s scenario) possibleCalls() (names []string) {
	for _, current := range s.steps {
		if current.action != defineQuery && (current.action != fillTemplate || !strings.HasPrefix(current.text, string(defineQuery))) {
			continue
		}
		names = append(names, engine.CalledIn(sql.Spark(), current.docString)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c check) session(at model.Location) *suite.Session {
	var functions []string
	for _, current := range c.before {
		if current.action == defineFunction {
			functions = append(functions, strings.ToLower(current.groups[0]))
		}
	}
	session := suite.NewSession(runner().Defaults, functions...)
	for _, current := range c.before {
		switch current.action {
		case setConfig:
			session.Set(current.groups[0], current.groups[1])
		case runStatement:
			// A statement that is not understood leaves its tables unknown, and so the values that come from them.
			_, _ = session.Run(current.docString, at, sql.Result{})
		}
	}
	return session
}

func (c check) cases(file *suite.File) ([]model.Case, *sql.NotRead) {
	var result sql.Result
	var types []model.Type
	runs, declares := false, false
	for _, expected := range c.expected {
		switch expected.action {
		case expectSchema:
			types, declares = schemaTypes(expected.docString), true
			continue
		case expectError:
			result = suite.Failure(pattern(expected.groups[0]))
		case expectRows:
			result = shownRows(expected.table)
			result.Sorted = expected.groups[0] == ""
		}
		runs = true
	}
	if result.Columns == nil && !result.Failure.Error {
		result.Columns = make([]model.Outcome, max(1, len(types)))
	}
	if len(types) == len(result.Columns) {
		for i, t := range types {
			result.Columns[i].Type = t
		}
	}
	cases, notRead := c.session(file.At(c.line)).Run(c.sql, file.At(c.line), result)
	if !runs {
		cases = slices.DeleteFunc(cases, func(c model.Case) bool { return !c.Whole })
	}
	for i := range cases {
		call := &cases[i]
		if declares && call.Whole {
			call.Asserts = []model.Fact{model.FactResultType, model.FactNullable}
		}
		// A query that is only analysed exercises no value, shape or mode.
		if !runs {
			call.Arguments, call.Whole = nil, false
		}
	}
	return cases, notRead
}

// pattern is empty for one that every error matches.
func pattern(written string) string {
	if anything, _ := regexp.MatchString(written, ""); anything { // Python's own syntax may not compile, and then is kept.
		return ""
	}
	return written
}
