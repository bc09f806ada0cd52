package spark

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/golden"
	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/scala/unittests"
	"sparkaudit/internal/source"
	"sparkaudit/internal/spark/change"
	"sparkaudit/internal/syntax"
)

// BuildIndex reads one release. It is the one indexer, for the cache and the built-in catalog alike.
func BuildIndex(tree source.Tree, parsed *syntax.Shared) (*Index, error) {
	release, err := scala.Index(tree, parsed)
	if err != nil {
		return nil, err
	}
	var goldens *golden.Results
	var units *unittests.Results
	var python pyapi.Surface
	var group errgroup.Group
	group.Go(func() error {
		python = pyapi.ReadSurface(tree)
		return nil
	})
	group.Go(func() (err error) {
		goldens, err = golden.Read(tree, release.ANSIDefault)
		return err
	})
	group.Go(func() (err error) {
		units, err = unittests.Read(tree, parsed, release.Functions)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}

	unchecked, problem := golden.UncheckedExamples(tree)
	if problem != nil {
		units.Problems = append(units.Problems, *problem)
	}

	index := &Index{
		ANSIDefault: release.ANSIDefault, GoldenRecords: goldens.Records, GoldenUnread: len(goldens.Unread),
		Problems:   slices.Concat(release.Problems, goldens.Problems, units.Problems),
		Unread:     release.Unread,
		Vocabulary: change.Vocabulary(release.Vocabulary),
		Python:     cache.Pack(python),
		Functions:  map[string]cache.Packed[*model.SparkFunction]{},
		Digests:    map[string]cache.Packed[digests]{},
		Tests:      map[string]cache.Packed[model.SparkTests]{},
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
	for _, function := range release.Functions {
		index.Digests[function.Name] = cache.Pack(digests{function.Logic, change.Answers(tests[function.Name].Cases)})
		function.Logic = nil
		index.Functions[function.Name] = cache.Pack(&function)
		index.Tests[function.Name] = cache.Pack(*tests[function.Name])
	}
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
