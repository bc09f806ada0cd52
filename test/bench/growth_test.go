//go:build measure

package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sparkaudit/internal/realinput"
)

// multiplied copies DataFusion with each of its Spark functions, under new names, and each of their tests that many times.
func multiplied(t *testing.T, original string, times int) string {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	edit := func(path string, change func(string) string) {
		text, err := os.ReadFile(path)
		must(err)
		must(os.WriteFile(path, []byte(change(string(text))), 0o644))
	}
	const source, tests = "/datafusion/spark/src/", "/datafusion/sqllogictest/test_files/spark"
	name, registration := regexp.MustCompile(`(fn name\(&self\) -> &str \{\s*"\w+)"`), regexp.MustCompile(`\.chain\(function(::[\w#]+::functions\(\)\))`)
	tree := t.TempDir()
	must(os.CopyFS(tree+"/datafusion", os.DirFS(original+"/datafusion")))
	for i := 1; i < times; i++ {
		module := fmt.Sprint("function", i)
		must(os.CopyFS(tree+tests+"/"+module, os.DirFS(original+tests)))
		must(os.CopyFS(tree+source+module, os.DirFS(original+source+"function")))
		must(filepath.WalkDir(tree+source+module, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				edit(path, func(text string) string {
					return name.ReplaceAllString(strings.ReplaceAll(text, "crate::function", "crate::"+module), "${1}_"+module+`"`)
				})
			}
			return err
		}))
		edit(tree+source+"lib.rs", func(text string) string {
			return registration.ReplaceAllString(text, "$0.chain("+module+"$1") + "pub mod " + module + ";\n"
		})
	}
	return tree
}

func TestBenchGrowth(t *testing.T) {
	original, cache := realinput.DataFusion(t, "55.0.0"), t.TempDir()
	large := multiplied(t, original, 10)
	binary, _ := filepath.Abs("../../bin/sparkaudit")
	empty := func() { _ = os.RemoveAll(cache) }
	fmt.Println("| On ten times the functions and tests | Time grows | Memory grows |\n|---|---|---|")
	for _, command := range [][]string{{"audit", "round"}, {"matrix"}} {
		for _, state := range []struct {
			name    string
			prepare func()
		}{{", empty cache", empty}, {"", func() {}}} {
			on := func(tree string) cost {
				return median(t, 3, state.prepare, append([]string{binary, "--offline", "--cache-dir", cache, "--impl", tree}, command...)...)
			}
			small, big := on(original), on(large)
			fmt.Printf("| %s%s | %.1f times | %.1f times |\n", command[0], state.name, big.seconds/small.seconds, big.megabytes/small.megabytes)
		}
	}
}
