// Package cli tests the command line from outside, with one script for each behaviour.
package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"sparkaudit/internal/cli"
	"sparkaudit/test/schema"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sparkaudit": func() {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Getenv, os.Stdout, os.Stderr))
	}, "fake-engine": fakeEngine})
}

// Each script starts in a directory that holds spark/, a git repository of the
// invented Spark with the tags v4.1.3 and v4.2.0, and engine/, the invented
// DataFusion. The environment names that repository and those releases.
func TestScripts(t *testing.T) {
	fixtures := t.TempDir()
	commit := func(archive, tag string) error {
		return errors.Join(extract(archive, fixtures+"/spark"), tagRelease(fixtures+"/spark", tag))
	}
	if err := errors.Join(
		extract("datafusion", fixtures+"/engine"), extract("spark", fixtures+"/spark"),
		commit("spark-older", "v4.1.3"), commit("spark", "v4.2.0"),
	); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: os.Getenv("UPDATE") != "", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gitEnvironment...)
			env.Setenv("SPARKAUDIT_SPARK_REPO", filepath.Join(env.WorkDir, "spark"))
			env.Setenv("SPARKAUDIT_SPARK", "4.1.3,4.2.0")
			env.Setenv("SPARKAUDIT_CACHE_DIR", filepath.Join(env.WorkDir, "cache"))
			// The default origin is another host, which no test may reach.
			env.Setenv("SPARKAUDIT_OFFLINE", "true")
			return os.CopyFS(env.WorkDir, os.DirFS(fixtures))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "release": release, "replace": replace, "conforms": conforms,
		},
	})
}

// exits CODE PROGRAM ARG... runs a program, and requires that exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		code, err = exit.ExitCode(), nil
	}
	if script.Check(err); strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// release TAG commits the files in spark/, and points the tag at them.
func release(script *testscript.TestScript, _ bool, args []string) {
	script.Check(tagRelease(script.MkAbs("spark"), args[0]))
}

// replace FILE OLD NEW edits a file, which must contain OLD. Both are read as Go strings.
func replace(script *testscript.TestScript, _ bool, args []string) {
	old, err := strconv.Unquote(`"` + args[1] + `"`)
	script.Check(err)
	replacement, err := strconv.Unquote(`"` + args[2] + `"`)
	script.Check(err)
	text := script.ReadFile(args[0])
	if !strings.Contains(text, old) {
		script.Fatalf("%s does not contain %q", args[0], old)
	}
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, replacement)), 0o600))
}

// conforms FILE checks a record against the published schema.
func conforms(script *testscript.TestScript, _ bool, args []string) {
	script.Check(schema.Validate("../../docs/record.schema.json", script.ReadFile(args[0])))
}

func extract(name, dir string) error {
	archive, err := txtar.ParseFile("../../testdata/" + name + ".txtar")
	for i := 0; err == nil && i < len(archive.Files); i++ {
		path := filepath.Join(dir, archive.Files[i].Name)
		err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, archive.Files[i].Data, 0o600))
	}
	return err
}

var gitEnvironment = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_AUTHOR_DATE=2020-01-01T00:00:00Z",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid", "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z",
}

func tagRelease(dir, tag string) error {
	for _, args := range [][]string{
		{"init", "--quiet", "--initial-branch", "master"}, {"add", "--all"},
		{"commit", "--quiet", "--allow-empty", "--message", tag}, {"tag", "--force", "--annotate", "--message", tag, tag},
	} {
		git := exec.Command("git", args...)
		git.Dir, git.Env = dir, append([]string{"PATH=" + os.Getenv("PATH")}, gitEnvironment...)
		if output, err := git.CombinedOutput(); err != nil {
			return errors.Join(err, errors.New(string(output)))
		}
	}
	return nil
}
