package survey

import (
	"encoding/json"
	"os"
	"testing"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/spark"
)

func TestStoredAuditsAreThoseOfTheSameReleases(t *testing.T) {
	dir := t.TempDir()
	store := cache.Open(dir, func(err error) { t.Error(err) })
	changes := func(store *cache.Store, from string, functions int) string {
		sources := &Sources{Store: store}
		for _, release := range []string{from, "4.2.0"} {
			catalog, err := spark.Builtin(release)
			if err != nil {
				t.Fatal(err)
			}
			sources.Catalogs, sources.Baseline = append(sources.Catalogs, catalog), catalog
		}
		record := sources.Survey(sources.Names()[:functions])
		text, err := json.Marshal(record)
		if err != nil || len(record.Changes) == 0 {
			t.Fatalf("%d changes since %s: %v", len(record.Changes), from, err)
		}
		return string(text)
	}
	// In turn: an empty store, a full one, one that lacks some names, and one of other releases.
	for _, test := range []struct {
		from      string
		functions int
	}{{"3.5.8", manyFunctions}, {"3.5.8", manyFunctions}, {"3.5.8", 2 * manyFunctions}, {"4.0.4", manyFunctions}} {
		if changes(store, test.from, test.functions) != changes(nil, test.from, test.functions) {
			t.Errorf("%+v: the store changes the answer", test)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the store has %d entries, want one for each set of releases", len(entries))
	}
}

func TestOnlyAFunctionWhoseInputChangedIsWorkedOutAgain(t *testing.T) {
	store, computed := cache.Open(t.TempDir(), func(err error) { t.Error(err) }), ""
	for _, inputOfB := range []string{"old", "old", "new", "old"} {
		known := openMemo[string](&Sources{}, store, "key")
		for _, function := range [][2]string{{"a", "same"}, {"b", inputOfB}} {
			got := known.get(function[0], function[1], func() string {
				computed += function[0]
				return function[1]
			})
			if got != function[1] {
				t.Errorf("%v gave %s", function, got)
			}
		}
		known.save()
		computed += "|"
	}
	if computed != "ab||b|b|" {
		t.Errorf("computed %s", computed)
	}
}
