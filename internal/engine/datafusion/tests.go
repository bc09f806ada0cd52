package datafusion

import (
	"slices"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// suite is the Spark tests, in the form that is cached.
type suite struct {
	Dir        string
	Records    int
	ByFunction cache.Shelf[model.EngineTests]
	Unread     []model.Unread
	Problems   []model.Problem
}

func readTests(tree source.Tree) *suite {
	found := slttests.Read(tree)
	return &suite{Dir: found.Dir, Records: found.Records, Unread: found.Unread, Problems: found.Problems, ByFunction: cache.Shelve(found.ByFunction)}
}

// of gathers the tests that call any of the names. Placeholders count only for the first.
func (s *suite) of(names []string) model.EngineTests {
	all := model.EngineTests{Read: !slices.ContainsFunc(s.Problems, model.Problem.Lost)}
	for i, name := range names {
		tests := s.ByFunction.Get(name)
		all.Cases, all.Unread = append(all.Cases, tests.Cases...), append(all.Unread, tests.Unread...)
		if i == 0 {
			all.Placeholders = tests.Placeholders
		}
	}
	return all
}

// Assertions implements engine.Asserter.
func (r *reader) Assertions() []model.Assertion {
	runner := slttests.DataFusion()
	runner.Asserting = true
	return runner.ReadTree(r.Tree).Assertions
}

// Author implements engine.Authored.
func (r *reader) Author() engine.Author { return slttests.Author{Dir: r.tests().Dir, Tree: r.Tree} }
