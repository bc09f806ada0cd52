package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sparkaudit/internal/source"
)

func newStore(t *testing.T) *Store {
	return Open(t.TempDir(), func(err error) { t.Errorf("warning: %v", err) })
}

func TestAnyDamageToAnEntryIsAMiss(t *testing.T) {
	store := newStore(t)
	store.Put("key", Pack("value"))
	whole, err := os.ReadFile(store.path("key"))
	if err != nil {
		t.Fatal(err)
	}
	var got Packed[string]
	if !store.Get("key", &got) || got.Unpack() != "value" {
		t.Fatalf("got %q", got)
	}
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if err := os.WriteFile(store.path("key"), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if store.Get("key", &got) {
				t.Errorf("damage at byte %d went unseen", i)
			}
		}
	}
}

func TestAnUnwritableStoreWarnsOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	warnings := 0
	store := Open(file, func(error) { warnings++ })
	store.Put("a", 1)
	store.Put("b", 2)
	if warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}

func TestDeriveRecomputesExactlyWhenItsInputsChange(t *testing.T) {
	store, tree := newStore(t), source.Memory{"src/a": "1"}
	runs := 0
	concatenate := func(tree source.Tree) (string, error) {
		runs++
		optional, _ := tree.Read("optional")
		texts := []string{optional}
		paths, err := tree.List("src")
		for _, path := range paths {
			text, _ := tree.Read(path)
			texts = append(texts, text)
		}
		return strings.Join(texts, ""), err
	}
	for _, step := range []struct {
		path, text, want string
		runs             int
	}{
		{"src/a", "1", "1", 1},
		{"unrelated", "x", "1", 1},
		{"src/a", "2", "2", 2},
		{"src/b", "3", "23", 3},
		{"optional", "0", "023", 4},
	} {
		tree[step.path] = step.text
		if got, err := Derive(store, "key", tree, nil, concatenate); err != nil || got != step.want || runs != step.runs {
			t.Errorf("after writing %s: %q in %d runs, %v", step.path, got, runs, err)
		}
	}
}

func TestPackedBytesOfEveryLengthAreDecodedWhole(t *testing.T) {
	for _, length := range []int{0, 1, 23, 24, 255, 256, 65535, 65536} {
		want := []Packed[int]{bytes.Repeat([]byte{7}, length), nil}
		var got []Packed[int]
		if err := Decode(Encode(want), &got); err != nil || !bytes.Equal(got[0], want[0]) || len(got[1]) > 0 {
			t.Errorf("%d bytes: %v", length, err)
		}
	}
}
