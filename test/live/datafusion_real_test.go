//go:build real

package live

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

func TestRealProbeProvesEachKind(t *testing.T) {
	proveEachKind(t, "datafusion:"+realinput.DataFusionPython(t))
}

func proveEachKind(t *testing.T, engine string) {
	record := run(t, 1, "probe", "next_day", "size", "soundex", "shuffle", "unix_seconds", "md5", "--engine", engine, "--impl", realinput.DataFusion(t, "55.0.0"))
	requireKinds(t, record, "next_day shape", "next_day ansi", "next_day signature", "size ansi", "soundex nullability", "shuffle panic", "unix_seconds wrong-value")
	if slices.ContainsFunc(record.Findings, func(f model.Finding) bool { return f.Function == "md5" && f.Kind == "wrong-value" }) {
		t.Errorf("%s: md5 has a wrong value", engine)
	}
}

func TestRealAProvenFindingReplacesItsGuess(t *testing.T) {
	record := run(t, 0, "audit", "next_day", "--engine", "datafusion:"+realinput.DataFusionPython(t), "--impl", realinput.DataFusion(t, "55.0.0"))
	if all := strings.Join(causes(record), "\n"); !strings.Contains(all, "probe-ansi") || strings.Contains(all, "ansi-ignored") {
		t.Error(all)
	}
}

func TestRealABudgetAddsCalls(t *testing.T) {
	arguments := []string{"probe", "round", "--engine", "datafusion:" + realinput.DataFusionPython(t)}
	recorded := run(t, 1, arguments...).Probe.Functions[0].Compared
	live := run(t, 1, append(arguments, "--oracle", "pyspark:"+realinput.PySpark(t, "4.2.0"), "--budget", "25s")...).Probe.Functions[0].Compared
	if live <= recorded+100 {
		t.Errorf("%d calls were compared with a budget, and %d without", live, recorded)
	}
}

func TestRealVerifyDecidesNearlyEveryRecord(t *testing.T) {
	record := run(t, 1, "verify", "--impl", realinput.DataFusion(t, "55.0.0"), "--oracle", "pyspark:"+realinput.PySpark(t, "4.2.0"))
	if v := record.Verification; len(v.Records) < 2300 || v.NotChecked*100 > len(v.Records)*3 || v.Contradicted > 130 {
		t.Errorf("of %d records, %d are not checked and %d contradicted", len(v.Records), v.NotChecked, v.Contradicted)
	}
	requireKinds(t, record, "pow wrong-expectation", "format_string wrong-expectation", "str_to_map coverage")
}

func TestRealSuggestedRecordsCloseTheirGaps(t *testing.T) {
	closeGaps(t, "datafusion:"+realinput.DataFusionPython(t))
}

// closeGaps returns a copy of DataFusion with the suggested records in it.
func closeGaps(t *testing.T, engine string) (tree string) {
	tree = t.TempDir()
	if err := os.CopyFS(tree, os.DirFS(realinput.DataFusion(t, "55.0.0"))); err != nil {
		t.Fatal(err)
	}
	names := strings.Fields("abs array_contains base64 ceil concat crc32 date_add date_trunc elt hex last_day map_from_arrays md5 next_day pmod " +
		"round sha2 slice substring try_sum")
	suggest := slices.Concat([]string{"suggest"}, names, []string{"--impl", tree, "--engine", engine, "--write"})
	suggestions := run(t, 0, suggest...).Suggestions
	audited := run(t, 0, slices.Concat([]string{"audit"}, names, []string{"--impl", tree})...)
	records, gaps := 0, 0
	for i, suggestion := range suggestions {
		covered := map[string]bool{}
		for _, gap := range audited.Functions[i].Gaps {
			covered[strings.TrimSuffix(gap.Label+" ("+gap.Variant+")", " ()")] = gap.EndToEnd.State == model.CellYes
		}
		for _, record := range slices.DeleteFunc(suggestion.Records, func(r model.SuggestedRecord) bool { return r.Divergence != "" }) {
			records, gaps = records+1, gaps+len(record.Gaps)
			if open := slices.DeleteFunc(record.Gaps, func(gap string) bool { return covered[gap] }); len(open) > 0 {
				t.Errorf("%s leaves open %q", record.SQL, open)
			}
		}
	}
	if t.Logf("%d records close %d gaps", records, gaps); records < len(names) {
		t.Error("too few records were suggested")
	}
	for _, again := range run(t, 0, suggest...).Suggestions {
		if len(again.Additions) > 0 {
			t.Errorf("the second run adds %+v", again.Additions)
		}
	}
	return tree
}
