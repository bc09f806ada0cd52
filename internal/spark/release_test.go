package spark

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/gitrepo"
)

func TestNormalise(t *testing.T) {
	for typed, want := range map[string]string{
		"4.2": "4.2.0", "v4.2.0": "4.2.0", " V3.5 ": "3.5.8", "4.1.1": "4.1.1", "3.4": "3.4",
		"v4.0.0-preview2": "4.0.0-preview2", "branch-4.1": "branch-4.1", "variant-fix": "variant-fix",
	} {
		if got := Normalise(typed); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestReleasesSortOldestFirst(t *testing.T) {
	want := []string{"3.5.8", "3.5.10", "4.0.0-preview2", "4.0.0", "4.0.4", "branch-4.0", "4.10.0", "master"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, CompareReleases); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestResolve(t *testing.T) {
	var refs []gitrepo.Ref
	for _, name := range []string{"tags/v3.4.2", "tags/v3.4.10", "tags/v3.4.11-rc1", "tags/v3.40.0", "heads/master"} {
		refs = append(refs, gitrepo.Ref{Name: "refs/" + name})
	}
	for asked, want := range map[string]string{"3.4.2": "v3.4.2", "3.4": "v3.4.10", "master": "master"} {
		if _, ref, err := resolve(asked, "origin", refs); err != nil || !strings.HasSuffix(ref.Name, "/"+want) {
			t.Errorf("%s gives %v, %v", asked, ref, err)
		}
	}
	if _, _, err := resolve("3.4.3", "origin", refs); err == nil {
		t.Error("a missing tag resolved")
	}
}

func TestEveryDefaultReleaseIsBuiltInWhole(t *testing.T) {
	for release, names := range map[string]int{"3.5.8": 438, "4.0.4": 485, "4.1.3": 533, "4.2.0": 574} {
		catalog, err := Builtin(release)
		if err != nil {
			t.Fatal(err)
		}
		problems := catalog.Problems()
		for _, name := range catalog.Names() {
			problems = append(problems, catalog.Function(name).Problems...)
		}
		if len(catalog.Names()) != names || len(problems) > 0 {
			t.Errorf("%s has %d names, and problems %v", release, len(catalog.Names()), problems)
		}
	}
}
