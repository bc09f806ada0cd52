//go:build real

package pyapi

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/source"
)

// inspected is what testdata/inspect_api.py prints.
type inspected struct {
	Dir  string
	Seen map[string]struct {
		Module          string
		Function, Class bool
		Parameters      []model.PythonParameter
	}
}

func inspect(t *testing.T, python, facade string) inspected {
	t.Helper()
	var result inspected
	command := exec.CommandContext(t.Context(), python, "testdata/inspect_api.py", facade)
	command.Stderr = t.Output()
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// agrees takes any object for equal to any default that is no constant.
func agrees(read, seen []model.PythonParameter) bool {
	return slices.EqualFunc(read, seen, func(ours, theirs model.PythonParameter) bool {
		isObject := theirs.Default == "<object>" && (ours.Unevaluated || strings.ContainsAny(ours.Default, "([{"))
		return ours.Name == theirs.Name && ours.Kind == theirs.Kind && (ours.Default == theirs.Default || isObject)
	})
}

func compareDir(t *testing.T, history *History, dir string) []model.Symbol {
	t.Helper()
	tree, err := source.OpenDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	result := compareTree(t, history, tree, filepath.Base(dir))
	if len(result.Unread) > 0 {
		t.Errorf("unread: %v", result.Unread)
	}
	return result.Symbols
}

func TestRealTheAPIAgreesWithInspect(t *testing.T) {
	var releases []Release
	for _, name := range realinput.Releases {
		release := Release{name, ReadSurface(realinput.SparkTree(t, name))}
		releases = append(releases, release)
		t.Run("pyspark "+name, func(t *testing.T) { checkPySpark(t, release) })
	}
	history := NewHistory(releases, "4.2.0")
	for name, facade := range map[string]string{"SPARKLESS": "sparkless.sql", "PYDANTABLE": "pydantable.pyspark.sql"} {
		t.Run(facade, func(t *testing.T) { checkLookAlike(t, history, inspect(t, realinput.LookAlikePython(t, name), facade)) })
	}
}

func checkPySpark(t *testing.T, release Release) {
	truth := inspect(t, realinput.PySpark(t, release.Name), "pyspark.sql")
	if len(release.Problems) > 0 {
		t.Errorf("problems: %v", release.Problems)
	}
	read, functions := map[string]bool{}, 0
	for _, entry := range release.Entries {
		name := strings.TrimPrefix(entry.Name(), Prefix)
		if entry.Unlisted {
			continue
		}
		read[name] = true
		if entry.Group == "functions" {
			functions++
		}
		seen, exists := truth.Seen[name]
		comparable := entry.Kind != model.DeclaredClass || entry.Callable && seen.Function
		if !exists || entry.Doubt != "" || comparable && (entry.Callable != seen.Function || !agrees(entry.Parameters, seen.Parameters)) {
			t.Errorf("%s: read %s%s %s, but inspect has %v", name, entry.Kind, entry.Signature(), entry.Doubt, seen)
		}
	}
	for name, seen := range truth.Seen {
		owner, member := name[:max(strings.LastIndexByte(name, '.'), 0)], name[strings.LastIndexByte(name, '.')+1:]
		isMember := slices.Contains(Groups(), owner) && groupNamed(owner).Class && !seen.Class
		isFunction := owner == "functions" && strings.HasPrefix(seen.Module, Prefix+"functions")
		if (isMember || isFunction) && !strings.HasPrefix(member, "_") && !read[name] {
			t.Errorf("%s was not read", name)
		}
	}
	for _, symbol := range compareDir(t, NewHistory([]Release{release}, release.Name), truth.Dir) {
		if symbol.Status != model.SymbolExact {
			t.Errorf("against its own source, %s is %s: %s%v", symbol.Name, symbol.Status, symbol.Reason, symbol.Differences)
		}
	}
	t.Logf("%d symbols, %d of them functions", len(read), functions)
}

// checkLookAlike allows no doubt about a function that has source. What is compiled is known only by its stub.
func checkLookAlike(t *testing.T, history *History, truth inspected) {
	counts := map[string]int{}
	for _, symbol := range compareDir(t, history, truth.Dir) {
		seen, exists := truth.Seen[strings.TrimPrefix(symbol.Name, Prefix)]
		isFunction := symbol.Group == "functions"
		_, classSeen := truth.Seen[symbol.Group]
		outcome := "agrees"
		switch {
		case symbol.Status == model.SymbolUnestablished:
			if outcome = "unestablished"; exists && !seen.Function && strings.Contains(symbol.Reason, ".pyi") {
				outcome = "compiled, and not in the stub"
			}
		case symbol.Impl != nil && !exists && (groupNamed(symbol.Group).Class && !classSeen || symbol.Impl.Kind == model.DeclaredAttribute):
			outcome = "only on instances"
		case exists != (symbol.Impl != nil), exists && symbol.Impl.Callable && seen.Parameters != nil && !agrees(symbol.Impl.Parameters, seen.Parameters):
			if outcome = "wrong"; symbol.Impl != nil && strings.HasSuffix(symbol.Impl.File, ".pyi") {
				outcome = "as the stub has it"
			}
		}
		if outcome == "wrong" || isFunction && outcome != "agrees" && outcome != "compiled, and not in the stub" {
			t.Errorf("%s is %s (%s%v), but inspect has %v", symbol.Name, symbol.Status, symbol.Reason, symbol.Impl, seen)
		}
		counts[map[bool]string{true: "functions: ", false: "others: "}[isFunction]+outcome]++
	}
	if counts["functions: agrees"] < 500 {
		t.Error("too few functions were compared")
	}
	t.Log(counts)
}

func compareTree(t testing.TB, history *History, tree source.Tree, rootName string) Comparison {
	t.Helper()
	home, err := Locate(tree, ".", rootName)
	if err != nil {
		t.Fatal(err)
	}
	lookAlike, err := Open(tree, home)
	if err != nil {
		t.Fatal(err)
	}
	return history.Compare(lookAlike)
}
