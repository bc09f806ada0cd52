// Package suite gathers the end-to-end tests of an engine that is tested in
// Spark's own SQL. Each engine supplies only the reader of its file format.
package suite

import (
	"cmp"
	"fmt"
	"slices"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
)

// Tests are those of one SQL name.
type Tests struct {
	model.EngineTests
	// Limits are what the tests themselves say that the function gets wrong or leaves to Spark.
	Limits []model.Remark
}

// Suite is all the tests, in the form that is cached.
type Suite struct {
	// Dir is empty if the tests are lost.
	Dir        string
	Records    int
	ByFunction cache.Shelf[*Tests]
	Unread     []model.Unread
	Problems   []model.Problem
	Assertions []model.Assertion
}

// Format reads one file. An error means that none of it could be read.
type Format func(file *File, text string) error

// Part returns a function that reads the tests on first use, or takes them from the cache.
func Part(in engine.Input, hint source.Hint, format Format) func() *Suite {
	// The release decides which tests run.
	return engine.Part(in, "tests for "+in.Release, func(tree source.Tree) *Suite { return Read(tree, hint, format) })
}

// Read reads every test file. What moved or cannot be read is among the problems.
func Read(tree source.Tree, hint source.Hint, format Format) *Suite {
	dir, paths, problem := source.FindDir(tree, hint)
	s := &Suite{Dir: dir}
	if problem != nil {
		s.Problems = append(s.Problems, *problem)
	}
	files, failures := make([]File, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		files[i].Path = paths[i]
		text, err := tree.Read(paths[i])
		if failures[i] = err; err == nil {
			failures[i] = format(&files[i], text)
		}
	})

	byFunction := testsByName{}
	for i := range files {
		if s.add(&files[i], byFunction); failures[i] != nil {
			s.Problems = append(s.Problems, engine.Unreadable(hint.Step, paths[i], failures[i]))
		}
	}
	if len(paths) > 0 && s.Records == 0 {
		s.Problems = append(s.Problems, model.Problem{Step: hint.Step, Path: dir, Message: "its files hold no test"})
	}
	s.ByFunction = cache.Shelve(byFunction)
	return s
}

type testsByName map[string]*Tests

func (t testsByName) of(name string) *Tests {
	if t[name] == nil {
		t[name] = &Tests{}
	}
	return t[name]
}

func (s *Suite) add(file *File, tests testsByName) {
	s.Records, s.Assertions = s.Records+file.Records, append(s.Assertions, file.Assertions...)
	s.Unread = append(s.Unread, file.unread...)
	for _, c := range file.cases {
		tests.of(c.Function).Cases = append(tests.of(c.Function).Cases, c)
	}
	for _, unread := range file.unread {
		for _, name := range unread.Functions {
			tests.of(name).Unread = append(tests.of(name).Unread, unread)
		}
	}
	for _, aside := range file.setAside {
		tests.of(aside.function).Placeholders = append(tests.of(aside.function).Placeholders, aside.Location)
	}
	for _, limit := range file.limits {
		tests.of(limit.function).Limits = append(tests.of(limit.function).Limits, limit.Remark)
	}
}

// Complete adds to a function the tests that call any of its names, and the limits that they state.
func (s *Suite) Complete(function model.EngineFunction, name string) model.EngineFunction {
	names := []string{name}
	if function.Implementation != nil {
		names = append(names, function.Implementation.Aliases...)
	}
	all := &function.Tests
	all.Read = !slices.ContainsFunc(s.Problems, model.Problem.Lost)
	for _, name := range names {
		tests := cmp.Or(s.ByFunction.Get(name), &Tests{})
		all.Cases, all.Unread = append(all.Cases, tests.Cases...), append(all.Unread, tests.Unread...)
		all.Placeholders = append(all.Placeholders, tests.Placeholders...)
		if function.Implementation != nil {
			function.Implementation.Caveats = append(function.Implementation.Caveats, tests.Limits...)
		}
	}
	if function.Implementation != nil {
		function.Implementation.Caveats = distinct(function.Implementation.Caveats)
	}
	return function
}

func distinct(remarks []model.Remark) []model.Remark {
	seen := map[string]bool{}
	return slices.DeleteFunc(remarks, func(remark model.Remark) bool {
		repeated := seen[remark.Text]
		seen[remark.Text] = true
		return repeated
	})
}

// Describe sums up an engine whose source left something unread.
func (s *Suite) Describe(name string, unread []model.Unread) model.Engine {
	return model.Engine{Name: name, Tests: s.Dir, TestRecords: s.Records, Unread: slices.Concat(unread, s.Unread)}
}

// Line is a line of Spark's releases, such as 4.1.
type Line struct{ Major, Minor int }

// LineOf reads "4", "4.1.3" or "branch-4.1". Any other name, such as a main branch's, is newer than all.
func LineOf(release string) (line Line, known bool) {
	for _, format := range []string{"%d.%d", "branch-%d.%d"} {
		if n, _ := fmt.Sscanf(release, format, &line.Major, &line.Minor); n > 0 { // The minor number is optional.
			return line, true
		}
	}
	return Line{Major: 1 << 20}, false
}

// Compare orders lines, oldest first.
func (l Line) Compare(other Line) int {
	return cmp.Or(cmp.Compare(l.Major, other.Major), cmp.Compare(l.Minor, other.Minor))
}
