package audit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

// bodySubject is a function of a date and an int that never raises, with hazards in the engine's body.
func bodySubject(edit func(*model.SparkFunction), hazards ...model.Hazard) *Subject {
	spark := &model.SparkFunction{
		Name: "f", Nullable: model.NullableAlways, PropagatesNull: model.Yes, ImplicitCasts: model.Yes, ANSISensitive: model.No,
		Signatures: []model.Signature{{Parameters: []model.Parameter{{Types: []model.Type{"date"}}, {Types: []model.Type{"int"}}}}},
		Evaluation: []model.Code{{Location: model.Location{File: "F.scala", Line: 3}}},
	}
	if edit != nil {
		edit(spark)
	}
	return &Subject{
		Name: "f", Baseline: Release{Name: "9.0.0", Function: spark, Tests: func() model.SparkTests { return model.SparkTests{} }},
		Engine: &model.EngineFunction{Implementation: &model.Implementation{Hazards: hazards}},
	}
}

// hazardOn is a hazard that the second argument sets off.
func hazardOn(rule string, second model.Argument) model.Hazard {
	detail := map[string]string{}
	for _, key := range []string{"argument", "other", "operation", "shape", "types", "declared", "actual"} {
		detail[key] = key
	}
	if strings.HasPrefix(rule, "type-") {
		detail["type"] = "Int32"
	}
	return model.Hazard{Rule: rule, Subject: "s", Detail: detail, Triggers: []model.Trigger{
		{Arguments: []model.Argument{{Type: "date"}, second}, Positions: []int{1}},
	}}
}

func holding(t model.Type, text string) model.Argument {
	return model.Argument{Type: t, Values: []model.Value{{Type: t, Text: text, Null: t == "void"}}}
}

func throwing(thrown model.ThrownError) func(*model.SparkFunction) {
	return func(f *model.SparkFunction) { f.Errors = append(f.Errors, thrown) }
}

func TestEveryBodyRuleFiresOnlyForACallThatSparkTakes(t *testing.T) {
	strict := func(f *model.SparkFunction) {
		f.ANSISensitive, f.Guards = model.Yes, []model.Guard{{Kind: "zero"}}
		f.Errors = []model.ThrownError{{Class: "BAD", ANSIOnly: true}}
	}
	for _, rule := range slices.Sorted(maps.Keys(hazardConditions)) {
		found := bodyHazards(bodySubject(strict, hazardOn(rule, holding("int", "7"))))
		if len(found) != 1 || found[0].SQL != "SELECT f(DATE '2024-01-31', 7)" || strings.Contains(found[0].Message+found[0].NextStep, "{") {
			t.Errorf("%s: got %+v", rule, found)
		}
		if found := bodyHazards(bodySubject(strict, hazardOn(rule, holding("boolean", "true")))); found != nil {
			t.Errorf("%s fires for a type that Spark refuses", rule)
		}
	}
}

