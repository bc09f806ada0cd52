package slt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

func TestParse(t *testing.T) {
	three := uint64(3)
	for text, want := range map[string]Record{
		"statement ok\nA\n# B":                        {Kind: Statement, Text: "A\n# B"},
		"statement count 3 retry 2 backoff 1s\nA":     {Kind: Statement, Text: "A", Count: &three, Attempts: 2},
		"statement error no  such\nA":                 {Kind: Statement, Text: "A", Fails: true, Pattern: "no such"},
		"query error (22012)\nA":                      {Kind: Query, Text: "A", Fails: true, SQLState: "22012"},
		"query error retry 2 backoff 5ms\nA":          {Kind: Query, Text: "A", Fails: true, Attempts: 2},
		"query error\nA\n----\nx(\n\ny\n\n\n":         {Kind: Query, Text: "A", Fails: true, Pattern: "x\\(\n\ny"},
		"query IT rowsort name\nA\n----\nquery=1\n#2": {Kind: Query, Text: "A", Types: "IT", SortMode: "rowsort", Label: "name", Lines: []string{"query=1", "#2"}},
		"query T\nA\n  \nB\n----\n \n%\n ":            {Kind: Query, Text: "A\n  \nB", Types: "T", Lines: []string{" ", "%"}},
		"query\nA":                                    {Kind: Query, Text: "A"},
		"system ok\nls\n----\na\n\nb":                 {Kind: System, Text: "ls", Lines: []string{"a", "", "b"}},
		"let a, b\nA":                                 {Kind: Let, Text: "A", Words: []string{"a,", "b"}},
		"control sortmode valuesort":                  {Kind: Control, Words: []string{"sortmode", "valuesort"}},
		"hash-threshold 8":                            {Kind: HashThreshold, Words: []string{"8"}},
		"sleep 1m30s":                                 {Kind: Sleep, Words: []string{"1m30s"}},
		"subtest name":                                {Kind: Subtest, Words: []string{"name"}},
		"# one\n## two":                               {Kind: Comment, Lines: []string{" one", "# two"}},
	} {
		want.Location = model.Location{File: "f", Line: 1}
		if diff := cmp.Diff([]Record{want}, Parse("f", text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestAMalformedRecordHidesNoOther(t *testing.T) {
	for text, reason := range map[string]string{
		"qeury I\nA\n----\n1":                "no record starts with",
		"statement fine\nA":                  `"fine" cannot follow`,
		"statement count many\nA":            "not a number",
		"statement ok\nA\n----\n1":           "cannot have results",
		"query error x\nA\n----\ny":          "given both",
		"query I retry 0 backoff 1s\nA":      "retry ATTEMPTS",
		"query I nosort one two\nA\n----\n1": "retry ATTEMPTS",
		"control sortmode shuffle":           "no record starts with",
		"let 1a\nA":                          "names of variables",
	} {
		records := Parse("f", "\n"+text+"\n\nstatement ok\nB\n")
		if len(records) != 2 || records[0].Kind != Malformed || records[0].Line != 2 || !strings.Contains(records[0].Reason, reason) || records[1].Text != "B" {
			t.Errorf("%q gave %+v", text, records)
		}
	}
	if records := Parse("f", "query I\n"); len(records) != 1 || records[0].Kind != Malformed {
		t.Errorf("a record with no SQL gave %+v", records)
	}
}

func TestConditionsApplyToTheNextRecordOnly(t *testing.T) {
	var got []bool
	for _, r := range Parse("f", "skipif us\nconnection c\nquery\nA\n\nquery\nB\n\nonlyif them\nquery\nC\n\nonlyif us\nskipif them\nquery\nD") {
		got = append(got, r.Runs([]string{"us"}))
	}
	if diff := cmp.Diff([]bool{false, true, false, true}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLoadFollowsIncludes(t *testing.T) {
	tree := source.Memory{
		"t/parts/a.part": "statement ok\nA", "t/parts/b.part": "include ../../c.part", "c.part": "\nstatement ok\nC",
		"t/loop.part":  "include main.slt",
		"t/twice.part": "include long.part\ninclude long.part", "t/long.part": strings.Repeat("\n", 150_000),
	}
	for level := range 40 {
		tree[fmt.Sprintf("t/%d.bomb", level)] = strings.Repeat(fmt.Sprintf("include %d.bomb\n", level+1), 2)
	}
	tree["t/40.bomb"] = ""
	for include, want := range map[string]string{
		"parts/*.part":                  "t/parts/a.part:1 A; c.part:2 C",
		"**/[!b].part":                  "t/parts/a.part:1 A",
		"loop.part":                     "t/loop.part:1: cannot include main.slt: t/main.slt would include itself",
		"../../x":                       "t/main.slt:1: cannot include ../../x: it is outside the tree",
		"/c.part":                       "t/main.slt:1: cannot include /c.part: it is outside the tree",
		"*.none":                        "t/main.slt:1: cannot include *.none: no file matches",
		"gone":                          "t/main.slt:1: cannot include gone: open t/gone: file does not exist",
		"*" + strings.Repeat("{,}", 64): "no file matches",
		"twice.part":                    "t/twice.part:2: cannot include long.part: it is over the limit of 200000 lines or 8 MiB",
		"0.bomb":                        "there are more than 500 includes",
	} {
		tree["t/main.slt"] = "include " + include
		records, err := (&Loader{Tree: tree}).Load("t/main.slt")
		var got []string
		for _, r := range records {
			got = append(got, r.String()+" "+r.Text+r.Reason)
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if !strings.HasSuffix(strings.Join(got, "; "), want) {
			t.Errorf("include %s gave %q, %v", include, got, err)
		}
	}
}

func TestASuiteCannotIncludeWithoutEnd(t *testing.T) {
	loader := &Loader{Tree: source.Memory{"a.slt": "include long.part", "long.part": strings.Repeat("\n", 150_000)}}
	_, first := loader.Load("a.slt")
	if _, second := loader.Load("a.slt"); first != nil || !strings.Contains(fmt.Sprint(second), "all that the tests include is over the limit") {
		t.Errorf("first %v, then %v", first, second)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# c\nskipif a\nquery IT rowsort l retry 1 backoff 1s\nA\n----\n1 a\n\nstatement error\nB\n----\nx\n\n\nlet a\nC\n\nhalt")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for _, r := range Parse("f", text) {
			if r.Line <= last || r.Line > strings.Count(text, "\n")+1 || (r.Kind == Malformed) != (r.Reason != "") {
				t.Fatalf("after line %d: %+v", last, r)
			}
			last = r.Line
		}
	})
}
