//go:build real || history

package history

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"sparkaudit/internal/cli"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

// auditor runs the command line, with one cache for all of a test's trees.
type auditor struct {
	t     *testing.T
	cache string
}

// findings audits the functions of some fixes in one tree.
func (a auditor) findings(tree string, fixes []fix) []model.Finding {
	a.t.Helper()
	args := []string{"audit", "--impl", tree, "--cache-dir", a.cache, "--offline", "--format", "json", "--"}
	for _, one := range fixes {
		if !slices.Contains(args, one.function) {
			args = append(args, one.function)
		}
	}
	var stdout, stderr bytes.Buffer
	if code := cli.Run(a.t.Context(), args, os.Getenv, &stdout, &stderr); code != 0 {
		a.t.Fatalf("%v exited %d: %s", args, code, &stderr)
	}
	var record struct{ Findings []model.Finding }
	if err := json.Unmarshal(stdout.Bytes(), &record); err != nil {
		a.t.Fatal(err)
	}
	return record.Findings
}

// score holds the rule that showed each fix, which is empty for a miss.
type score struct {
	fixes []fix
	rules []string
}

func (s *score) add(fixes []fix, before, after []model.Finding) {
	for _, one := range fixes {
		s.fixes, s.rules = append(s.fixes, one), append(s.rules, one.shownBy(before, after))
	}
}

// addReleases measures fixes between the releases around each.
func (s *score) addReleases(a auditor, fixes []fix) {
	byRelease := map[string][]model.Finding{}
	for _, one := range fixes {
		for _, release := range []string{one.lastBad, one.firstGood} {
			if _, audited := byRelease[release]; !audited {
				byRelease[release] = a.findings(realinput.DataFusion(a.t, release), fixes)
			}
		}
		s.add([]fix{one}, byRelease[one.lastBad], byRelease[one.firstGood])
	}
}

// report logs each fix and the share of each first kind, and returns how many were seen.
func (s *score) report(t *testing.T) (seen int) {
	all, shown := map[string]int{}, map[string]int{}
	for at, one := range s.fixes {
		verdict := "MISSED"
		if all[one.kinds[0]]++; s.rules[at] != "" {
			verdict = "seen by " + s.rules[at]
			shown[one.kinds[0]]++
			seen++
		}
		t.Logf("%-9s %-13s %s: %s: %s", one.commit, one.kinds[0], one.function, one.bug, verdict)
	}
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		t.Logf("%-13s %d of %d", kind, shown[kind], all[kind])
	}
	t.Logf("seen %d of %d (%.1f%%)", seen, len(s.fixes), 100*float64(seen)/float64(len(s.fixes)))
	return seen
}
