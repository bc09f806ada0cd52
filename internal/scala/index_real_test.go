//go:build real

package scala

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/syntax"
)

// sample is what one of Spark's expression objects said. Inputs says which
// arguments were nullable columns, "none" or "all", or that they were as "written" in an example.
type sample struct {
	Inputs                        string
	Flipped, Nullable, Intolerant bool
	Type                          model.Type
}

type place struct {
	Arity, Position int
	Type            model.Type
}

type objects struct {
	Samples []sample
	// Taken are the types that needed no cast, and Columns the places that took a column.
	Taken, Columns    []place
	Accepted, Refused []int
}

type truth struct {
	Names     []string
	ANSI      bool
	Functions map[string]objects
}

func askObjects(t *testing.T, version string, release *Release) truth {
	var questions []map[string]any
	for _, f := range release.Functions {
		examples, flips := []string{}, map[string]string{}
		for _, example := range release.Examples[f.Name] {
			examples = append(examples, example.SQL)
		}
		for _, setting := range f.Settings {
			if setting.Default == "true" || setting.Default == "false" {
				flips[setting.Key] = strconv.FormatBool(setting.Default == "false")
			}
		}
		questions = append(questions, map[string]any{"name": f.Name, "class": f.Class, "examples": examples, "flips": flips})
	}
	dir := t.TempDir()
	in, out := filepath.Join(dir, "functions.json"), filepath.Join(dir, "answers.json")
	data, err := json.Marshal(questions)
	must(t, err)
	must(t, os.WriteFile(in, data, 0o600))
	script, err := filepath.Abs("testdata/ask_objects.py")
	must(t, err)
	if log, err := realinput.SparkCommand(t.Context(), t, version, script, in, out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log[max(0, len(log)-3000):])
	}
	data, err = os.ReadFile(out)
	must(t, err)
	var answers truth
	must(t, json.Unmarshal(data, &answers))
	return answers
}

func TestRealFactsAreThoseOfSparksObjects(t *testing.T) {
	parsed := new(syntax.Shared)
	for _, version := range realinput.Releases {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			release, err := Index(realinput.SparkTree(t, version), parsed)
			must(t, err)
			checkRelease(t, release, askObjects(t, version, release))
		})
	}
}

func checkRelease(t *testing.T, release *Release, spark truth) {
	var names []string
	counts := map[string]int{}
	for _, f := range release.Functions {
		names = append(names, f.Name)
		if len(f.Problems) > 0 {
			t.Errorf("%s: %v", f.Name, f.Problems)
		}
		said := spark.Functions[f.Name]
		for what, holds := range map[string]bool{
			"nullability":      f.Nullable != model.NullableUnestablished,
			"null intolerance": f.NullIntolerant != model.Unestablished,
			"result type":      f.ResultType != nil,
			"signature":        len(f.Signatures) > 0,
			"sampled":          len(said.Samples) > 0,
		} {
			if holds {
				counts[what]++
			}
		}
		checkNullability(t, f, said.Samples, counts)
		checkSamples(t, f, said.Samples)
		checkSignatures(t, f, said, counts)
	}
	if diff := cmp.Diff(spark.Names, names); diff != "" {
		t.Errorf("names (-Spark +read):\n%s", diff)
	}
	for name, want := range map[string]model.Flag{
		"abs": model.Yes, "round": model.Yes, "%": model.Yes, "cast": model.Yes, "try_add": model.No, "unhex": model.No, "try_divide": model.No,
	} {
		if got := function(t, release, name).ANSISensitive; got != want {
			t.Errorf("%s: ANSI sensitivity is %s", name, got)
		}
	}
	if len(release.Problems) > 0 || len(release.Unread) > 0 || release.ANSIDefault != model.FlagOf(spark.ANSI) {
		t.Errorf("problems %v, unread %v, ANSI by default: %v", release.Problems, release.Unread, release.ANSIDefault)
	}
	for what, least := range map[string]int{
		"nullability": 98 * len(names), "null intolerance": 98 * len(names), "sampled": 93 * len(names), "result type": 100 * 200,
		"types confirmed": 90 * counts["types stated"], "conditional confirmed": 80 * counts["conditional"],
	} {
		if 100*counts[what] < least {
			t.Errorf("%s: only %d", what, counts[what])
		}
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%d functions; %s: %d", len(names), what, counts[what])
	}
}

