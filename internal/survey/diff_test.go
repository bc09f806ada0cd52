package survey

import (
	"slices"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
)

func builtinDiff(t *testing.T, from, to string) *model.Record {
	t.Helper()
	sources := &Sources{}
	for _, release := range []string{from, to} {
		catalog, err := spark.Builtin(release)
		if err != nil {
			t.Fatal(err)
		}
		sources.Catalogs, sources.Baseline = append(sources.Catalogs, catalog), catalog
	}
	record, err := sources.Diff(DiffRequest{From: sources.Catalogs[0], To: sources.Catalogs[1], Refactors: true})
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestDiffOfTheBuiltinReleases(t *testing.T) {
	for _, step := range []struct {
		from, to       string
		added, removed int
		// reported has a kind of change that each function must have. A refactor must be its only one.
		reported map[string]model.ChangeKind
	}{
		{"3.5.8", "4.0.4", 47, 0, map[string]model.ChangeKind{
			"": model.ChangeANSI, "decode": model.ChangeBehaviour, "from_utc_timestamp": model.ChangeCollation,
			"acosh": model.ChangeBehaviour, "next_day": model.ChangeError, "regr_r2": model.ChangeBehaviour,
			"chr": model.ChangeRefactor, "shiftleft": model.ChangeRefactor, "rand": model.ChangeRefactor,
		}},
		{"4.0.4", "4.1.3", 48, 0, map[string]model.ChangeKind{"pmod": model.ChangeError, "split": model.ChangeBehaviour, "sort_array": model.ChangeRefactor}},
		{"4.1.3", "4.2.0", 41, 0, map[string]model.ChangeKind{"acosh": model.ChangeBehaviour, "reverse": model.ChangeTypes, "md5": model.ChangeRefactor}},
		{"4.2.0", "4.1.3", 0, 41, map[string]model.ChangeKind{"acosh": model.ChangeBehaviour, "reverse": model.ChangeTypes}},
	} {
		kinds, counts := map[string][]model.ChangeKind{}, map[model.ChangeKind]int{}
		for _, change := range builtinDiff(t, step.from, step.to).Changes {
			kinds[change.Function] = append(kinds[change.Function], change.Kind)
			counts[change.Kind]++
		}
		if counts[model.ChangeAdded] != step.added || counts[model.ChangeRemoved] != step.removed || counts[model.ChangeANSI] > 10 {
			t.Errorf("%s to %s: %v", step.from, step.to, counts)
		}
		for name, kind := range step.reported {
			if !slices.Contains(kinds[name], kind) || kind == model.ChangeRefactor && len(kinds[name]) > 1 {
				t.Errorf("%s to %s: %q has %v, want %s", step.from, step.to, name, kinds[name], kind)
			}
		}
	}
}

func TestVerdictsDoNotDependOnTheOrder(t *testing.T) {
	verdicts := func(from, to string) (all []string) {
		for _, change := range builtinDiff(t, from, to).Changes {
			if change.Fact != model.FactName {
				all = append(all, change.Function+" "+string(change.Kind))
			}
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	if forward, backward := verdicts("3.5.8", "4.2.0"), verdicts("4.2.0", "3.5.8"); !slices.Equal(forward, backward) {
		t.Errorf("forward: %v\nbackward: %v", forward, backward)
	}
}

func TestAReleaseDoesNotDifferFromItself(t *testing.T) {
	if changes := builtinDiff(t, "4.2.0", "4.2.0").Changes; len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
}
