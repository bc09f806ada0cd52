//go:build real

package spark

import (
	"io"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/realinput"
)

func TestRealTheBuiltInCatalogEqualsAFreshIndex(t *testing.T) {
	library := &Library{CacheDir: t.TempDir(), Origin: realinput.SparkRepo(t), Progress: io.Discard}
	synced, err := library.Sync(t.Context(), Known().Defaults)
	if err != nil {
		t.Fatal(err)
	}
	for _, fresh := range synced {
		builtin, err := Builtin(fresh.Release.Name)
		if err != nil {
			t.Fatal(err)
		}
		fresh.Release.Origin, fresh.Release.Commit = "", ""
		want, got := contents(fresh), contents(builtin)
		for key := range want {
			if !reflect.DeepEqual(got[key], want[key]) {
				t.Fatalf("%s of %s differs; run make catalog:\n%s", key, fresh.Release.Name, cmp.Diff(got[key], want[key]))
			}
		}
	}
}

// contents unpacks a catalog, since a compressor's bytes may differ between machines.
func contents(catalog *Catalog) map[string]any {
	all := map[string]any{"the release": catalog.Release, "the names": catalog.Names(), "the problems": catalog.Problems()}
	all["the Python API"] = catalog.Python()
	for _, name := range catalog.Names() {
		all["the facts of "+name], all["the tests of "+name] = catalog.Side(catalog.Function(name), catalog), catalog.Tests(name)
	}
	return all
}
