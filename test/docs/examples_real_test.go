//go:build real

package docs

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

// transcript is a console block: one command, the first lines of its output, and an ellipsis.
var transcript = regexp.MustCompile("(?s)```console\n\\$ sparkaudit ([^\n]*)\n(.*?)\\.\\.\\.\n```")

// onRealInput runs a command of the manual with an empty cache, and real inputs in place of the manual's paths.
func onRealInput(t *testing.T, line string) (string, int) {
	line = strings.NewReplacer(
		"../datafusion", realinput.DataFusion(t, "55.0.0"), ".venv/bin/python", realinput.DataFusionPython(t),
	).Replace(line)
	environment := map[string]string{"SPARKAUDIT_CACHE_DIR": t.TempDir(), "SPARKAUDIT_OFFLINE": "true"}
	var out, messages strings.Builder
	code := cli.Run(t.Context(), words(t, line), func(name string) string { return environment[name] }, &out, &messages)
	if code > 1 {
		t.Fatalf("%s: exit code %d: %s", line, code, &messages)
	}
	return out.String(), code
}

func TestRealTranscriptsShowTodaysOutput(t *testing.T) {
	checked := 0
	for path, text := range manual(t) {
		current := transcript.ReplaceAllStringFunc(text, func(block string) string {
			checked++
			parts := transcript.FindStringSubmatch(block)
			output, _ := onRealInput(t, parts[1])
			lines := slices.Collect(strings.Lines(output))
			shown := lines[:min(len(lines), strings.Count(parts[2], "\n"))]
			return "```console\n$ sparkaudit " + parts[1] + "\n" + strings.Join(shown, "") + "...\n```"
		})
		if current != text && (os.Getenv("UPDATE") == "" || os.WriteFile(path, []byte(current), 0o600) != nil) {
			t.Errorf("%s shows output that is out of date; run UPDATE=1 go test -tags real ./test/docs", path)
		}
	}
	if checked == 0 {
		t.Error("no transcript was found")
	}
}

func TestRealTheFirstExampleFindsItsKnownDefects(t *testing.T) {
	output, code := onRealInput(t, "audit next_day --impl ../datafusion --format json")
	var record model.Record
	if err := json.Unmarshal([]byte(output), &record); err != nil || code != 0 {
		t.Fatalf("exit code %d: %v", code, err)
	}
	for kind, words := range map[string]string{"ansi": "never reads", "shape": "(scalar, array)", "signature": "string, timestamp"} {
		if !slices.ContainsFunc(record.Findings, func(f model.Finding) bool {
			return f.Kind == kind && f.Severity == model.Warning && strings.Contains(f.Message, words) && f.SQL != ""
		}) {
			t.Errorf("no %s warning with a query says %q", kind, words)
		}
	}
}
