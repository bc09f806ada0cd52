// Package action checks the GitHub Action, its example workflow and the pre-commit hook.
package action

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rhysd/actionlint"
	"gopkg.in/yaml.v3"

	"sparkaudit/internal/cli"
)

func read(t *testing.T, name string, into any) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err == nil && into != nil {
		err = yaml.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Given the action's own directory, actionlint also checks the inputs and outputs that the workflow uses.
func TestTheExampleWorkflow(t *testing.T) {
	workflow := strings.Replace(read(t, "../../docs/examples/gate-workflow.yml", nil), "OWNER/sparkaudit@VERSION", "./", 1)
	root, _ := filepath.Abs("../..")
	project, err := actionlint.NewProject(root)
	if err != nil {
		t.Fatal(err)
	}
	for text, faults := range map[string]int{workflow: 0, strings.Replace(workflow, "sarif-file:", "sarif:", 1): 1} {
		linter, err := actionlint.NewLinter(io.Discard, &actionlint.LinterOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if found, err := linter.Lint("gate-workflow.yml", []byte(text), project); err != nil || len(found) != faults {
			t.Errorf("found %v (%v), want %d faults", found, err, faults)
		}
	}
}

func TestTheActionPassesItsInputsAsTheyAreAndKeepsTheExitCode(t *testing.T) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	read(t, "../../action.yml", &action)
	var script string
	for _, step := range action.Runs.Steps {
		if script = step.Run; strings.Contains(script, "${{") {
			t.Errorf("an expression is interpolated into %q", script)
		}
	}
	dir := t.TempDir()
	if err := os.WriteFile(dir+"/sparkaudit", []byte("#!/bin/sh\nprintf '<%s>' \"$@\"\nexit 3\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	step := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	step.Env = []string{
		"PATH=" + os.Getenv("PATH"), "RUNNER_TEMP=" + dir, "GITHUB_OUTPUT=" + dir + "/output", "GITHUB_STEP_SUMMARY=" + dir + "/summary",
		"IMPL=my engine", "BASE=$HOME", "BASELINE=", "SARIF_FILE=" + dir + "/sarif",
	}
	log, _ := step.Output()
	const gate = "<gate><--offline><--impl=my engine><--base=$HOME><--format>"
	for got, want := range map[string]string{
		step.ProcessState.String(): "exit status 3", read(t, dir+"/output", nil): "exit-code=3\n",
		string(log): gate + "<github>" + gate + "<sarif><--output=" + dir + "/sarif>", read(t, dir+"/summary", nil): gate + "<markdown>",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheHookNamesARealCommand(t *testing.T) {
	var hooks []struct{ Entry string }
	read(t, "../../.pre-commit-hooks.yaml", &hooks)
	var help strings.Builder
	args := append(strings.Fields(hooks[0].Entry)[1:], "--help")
	if code := cli.Run(t.Context(), args, os.Getenv, &help, &help); code != 0 || !strings.Contains(help.String(), "--update") {
		t.Errorf("%q exits %d:\n%s", hooks[0].Entry, code, help.String())
	}
}
