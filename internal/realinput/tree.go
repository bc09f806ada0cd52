package realinput

import (
	"testing"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/source"
)

// SparkTree is the source of one of Releases.
func SparkTree(t testing.TB, release string) source.Tree {
	t.Helper()
	tree, err := gitrepo.OpenTree(SparkRepo(t), "v"+release)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tree.Close() })
	return tree
}
