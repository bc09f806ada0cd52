package probe

import (
	"slices"
	"testing"

	"sparkaudit/internal/model"
)

func val(t model.Type, text string) model.Value { return model.Value{Type: t, Text: text} }

func holding(t model.Type, items ...string) model.Value {
	v := model.Value{Type: t}
	for _, item := range items {
		v.Items = append(v.Items, val("int", item))
	}
	return v
}

func gives(values ...model.Value) model.Answer {
	return model.Answer{Type: values[0].Type, Values: values}
}

func fails(kind model.FailureKind, phase model.Stage, class, message string) model.Answer {
	return model.Answer{Failure: &model.Failure{Kind: kind, Phase: phase, Class: class, Message: message}}
}

func TestCompare(t *testing.T) {
	one, null := gives(val("int", "1")), gives(model.Value{Type: "int", Null: true})
	raised := fails(model.Raised, model.Execution, "DIVIDE_BY_ZERO", "No.")
	for name, test := range map[string]struct {
		function      string
		spark, engine model.Answer
		want          []Aspect
	}{
		"equal":                {"f", one, one, nil},
		"wider type":           {"f", one, gives(val("double", "1")), []Aspect{Type}},
		"NULL":                 {"f", one, null, []Aspect{Null}},
		"the text NULL":        {"f", gives(model.Value{Type: "string", Null: true}), gives(val("string", "NULL")), []Aspect{Null}},
		"negative zero":        {"sin", gives(val("double", "0")), gives(val("double", "-0")), []Aspect{Value}},
		"last digit":           {"exp", gives(val("double", "2.7182818284590455")), gives(val("double", "2.718281828459045")), nil},
		"exact last digit":     {"f", gives(val("double", "2.7182818284590455")), gives(val("double", "2.718281828459045")), []Aspect{Value}},
		"NaN":                  {"exp", gives(val("double", "NaN")), gives(val("double", "1")), []Aspect{Value}},
		"map order":            {"f", gives(holding("map<int,int>", "1", "2", "3", "4")), gives(holding("map<int,int>", "3", "4", "1", "2")), nil},
		"map pairing":          {"f", gives(holding("map<int,int>", "1", "2", "3", "4")), gives(holding("map<int,int>", "1", "4", "3", "2")), []Aspect{Value}},
		"array order":          {"f", gives(holding("array<int>", "1", "2")), gives(holding("array<int>", "2", "1")), []Aspect{Value}},
		"set order":            {"collect_set", gives(holding("array<int>", "1", "2")), gives(holding("array<int>", "2", "1")), nil},
		"chance":               {"rand", gives(val("double", "0.1")), gives(val("double", "0.2")), nil},
		"interval's fields":    {"f", gives(val("interval day", "0")), gives(val("interval day to second", "0")), nil},
		"interval's unit":      {"f", gives(val("interval day", "0")), gives(val("interval month", "0")), []Aspect{Type}},
		"a row short":          {"f", gives(val("int", "1"), val("int", "1")), one, []Aspect{Value}},
		"engine raises":        {"f", one, raised, []Aspect{Raises}},
		"Spark raises":         {"f", raised, one, []Aspect{Answers}},
		"Spark's accident":     {"f", fails(model.Raised, model.Execution, "java.lang.NullPointerException", ""), one, nil},
		"not exercised":        {"f", one, fails(model.NotExercised, "", "", ""), nil},
		"panic beside error":   {"f", raised, fails(model.Panicked, "", "", ""), []Aspect{Panic}},
		"other words":          {"f", raised, fails(model.Raised, model.Execution, "", "Never."), []Aspect{ErrorText}},
		"words from chance":    {"rand", raised, fails(model.Raised, model.Execution, "", "Never."), nil},
		"a library's words":    {"f", raised, fails(model.Raised, model.Execution, "Arrow error", "Never."), nil},
		"declared nullability": {"f", model.Answer{Nullable: model.No}, model.Answer{Nullable: model.Yes}, []Aspect{Nullability}},
	} {
		var got []Aspect
		for _, difference := range Compare(model.Case{Function: test.function}, test.spark, test.engine) {
			got = append(got, difference.Aspect)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestSomeArgumentsMakeAValueAMatterOfChance(t *testing.T) {
	for _, test := range []struct {
		function string
		argument model.Value
		compared bool
	}{
		{"printf", val("binary", ""), false}, {"printf", val("int", "1"), true}, {"hex", val("binary", ""), true}, {"uniform", val("decimal(5,2)", "1"), false},
		{"reflect", val("string", "randomUUID"), false}, {"aes_encrypt", val("string", "gcm"), false}, {"reflect", val("string", "fromString"), true},
	} {
		c := model.Case{Function: test.function, Arguments: []model.Argument{{Values: []model.Value{test.argument}}}}
		if found := Compare(c, gives(val("string", "a")), gives(val("string", "b"))); len(found) > 0 != test.compared {
			t.Errorf("%+v: %v", test, found)
		}
	}
}

func TestChanceDecidesSomeErrorsToo(t *testing.T) {
	raised, other := fails(model.Raised, model.Execution, "E", "No."), fails(model.Raised, model.Execution, "E", "Never.")
	call := func(function string, argument model.Type) model.Case {
		return model.Case{Function: function, Arguments: []model.Argument{{Values: []model.Value{{Type: argument}}}}}
	}
	if found := Compare(call("uniform", "decimal(5,2)"), raised, gives(val("int", "1"))); found != nil {
		t.Errorf("a draw that did not fit: %v", found)
	}
	if found := Compare(call("map", "array<binary>"), raised, other); found != nil {
		t.Errorf("words with an address: %v", found)
	}
}
