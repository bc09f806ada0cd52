//go:build real

package rusttests

import (
	"strings"
	"testing"

	"sparkaudit/internal/realinput"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

func TestRealCrate(t *testing.T) {
	for _, version := range []string{"50.0.0", "52.0.0", "55.0.0"} {
		tree, err := source.OpenDir(realinput.DataFusion(t, version))
		if err != nil {
			t.Fatal(err)
		}
		defer tree.Close()
		paths, err := source.ListSuffix(tree, "datafusion/spark/src", ".rs")
		if err != nil {
			t.Fatal(err)
		}
		var total, read int
		for _, path := range paths {
			text, err := tree.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			file, err := syntax.Rust.Parse(path, text)
			if err != nil {
				t.Fatal(err)
			}
			tests := Read(file)
			if want := strings.Count(text, "#[test]\n") + strings.Count(text, "::test]\n"); len(tests) != want {
				t.Errorf("%s %s: %d tests, want %d", version, path, len(tests), want)
			}
			for _, test := range tests {
				if total++; len(test.Cases) > 0 {
					read++
				}
			}
		}
		t.Logf("%s: %d of %d tests have cases", version, read, total)
		if total == 0 || read*100 < total*75 {
			t.Errorf("%s: only %d of %d tests have cases", version, read, total)
		}
	}
}
