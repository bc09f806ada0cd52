//go:build real

package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

func TestRealCheckedExamplesAgreeWithSpark(t *testing.T) {
	const release = "4.2.0"
	tree := realinput.SparkTree(t, release)
	index, err := scala.Index(tree, &syntax.Shared{})
	if err != nil {
		t.Fatal(err)
	}
	unchecked, problem := UncheckedExamples(tree)
	if len(unchecked) == 0 || problem != nil {
		t.Fatalf("unchecked: %v, %v", unchecked, problem)
	}
	var whole []model.Case
	examples, unread := 0, 0
	for _, function := range index.Functions {
		cases, missed := Examples(function.Name, index.Examples[function.Name], index.ANSIDefault)
		examples, unread = examples+len(index.Examples[function.Name]), unread+len(missed)
		for _, record := range missed {
			t.Logf("unread: %s: %s", record.Location, record.Reason)
		}
		for _, c := range cases {
			if _, printable := sql.Call(c); printable && len(c.Outcome.Values) > 0 && !slices.Contains(unchecked, function.Class) {
				whole = append(whole, c)
			}
		}
	}
	t.Logf("%d examples, %d unread; %d checked calls can be printed", examples, unread, len(whole))
	whole = sampled(whole, 120)
	questions := make([]realinput.Question, len(whole))
	for i, c := range whole {
		query, _ := sql.Call(c)
		questions[i] = realinput.Question{SQL: query, ANSI: c.ANSI == model.Yes, Settings: c.Settings}
	}
	for i, answer := range realinput.AskSpark(t, release, questions) {
		got := newRun(model.Yes, nil).exampleResult(strings.Join(answer.Rows, "\n"))
		if diff := cmp.Diff(whole[i].Outcome, got.Columns[0], trimmed); diff != "" {
			t.Errorf("%s: %s %s\n%s", whole[i].Origin.Location, questions[i].SQL, answer.Error, diff)
		}
	}
}
