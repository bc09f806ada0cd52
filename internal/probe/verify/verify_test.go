package verify

import (
	"context"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/slt"
)

func value(t model.Type, text string, items ...model.Value) model.Value {
	return model.Value{Type: t, Text: text, Items: items}
}

func TestATestsTextIsReadByTheTypeOfSparksValue(t *testing.T) {
	one, null := value("int", "1"), model.Value{Type: "int", Null: true}
	for _, c := range []struct {
		notation     model.Notation
		value        model.Value
		right, wrong string
	}{
		{model.SQLLogicTest, value("double", "0.30000000000000004"), "0.3", "0.30000000000001"},
		{model.SQLLogicTest, value("double", "-0"), "0", "NULL"},
		{model.SQLLogicTest, value("decimal(5,2)", "1.5"), "1.50", "1.51"},
		{model.SQLLogicTest, value("bigint", "9007199254740993"), "9007199254740993", "9007199254740992"},
		{model.SQLLogicTest, value("string", " a  b"), "a b", "ab"},
		{model.SQLLogicTest, value("string", ""), "(empty)", "NULL"},
		{model.SQLLogicTest, value("string", "1.0"), "1.0", "1"},
		{model.SQLLogicTest, value("array<int>", "", one, null), "[1, NULL]", "[NULL, 1]"},
		{model.SQLLogicTest, value("map<string,int>", "", value("string", "a"), one, value("string", "b"), null), "{b: NULL, a: 1}", "{a: 1}"},
		{model.SQLLogicTest, value("timestamp", "2024-01-31 12:00:00.5"), "2024-01-31T17:30:00.500+05:30", "2024-01-31T12:00:00"},
		{model.SQLLogicTest, value("interval day to second", "90000000000"), "1 days 1 hours 0 mins 0.000000 secs", "1 days"},
		{model.Shown, value("binary", "0aff"), "[0A FF]", "0aff"},
		{model.Shown, value("double", "1e+10"), "1.0E10", "1.0E11"},
		{model.Shown, value("struct<a:int,b:int>", "", one, null), "{1, NULL}", "{NULL, 1}"},
		{model.Shown, value("interval year to month", "14"), "INTERVAL '1-2' YEAR TO MONTH", "INTERVAL '1-3' YEAR TO MONTH"},
	} {
		for text, want := range map[string]model.Flag{c.right: model.Yes, c.wrong: model.No} {
			a := model.Assertion{Expected: model.Expectation{Notation: c.notation, Rows: [][]string{{text}}}}
			if got := matchRows(a, []model.Answer{{Values: []model.Value{c.value}}}); got != want {
				t.Errorf("%q for %s: %s", text, c.value, got)
			}
		}
	}
}

// script is a Spark that answers the queries that it knows.
type script struct {
	oracle.Engine
	version string
	answers map[string]model.Answer
}

func (s script) Runtime() model.Runtime { return model.Runtime{Version: s.version} }

func (s script) Query(_ context.Context, queries []oracle.Query) (results [][]model.Answer, err error) {
	for _, query := range queries {
		answer, known := s.answers[query.SQL]
		if !known {
			answer = wire.Unasked("unknown")
		}
		results = append(results, []model.Answer{answer})
	}
	return results, nil
}

func TestARecordIsContradictedOnlyUnderEveryReading(t *testing.T) {
	gives := func(text string) model.Answer {
		return model.Answer{Type: "int", Values: []model.Value{value("int", text)}}
	}
	unparsed := model.Answer{Failure: &model.Failure{Kind: model.Raised, Phase: model.Parsing}}
	run := Run{
		Spark:  script{answers: map[string]model.Answer{"one": gives("1"), "two": gives("2"), "moved": gives("1"), "bad": unparsed}},
		Others: []oracle.Spark{script{version: "3.5.8", answers: map[string]model.Answer{"moved": gives("2")}}},
	}
	for want, records := range map[model.Standing][][]model.Reading{
		model.Confirmed:    {{{SQL: "two"}, {SQL: "one"}}, {{SQL: "one", Approximate: "roughly"}}},
		model.Contradicted: {{{SQL: "two"}}, {{SQL: "bad"}, {SQL: "two"}}},
		model.OtherRelease: {{{SQL: "moved"}}},
		model.NotChecked:   {{{SQL: "two"}, {SQL: "unknown"}}, {{SQL: "two", Approximate: "roughly"}}, {{SQL: "bad"}}},
	} {
		for _, readings := range records {
			result, findings, err := run.Verify(t.Context(), []model.Assertion{{Readings: readings, Expected: model.Expectation{Rows: [][]string{{"1"}}}}})
			if err != nil || result.Records[0].Status != want || (len(findings) == 1) != (want == model.Contradicted) {
				t.Errorf("%v: %v, want %s (%v)", readings, result.Records, want, err)
			}
		}
	}
}

func FuzzWhatIsRenderedMatches(f *testing.F) {
	f.Add("a, b", "[")
	f.Fuzz(func(t *testing.T, first, second string) {
		v := value("array<string>", "", value("string", first), value("string", second))
		matches := func(text string) model.Flag {
			return matchRows(model.Assertion{Expected: model.Expectation{Rows: [][]string{{text}}}}, []model.Answer{{Values: []model.Value{v}}})
		}
		matches(first)
		if cell, exact := slt.Render(v); exact && matches(cell) == model.No {
			t.Errorf("%q does not match %s", cell, v)
		}
	})
}

func TestAnErrorInExecutionDoesNotContradictASchema(t *testing.T) {
	schema := model.Assertion{Expected: model.Expectation{Notation: model.Shown, AnyRows: true, NotRun: true}}
	for phase, contradicts := range map[model.Stage]bool{model.Execution: false, model.Analysis: true} {
		failed := []model.Answer{{Failure: &model.Failure{Kind: model.Raised, Phase: phase, Class: "E"}}}
		if got := judge(schema, model.Reading{}, failed); (got.standing == model.Contradicted) != contradicts {
			t.Errorf("an error in %s gives %+v", phase, got)
		}
	}
}
