package survey

import (
	"bytes"
	"os"
	"testing"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/spark/change"
)

func TestTheBuiltInChangesAreThoseOfTheCatalog(t *testing.T) {
	sources := &Sources{}
	for _, release := range spark.Known().Defaults {
		catalog, err := spark.Builtin(release)
		if err != nil {
			t.Fatal(err)
		}
		sources.Catalogs = append(sources.Catalogs, catalog)
	}
	fresh, stale := map[string]cache.Shelf[*change.Result]{}, 0
	for i := 1; i < len(sources.Catalogs); i++ {
		key, results := stepKey(sources.Catalogs[i-1], sources.Catalogs[i]), map[string]*change.Result{}
		stored := builtinChanges()[key]
		for _, name := range sources.Names() {
			result, _ := sources.compare(sources.subject(name), i-1, i)
			if results[name] = &result; !bytes.Equal(cache.Encode(result), cache.Encode(stored.Get(name))) {
				stale++
			}
		}
		fresh[key] = cache.Shelve(results)
	}
	if stale > 0 && (os.Getenv("UPDATE") == "" || os.WriteFile("builtin.changes", cache.Encode(fresh), 0o600) != nil) {
		t.Errorf("%d comparisons are out of date; run make catalog", stale)
	}
}