func TestSparksFactsExcuseAHazard(t *testing.T) {
	constant := func(f *model.SparkFunction) { f.Signatures[0].Parameters[1].Constant = true }
	tolerant := func(f *model.SparkFunction) { f.PropagatesNull = model.No }
	column, seven := model.Argument{Type: "int", Column: true}, holding("int", "7")
	for _, test := range []struct {
		rule, excuse string
		argument     model.Argument
		edit         func(*model.SparkFunction)
	}{
		{"column-refused", "Spark wants a constant too", column, constant},
		{"shape-without-arm", "the parameter was not read", column, func(f *model.SparkFunction) { f.Signatures[0].Parameters[1].Types = nil }},
		{"type-without-arm", "the signatures were not read", seven, func(f *model.SparkFunction) { f.Signatures = nil }},
		{"null-refused", "a constant is checked in analysis", seven, constant},
		{"null-refused", "Spark refuses NULL too", seven, throwing(model.ThrownError{Class: "NULL_KEY"})},
		{"untyped-null-without-arm", "nothing casts it", holding("void", ""), func(f *model.SparkFunction) { f.ImplicitCasts = model.No }},
		{"null-after-validation", "Spark may validate first", seven, tolerant},
		{"null-row-read", "Spark may compute with NULL", seven, tolerant},
		{"value-refused", "Spark raises too", seven, throwing(model.ThrownError{Class: "BAD"})},
		{"value-refused", "the errors were not read", seven, func(f *model.SparkFunction) { f.Doubt(model.FactErrors, "lost") }},
		{"overflow-raises", "Spark tests for overflow", seven, func(f *model.SparkFunction) { f.Guards = []model.Guard{{Kind: "overflow"}} }},
		{"logarithm-of-zero", "Spark has no NULL to give", seven, func(f *model.SparkFunction) { f.Nullable = model.NullableFromInputs }},
	} {
		hazard := hazardOn(test.rule, test.argument)
		if with, without := bodyHazards(bodySubject(test.edit, hazard)), bodyHazards(bodySubject(nil, hazard)); with != nil || len(without) != 1 {
			t.Errorf("%s when %s: got %d findings, and %d otherwise", test.rule, test.excuse, len(with), len(without))
		}
	}
	for _, rule := range []string{"zero-test-misses-negative-zero", "float-zero-divisor", "float-zero-divisor-ansi", "like-escape"} {
		if found := bodyHazards(bodySubject(nil, hazardOn(rule, seven))); found != nil {
			t.Errorf("%s fires though Spark makes no such test", rule)
		}
	}
}

func TestAWidenedArgumentCountsOnlyWithinSparksRange(t *testing.T) {
	if found := bodyHazards(bodySubject(nil, hazardOn("unchecked-arithmetic", holding("bigint", "9223372036854775807")))); found != nil {
		t.Errorf("no int reaches the bound of a bigint, but got %+v", found)
	}
	found := bodyHazards(bodySubject(nil, hazardOn("negative-as-size", holding("bigint", "-1"))))
	if len(found) != 1 || found[0].SQL != "SELECT f(DATE '2024-01-31', -1)" {
		t.Errorf("got %+v", found)
	}
}

func TestAQueryTakesItsOtherValuesFromSpark(t *testing.T) {
	subject := bodySubject(func(f *model.SparkFunction) { f.Signatures[0].Parameters[1].Types = []model.Type{"string"} },
		hazardOn("unicode-trim", holding("string", "_"+model.SamplePlaceholder)))
	answered := model.Case{
		Whole: true, Arguments: []model.Argument{holding("date", "2001-02-03"), holding("string", "up")},
		Outcome: model.Outcome{Values: []model.Value{{Text: "1"}}},
	}
	failed := model.Case{Whole: true, Arguments: []model.Argument{holding("date", "1999-01-01"), holding("string", "bad")}, Outcome: model.Outcome{Error: true}}
	subject.Baseline.Tests = func() model.SparkTests { return model.SparkTests{Cases: []model.Case{failed, answered}} }
	if found := bodyHazards(subject); len(found) != 1 || found[0].SQL != "SELECT f(DATE '2001-02-03', '_up')" {
		t.Errorf("got %+v", found)
	}
}

func TestManyTypesWithoutAnArmAreOneFinding(t *testing.T) {
	var hazards []model.Hazard
	for _, name := range []string{"A", "B", "C"} {
		hazard := hazardOn("type-without-arm", model.Argument{Type: "int"})
		hazard.Subject, hazard.Detail["type"] = name, name
		hazards = append(hazards, hazard)
	}
	if found := bodyHazards(bodySubject(nil, hazards[:2]...)); len(found) != 2 {
		t.Errorf("two types: got %+v", found)
	}
	if found := bodyHazards(bodySubject(nil, hazards...)); len(found) != 1 || !strings.Contains(found[0].Message, "A, B or C") {
		t.Errorf("three types: got %+v", found)
	}
}
