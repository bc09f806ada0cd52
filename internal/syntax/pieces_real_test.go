//go:build real

package syntax

import (
	"testing"

	"sparkaudit/internal/realinput"
	"sparkaudit/internal/source"
)

func TestRealPiecesGiveTheTreeOfTheWhole(t *testing.T) {
	tree := realinput.SparkTree(t, realinput.Releases[len(realinput.Releases)-1])
	paths, err := source.ListSuffix(tree, "sql/catalyst/src/main/scala/org/apache/spark/sql/catalyst/expressions", ".scala")
	if err != nil {
		t.Fatal(err)
	}
	pieced := 0
	for _, path := range paths {
		text, err := tree.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		if samePieces(t, path, text) {
			pieced++
		} else {
			t.Logf("%s has an error, or is read another way", path)
		}
	}
	if pieced < 100 || 100*pieced < 98*len(paths) {
		t.Errorf("%d of %d files were read in pieces as they are whole", pieced, len(paths))
	}
}
