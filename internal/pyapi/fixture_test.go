package pyapi

import (
	"testing"

	"sparkaudit/internal/source"
)

func compareTree(t testing.TB, history *History, tree source.Tree, rootName string) Comparison {
	t.Helper()
	home, err := Locate(tree, ".", rootName)
	if err != nil {
		t.Fatal(err)
	}
	lookAlike, err := Open(tree, home)
	if err != nil {
		t.Fatal(err)
	}
	return history.Compare(lookAlike)
}
