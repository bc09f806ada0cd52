package cases

import (
	"reflect"
	"slices"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/sql"
)

// stretch takes a string and an int, which must be a constant. It raises for a negative int, and runs out of memory on the greatest.
var stretch = &model.SparkFunction{Name: "stretch", Kind: model.Scalar, TimeZone: model.No, Signatures: []model.Signature{
	{Parameters: []model.Parameter{{Types: []model.Type{"string"}}, {Types: []model.Type{"int"}}}},
}}

func askStretch(calls []model.Case) (answers []model.Answer, err error) {
	for _, c := range calls {
		answer := model.Answer{Type: "string", Values: []model.Value{{Type: "string"}}}
		switch a := c.Arguments; {
		case len(a) != 2 || a[0].Type != "string" || a[1].Type != "int" || a[1].Column:
			answer = model.Answer{Failure: &model.Failure{Kind: model.Raised, Phase: model.Analysis}}
		case a[1].Values[0].Text == "2147483647":
			answer.Failure = &model.Failure{Kind: model.OutOfMemory}
		case a[1].Values[0].Text == "-7":
			answer.Failure = &model.Failure{Kind: model.Raised, Phase: model.Execution}
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func TestCallsCoverASignature(t *testing.T) {
	calls, _ := Generate(stretch, nil, 0, askStretch)
	var keys []string
	ruinous := 0
	for _, c := range calls {
		if keys = append(keys, Key(c)); len(c.Arguments) == 2 && c.Arguments[1].Values[0].Text == "2147483647" {
			ruinous++
		}
	}
	for _, want := range []string{
		"stretch('Spark SQL', 2)", "stretch('', 2)", "stretch('a😀b', 2)", "stretch('Spark SQL', -2147483648)", "stretch(NULL, 2)",
		"stretch(CAST(NULL AS STRING), -7)", "stretch('Spark SQL')", "stretch('Spark SQL', '2')", "stretch(true, 2)",
		"stretch(c0, 2) FROM VALUES ('Spark SQL'), (CAST(NULL AS STRING)) AS t(c0)", "stretch('Spark SQL', c0) FROM VALUES (2), (2) AS t(c0)",
	} {
		if !slices.Contains(keys, "SELECT "+want) {
			t.Errorf("no call is %s", want)
		}
	}
	if slices.Sort(keys); ruinous != 1 || len(slices.Compact(keys)) != len(calls) {
		t.Errorf("%d calls have the ruinous value, and %d of %d are distinct", ruinous, len(slices.Compact(keys)), len(calls))
	}
}

func TestTheSeedDecidesTheCalls(t *testing.T) {
	first, _ := Generate(stretch, nil, 0, askStretch)
	again, _ := Generate(stretch, nil, 0, askStretch)
	other, _ := Generate(stretch, nil, 1, askStretch)
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Error("the calls do not follow the seed")
	}
}

func TestKnowledgeNamesRealFunctionsAndPrintableValues(t *testing.T) {
	catalog, _ := spark.Builtin("4.2.0")
	names := slices.Concat(functions().Costly, functions().WithTarget)
	for _, binding := range functions().Bindings {
		names = append(names, binding.Functions...)
	}
	for _, name := range names {
		if !catalog.Has(name) {
			t.Errorf("Spark has no function %s", name)
		}
	}
	for _, p := range palette() {
		for _, v := range p.values(false) {
			canonical := sql.Scalar(v.Type, v.Text)
			if _, ok := sql.Literal(v); !ok || sql.Numeric(v.Type) && !v.Null && canonical.Text != v.Text {
				t.Errorf("%s is no canonical %s", v, v.Type)
			}
		}
	}
}
