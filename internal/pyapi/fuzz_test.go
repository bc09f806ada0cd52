package pyapi

import (
	"os"
	"path/filepath"
	"testing"

	"sparkaudit/internal/source"
)

func FuzzLookAlike(f *testing.F) {
	f.Add("def _make(n):\n    return lambda col, *rest, key=None: n\nfor _n in ['abs', 'x'][:1]:\n    globals()[_n] = _make(_n)\nclass A:\n    b = abs\n")
	history := NewHistory([]Release{{Name: "9.0.0", Surface: Surface{Entries: []Entry{{Group: "functions", Member: "abs"}}}}}, "9.0.0")
	f.Fuzz(func(t *testing.T, text string) {
		status := func(text string) string {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "functions.py"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			tree, _ := source.OpenDir(dir)
			defer tree.Close()
			lookAlike, err := Open(tree, Home{Dir: ".", Package: "p", Facade: "p"})
			if err != nil {
				return err.Error()
			}
			return string(history.Compare(lookAlike).Symbols[0].Status)
		}
		if plain, marked := status("\n"+text), status("\ufeff\n"+text); plain != marked {
			t.Errorf("a byte-order mark makes %s of %s", marked, plain)
		}
	})
}
