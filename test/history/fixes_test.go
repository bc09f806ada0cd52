package history

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

// fix is one row of fixes.tsv.
type fix struct {
	// commit is empty if only releases show the fix, and the releases are if none had the bug.
	commit, lastBad, firstGood string
	function                   string
	kinds                      []string
	bug                        string
}

func readFixes(t *testing.T) []fix {
	t.Helper()
	file, err := os.Open("fixes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 5
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var fixes []fix
	for _, row := range rows[1:] {
		one := fix{commit: strings.TrimPrefix(row[0], "-"), function: row[2], kinds: strings.Split(row[3], ","), bug: row[4]}
		one.lastBad, one.firstGood, _ = strings.Cut(strings.TrimPrefix(row[1], "-"), "..")
		fixes = append(fixes, one)
	}
	return fixes
}

// shownBy names the rules of the findings that show the fix. It is empty for a miss.
func (f fix) shownBy(before, after []model.Finding) string {
	var rules []string
	for _, finding := range before {
		stays := slices.ContainsFunc(after, func(later model.Finding) bool {
			return later.Function == finding.Function && later.Rule == finding.Rule && later.Subject == finding.Subject
		})
		if finding.Function == f.function && finding.Severity != model.Note && slices.Contains(f.kinds, finding.Kind) && !stays {
			rules = append(rules, finding.Rule)
		}
	}
	slices.Sort(rules)
	return strings.Join(slices.Compact(rules), ", ")
}

func TestEveryFixCanBeMeasured(t *testing.T) {
	for _, one := range readFixes(t) {
		if one.commit == "" && one.firstGood == "" {
			t.Errorf("%s (%s) has neither a commit nor releases", one.function, one.bug)
		}
		for _, kind := range one.kinds {
			if !slices.Contains(model.FindingKinds, kind) {
				t.Errorf("%s (%s): %q is not a kind of finding", one.function, one.bug, kind)
			}
		}
	}
}

func TestAFixIsSeenOnlyIfItsFindingGoes(t *testing.T) {
	one := fix{function: "f", kinds: []string{"ansi"}}
	right := model.Finding{Rule: "r", Function: "f", Kind: "ansi", Severity: model.Warning}
	note, otherKind, otherFunction, moved := right, right, right, right
	note.Severity, otherKind.Kind, otherFunction.Function, moved.Line = model.Note, "shape", "g", 7
	for name, test := range map[string]struct {
		before, after []model.Finding
		want          string
	}{
		"gone":           {[]model.Finding{right}, nil, "r"},
		"only moved":     {[]model.Finding{right}, []model.Finding{moved}, ""},
		"a note":         {[]model.Finding{note}, nil, ""},
		"other kind":     {[]model.Finding{otherKind}, nil, ""},
		"other function": {[]model.Finding{otherFunction}, nil, ""},
	} {
		if got := one.shownBy(test.before, test.after); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
