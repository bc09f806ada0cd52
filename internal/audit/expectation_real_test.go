//go:build real

package audit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/golden"
	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/scala/unittests"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

const realBaseline = "4.2.0"

func realEvidence(t *testing.T) map[string]*evidence {
	tree := realinput.SparkTree(t, realBaseline)
	parsed := &syntax.Shared{}
	index, err := scala.Index(tree, parsed)
	if err != nil {
		t.Fatal(err)
	}
	results := golden.Read(tree, index.ANSIDefault)
	units, err := unittests.Read(tree, parsed, index.Functions)
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][]model.Case{}
	for _, c := range slices.Concat(results.Cases, units.Cases) {
		cases[c.Function] = append(cases[c.Function], c)
	}
	for name, examples := range index.Examples {
		found, _ := golden.Examples(name, examples, index.ANSIDefault)
		cases[name] = append(cases[name], found...)
	}
	all := map[string]*evidence{}
	for _, function := range index.Functions {
		var tests model.SparkTests
		for _, name := range append([]string{function.Name}, function.Aliases...) {
			tests.Cases = append(tests.Cases, cases[name]...)
		}
		all[function.Name] = gather(Release{Name: realBaseline, Function: &function, Tests: func() model.SparkTests { return tests }})
	}
	return all
}

func noOthers() []*evidence { return nil }

// Spark's own tests are right by definition, so none may be found to contradict another.
func checkSparksOwnTests(t *testing.T, all map[string]*evidence) {
	judged, refuted := 0, map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		e := all[name]
		for _, test := range e.trials {
			if test.Function != name || test.Origin.Kind != model.FromGolden {
				continue
			}
			judged++
			if _, other := e.answers(test); other != nil {
				t.Errorf("%s: %s is contradicted by %s", test.Origin.Location, callText(test.call()), other.Origin.Location)
			}
			for _, check := range append([]expectationCheck{resultType}, inferences...) {
				if seen := check(e, test); seen != nil {
					refuted[seen.rule+" for "+name] = true
				}
			}
		}
	}
	t.Logf("judged %d of Spark's own golden calls; they switch off %v", judged, slices.Sorted(maps.Keys(refuted)))
}

// accusation is a finding on one call of an engine's test.
type accusation struct {
	test trial
	rule string
}

func accusations(t *testing.T, all map[string]*evidence, version string) []accusation {
	tree, err := source.OpenDir(realinput.DataFusion(t, version))
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	suite := slttests.Read(tree)
	var found []accusation
	for _, name := range slices.Sorted(maps.Keys(suite.ByFunction)) {
		if e := all[name]; e != nil {
			for _, test := range trialsOf(e.function, suite.ByFunction[name].Cases) {
				if seen := e.judge(test, noOthers); seen != nil {
					found = append(found, accusation{test, seen.rule})
				}
			}
		}
	}
	return found
}

// bornOut reports whether Spark's answer to a test's own call differs from what the test expects.
func (a accusation) bornOut(query string, answer realinput.Answer) bool {
	expected := a.test.outcome
	if answer.Error != "" || expected.Error {
		return (answer.Error != "") != expected.Error
	}
	if statedType(expected) != "" && !admitsType(expected, model.Type(answer.Types[0])) {
		return true
	}
	shown, _ := golden.Examples(a.test.Function, []model.Example{{SQL: query, Output: strings.Join(answer.Rows, "\n")}}, model.Yes)
	return compareOutcomes(shown[len(shown)-1].Outcome, expected, true) == model.No
}

func TestRealWrongExpectationsAreWrong(t *testing.T) {
	all := realEvidence(t)
	checkSparksOwnTests(t, all)
	var asked []accusation
	var questions []realinput.Question
	for _, version := range []string{"50.0.0", "51.0.0", "52.0.0", "53.0.0", "54.0.0", "55.0.0"} {
		found := accusations(t, all, version)
		t.Logf("DataFusion %s: %d calls", version, len(found))
		for _, a := range found {
			query, printable := sql.Call(a.test.call())
			question := realinput.Question{SQL: query, ANSI: a.test.ANSI == model.Yes, Settings: a.test.Settings}
			if !printable {
				t.Logf("cannot be run: %s %s %s", a.test.Origin.Location, a.rule, callText(a.test.call()))
			} else if !slices.ContainsFunc(asked, func(other accusation) bool {
				return callText(other.test.call()) == callText(a.test.call()) && DescribeOutcome(other.test.outcome) == DescribeOutcome(a.test.outcome) &&
					other.test.ANSI == a.test.ANSI && other.rule == a.rule
			}) {
				asked, questions = append(asked, a), append(questions, question)
			}
		}
	}
	if len(asked) < 10 {
		t.Fatalf("only %d wrong expectations were found", len(asked))
	}
	for i, answer := range realinput.AskSpark(t, realBaseline, questions) {
		report := t.Logf
		if !asked[i].bornOut(questions[i].SQL, answer) {
			report = func(format string, args ...any) { t.Errorf("FALSE "+format, args...) }
		}
		report("%s: %s expects %s; Spark gives %s%s%s", asked[i].rule, shorten(questions[i].SQL),
			DescribeOutcome(asked[i].test.outcome), answer.Error, answer.Rows, answer.Types)
	}
}
