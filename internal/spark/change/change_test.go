package change

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

// known is a function whose every fact is established.
func known() *model.SparkFunction {
	return &model.SparkFunction{
		Registered: model.Location{File: "registry", Line: 1},
		Signatures: []model.Signature{{Parameters: []model.Parameter{{Types: []model.Type{"int"}}}}},
		ResultType: new(model.Type("int")), Nullable: model.NullableNever,
		ANSISensitive: model.No, Collation: model.No, Deterministic: model.Yes,
		Settings: []model.Setting{{Key: "toy.old", Default: "1"}},
		Errors:   []model.ThrownError{{Class: "OLD"}},
	}
}

func between(before, after *model.SparkFunction, answers ...Answer) Result {
	return Between("toy",
		Side{Release: "1", Function: before, Vocabulary: Vocabulary([]string{"OLD", "BOTH", "toy.old", "toy.both"})},
		Side{Release: "2", Function: after, Vocabulary: Vocabulary([]string{"NEW", "BOTH", "toy.new", "toy.both"})}, answers)
}

func summaries(result Result) string {
	var lines []string
	for _, change := range result.Changes {
		lines = append(lines, fmt.Sprint(change.Kind, ": ", change.Summary))
	}
	for _, fact := range result.Uncompared {
		lines = append(lines, "uncompared: "+string(fact.Fact))
	}
	return strings.Join(lines, "\n")
}

func TestFacts(t *testing.T) {
	type function = *model.SparkFunction
	for want, edit := range map[string]func(function){
		"": func(f function) {
			f.NullIntolerant = model.Yes
			f.Settings = append(f.Settings, model.Setting{Key: model.ANSISetting}, model.Setting{Key: "spark.sql.optimizer.x"})
		},
		"types: takes 1 or more arguments, and took 1":                       func(f function) { f.Signatures[0].Variadic = true },
		"types: argument 1 also takes date":                                  func(f function) { f.Signatures[0].Parameters[0].Types = []model.Type{"int", "date"} },
		"types: argument 1 must be a constant":                               func(f function) { f.Signatures[0].Parameters[0].Constant = true },
		"types: returns date, and returned int":                              func(f function) { *f.ResultType = "date" },
		"ansi: depends on the ANSI mode, and did not":                        func(f function) { f.ANSISensitive = model.Yes },
		"collation: handles collated strings":                                func(f function) { f.Collation = model.Yes },
		"behaviour: the default of toy.old is 2, and was 1":                  func(f function) { f.Settings[0].Default = "2" },
		"behaviour: depends on toy.new (default: computed)":                  func(f function) { f.Settings = append(f.Settings, model.Setting{Key: "toy.new"}) },
		"error: raises NEW, and no longer OLD":                               func(f function) { f.Errors[0].Class = "NEW" },
		"nullability: the result is always nullable, and was never nullable": func(f function) { f.Nullable = model.NullableAlways },

		"uncompared: signature":   func(f function) { f.Signatures[0].Parameters[0].Types = nil },
		"uncompared: result_type": func(f function) { f.ResultType = nil },
		"uncompared: nullable":    func(f function) { f.Nullable = model.NullableUnestablished },
		"uncompared: ansi":        func(f function) { f.ANSISensitive = model.Unestablished },
		"uncompared: settings":    func(f function) { f.Settings = append(f.Settings, model.Setting{Key: "toy.both"}) },
		"uncompared: settings\nuncompared: errors": func(f function) {
			f.Settings, f.Errors = append(f.Settings, model.Setting{Key: "toy.new"}), append(f.Errors, model.ThrownError{Class: "NEW"})
			f.Borrowed = []string{"NEW", "toy.new"}
		},
		"uncompared: errors":     func(f function) { f.Errors = append(f.Errors, model.ThrownError{Class: "BOTH"}) },
		"uncompared: evaluation": func(f function) { f.Doubt(model.FactEvaluation, "a helper is lost") },
	} {
		after := known()
		edit(after)
		result := between(known(), after)
		if got := summaries(result); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if slices.ContainsFunc(result.Changes, func(c model.Change) bool { return len(c.Before) == 0 || len(c.After) == 0 }) {
			t.Errorf("%q lacks evidence on one side", want)
		}
	}
}

func TestNames(t *testing.T) {
	for want, result := range map[string]Result{
		"":                 between(nil, nil),
		"added: added":     between(nil, known()),
		"removed: removed": between(known(), nil),
		"uncompared: name": Between("toy", Side{Function: known()}, Side{RegistryLost: true}, nil),
	} {
		if got := summaries(result); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func call(argument, answer string, line int) model.Case {
	return model.Case{
		Function: "toy", Whole: true, ANSI: model.Yes, Origin: model.Origin{Location: model.Location{File: "tests", Line: line}},
		Arguments: []model.Argument{{Type: "int", Values: []model.Value{{Type: "int", Text: argument}}}},
		Outcome:   model.Outcome{Error: answer == "", Values: []model.Value{{Text: answer}}},
	}
}

func TestAnswersAndTheTestsThatTheyAffect(t *testing.T) {
	answers := []Answer{
		{Kind: model.ChangeBehaviour, Before: call("1", "2", 1), After: call("1", "3", 1)},
		{Kind: model.ChangeBehaviour, Before: call("4", "5", 2), After: call("4", "6", 2)},
	}
	result := between(known(), known(), answers...)
	if got := summaries(result); got != "behaviour: a call that gave 2 gives 3, and 1 more changed likewise" || result.Changes[0].SQL != "SELECT toy(1)" {
		t.Fatalf("got %+v", result)
	}
	tests := []model.Case{call("4", "5", 10), call("7", "8", 20), call("9", "", 30)}
	for want, change := range map[string]model.Change{
		"[10 true]":                    result.Changes[0],
		"[30 false]":                   {Kind: model.ChangeError},
		"[10 false 20 false 30 false]": {Kind: model.ChangeBehaviour},
		"[]":                           {Kind: model.ChangeCollation},
	} {
		var got []any
		for _, test := range AffectedTests(change, [2]*model.SparkFunction{known(), known()}, answers, tests) {
			got = append(got, test.Line, test.SameCall)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", change.Kind, got, want)
		}
	}
}

func TestDigestsSpareReadingTestsThatAgree(t *testing.T) {
	testedBy := func(cases ...model.Case) *model.SparkFunction { return &model.SparkFunction{Answers: Answers(cases)} }
	if MayAnswerOtherwise(testedBy(call("1", "2", 1)), testedBy(call("1", "2", 9), call("3", "4", 10))) {
		t.Error("a moved and a new test count as another answer")
	}
	if !MayAnswerOtherwise(testedBy(call("1", "2", 1)), testedBy(call("3", "4", 1), call("1", "5", 2))) {
		t.Error("another answer is overlooked")
	}
}
