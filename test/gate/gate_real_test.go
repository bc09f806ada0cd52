//go:build real

// Package gate runs the gate on real releases of DataFusion, and on edits to one.
package gate

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

// run gives the gate's exit code, and "FUNCTION RULE" for each finding that is worse than before.
func run(t *testing.T, cache string, args ...string) (code int, worse []string) {
	t.Helper()
	var stdout, stderr strings.Builder
	args = append([]string{"gate", "--offline", "--format", "json", "--cache-dir", cache}, args...)
	code = cli.Run(t.Context(), args, func(string) string { return "" }, &stdout, &stderr)
	var record model.Record
	if err := json.Unmarshal([]byte(stdout.String()), &record); err != nil {
		t.Fatalf("exit code %d: %s", code, stderr.String())
	}
	for _, finding := range record.Findings {
		worse = append(worse, finding.Function+" "+finding.Rule)
	}
	return code, worse
}

// Each release is held to the one before. The losses are model-labelled, from the releases' differences.
func TestRealReleases(t *testing.T) {
	t.Parallel()
	cache, baseline := t.TempDir(), filepath.Join(t.TempDir(), "baseline.yaml")
	for i, step := range []struct {
		version string
		losses  []string
	}{
		{"50.0.0", nil}, {"51.0.0", nil}, {"52.0.0", nil}, {"53.0.0", nil}, {"54.0.0", nil},
		{"55.0.0", []string{"concat gate-tests-lost"}},
	} {
		args := []string{"--impl", realinput.DataFusion(t, step.version), "--baseline", baseline}
		_, worse := run(t, cache, append(args, "--update")...)
		losses := slices.DeleteFunc(slices.Clone(worse), func(finding string) bool {
			return !strings.Contains(finding, " gate-") || strings.Contains(finding, " gate-un")
		})
		if t.Logf("%s: %d findings are worse: %q", step.version, len(worse), worse); !slices.Equal(losses, step.losses) {
			t.Errorf("%s lost %q, want %q", step.version, losses, step.losses)
		}
		// Each release adds functions, and some have defects.
		if i > 0 && len(worse) == len(losses) {
			t.Errorf("%s has no new finding", step.version)
		}
		if code, worse := run(t, cache, args...); code != 0 {
			t.Errorf("%s fails its own baseline: %q", step.version, worse)
		}
	}
}

func TestRealHarmfulEdits(t *testing.T)  { replay(t, harmful) }
func TestRealHarmlessEdits(t *testing.T) { replay(t, harmless) }

func replay(t *testing.T, edits []edit) {
	t.Parallel()
	root, cache := t.TempDir(), t.TempDir()
	if err := os.CopyFS(root+"/datafusion", os.DirFS(realinput.DataFusion(t, "55.0.0")+"/datafusion")); err != nil {
		t.Fatal(err)
	}
	run(t, cache, "--impl", root, "--update")
	for _, edit := range edits {
		t.Run(edit.name, func(t *testing.T) {
			edit.apply(tree{t, root})
			code, worse := run(t, cache, "--impl", root)
			if edit.want == "" && code != 0 || edit.want != "" && (code != 1 || !slices.Contains(worse, edit.want)) {
				t.Errorf("exit code %d with %q, want %q", code, worse, edit.want)
			}
			t.Log(worse)
		})
	}
}

// tree edits the files below a directory, and restores them when its test ends.
type tree struct {
	*testing.T
	root string
}

func (t tree) check(err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func (t tree) read(path string) string {
	data, err := os.ReadFile(filepath.Join(t.root, path))
	t.check(err)
	return string(data)
}

func (t tree) write(path, text string) {
	path = filepath.Join(t.root, path)
	original, err := os.ReadFile(path)
	t.Cleanup(func() {
		if err != nil {
			t.check(os.RemoveAll(path))
		} else {
			t.check(os.WriteFile(path, original, 0o600))
		}
	})
	t.check(os.WriteFile(path, []byte(text), 0o600))
}

func (t tree) remove(path string) {
	t.write(path, "")
	t.check(os.Remove(filepath.Join(t.root, path)))
}

func (t tree) move(from, to string) {
	t.write(to, t.read(from))
	t.remove(from)
}

func (t tree) add(path, text string) { t.write(path, t.read(path)+"\n"+text+"\n") }

// sub replaces every match of a regular expression in the files that a pattern names. There must be one.
func (t tree) sub(files, expression, replacement string) {
	t.Helper()
	paths, err := fs.Glob(os.DirFS(t.root), files)
	t.check(err)
	pattern, changed := regexp.MustCompile(expression), false
	for _, path := range paths {
		if text := t.read(path); pattern.MatchString(text) {
			t.write(path, pattern.ReplaceAllString(text, replacement))
			changed = true
		}
	}
	if !changed {
		t.Fatalf("nothing in %s matches %s", files, expression)
	}
}
