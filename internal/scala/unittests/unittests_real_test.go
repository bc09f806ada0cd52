//go:build real

package unittests

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

var (
	sampleSize    = flag.Int("unit-sample", 300, "how many whole cases to run on Spark; 0 runs all")
	sampleRelease = flag.String("unit-release", "4.2.0", "the release whose whole cases are run")
)

func readRelease(t *testing.T, parsed *syntax.Shared, release string) *Results {
	t.Helper()
	tree := realinput.SparkTree(t, release)
	index, err := scala.Index(tree, parsed)
	if err != nil {
		t.Fatal(err)
	}
	results, err := Read(tree, parsed, index.Functions)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func wholeCases(results *Results) []model.Case {
	return slices.DeleteFunc(slices.Clone(results.Cases), func(c model.Case) bool { return !c.Whole })
}

func TestRealBreadth(t *testing.T) {
	parsed := &syntax.Shared{}
	for _, release := range realinput.Releases {
		results := readRelease(t, parsed, release)
		functions := map[string]bool{}
		for _, c := range results.Cases {
			functions[c.Function] = true
		}
		whole := len(wholeCases(results))
		t.Logf("%s: %d cases of %d functions, %d whole, %d unread", release, len(results.Cases), len(functions), whole, len(results.Unread))
		if len(results.Problems) > 0 || len(functions) < 220 || whole < 3000 || len(results.Unread)*20 > len(results.Cases) {
			t.Errorf("%s: too little was read; problems: %v", release, results.Problems)
		}
	}
}

// TestRealWholeCasesAreSparksAnswers selects each call beside its expected value, so that Spark shows both alike.
func TestRealWholeCasesAreSparksAnswers(t *testing.T) {
	cases := wholeCases(readRelease(t, &syntax.Shared{}, *sampleRelease))
	if *sampleSize > 0 {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
		cases = cases[:*sampleSize]
	}
	questions := make([]realinput.Question, len(cases))
	for i, c := range cases {
		query, _ := sql.Call(c)
		if !c.Outcome.Error {
			expected, _ := sql.Literal(c.Outcome.Values[0])
			query = "SELECT " + expected + ", " + strings.TrimPrefix(query, "SELECT ")
		}
		questions[i] = realinput.Question{SQL: query, ANSI: c.ANSI == model.Yes, Settings: c.Settings}
	}
	for i, answer := range realinput.AskSpark(t, *sampleRelease, questions) {
		if !agrees(cases[i].Outcome, answer) {
			t.Errorf("%s: %+v expects %+v, and Spark gives %.300v", cases[i].Origin.Location, questions[i], cases[i].Outcome, answer)
		}
	}
	t.Logf("ran %d cases", len(cases))
}

var trailingZeros = regexp.MustCompile(`(\.\d*[1-9])0+\b|\.0+\b`)

func agrees(expected model.Outcome, answer realinput.Answer) bool {
	if expected.Error {
		refused := strings.HasPrefix(answer.Error, "DATATYPE_MISMATCH") || strings.HasPrefix(answer.Error, "PARSE_")
		return answer.Error != "" && !refused && (expected.ErrorClass == "" || expected.ErrorClass == answer.Error)
	}
	if len(answer.Rows) != 1 {
		return false
	}
	row := answer.Rows[0]
	if strings.Contains(answer.Types[1], "decimal") || answer.Types[0] != answer.Types[1] && !strings.Contains(answer.Types[1], "string") {
		row = trailingZeros.ReplaceAllString(row, "$1")
	}
	half := row[:len(row)/2]
	return row == half+"\t"+half
}
