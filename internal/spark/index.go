package spark

import (
	"slices"
	"sync"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/golden"
	"sparkaudit/internal/memory"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/pyapi"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/scala/unittests"
	"sparkaudit/internal/source"
	"sparkaudit/internal/spark/change"
	"sparkaudit/internal/syntax"
)

// Indexer indexes several releases, and parses what they have in common once. It is the one
// indexer, for the cache and the built-in catalog alike. Its zero value is ready to use, by several goroutines.
type Indexer struct {
	series syntax.Series
	// parsing is held while a release's Scala trees are alive, since they take most of the memory.
	parsing sync.Mutex
}

// readScala mostly takes one core, which leaves the others to the rest of the release before.
func (ix *Indexer) readScala(tree source.Tree) (*scala.Release, *unittests.Results, error) {
	ix.parsing.Lock()
	defer ix.parsing.Unlock()
	parsed := ix.series.Next()
	release, err := scala.Index(tree, parsed)
	if err != nil {
		return nil, nil, err
	}
	units, err := unittests.Read(tree, parsed, release.Functions)
	return release, units, err
}

// Index reads one release.
func (ix *Indexer) Index(tree source.Tree) (*Index, error) {
	memory.Allow(memory.Indexing)
	release, units, err := ix.readScala(tree)
	if err != nil {
		return nil, err
	}
	python := make(chan cache.Packed[pyapi.Surface], 1)
	go func() { python <- cache.Pack(pyapi.ReadSurface(tree)) }()
	goldens := golden.Read(tree, release.ANSIDefault)
	unchecked, problem := golden.UncheckedExamples(tree)
	if problem != nil {
		units.Problems = append(units.Problems, *problem)
	}

	index := &Index{
		ANSIDefault: release.ANSIDefault, GoldenRecords: goldens.Records, GoldenUnread: len(goldens.Unread),
		Problems:   slices.Concat(release.Problems, goldens.Problems, units.Problems),
		Unread:     release.Unread,
		Vocabulary: change.Vocabulary(release.Vocabulary),
	}
	if goldens.Records == 0 {
		index.LostTests = append(index.LostTests, model.FromGolden)
	}
	if slices.ContainsFunc(units.Problems, model.Problem.Lost) {
		index.LostTests = append(index.LostTests, model.FromUnitTest)
	}

	change.MarkBorrowed(release.Functions)
	tests := testsByName{}
	for _, function := range release.Functions {
		tests[function.Name] = &model.SparkTests{}
	}
	tests.add(goldens.Cases, goldens.Unread)
	tests.add(units.Cases, units.Unread)
	for _, function := range release.Functions {
		examples := release.Examples[function.Name]
		if problem != nil && problem.Lost() || hasClass(&function, unchecked) {
			for i := range examples {
				examples[i].Output = ""
			}
		}
		tests.add(golden.Examples(function.Name, examples, release.ANSIDefault))
	}
	answers := parallel.Map(release.Functions, func(function model.SparkFunction) []uint64 { return change.Answers(tests[function.Name].Cases) })
	functions, digested := map[string]*model.SparkFunction{}, map[string]digests{}
	for i, function := range release.Functions {
		digested[function.Name] = digests{function.Logic, answers[i]}
		function.Logic = nil
		functions[function.Name] = &function
	}
	index.Functions, index.Digests, index.Tests = cache.Shelve(functions), cache.Shelve(digested), cache.Shelve(tests)
	index.Python = <-python
	return index, nil
}

func hasClass(function *model.SparkFunction, names []string) bool {
	return slices.Contains(names, function.Class) || slices.ContainsFunc(function.Classes, func(c model.Class) bool {
		return c.Role == "expression" && slices.Contains(names, c.Name)
	})
}

// testsByName has an entry for each registered name. Calls of other names are dropped.
type testsByName map[string]*model.SparkTests

func (t testsByName) add(cases []model.Case, unread []model.Unread) {
	for _, call := range cases {
		if tests := t[call.Function]; tests != nil {
			tests.Cases = append(tests.Cases, call)
		}
	}
	for _, record := range unread {
		for _, name := range record.Functions {
			if tests := t[name]; tests != nil {
				tests.Unread = append(tests.Unread, model.Unread{Location: record.Location, Reason: record.Reason})
			}
		}
	}
}
