package gaps

import (
	"testing"

	"sparkaudit/internal/model"
)

// slice is an invented function of a string, a position and a constant factor.
func slice() *model.SparkFunction {
	return &model.SparkFunction{
		Kind: model.Scalar, ANSISensitive: model.Yes, Collation: model.No,
		Errors: []model.ThrownError{{Class: "SLICE_OVERFLOW"}},
		Signatures: []model.Signature{{Parameters: []model.Parameter{
			{Name: "text", Types: []model.Type{"string"}},
			{Name: "pos", Types: []model.Type{"int"}},
			{Name: "factor", Types: []model.Type{"double"}, Constant: true},
		}}},
	}
}

func constant(kind model.Type, text string) model.Argument {
	return model.Argument{Type: kind, Values: []model.Value{{Type: kind, Text: text, Null: text == "NULL"}}}
}

func column(kind model.Type, texts ...string) model.Argument {
	argument := model.Argument{Type: kind, Column: true}
	for _, text := range texts {
		argument.Values = append(argument.Values, constant(kind, text).Values...)
	}
	return argument
}

func call(text, position model.Argument, factor string) model.Case {
	return model.Case{ANSI: model.No, Whole: true, Arguments: []model.Argument{text, position, constant("double", factor)}}
}

func plainCall(text, position string) model.Case {
	return call(constant("string", text), constant("int", position), "1.5")
}

func with(c model.Case, change func(*model.Case)) model.Case {
	change(&c)
	return c
}

func rowOf(t *testing.T, in Input, dimension, variant string) Row {
	t.Helper()
	for _, row := range Matrix(in) {
		if row.Dimension == dimension && row.Variant == variant {
			return row
		}
	}
	t.Fatalf("no row %s %q", dimension, variant)
	return Row{}
}

func tested(cases ...model.Case) Input {
	return Input{Spark: slice(), Engine: &model.EngineFunction{
		Status: model.Implemented, Implementation: &model.Implementation{}, Tests: model.EngineTests{Read: true, Cases: cases},
	}}
}

func TestEachDimensionIsClosedByItsOwnSortOfCallOnly(t *testing.T) {
	text, one := constant("string", "abc"), constant("int", "1")
	texts, ones := column("string", "a", "b"), column("int", "1", "1")
	ordinary := plainCall("abc", "1")
	ansi := func(c *model.Case) { c.ANSI = model.Yes }
	for _, test := range []struct {
		dimension, variant string
		closes, misses     model.Case
	}{
		{"all-scalar", "", ordinary, call(texts, one, "1")},
		{"all-scalar", "", ordinary, model.Case{Asserts: []model.Fact{model.FactNullable}}},
		{"all-array", "", call(texts, ones, "1"), call(texts, one, "1")},
		{"array-scalar", "", call(texts, one, "1"), call(texts, ones, "1")},
		{"scalar-array", "", call(text, ones, "1"), call(texts, one, "1")},
		{"null-argument", "argument 2, scalar", plainCall("a", "NULL"), plainCall("NULL", "1")},
		{"null-argument", "argument 2, array", call(text, column("int", "NULL"), "1"), plainCall("a", "NULL")},
		{"all-null", "", call(column("string", "NULL"), one, "1"), call(column("string", "NULL", "a"), one, "1")},
		{"some-null", "", call(column("string", "NULL", "a"), one, "1"), call(texts, one, "1")},
		{"empty-string", "", plainCall("", "1"), plainCall("NULL", "1")},
		{"zero", "", plainCall("a", "0"), plainCall("0", "1")},
		{"negative-zero", "", call(text, one, "-0"), call(text, one, "0")},
		{"negative", "", plainCall("a", "-3"), call(text, one, "-0")},
		{"integer-bounds", "", plainCall("a", "-2147483648"), plainCall("a", "127")},
		{"nan", "", call(text, one, "NaN"), plainCall("NaN", "1")},
		{"subnormal", "", call(text, one, "5e-324"), call(text, one, "1e-300")},
		{"multibyte", "", plainCall("é", "1"), ordinary},
		{"combining", "", plainCall("e\u0301", "1"), plainCall("é", "1")},
		{"index-boundary", "length", plainCall("aé", "2"), plainCall("aé", "3")},
		{"index-boundary", "-(length+1)", plainCall("ab", "-3"), plainCall("ab", "-2")},
		{"ansi-on", "array", with(call(texts, one, "1"), ansi), with(ordinary, ansi)},
		{"ansi-null", "scalar", with(plainCall("NULL", "1"), ansi), plainCall("NULL", "1")},
		{"accepted-type", "argument 2, int", ordinary, call(text, constant("bigint", "1"), "1")},
		{"overflow", "", with(ordinary, func(c *model.Case) { c.Outcome = model.Outcome{Error: true, ErrorPattern: "Overflow"} }), ordinary},
		{"rejected-type", "", with(ordinary, func(c *model.Case) { c.Outcome.Rejected = true }),
			with(ordinary, func(c *model.Case) { c.Outcome.Rejected, c.Arguments = true, nil })},
		{"arity", "3", ordinary, with(ordinary, func(c *model.Case) { c.Outcome.Rejected = true })},
	} {
		if row := rowOf(t, tested(test.closes), test.dimension, test.variant); row.Gap.Gap.State != model.CellNo {
			t.Errorf("%s %s was not closed: %+v", test.dimension, test.variant, row.EndToEnd)
		}
		if row := rowOf(t, tested(test.misses), test.dimension, test.variant); row.Gap.Gap.State != model.CellYes {
			t.Errorf("%s %s should be open: %+v", test.dimension, test.variant, row.EndToEnd)
		}
	}
}

