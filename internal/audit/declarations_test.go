package audit

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

// signed reads signatures such as "int|string any; date ...", in which "?" is unestablished.
func signed(text string) (signatures []model.Signature) {
	for one := range strings.SplitSeq(text, ";") {
		var signature model.Signature
		for word := range strings.FieldsSeq(one) {
			if signature.Variadic = word == "..."; signature.Variadic {
				break
			}
			parameter := model.Parameter{AnyType: word == "any"}
			for name := range strings.SplitSeq(word, "|") {
				if name != "any" && name != "?" {
					parameter.Types = append(parameter.Types, model.Type(name))
				}
			}
			signature.Parameters = append(signature.Parameters, parameter)
		}
		signatures = append(signatures, signature)
	}
	return signatures
}

type (
	sparkFacts  = model.SparkFunction
	engineFacts = model.Implementation
)

func TestDeclarationRules(t *testing.T) {
	const always, fromInputs, conditional = model.NullableAlways, model.NullableFromInputs, model.NullableConditional
	const yes, no = model.Yes, model.No
	typed := func(name model.Type) *model.Type { return &name }
	floatResults := []model.TypedCall{{Arguments: []model.Type{"float"}, Result: "float"}}
	tooBig := []model.ThrownError{{Class: "TOO_BIG", ANSIOnly: true, MessageHash: model.HashMessage("<value> is too big.")}}
	says := func(text string) []model.EngineError { return []model.EngineError{{Text: text, Builder: "function"}} }

	for name, test := range map[string]struct {
		spark  sparkFacts
		engine engineFacts
		golden []string
		// want is the rule, then pieces of its message and its query. It is empty for a near miss.
		want []string
	}{
		"wide":             {spark: sparkFacts{Nullable: fromInputs}, engine: engineFacts{Nullable: always}, golden: []string{"f(7) => int => 1"}, want: []string{"nullable-too-wide", "always nullable", "SELECT f(7)"}},
		"wide, unknown":    {spark: sparkFacts{Nullable: model.NullableUnestablished}, engine: engineFacts{Nullable: always}},
		"wide, by type":    {spark: sparkFacts{Nullable: conditional, ANSISensitive: no}, engine: engineFacts{Nullable: always}, want: []string{"nullable-too-wide"}},
		"wide, by mode":    {spark: sparkFacts{Nullable: conditional, ANSISensitive: yes}, engine: engineFacts{Nullable: always}},
		"wide, other kind": {spark: sparkFacts{Nullable: fromInputs}, engine: engineFacts{Nullable: always, Kind: model.Table}},
		"narrow":           {spark: sparkFacts{Nullable: always}, engine: engineFacts{Nullable: fromInputs}, golden: []string{"f(1) => int => 1", "f(2) => int => NULL"}, want: []string{"nullable-too-narrow", "SELECT f(2)"}},
		"narrow, unknown":  {spark: sparkFacts{Nullable: always}, engine: engineFacts{Nullable: conditional}},
		"ignored": {
			spark:  sparkFacts{Nullable: fromInputs, NullIntolerant: yes, Signatures: signed("int int")},
			engine: engineFacts{Nullable: fromInputs, NullableIgnores: []int{1}, Signatures: signed("any any")},
			want:   []string{"nullable-ignores-argument", "argument 2", "f(1, NULL)"},
		},
		"ignored, tolerant": {
			spark:  sparkFacts{Nullable: fromInputs, NullIntolerant: no, Signatures: signed("int int")},
			engine: engineFacts{Nullable: fromInputs, NullableIgnores: []int{1}, Signatures: signed("any any")},
		},

		"type":               {spark: sparkFacts{ResultType: typed("bigint")}, engine: engineFacts{ResultType: typed("int")}, want: []string{"result-type", "is int;"}},
		"type, same base":    {spark: sparkFacts{ResultType: typed("array<int>")}, engine: engineFacts{ResultType: typed("array")}},
		"type, after a cast": {spark: sparkFacts{ResultType: typed("double"), Signatures: signed("double"), ImplicitCasts: yes}, engine: engineFacts{Results: floatResults}, want: []string{"result-type", "float for (float)", "AS FLOAT"}},
		"type, refused call": {spark: sparkFacts{ResultType: typed("double"), Signatures: signed("double"), ImplicitCasts: no}, engine: engineFacts{Results: floatResults}},
		"type, tested":       {spark: sparkFacts{Signatures: signed("any")}, engine: engineFacts{ResultType: typed("string"), Signatures: signed("any")}, golden: []string{"f(X'61') => binary => a"}, want: []string{"result-type", "for (binary)", "X'61'"}},

		"mode":               {spark: sparkFacts{ANSISensitive: yes, Errors: tooBig, Signatures: signed("int")}, engine: engineFacts{ReadsANSI: no, Signatures: signed("any")}, golden: []string{"f(9) => TOO_BIG"}, want: []string{"ansi-ignored", "TOO_BIG", "f(9)"}},
		"mode, other types":  {spark: sparkFacts{ANSISensitive: yes, Errors: tooBig}, engine: engineFacts{ReadsANSI: no, Signatures: signed("date")}, golden: []string{"f(9) => TOO_BIG"}},
		"mode, after a cast": {spark: sparkFacts{ANSISensitive: yes, Errors: tooBig, Signatures: signed("date")}, engine: engineFacts{ReadsANSI: no, Signatures: signed("date|void")}, golden: []string{"f('2020-02-03') => TOO_BIG"}, want: []string{"ansi-ignored", "f(DATE '2020-02-03')"}},
		"mode, borrowed":     {spark: sparkFacts{ANSISensitive: yes, Errors: tooBig, Borrowed: []string{"TOO_BIG"}}, engine: engineFacts{ReadsANSI: no}},
		"mode, float sums":   {spark: sparkFacts{ANSISensitive: yes, Kind: model.Aggregate}, engine: engineFacts{ReadsANSI: no, Kind: model.Aggregate, ResultType: typed("double")}},
		"mode, try":          {spark: sparkFacts{Name: "try_f", ANSISensitive: yes}, engine: engineFacts{ReadsANSI: no}},
		"mode, unknown":      {spark: sparkFacts{ANSISensitive: yes}},
		"needless mode":      {spark: sparkFacts{ANSISensitive: no}, engine: engineFacts{ReadsANSI: yes}, want: []string{"ansi-needless"}},
		"needed mode":        {spark: sparkFacts{ANSISensitive: yes}, engine: engineFacts{ReadsANSI: yes}},

		"arity":           {spark: sparkFacts{Signatures: signed("int; int int")}, engine: engineFacts{Signatures: signed("any")}, want: []string{"signature-arity", "takes 2 arguments", "f(1, 1)"}},
		"arity, surplus":  {spark: sparkFacts{Signatures: signed("int; int any ...")}, engine: engineFacts{Signatures: signed("any")}},
		"arity, unknown":  {spark: sparkFacts{Signatures: signed("int")}},
		"extra arity":     {spark: sparkFacts{Signatures: signed("int int")}, engine: engineFacts{Signatures: signed("any ...")}, want: []string{"signature-extra-arity", "1 or 3 or more arguments", "f(1)"}},
		"same arities":    {spark: sparkFacts{Signatures: signed("int ...")}, engine: engineFacts{Signatures: signed("any; any any ...")}},
		"refused type":    {spark: sparkFacts{Signatures: signed("int|boolean|variant")}, engine: engineFacts{Signatures: signed("int|void")}, want: []string{"signature-type", "takes boolean as", "f(true)"}},
		"another form":    {spark: sparkFacts{Signatures: signed("int|boolean")}, engine: engineFacts{Signatures: signed("int|void; boolean")}},
		"unknown types":   {spark: sparkFacts{Signatures: signed("int"), ImplicitCasts: yes}, engine: engineFacts{Signatures: signed("?")}},
		"any, tested":     {spark: sparkFacts{Signatures: signed("any")}, engine: engineFacts{Signatures: signed("int|void")}, golden: []string{"f('a') => int => 1"}, want: []string{"signature-type", "takes string as"}},
		"any, untested":   {spark: sparkFacts{Signatures: signed("any")}, engine: engineFacts{Signatures: signed("int|void")}},
		"casts":           {spark: sparkFacts{Signatures: signed("date"), ImplicitCasts: yes}, engine: engineFacts{Signatures: signed("date|void")}, golden: []string{"f(DATE '2020-02-03') => int => 1"}, want: []string{"signature-casts", "string, timestamp, timestamp_ntz as argument 1", "f('2020-02-03')"}},
		"casts, none":     {spark: sparkFacts{Signatures: signed("date"), ImplicitCasts: no}, engine: engineFacts{Signatures: signed("date|void")}},
		"casts, integral": {spark: sparkFacts{Signatures: signed("tinyint|smallint|int|bigint"), ImplicitCasts: yes}, engine: engineFacts{Signatures: signed("tinyint|smallint|int|bigint|void")}},
		"bare NULL":       {spark: sparkFacts{Signatures: signed("map")}, engine: engineFacts{Signatures: signed("map")}, want: []string{"signature-untyped-null", "f(NULL)"}},
		"bare NULL array": {spark: sparkFacts{Signatures: signed("array")}, engine: engineFacts{Signatures: signed("array")}},

		"wording":           {spark: sparkFacts{Errors: tooBig}, engine: engineFacts{Errors: says("overflow"), Signatures: signed("any")}, golden: []string{"f(9) => TOO_BIG"}, want: []string{"error-text", "TOO_BIG", "f(9)"}},
		"wording, same":     {spark: sparkFacts{Errors: tooBig}, engine: engineFacts{Errors: says("{n} is too big."), Signatures: signed("any")}, golden: []string{"f(9) => TOO_BIG"}},
		"wording, untested": {spark: sparkFacts{Errors: tooBig}, engine: engineFacts{Errors: says("overflow"), Signatures: signed("any")}},
		"todo":              {engine: engineFacts{TODOs: []model.Remark{{Text: "TODO: zones"}}}, want: []string{"todo", "TODO: zones"}},
	} {
		for _, kind := range []*model.FunctionKind{&test.spark.Kind, &test.engine.Kind} {
			if *kind == "" {
				*kind = model.Scalar
			}
		}
		tests := model.SparkTests{Cases: goldenCases(t, test.golden...)}
		s := &Subject{
			Name:     "f",
			Baseline: Release{Name: "9.9", Function: &test.spark, Tests: func() model.SparkTests { return tests }},
			Engine:   &model.EngineFunction{Status: model.Implemented, Implementation: &test.engine},
		}
		if test.spark.Name != "" {
			s.Name = test.spark.Name
		}
		var got []model.Finding
		for _, run := range []check{arities, argumentTypes, declaredResultType, declaredNullability, ansiFlag, errorWording, todos, engineStatus} {
			got = append(got, run(s)...)
		}
		if len(got) != min(1, len(test.want)) {
			t.Errorf("%s: got %+v", name, got)
			continue
		}
		for _, piece := range test.want {
			if text := got[0].Rule + " " + got[0].Message + " " + got[0].SQL + got[0].NextStep; !strings.Contains(text, piece) || strings.Contains(text, "{") {
				t.Errorf("%s: %q is not in %q, or a placeholder is", name, piece, text)
			}
		}
	}
}

