package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sparkaudit/internal/matrix"
	"sparkaudit/internal/model"
)

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"+": "'+", "-": "'-", "=": "'=", "==": "'==", "@sum": "'@sum", "\t=1": "' =1", "\r=1": `\u000d=1`, "＝1": "'＝1",
		"a;=1": "a;'=1", "<=": "<=", "all-null": "all-null", "": "",
	} {
		if got := withoutFormulas(cell); got != want {
			t.Errorf("withoutFormulas(%q) = %q, want %q", cell, got, want)
		}
	}
}

func TestMarkdownFitsAJobSummaryWhateverTheInput(t *testing.T) {
	for _, test := range []struct {
		name                  string
		functions, nameLength int
		cut                   bool
	}{{"small", 3, 1, false}, {"many rows", 30_000, 1, true}, {"one huge row", 1, 2 << 20, true}} {
		record := &model.Record{Baseline: "4.2.0", Releases: []model.Release{{Name: "4.2.0", Functions: test.functions}}}
		for i := range test.functions {
			record.Functions = append(record.Functions, model.FunctionReport{Name: fmt.Sprint(strings.Repeat("f", test.nameLength), i)})
		}
		for range 100 {
			record.Problems = append(record.Problems, model.Problem{Step: "tests", Message: "moved", MovedTo: "there"})
		}
		record.Problems = append(record.Problems, model.Problem{Step: "tests", Message: strings.Repeat("<", 2<<20)})
		if err := matrix.Build(record, model.MatrixFilter{}, nil); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := Matrix(Output{Writer: &out, Format: Markdown}, record); err != nil {
			t.Fatal(err)
		}
		text := out.String()
		if len(text) >= 1<<20 || strings.HasSuffix(text, cutNotice) != test.cut {
			t.Errorf("%s: %d bytes, ending in %q", test.name, len(text), text[len(text)-80:])
		}
		if !strings.Contains(text[:200], "**not read** tests") || test.nameLength == 1 && !strings.Contains(text, "| `f2` |") {
			t.Errorf("%s: the lost source or the first rows are missing", test.name)
		}
	}
}

func TestReleasesInShort(t *testing.T) {
	p := &page{record: &model.Record{Matrix: &model.Matrix{}, Releases: []model.Release{{Name: "a"}, {Name: "b"}, {Name: "c"}}}}
	for _, test := range []struct{ has, unread, want string }{
		{"a b c", "", "all"}, {"b c", "", "b+"}, {"c", "", "c"}, {"a b", "", "a b"}, {"a c", "", "a c"}, {"b c", "a", "a? b c"},
	} {
		p.record.Matrix.UnreadRegistries = strings.Fields(test.unread)
		if got := p.releasesText(model.MatrixRow{Releases: strings.Fields(test.has)}); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestTheMatrixInJSONIsThePlainEncodingOfItsRecord(t *testing.T) {
	for _, functions := range [][]model.FunctionReport{{}, {{Name: "a"}}, {{Name: "a"}, {Name: "b"}}} {
		record := &model.Record{
			Functions: functions, Matrix: &model.Matrix{}, Problems: []model.Problem{{Message: `"functions":[]`}},
			Engine: &model.Engine{Unread: []model.Unread{{Functions: []string{}}, {Functions: []string{"a"}}}},
		}
		var out bytes.Buffer
		err := Matrix(Output{Writer: &out, Format: JSON}, record)
		want, _ := json.Marshal(record)
		if got := strings.ReplaceAll(out.String(), "\n", ""); err != nil || got != string(want) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
