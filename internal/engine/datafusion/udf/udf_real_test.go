//go:build real

package udf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

const sparkPackage = "datafusion-spark"

func readRelease(t *testing.T, version string) (functions []model.Implementation) {
	t.Helper()
	tree, err := source.OpenDir(realinput.DataFusion(t, version))
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	parsed := &syntax.Shared{}
	for _, dir := range append(slices.Sorted(maps.Values(conventions().CoreCrates)), "spark") {
		crate, err := ReadCrate(tree, parsed, "datafusion/"+dir, slices.Clone)
		if err != nil {
			t.Fatal(err)
		}
		if len(crate.Functions) == 0 || len(crate.Unread)+len(crate.Problems) > 0 {
			t.Errorf("%s %s: %d functions, unread %+v, problems %+v", version, dir, len(crate.Functions), crate.Unread, crate.Problems)
		}
		functions = append(functions, crate.Functions...)
	}
	return functions
}

func TestRealReleasesAreReadWhole(t *testing.T) {
	for _, version := range []string{"50.0.0", "51.0.0", "52.0.0", "53.0.0", "54.0.0", "55.0.0"} {
		functions := readRelease(t, version)
		signed, nullable := 0, 0
		for _, f := range functions {
			signed += min(1, len(f.Signatures))
			if f.Nullable != model.NullableUnestablished {
				nullable++
			}
		}
		t.Logf("%s: %d functions, %d with a signature, %d with a nullability", version, len(functions), signed, nullable)
		if signed*100 < len(functions)*85 || nullable*100 < len(functions)*95 {
			t.Errorf("%s: too little is established", version)
		}
	}
}

type plannedCall struct {
	Name      string       `json:"name"`
	Arguments []model.Type `json:"arguments"`
	Spark     bool         `json:"spark"`
	Window    bool         `json:"window"`
	function  *model.Implementation
}

func (c plannedCall) String() string { return fmt.Sprint(c.function.Package, " ", c.Name, c.Arguments) }

func (c plannedCall) admitted() bool {
	return slices.ContainsFunc(c.function.Signatures, func(signature model.Signature) bool {
		for position, name := range c.Arguments {
			if parameter, _ := signature.Parameter(position); len(parameter.Types) > 0 && !slices.Contains(parameter.Types, name) {
				return false
			}
		}
		return signature.Takes(len(c.Arguments))
	})
}

// callsToPlan puts each type in each position of each signature, and adds and drops an argument.
func callsToPlan(f *model.Implementation) (calls []plannedCall) {
	seen := map[string]bool{}
	add := func(arguments []model.Type) {
		if key := fmt.Sprint(arguments); !seen[key] {
			seen[key] = true
			calls = append(calls, plannedCall{f.Name, arguments, f.Package == sparkPackage, f.Kind == model.Window, f})
		}
	}
	for _, signature := range f.Signatures {
		var usual []model.Type
		for _, parameter := range signature.Parameters {
			usual = append(usual, append(slices.Clone(parameter.Types), "string")[0])
		}
		if slices.Contains(usual, "function") {
			continue
		}
		add(usual)
		add(append(slices.Clone(usual), "int"))
		add(usual[:max(0, len(usual)-1)])
		for position := range usual {
			for _, name := range types().spark {
				add(slices.Replace(slices.Clone(usual), position, position+1, name))
			}
		}
	}
	return calls
}

type plannedAnswer struct {
	Error, Type string
	Nullable    []bool
}

func plan(t *testing.T, calls []plannedCall) (names map[string][]string, answers []plannedAnswer) {
	t.Helper()
	input, _ := json.Marshal(calls)
	command := exec.CommandContext(t.Context(), realinput.DataFusionPython(t), "testdata/plan_calls.py")
	var log bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(input), &log
	output, err := command.Output()
	var result struct {
		Names   map[string][]string
		Answers []plannedAnswer
	}
	if err != nil || json.Unmarshal(output, &result) != nil || len(result.Answers) != len(calls) {
		t.Fatalf("planning on DataFusion: %v\n%s", err, log.String())
	}
	return result.Names, result.Answers
}

// pyarrowNames are the starts of pyarrow's spellings of each base type.
var pyarrowNames = map[model.Type][]string{
	"tinyint": {"int8"}, "smallint": {"int16"}, "int": {"int32"}, "bigint": {"int64"}, "boolean": {"bool"},
	"string": {"string", "large_string"}, "binary": {"binary", "large_binary"}, "array": {"list", "large_list"},
	"interval": {"duration", "month_"}, "void": {"null"},
}

func claimedResult(c plannedCall) model.Type {
	for _, sample := range c.function.Results {
		if slices.Equal(sample.Arguments, c.Arguments) {
			return sample.Result
		}
	}
	if c.function.ResultType != nil {
		return *c.function.ResultType
	}
	return ""
}

func TestRealDeclarationsAgreeWithTheRunningEngine(t *testing.T) {
	functions := readRelease(t, "55.0.0")
	var calls []plannedCall
	names := map[string][]string{}
	for i := range functions {
		f := &functions[i]
		// The Python package lists neither table functions nor those that take a lambda.
		if f.Kind == model.Table || strings.Contains(f.Declared, "Lambda") {
			continue
		}
		for _, name := range slices.Concat([]string{f.Name}, f.Aliases) {
			if !slices.Contains(f.Syntax, name) {
				if names["spark"] = append(names["spark"], name); f.Package != sparkPackage {
					names["core"] = append(names["core"], name)
				}
			}
		}
		calls = append(calls, callsToPlan(f)...)
	}
	running, answers := plan(t, calls)
	for session, read := range names {
		for _, name := range slices.Concat(read, running[session]) {
			if slices.Contains(read, name) != slices.Contains(running[session], name) {
				t.Errorf("%s in the %s session: read %t, running %t", name, session, slices.Contains(read, name), slices.Contains(running[session], name))
			}
		}
		t.Logf("%d names in the %s session", len(running[session]), session)
	}

	counts := map[string]int{}
	nullabilities := map[model.Nullability][]bool{
		model.NullableAlways: {true, true}, model.NullableNever: {false, false}, model.NullableFromInputs: {false, true},
	}
	for i, c := range calls {
		answer := answers[i]
		counts[fmt.Sprintf("admitted %t, planned %t", c.admitted(), answer.Error == "")]++
		if answer.Error != "" {
			continue
		}
		if !c.admitted() {
			t.Errorf("%v is said to be refused, and is planned", c)
		}
		if slices.Contains(c.Arguments, void) || len(c.Arguments) == 0 && c.function.Nullable == model.NullableFromInputs {
			continue
		}
		if want, claimed := nullabilities[c.function.Nullable]; claimed {
			if counts["nullabilities"]++; !slices.Equal(answer.Nullable, want) {
				t.Errorf("%v is said to be nullable %s, and is %v", c, c.function.Nullable, answer.Nullable)
			}
		}
		if want := claimedResult(c); want != "" {
			counts["result types"]++
			if !slices.ContainsFunc(append(pyarrowNames[want], string(want)), func(start string) bool { return strings.HasPrefix(answer.Type, start) }) {
				t.Errorf("%v is said to return %s, and returns %s", c, want, answer.Type)
			}
		}
	}
	t.Log(counts)
	if counts["admitted false, planned false"] == 0 || counts["admitted true, planned true"] < 2*counts["admitted true, planned false"] {
		t.Error("the signatures say too little")
	}
}