func checkNullability(t *testing.T, f model.SparkFunction, samples []sample, counts map[string]int) {
	saw := func(inputs string, nullable bool) bool {
		return slices.ContainsFunc(samples, func(s sample) bool { return s.Inputs == inputs && s.Nullable == nullable })
	}
	wrong := false
	switch f.Nullable {
	case model.NullableAlways:
		wrong = saw("none", false) || saw("all", false)
	case model.NullableNever:
		wrong = saw("none", true) || saw("all", true)
	case model.NullableFromInputs:
		wrong = saw("none", true) || saw("all", false)
	case model.NullableConditional:
		counts["conditional"]++
		if saw("none", true) && saw("none", false) || saw("all", true) && saw("all", false) ||
			saw("none", true) && saw("written", false) {
			counts["conditional confirmed"]++
		} else {
			t.Logf("%s: no call showed it to be conditional", f.Name)
		}
	}
	if wrong {
		t.Errorf("%s: nullable is %s, but Spark said %+v", f.Name, f.Nullable, samples)
	}
}

func checkSamples(t *testing.T, f model.SparkFunction, samples []sample) {
	// Of the classes that a builder chooses among, one may leave the declaration to its replacement.
	agrees := func(s sample) bool { return f.NullIntolerant == model.FlagOf(s.Intolerant) }
	disagrees := func(s sample) bool { return !agrees(s) && (s.Intolerant || f.PropagatesNull != model.Yes) }
	if f.NullIntolerant != model.Unestablished && len(samples) > 0 && (slices.ContainsFunc(samples, disagrees) || !slices.ContainsFunc(samples, agrees)) {
		t.Errorf("%s: null intolerance is %s, but Spark said otherwise", f.Name, f.NullIntolerant)
	}
	for _, s := range samples {
		if f.ResultType != nil && s.Type != "" && s.Type != *f.ResultType {
			t.Errorf("%s: the result is %s, but Spark said %s", f.Name, *f.ResultType, s.Type)
			return
		}
	}
}

func checkSignatures(t *testing.T, f model.SparkFunction, said objects, counts map[string]int) {
	signature := func(arity int) (model.Signature, bool) {
		if at := slices.IndexFunc(f.Signatures, func(s model.Signature) bool { return s.Takes(arity) }); at >= 0 {
			return f.Signatures[at], true
		}
		return model.Signature{}, false
	}
	// Before the analyser binds it, a lambda's place takes any expression.
	lambda := func(p model.Parameter) bool { return slices.Contains(p.Types, "function") }
	if len(f.Signatures) == 0 || len(said.Samples) == 0 {
		return
	}
	for _, arity := range slices.Concat(said.Accepted, said.Refused) {
		if _, takes := signature(arity); takes != slices.Contains(said.Accepted, arity) {
			t.Errorf("%s: takes %d arguments is %v, but Spark said otherwise", f.Name, arity, takes)
		}
	}
	for _, column := range said.Columns {
		s, _ := signature(column.Arity)
		parameter, _ := s.Parameter(column.Position)
		if parameter.Constant {
			t.Errorf("%s: %+v must be constant, but Spark took a column", f.Name, column)
		}
		if lambda(parameter) {
			continue
		}
		var unconfirmed []model.Type
		for _, stated := range parameter.Types {
			counts["types stated"]++
			if slices.Contains(said.Taken, place{column.Arity, column.Position, stated}) {
				counts["types confirmed"]++
			} else {
				unconfirmed = append(unconfirmed, stated)
			}
		}
		if len(unconfirmed) > 0 {
			t.Logf("%s: no call showed that %d of %d takes %v", f.Name, column.Position, column.Arity, unconfirmed)
		}
	}
	for _, taken := range said.Taken {
		s, _ := signature(taken.Arity)
		if parameter, _ := s.Parameter(taken.Position); len(parameter.Types) > 0 && !lambda(parameter) && taken.Type != "void" && !slices.Contains(parameter.Types, taken.Type) {
			t.Errorf("%s: Spark took %+v, which is not in %v", f.Name, taken, parameter.Types)
		}
	}
}
