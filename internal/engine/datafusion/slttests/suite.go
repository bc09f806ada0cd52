// Package slttests reads DataFusion's end-to-end tests of its Spark functions as cases.
package slttests

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

type runnerRules struct {
	Tests             source.Hint             `yaml:"tests"`
	Labels            []string                `yaml:"labels"`
	ModeSetting       string                  `yaml:"mode_setting"`
	Settings          map[string]string       `yaml:"settings"`
	TimeZone          string                  `yaml:"time_zone"`
	TimeZoneSpellings []string                `yaml:"time_zone_spellings"`
	Letters           map[string][]model.Type `yaml:"letters"`
	PlanningErrors    []string                `yaml:"planning_errors"`
	OptimizerError    string                  `yaml:"optimizer_error"`
	SyntaxErrors      []string                `yaml:"syntax_errors"`
	QuotedQuery       string                  `yaml:"quoted_query"`
	QuotedAnswer      string                  `yaml:"quoted_answer"`
	ErrorPrefix       string                  `yaml:"error_prefix"`
}

var runner = rules.Lazy[runnerRules]("datafusion/tests.yaml")

// Suite is what the tests hold.
type Suite struct {
	// Dir is empty if the tests are lost.
	Dir string
	// Records counts the statements and queries that run, and those that are malformed.
	Files, Records int
	// ByFunction has an entry for each name that a record or a placeholder calls.
	ByFunction map[string]model.EngineTests
	Unread     []model.Unread
	Problems   []model.Problem
}

// Read reads every test file. What moved or cannot be read is among the problems.
func Read(tree source.Tree) (*Suite, error) {
	dir, paths, problem := source.FindDir(tree, runner().Tests)
	suite := &Suite{Dir: dir, Files: len(paths), ByFunction: map[string]model.EngineTests{}}
	if problem != nil {
		suite.Problems = append(suite.Problems, *problem)
	}
	files := make([]*file, len(paths))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		workers.Go(func() error {
			records, err := slt.Load(tree, path)
			files[i] = readFile(records)
			files[i].err = err
			return nil
		})
	}
	err := workers.Wait()
	for i, f := range files {
		if suite.add(f); f.err != nil {
			suite.lose(paths[i], fmt.Sprintf("cannot be read: %v", f.err))
		}
	}
	if len(paths) > 0 && suite.Records == 0 && len(suite.ByFunction) == 0 {
		suite.lose(dir, "its files hold no test")
		suite.Dir = ""
	}
	return suite, err
}

func (s *Suite) lose(path, message string) {
	s.Problems = append(s.Problems, model.Problem{Step: runner().Tests.Step, Path: path, Message: message})
}

func (s *Suite) add(f *file) {
	update := func(name string, change func(*model.EngineTests)) {
		tests := s.ByFunction[name]
		tests.Read = true
		change(&tests)
		s.ByFunction[name] = tests
	}
	s.Records += f.records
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

// Hint says where the tests usually are.
func Hint() source.Hint { return runner().Tests }
