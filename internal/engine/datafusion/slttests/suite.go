// Package slttests reads DataFusion's end-to-end tests of its Spark functions as cases.
package slttests

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type runnerRules struct {
	Tests             source.Hint             `yaml:"tests"`
	Labels            []string                `yaml:"labels"`
	ModeSetting       string                  `yaml:"mode_setting"`
	ZoneSetting       string                  `yaml:"zone_setting"`
	Settings          map[string]string       `yaml:"settings"`
	TimeZone          string                  `yaml:"time_zone"`
	TimeZoneSpellings []string                `yaml:"time_zone_spellings"`
	Letters           map[string][]model.Type `yaml:"letters"`
	PlanningErrors    []string                `yaml:"planning_errors"`
	OptimizerError    string                  `yaml:"optimizer_error"`
	SyntaxErrors      []string                `yaml:"syntax_errors"`
	QuotedQuery       string                  `yaml:"quoted_query"`
	QuotedAnswer      string                  `yaml:"quoted_answer"`
	CastErrors        []string                `yaml:"cast_errors"`
	Keywords          []string                `yaml:"keywords"`
	Directories       map[string]string       `yaml:"directories"`
	ErrorPrefix       string                  `yaml:"error_prefix"`
}

var known = rules.Lazy[runnerRules]("datafusion/tests.yaml")

// Suite is what the tests hold.
type Suite struct {
	// Dir is empty if the tests are lost.
	Dir string
	// Records counts the statements and queries that run, and those that are malformed.
	Records int
	// ByFunction has an entry for each name that a record or a placeholder calls.
	ByFunction map[string]model.EngineTests
	Unread     []model.Unread
	Problems   []model.Problem
	// Assertions is empty unless the runner is Asserting.
	Assertions []model.Assertion
}

// Runner is what differs between the engines that run such files.
type Runner struct {
	Dialect sql.Dialect
	// Labels are those that skipif and onlyif can match.
	Labels []string
	// ModeSetting is the key by which a test sets the mode. ANSI and TimeZone are what a file starts with.
	ModeSetting string
	ANSI        model.Flag
	TimeZone    string
	// Foreign is set for a runner that may not show results as DataFusion's does.
	Foreign bool
	// Asserting asks for each record as a question to Spark too.
	Asserting bool
}

// DataFusion describes DataFusion's own runner.
func DataFusion() Runner {
	return Runner{
		Dialect: arrowDialect(), Labels: known().Labels, ModeSetting: known().ModeSetting, ANSI: model.No, TimeZone: known().TimeZone,
	}
}

// Read reads every test file of DataFusion's. What moved or cannot be read is among the problems.
func Read(tree source.Tree) *Suite { return DataFusion().ReadTree(tree) }

// ReadTree reads the files where DataFusion keeps them.
func (by Runner) ReadTree(tree source.Tree) *Suite {
	dir, paths, problem := source.FindDir(tree, known().Tests)
	suite := by.Read(dir, paths, (&slt.Loader{Tree: tree}).Load)
	if problem != nil {
		suite.Problems = slices.Insert(suite.Problems, 0, *problem)
	}
	return suite
}

// Read reads the files of a directory, whose records load gives.
func (by Runner) Read(dir string, paths []string, load func(path string) ([]slt.Record, error)) *Suite {
	suite := &Suite{Dir: dir, ByFunction: map[string]model.EngineTests{}}
	files := parallel.Map(paths, func(path string) *file {
		records, err := load(path)
		read := by.readFile(records)
		read.err = err
		return read
	})
	for i, f := range files {
		if suite.add(f); f.err != nil {
			suite.lose(paths[i], fmt.Sprintf("cannot be read: %v", f.err))
		}
	}
	if len(paths) > 0 && suite.Records == 0 && len(suite.ByFunction) == 0 {
		suite.lose(dir, "its files hold no test")
		suite.Dir = ""
	}
	return suite
}

func (s *Suite) lose(path, message string) {
	s.Problems = append(s.Problems, model.Problem{Step: known().Tests.Step, Path: path, Message: message})
}

func (s *Suite) add(f *file) {
	update := func(name string, change func(*model.EngineTests)) {
		tests := s.ByFunction[name]
		tests.Read = true
		change(&tests)
		s.ByFunction[name] = tests
	}
	s.Records, s.Assertions = s.Records+f.records, append(s.Assertions, f.assertions...)
	s.Unread = append(s.Unread, f.unread...)
	for _, c := range f.cases {
		update(c.Function, func(tests *model.EngineTests) { tests.Cases = append(tests.Cases, c) })
	}
	for _, unread := range f.unread {
		for _, name := range unread.Functions {
			update(name, func(tests *model.EngineTests) { tests.Unread = append(tests.Unread, unread) })
		}
	}
	for _, p := range f.placeholders {
		for _, name := range p.functions {
			update(name, func(tests *model.EngineTests) { tests.Placeholders = append(tests.Placeholders, p.Location) })
		}
	}
}
