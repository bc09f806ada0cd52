package scala

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// usualPath is where a release keeps a file of the invented Spark in testdata.
func usualPath(name string) string {
	for _, hint := range []source.Hint{sources().Registry, sources().Errors} {
		if path.Base(hint.Paths[0]) == name {
			return hint.Paths[0]
		}
	}
	return sources().Directories[0] + "/" + name
}

func inventedSpark(t testing.TB) source.Memory {
	files, err := os.ReadDir("testdata/spark")
	must(t, err)
	tree := source.Memory{}
	for _, file := range files {
		text, err := os.ReadFile("testdata/spark/" + file.Name())
		must(t, err)
		tree[usualPath(file.Name())] = string(text)
	}
	return tree
}

func index(t testing.TB, tree source.Tree) *Release {
	release, err := Index(tree, new(syntax.Shared))
	must(t, err)
	return release
}

func function(t *testing.T, release *Release, name string) model.SparkFunction {
	t.Helper()
	at := slices.IndexFunc(release.Functions, func(f model.SparkFunction) bool { return f.Name == name })
	if at < 0 {
		t.Fatalf("no function is named %s", name)
	}
	return release.Functions[at]
}

// summary spells a function's main facts in one line.
func summary(f model.SparkFunction) string {
	var calls []string
	for _, signature := range f.Signatures {
		var parameters []string
		for _, p := range signature.Parameters {
			text := strings.Trim(fmt.Sprint(p.Types), "[]")
			if p.AnyType {
				text = "any"
			}
			if p.Constant {
				text = "constant " + text
			}
			parameters = append(parameters, text)
		}
		if signature.Variadic {
			parameters = append(parameters, map[bool]string{false: "...", true: "pairs..."}[signature.Paired])
		}
		calls = append(calls, "("+strings.Join(parameters, ", ")+")")
	}
	result := model.Type("?")
	if f.ResultType != nil {
		result = *f.ResultType
	}
	return fmt.Sprintf("%s %s %s -> %s; nullable %s; intolerant %s; ansi %s",
		f.Kind, f.Class, strings.Join(calls, " "), result, f.Nullable, f.NullIntolerant, f.ANSISensitive)
}