func TestNullBesideInvalidNeedsAValueThatTestsShowToBeInvalid(t *testing.T) {
	failing := with(plainCall("abc", "9"), func(c *model.Case) { c.Outcome.Error = true })
	passing := with(plainCall("abc", "1"), func(c *model.Case) { c.Outcome.Values = []model.Value{{Text: "a"}} })
	for position, want := range map[string]model.CellState{"9": model.CellYes, "1": model.CellNo, "5": model.CellUnestablished} {
		beside := with(plainCall("NULL", position), func(c *model.Case) { c.ANSI = model.Yes })
		if row := rowOf(t, tested(failing, passing, beside), "null-beside-invalid", "scalar"); row.EndToEnd.State != want {
			t.Errorf("beside %s: %+v", position, row.EndToEnd)
		}
	}
}

func TestWhatWasNotReadIsNeverNo(t *testing.T) {
	lost, unread := tested(), tested()
	lost.Engine.Tests.Read = false
	unread.Engine.Tests.Unread = []model.Unread{{Reason: "odd"}}
	computed := tested(call(model.Argument{Type: "string"}, constant("int", "1"), "1"))
	for name, in := range map[string]Input{"lost": lost, "unread": unread, "computed": computed} {
		if row := rowOf(t, in, "empty-string", ""); row.Gap.Gap.State != model.CellUnestablished || row.Gap.Gap.Reason == "" {
			t.Errorf("%s: %+v", name, row.Gap.Gap)
		}
	}
	noGolden := Input{Spark: slice(), SparkTests: model.SparkTests{Lost: []model.OriginKind{model.FromGolden}}}
	if row := rowOf(t, noGolden, "zero", ""); row.Spark.State != model.CellUnestablished {
		t.Errorf("without golden files: %+v", row.Spark)
	}
	for _, row := range Matrix(Input{Spark: &model.SparkFunction{Kind: model.Scalar, Problems: []model.Problem{{}}}}) {
		if row.Spark.State == model.CellNotApplicable {
			t.Errorf("%s is n/a for a function whose class was lost", row.Dimension)
		}
	}
}

func TestADimensionAppliesOnlyWhereSparksFactsMakeItMeaningful(t *testing.T) {
	for dimension, want := range map[string]model.CellState{
		"collation": model.CellNotApplicable, "empty-collection": model.CellNotApplicable, "time-zone": model.CellUnestablished,
	} {
		if cell := rowOf(t, tested(), dimension, "").Gap.Gap; cell.State != want || cell.Reason == "" {
			t.Errorf("%s: %+v", dimension, cell)
		}
	}
}

func TestUnitTestsNeverCloseAGap(t *testing.T) {
	in := tested()
	in.Engine.Implementation.UnitCases = []model.Case{plainCall("", "1")}
	if row := rowOf(t, in, "empty-string", ""); row.Unit.State != model.CellYes || row.Gap.Gap.State != model.CellYes {
		t.Errorf("%+v", row.Gap)
	}
}
