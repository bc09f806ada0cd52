//go:build real

package history

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
)

// unfixed are defects in the bodies of DataFusion 55.0.0's functions. Each was
// confirmed by running both engines, and has Spark's answer to the finding's query.
var unfixed = []struct{ function, rule, answer string }{
	{"char", "null-refused", "NULL"},
	{"format_string", "type-panics", "NULL,NULL"},
	{"hex", "untyped-null-without-arm", "NULL"},
	{"like", "like-escape", "INVALID_FORMAT.ESC_IN_THE_MIDDLE"},
	{"ln", "logarithm-of-zero", "NULL"},
	{"mod", "float-zero-divisor-ansi", "REMAINDER_BY_ZERO"},
	{"mod", "zero-test-misses-negative-zero", "NULL"},
	{"next_day", "shape-without-arm", ""},
	{"pow", "power-of-one", "NaN,NaN"},
	{"rint", "type-without-arm", ""},
	{"round", "binary-rounding", "1.01"},
	{"shuffle", "copies-missing-element", "NULL"},
	{"soundex", "result-not-as-declared", ""},
	{"sqrt", "value-refused", "NaN"},
	{"trunc", "column-refused", ""},
	{"unix_seconds", "truncates-before-epoch", "-1"},
	{"width_bucket", "unchecked-arithmetic", "NULL"},
}

// An empty answer in unfixed stands for any value, since the query's other arguments come from Spark's tests.
func TestRealUnfixedDefectsHaveQueriesThatShowThem(t *testing.T) {
	var functions []fix
	for _, defect := range unfixed {
		functions = append(functions, fix{function: defect.function})
	}
	findings := auditor{t, t.TempDir()}.findings(realinput.DataFusion(t, "55.0.0"), functions)
	var questions []realinput.Question
	for _, defect := range unfixed {
		at := slices.IndexFunc(findings, func(f model.Finding) bool { return f.Function == defect.function && f.Rule == defect.rule })
		if at < 0 {
			t.Fatalf("%s has no finding of %s", defect.function, defect.rule)
		}
		questions = append(questions, realinput.Question{SQL: findings[at].SQL, ANSI: findings[at].ANSI != model.No})
	}
	for at, answer := range realinput.AskSpark(t, "4.2.0", questions) {
		got, want := answer.Error+strings.Join(answer.Rows, ","), unfixed[at].answer
		if want != "" && got != want || want == "" && (answer.Error != "" || got == "NULL") {
			t.Errorf("%s: Spark answers %s with %q, want %q", unfixed[at].rule, questions[at].SQL, got, want)
		}
	}
}