func TestStatusFindings(t *testing.T) {
	here := model.Location{File: "f.rs", Line: 3}
	for want, engine := range map[string]model.EngineFunction{
		"function-missing":     {Status: model.Missing},
		"function-placeholder": {Status: model.Stub, Tests: model.EngineTests{Placeholders: []model.Location{here}}},
		"function-stub":        {Status: model.Stub, Stub: here, Tests: model.EngineTests{Placeholders: []model.Location{here}}},
		"function-fallthrough": {Status: model.Fallthrough, Implementation: &engineFacts{Package: "core"}},
		"":                     {Status: model.StatusUnestablished},
	} {
		got := ""
		for _, finding := range engineStatus(&Subject{Name: "f", Baseline: Release{Function: &sparkFacts{}}, Engine: &engine}) {
			got += finding.Rule
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", engine.Status, got, want)
		}
	}
}

func TestTODOSubjectsSurviveAMove(t *testing.T) {
	subjects := func(line int) (all []string) {
		remark := model.Remark{Text: "TODO: zones", Location: model.Location{Line: line}}
		for _, finding := range todos(&Subject{Engine: &model.EngineFunction{Implementation: &engineFacts{TODOs: []model.Remark{remark, remark}}}}) {
			all = append(all, finding.Subject)
		}
		return all
	}
	if before := subjects(1); !slices.Equal(before, subjects(50)) || before[0] == before[1] {
		t.Errorf("subjects = %q", before)
	}
}