func TestIndexReadsEveryFormOfEntry(t *testing.T) {
	release := index(t, inventedSpark(t))
	got := map[string]string{}
	for _, f := range release.Functions {
		got[f.Name] = summary(f)
		if len(f.Problems) > 0 {
			t.Errorf("%s: %v", f.Name, f.Problems)
		}
	}
	want := map[string]string{
		"peel":      "scalar Peel (binary string) -> array<string>; nullable never; intolerant yes; ansi no",
		"skin":      "scalar Peel (binary string) -> array<string>; nullable never; intolerant yes; ansi no",
		"slice":     "scalar Slice (bigint int) (bigint int, constant int) -> ?; nullable conditional; intolerant no; ansi yes",
		"try_slice": "scalar TrySlice (bigint int) -> ?; nullable always; intolerant no; ansi no",
		"steep":     "scalar Steep (any) -> bigint; nullable always; intolerant no; ansi yes",
		"mix":       "scalar Mix (any, any, pairs...) -> string; nullable from_inputs; intolerant no; ansi no",
		"guess":     "scalar Guess (any) -> ?; nullable unestablished; intolerant no; ansi no",
		"chop":      "scalar ChopBuilder (binary string) -> int; nullable conditional; intolerant no; ansi no",
		"join":      "scalar Concat () (any, ...) -> ?; nullable from_inputs; intolerant no; ansi no",
		"||":        "scalar Concat (any, any) -> ?; nullable from_inputs; intolerant no; ansi no",
		"tally":     "aggregate Tally () -> bigint; nullable never; intolerant no; ansi no",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if len(release.Problems)+len(release.Unread) > 0 || release.ANSIDefault != model.Yes {
		t.Errorf("problems %v, unread %v, ANSI by default %v", release.Problems, release.Unread, release.ANSIDefault)
	}
}

func TestIndexReadsTheDetails(t *testing.T) {
	release := index(t, inventedSpark(t))
	peel, slice, steep := function(t, release, "peel"), function(t, release, "slice"), function(t, release, "steep")
	at := func(file string, line int) model.Location { return model.Location{File: usualPath(file), Line: line} }
	var evaluation []string
	for _, code := range steep.Evaluation {
		evaluation = append(evaluation, code.Name)
	}
	for name, test := range map[string]struct{ got, want any }{
		"documentation": {[]string{peel.Group, peel.Since, function(t, release, "skin").Since}, []string{"fruit_funcs", "1.0.0", "2.0.0"}},
		"aliases":       {[][]string{peel.Aliases, function(t, release, "join").Aliases}, [][]string{{"skin"}, nil}},
		"examples": {release.Examples["skin"], []model.Example{
			{SQL: "SET tea.minutes=4", Output: "tea.minutes\t4", Location: at("Peel.scala", 8)},
			{SQL: "SELECT skin(\n'ab')", Output: "a\nb", Location: at("Peel.scala", 10)},
		}},
		"the last trait wins": {peel.Evidence[model.FactNullable], []model.Location{at("Fruit.scala", 10)}},
		"implicit casts":      {[]model.Flag{peel.ImplicitCasts, slice.ImplicitCasts}, []model.Flag{model.Yes, model.No}},
		"collation":           {[]model.Flag{function(t, release, "chop").Collation, peel.Collation}, []model.Flag{model.Yes, model.No}},
		"determinism":         {[]model.Flag{peel.Deterministic, function(t, release, "mix").Deterministic}, []model.Flag{model.Yes, model.No}},
		"NULL through a replacement": {
			[]model.Flag{steep.PropagatesNull, function(t, release, "try_slice").PropagatesNull}, []model.Flag{model.Yes, model.No},
		},
		"errors": {slice.Errors, []model.ThrownError{
			{Class: "DIVIDE_BY_ZERO", SQLState: "22012", ANSIOnly: true, MessageHash: model.HashMessage("No guests for {}."), Location: at("Slice.scala", 24)},
			{Class: "DATATYPE_MISMATCH.MOVING_KNIFE", SQLState: "42000", Analysis: true, MessageHash: model.HashMessage("Wrong: hold still."), Location: at("Slice.scala", 19)},
		}},
		"an error that a flag rules out": {function(t, release, "try_slice").Errors, []model.ThrownError(nil)},
		"a Java helper's error":          {steep.Errors, []model.ThrownError{{Class: "ArithmeticException", ANSIOnly: true, Location: at("Kettle.java", 12)}}},
		"a Java helper's guard":          {steep.Guards, []model.Guard{{Kind: "negative", Location: at("Kettle.java", 5)}}},
		"evaluation":                     {evaluation, []string{"Steep.replacement", "Kettle.steep", "Kettle.spill"}},
		"settings":                       {release.Settings, map[string]string{"spark.sql.ansi.enabled": "true", "tea.minutes": "3"}},
		"a reason": {
			function(t, release, "guess").Unestablished[model.FactNullable],
			"it depends on the name askTheCook at " + at("others.scala", 28).String() + ", which is not understood",
		},
	} {
		if diff := cmp.Diff(test.want, test.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestIndexFindsWhatMoved(t *testing.T) {
	want := index(t, inventedSpark(t))
	for file, concerns := range map[string]string{
		"FunctionRegistry.scala": "", "error-conditions.json": "", "SQLConf.scala": "",
		"Peel.scala": "peel", "Fruit.scala": "skin", "Slice.scala": "try_slice",
	} {
		t.Run(file, func(t *testing.T) {
			tree := inventedSpark(t)
			moved := "elsewhere/Moved" + path.Ext(file)
			tree[moved] = tree[usualPath(file)]
			delete(tree, usualPath(file))
			release := index(t, tree)
			problems := release.Problems
			if concerns != "" {
				problems = function(t, release, concerns).Problems
			}
			if len(problems) == 0 || slices.ContainsFunc(problems, func(p model.Problem) bool { return p.MovedTo != moved }) {
				t.Errorf("problems = %+v", problems)
			}
			for _, f := range want.Functions {
				if got := summary(function(t, release, f.Name)); got != summary(f) {
					t.Errorf("%s is now %s", f.Name, got)
				}
			}
		})
	}
}

func TestIndexSaysWhatIsLost(t *testing.T) {
	const nothing = " -> ?; nullable unestablished; intolerant unestablished; ansi unestablished"
	for _, test := range []struct{ file, name, step, want string }{
		{"Peel.scala", "peel", "class Peel", "scalar Peel " + nothing},
		{"Fruit.scala", "peel", "class Loose", "scalar Peel " + nothing},
		{"Slice.scala", "try_slice", "class Slice", "scalar TrySlice () -> ?; nullable unestablished; intolerant no; ansi unestablished"},
		{"SQLConf.scala", "slice", "class SQLConf", "scalar Slice (bigint int) (bigint int, constant int) -> ?; nullable unestablished; intolerant no; ansi unestablished"},
	} {
		t.Run(test.file, func(t *testing.T) {
			tree := inventedSpark(t)
			// A copy among the tests is not the class.
			tree["sql/src/test/"+test.file] = tree[usualPath(test.file)]
			delete(tree, usualPath(test.file))
			release := index(t, tree)
			f := function(t, release, test.name)
			if len(f.Problems) == 0 || !f.Problems[0].Lost() || f.Problems[0].Step != test.step {
				t.Errorf("problems = %+v", f.Problems)
			}
			if got := summary(f); got != test.want || f.Unestablished[model.FactNullable] == "" {
				t.Errorf("got %s, because %v", got, f.Unestablished)
			}
			if other := function(t, release, "mix"); len(other.Problems) > 0 || other.Nullable != model.NullableFromInputs {
				t.Errorf("a function that does not lean on it changed: %s", summary(other))
			}
		})
	}
}

func TestIndexSaysWhenNamesMayBeLost(t *testing.T) {
	for file, functions := range map[string]int{"FunctionRegistry.scala": 0, "others.scala": 10, "error-conditions.json": 11} {
		tree := inventedSpark(t)
		delete(tree, usualPath(file))
		release := index(t, tree)
		if len(release.Functions) != functions || len(release.Problems) != 1 || !release.Problems[0].Lost() {
			t.Errorf("without %s: %d functions, problems %+v", file, len(release.Functions), release.Problems)
		}
	}
}

// FuzzIndex replaces one file of the invented Spark. Any text must give a result, and the same one each time.
func FuzzIndex(f *testing.F) {
	original := inventedSpark(f)
	paths := slices.Sorted(maps.Keys(original))
	for i, file := range paths {
		f.Add(uint8(i), original[file])
	}
	f.Add(uint8(slices.Index(paths, usualPath("Peel.scala"))), `package org.apache.spark.sql.catalyst.expressions
case class Peel(a: Expression) extends RuntimeReplaceable with Peel {
  def children = Seq.fill(900)(this)
  def replacement = Peel(replacement)
  override def nullable = { while (true) {}; nullable }
}`)
	f.Fuzz(func(t *testing.T, file uint8, text string) {
		tree := maps.Clone(original)
		tree[paths[int(file)%len(paths)]] = text
		if diff := cmp.Diff(index(t, tree), index(t, tree)); diff != "" {
			t.Error(diff)
		}
	})
}
