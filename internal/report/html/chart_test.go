package html

import (
	"fmt"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

func TestAShareIsNeverRoundedToAllOrNothing(t *testing.T) {
	for want, checks := range map[string]model.Checks{
		"–": {}, "?": {Unestablished: 4}, "0%": {Gaps: 4}, "<1%": {Covered: 1, Gaps: 500},
		"99%": {Covered: 500, Unestablished: 1}, "100%": {Covered: 4},
	} {
		if got := percent(checks); got != want {
			t.Errorf("percent(%+v) = %s, want %s", checks, got, want)
		}
	}
}

func TestABarHasItsFiguresInWords(t *testing.T) {
	got := fmt.Sprint(checksBar(model.Checks{Covered: 1, Unestablished: 3}))
	if want := "{1 covered, 3 unestablished [{covered 0.00% 25.00%} {unestablished 25.00% 75.00%}]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLinesAreStoredOnceAndLinkOnlyToTheWeb(t *testing.T) {
	var data Data
	link := doc.Line{{Text: "a.rs:3", URL: "https://example.invalid/a.rs#L3"}}
	ids := data.LinesOf(link, doc.Line{{Text: "b\u202e", URL: "file:///b"}}, link)
	got := fmt.Sprint(ids, data.Lines, data.Files)
	if want := `[0 1 0] [[[a.rs:3  0 L3]] [[b\u202e ]]] [https://example.invalid/a.rs]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
