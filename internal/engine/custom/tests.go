package custom

import (
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/source"
)

const (
	testsStep    = "engine tests"
	scriptSuffix = ".sql"
)

var testSuffixes = []string{".slt", ".test", scriptSuffix}

func suffixOf(file string) string { return strings.ToLower(path.Ext(file)) }

// testFiles lists the tests, and tells of each path that holds none.
func testFiles(tree source.Tree, project *Project) (all []string, problems []model.Problem) {
	for _, named := range project.Tests {
		files, err := tree.List(named)
		files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !slices.Contains(testSuffixes, suffixOf(file)) })
		if err != nil {
			problems = append(problems, engine.Unreadable(testsStep, named, err))
		} else if len(files) == 0 {
			problems = append(problems, lost(testsStep, named,
				"it holds no file that ends in "+strings.Join(testSuffixes, ", ")+"; restore them, or correct tests in "+ConfigName))
		}
		all = append(all, files...)
	}
	slices.Sort(all)
	return slices.Compact(all), problems
}

// loadRecords reads a script's statements as records that need only succeed.
func loadRecords(loader *slt.Loader, runner slttests.Runner, file string) ([]slt.Record, error) {
	if suffixOf(file) != scriptSuffix {
		return loader.Load(file)
	}
	text, err := loader.Tree.Read(file)
	var records []slt.Record
	for _, statement := range runner.Dialect.Script(text) {
		records = append(records, slt.Record{Kind: slt.Statement, Location: model.Location{File: file, Line: statement.Line}, Text: statement.Text})
	}
	return records, err
}

// Assertions implements engine.Asserter.
func (r *reader) Assertions() []model.Assertion {
	runner := r.read().project.runner()
	runner.Asserting = true
	return readTests(r.Tree, r.read().project, runner).Assertions
}

func readTests(tree source.Tree, project *Project, runner slttests.Runner) *slttests.Suite {
	files, problems := testFiles(tree, project)
	loader := &slt.Loader{Tree: tree}
	// A file that cannot be read is among the suite's problems.
	suite := runner.Read(strings.Join(project.Tests, ", "), files, func(file string) ([]slt.Record, error) { return loadRecords(loader, runner, file) })
	suite.Problems = append(problems, suite.Problems...)
	return suite
}

var booleanSpellings = map[string]string{"1": "true", "t": "true", "true": "true", "0": "false", "f": "false", "false": "false"}

// withPlainBooleans respells the results of a function that returns a boolean, which runners show in several ways.
func withPlainBooleans(cases []model.Case) []model.Case {
	cases = slices.Clone(cases)
	for i := range cases {
		values := slices.Clone(cases[i].Outcome.Values)
		for j, value := range values {
			if plain, known := booleanSpellings[strings.ToLower(value.Text)]; known {
				values[j].Text = plain
			}
		}
		cases[i].Outcome.Values = values
	}
	return cases
}
