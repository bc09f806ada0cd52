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
	ByFunction map[string]cache.Packed[model.EngineTests]
	Unread     []model.Unread
	Problems   []model.Problem
}

func (r *reader) readTests() *suite {
	read, err := cache.Derive(r.store, r.key+"\x00tests", r.tree, func(tree source.Tree) (*suite, error) {
		found, err := slttests.Read(tree)
		if err != nil {
			return nil, err
		}
		result := &suite{
			Dir: found.Dir, Records: found.Records, Unread: found.Unread, Problems: found.Problems,
			ByFunction: map[string]cache.Packed[model.EngineTests]{},
		}
		for name, tests := range found.ByFunction {
			result.ByFunction[name] = cache.Pack(tests)
		}
		return result, nil
	})
	if err != nil {
		return &suite{Problems: unreadable(slttests.Hint(), err)}
	}
	return read
}

// of gathers the tests that call any of the names. Placeholders count only for the first.
func (s *suite) of(names []string) model.EngineTests {
	all := model.EngineTests{Read: !slices.ContainsFunc(s.Problems, model.Problem.Lost)}
	for i, name := range names {
		tests := s.ByFunction[name].Unpack()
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
	found, _ := runner.ReadTree(r.tree) // What cannot be read is among the problems of Summary.
	return found.Assertions
}

// Author implements engine.Authored.
func (r *reader) Author() engine.Author { return slttests.Author{Dir: r.tests().Dir, Tree: r.tree} }
