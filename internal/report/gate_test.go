package report

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// awkward is text that a tree may hold, and that a log or a terminal would act on.
const awkward = "100% ##[warning]a\n::warning::b\r\x1b[31m\u009b [link](x) ::notice::c"

func gateRecord(text string) *model.Record {
	finding := model.Finding{
		Rule: "signature-type", Severity: model.Warning, Function: "nudge", Message: text, SQL: text, Subject: "argument 1",
		NextStep: "Mend it.", Location: model.Location{File: "::a b,é/" + text, Line: 7},
	}
	return &model.Record{
		Engine: &model.Engine{}, Problems: []model.Problem{{Message: text}}, Findings: []model.Finding{finding, finding},
		Gate: &model.Gate{
			Verdict: model.GateIncomplete, BaselineFile: "b.yaml", Root: "sub",
			Advisory: []model.Finding{{Rule: "gate-function-lost", Severity: model.Error, Message: text}},
			Fixed:    []model.FixedFinding{{Subject: text}}, Notices: []model.Remark{{Text: text}},
		},
	}
}

func drawGate(t *testing.T, format Format, width int, record *model.Record) string {
	t.Helper()
	var out strings.Builder
	if err := Gate(Output{Writer: &out, Format: format, Terminal: doc.Terminal{Width: width}}, record); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFromTheTreeFormsNoCommand(t *testing.T) {
	for format, wanted := range map[Format]int{Text: 0, Markdown: 0, JSON: 0, SARIF: 0, GitHub: 5} {
		for _, width := range []int{12, 100} {
			commands := 0
			for _, line := range strings.Split(drawGate(t, format, width, gateRecord(awkward)), "\n") {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
				if strings.Contains(line, "##[") || strings.ContainsFunc(line, unicode.IsControl) {
					t.Errorf("%s: %q", format, line)
				}
			}
			if commands != wanted {
				t.Errorf("%s at width %d has %d commands, want %d", format, width, commands, wanted)
			}
		}
	}
}

func TestJSONKeepsTheText(t *testing.T) {
	var read model.Record
	if err := json.Unmarshal([]byte(drawGate(t, JSON, 0, gateRecord(awkward))), &read); err != nil || read.Findings[0].Message != awkward {
		t.Errorf("read %+v: %v", read.Findings, err)
	}
}

func TestAnnotationsAreEscaped(t *testing.T) {
	want := "::error title=nudge [signature-type],file=sub/%3A%3Aa b%2Cé/5%25,line=7::5%25%0A5%25%0AMend it.\n"
	if got := drawGate(t, GitHub, 100, gateRecord("5%")); !strings.Contains(got, want) {
		t.Errorf("no %q in:\n%s", want, got)
	}
}

// sarifSchema is the official one, which go-sarif keeps in a constant of its source.
// Its own Validate would check its copy of a log, with the keys that it does not know left out.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(strings.TrimSpace(string(dir)) + "/schema.go")
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("sarif.json", decodeJSON(t, strings.Split(string(source), "`")[1])); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func decodeJSON(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestSARIFConformsToItsSchema(t *testing.T) {
	schema, log := sarifSchema(t), drawGate(t, SARIF, 0, gateRecord(awkward))
	for _, valid := range []string{log, drawGate(t, SARIF, 0, &model.Record{Gate: &model.Gate{}})} {
		if err := schema.Validate(decodeJSON(t, valid)); err != nil {
			t.Error(err)
		}
	}
	if schema.Validate(decodeJSON(t, strings.Replace(log, "ruleIndex", "ruleNumber", 1))) == nil {
		t.Error("an unknown key passed")
	}
}

func readSARIF(t *testing.T, record *model.Record) *sarif.Run {
	t.Helper()
	log, err := sarif.FromString(drawGate(t, SARIF, 0, record))
	if err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFResultsHaveRulesPlacesAndStableFingerprints(t *testing.T) {
	run, moved := readSARIF(t, gateRecord(awkward)), readSARIF(t, gateRecord("other"))
	fingerprint := func(run *sarif.Run, i int) string { return run.Results[i].PartialFingerprints["sparkaudit/v1"] }
	if fingerprint(run, 0) != fingerprint(moved, 0) || fingerprint(run, 0) == fingerprint(run, 1) {
		t.Errorf("fingerprints %q, %q and, once moved, %q", fingerprint(run, 0), fingerprint(run, 1), fingerprint(moved, 0))
	}
	for i, want := range []string{"warning sub/::a%20b,%C3%A9/other", "warning sub/::a%20b,%C3%A9/other", "note sub/b.yaml"} {
		result := moved.Results[i]
		rule := moved.Tool.Driver.Rules[result.RuleIndex]
		if got := result.Level + " " + *result.Locations[0].PhysicalLocation.ArtifactLocation.URI; got != want || *rule.ID != *result.RuleID {
			t.Errorf("result %d is %q of rule %s, want %q", i, got, *rule.ID, want)
		}
	}
}

func TestSARIFKeepsTextAsTextAndFitsGitHub(t *testing.T) {
	record := gateRecord("f('{0}')[1](2)")
	record.Findings = slices.Repeat(record.Findings, 12_501)
	run := readSARIF(t, record)
	if text := *run.Results[0].Message.Text; !strings.HasPrefix(text, `f('{{0}}')\[1\](2)`) {
		t.Errorf("the message is %q", text)
	}
	notifications := run.Invocations[0].ToolExecutionNotifications
	if last := *notifications[len(notifications)-1].Message.Text; len(run.Results) != 25_000 || last != "The last 3 findings are left out." {
		t.Errorf("%d results, and %q", len(run.Results), last)
	}
}
