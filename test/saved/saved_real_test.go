//go:build real

package saved

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// conclusions lists what a matrix says of each function, and each finding with its place.
func conclusions(t *testing.T, tree string) (lines []string) {
	var stdout, stderr strings.Builder
	args := []string{"matrix", "--impl", tree, "--offline", "--format", "json", "--cache-dir", t.TempDir()}
	if code := cli.Run(t.Context(), args, func(string) string { return "" }, &stdout, &stderr); code != 0 {
		t.Fatalf("exit code %d: %s", code, &stderr)
	}
	var record model.Record
	must(t, json.Unmarshal([]byte(stdout.String()), &record))
	for _, function := range record.Functions {
		lines = append(lines, fmt.Sprint(function.Name, function.Verdict, function.Engine.Status, *function.Engine.Tests))
	}
	for _, finding := range record.Findings {
		lines = append(lines, fmt.Sprint(finding.Function, " ", finding.Rule, " ", finding.Subjects(), finding.Location))
	}
	slices.Sort(lines)
	return append(lines, fmt.Sprint(record.Engine.TestRecords, len(record.Engine.Unread), record.Problems))
}

// copied leaves out what no audit reads, which is most of the tree.
func copied(t *testing.T, to string, resave func(extension, text string) string) string {
	from := realinput.DataFusion(t, "55.0.0")
	must(t, fs.WalkDir(os.DirFS(from), "datafusion", func(path string, entry fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || entry.IsDir() || extension != ".rs" && extension != ".toml" && !strings.Contains(path, "test_files/spark/") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(from, path))
		must(t, err)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(to, path)), 0o755))
		return os.WriteFile(filepath.Join(to, path), []byte(resave(extension, string(text))), 0o644)
	}))
	return to
}

var (
	keyword     = regexp.MustCompile(`(?m)^(query( error)? |statement (ok|error)\b|SELECT |select )`)
	indentation = regexp.MustCompile(`(?m)^(    )+`)
)

var ways = map[string]func(extension, text string) string{
	"CRLF":             func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":               func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"byte-order mark":  func(_, text string) string { return "\ufeff" + text },
	"no final newline": func(_, text string) string { return strings.TrimRight(text, "\n") },
	"trailing blanks": func(_, text string) string {
		// After a backslash, a blank would change what a string means.
		return strings.ReplaceAll(strings.ReplaceAll(text, "\n", " \t\n"), "\\ \t\n", "\\\n")
	},
	"tabs": func(extension, text string) string {
		if extension == ".slt" {
			return keyword.ReplaceAllStringFunc(text, func(words string) string { return strings.ReplaceAll(words, " ", "\t") })
		}
		return indentation.ReplaceAllStringFunc(text, func(spaces string) string { return strings.Repeat("\t", len(spaces)/4) })
	},
	"letter case": func(extension, text string) string {
		if extension != ".slt" {
			return text
		}
		return keyword.ReplaceAllStringFunc(text, func(words string) string { return strings.ToLower(words[:1]) + strings.ToUpper(words[1:]) })
	},
}

func TestRealTreesAsPeopleSaveThem(t *testing.T) {
	plain := copied(t, t.TempDir(), func(_, text string) string { return text })
	want := conclusions(t, plain)
	same := func(name string, tree func(t *testing.T) string) {
		t.Run(name, func(t *testing.T) {
			if difference := cmp.Diff(want, conclusions(t, tree(t))); difference != "" {
				t.Errorf("%.4000s", difference)
			}
		})
	}
	for name, resave := range ways {
		same(name, func(t *testing.T) string { return copied(t, t.TempDir(), resave) })
	}
	for name, script := range map[string]string{
		"spaces and accents": `cp -R "$1" "$2"`,
		"symbolic link":      `ln -s "$1" "$2"`,
		"read-only":          `cp -R "$1" "$2" && chmod -R a-w "$2"`,
		"worktree":           `git -C "$1" worktree add --quiet --detach "$2"`,
		"shallow and sparse": `git clone --quiet --depth 1 --sparse "file://$1" "$2" && git -C "$2" sparse-checkout set datafusion`,
	} {
		same(name, func(t *testing.T) string {
			const commit = `cd "$1" && git init --quiet && git add . && git -c user.name=t -c user.email=t@example.com commit --quiet --allow-empty -m t && `
			tree := filepath.Join(t.TempDir(), "mes dépôts")
			t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", tree).Run() })
			if out, err := exec.Command("sh", "-c", commit+script, "-", plain, tree).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			return tree
		})
	}
}
