package cli

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/spark"
)

// fewFunctions keeps a reader from unpacking the whole catalog for each input.
type fewFunctions struct{ *spark.Catalog }

func (fewFunctions) Names() []string { return []string{"abs", "soundex", "upper"} }

// FuzzEngineTree replaces one file in a small tree of each engine that lists its functions in a table.
func FuzzEngineTree(f *testing.F) {
	archive, err := txtar.ParseFile("../../test/cli/testdata/engines.txtar")
	catalog, builtinErr := spark.Builtin(spark.Known().Baseline)
	if err != nil || builtinErr != nil {
		f.Fatal(err, builtinErr)
	}
	trees := map[string]source.Memory{"comet": {}, "sail": {}, "own": {
		configName:      "project:\n  name: own\n  functions: [functions.txt]\n  tests: [tests]\n  ansi: false\n",
		"functions.txt": "# all\nabs\nupper: no locale\nsoundex: stub\n",
		"tests/a.sql":   "SET x = 1;\nSELECT abs(-1), upper('a;');",
	}}
	for _, file := range archive.Files {
		if name, path, _ := strings.Cut(file.Name, "/"); trees[name] != nil {
			trees[name][path] = string(file.Data)
		}
	}
	var places [][2]string
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		for _, path := range slices.Sorted(maps.Keys(trees[name])) {
			f.Add(uint8(len(places)), trees[name][path])
			places = append(places, [2]string{name, path})
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		place := places[int(which)%len(places)]
		tree := maps.Clone(trees[place[0]])
		tree[place[1]] = text
		found := new(app).recognise(tree, "")
		if found == nil {
			return
		}
		reader := found.kind.Open(engine.Input{Tree: tree, Release: catalog.Release.Name, Spark: fewFunctions{catalog}})
		_, problems := reader.Summary()
		for _, name := range (fewFunctions{}).Names() {
			function := reader.Function(name)
			if function.Status == "" || !function.Tests.Read && !slices.ContainsFunc(problems, model.Problem.Lost) {
				t.Errorf("%s is %+v, with the problems %v", name, function, problems)
			}
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add("spark: [4.0, '4.2']\nbaseline_version: 4.0\nformat: json\noffline: yes\npeer: [a, b]")
	f.Add("profile: mine\nprofiles:\n  mine: &p\n    spark: 3.5\n    ansi: false\n  other: *p\nengine: exec:x")
	f.Add("project:\n\tname: x\n\tfunctions: src\n\tpattern: '(\\w+)'\n\ttests: [t]\nimpl: ..")
	f.Fuzz(func(t *testing.T, text string) {
		a := new(app)
		a.rootCommand()
		err := a.settings.applyConfig("dir/"+configName, text, untrusted)
		if err != nil && !strings.HasPrefix(err.Error(), "dir/"+configName+":") {
			t.Errorf("the error names no place: %v", err)
		}
		if s := a.settings; s.engine+s.python+s.sparkRepo+s.cacheDir+s.output != "" || !s.recordedOracle() {
			t.Errorf("a file in the tree set %+v", s)
		}
		_ = a.settings.settleProfile()
	})
}
