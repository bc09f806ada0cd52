package slttests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
)

const dir = "datafusion/sqllogictest/test_files/spark"

func read(t *testing.T, tree source.Memory) *Suite {
	t.Helper()
	suite := Read(tree)
	return suite
}

func testsOfF(t *testing.T, records ...string) model.EngineTests {
	t.Helper()
	return read(t, source.Memory{dir + "/any.slt": strings.Join(records, "\n\n")}).ByFunction["f"]
}

const probe = "query I\nSELECT f(1)\n----\n1"

func TestSettingsAreTracked(t *testing.T) {
	var got []string
	for _, c := range testsOfF(t, probe,
		"statement ok\nSET datafusion.execution.ENABLE_ANSI_MODE = true;", probe,
		"statement error\nset datafusion.execution.enable_ansi_mode = maybe", probe,
		"statement ok\nRESET datafusion.execution.enable_ansi_mode",
		"statement ok\nSET datafusion.execution.time_zone = 'Asia/Tokyo'", probe,
		"statement ok\nSET TIME ZONE = '+00:00'", probe,
		"onlyif postgres\n"+probe, "skipif DataFusion\n"+probe, "halt", probe,
	).Cases {
		got = append(got, fmt.Sprint(c.Origin.Line, " ", c.ANSI, " ", c.Settings[model.TimeZoneSetting]))
	}
	if diff := cmp.Diff([]string{"1 no UTC", "9 yes UTC", "17 yes UTC", "28 no Asia/Tokyo", "36 no UTC"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestExpectedCells(t *testing.T) {
	text := func(s string) []model.Value { return []model.Value{{Type: "string", Text: s}} }
	for record, want := range map[string][]model.Value{
		"query T\nSELECT f(1)\n----\n(empty)":                 text(""),
		"query ITI\nSELECT 1, f(1), 2\n----\n1 a  b 2":        text("a  b"),
		"query TT\nSELECT f(1), 'x'\n----\na b x":             nil,
		"query T\nSELECT f(1)\n----\n01)a\n02)b":              nil,
		"query T\nSELECT f(1)\n----\na<slt:ignore>":           nil,
		"query I\nSELECT f(1)\n----\n1 values hashing to 0a":  nil,
		"query II valuesort\nSELECT f(1), 2\n----\n1 2":       nil,
		"query R\nSELECT f(1)\n----\n2.50":                    {{Text: "2.5"}},
		"query P\nSELECT f(1)\n----\n2020-01-02T03:04:05.600": {{Text: "2020-01-02 03:04:05.6"}},
		"query ??\nSELECT f(1), [2]\n----\n{k: [1, NULL]} [2]": {{Text: "{k: [1, NULL]}", Items: []model.Value{
			{Text: "k"}, {Text: "[1, NULL]", Items: []model.Value{{Text: "1"}, {Null: true}}},
		}}},
		"query I\nSELECT f(column1) FROM VALUES (2), (1)\n----\nNULL\n7":         {{Null: true}, {Text: "7"}},
		"query I rowsort\nSELECT f(column1) FROM VALUES (2), (1)\n----\n7\nNULL": nil,
	} {
		if diff := cmp.Diff(want, testsOfF(t, record).Cases[0].Outcome.Values); diff != "" {
			t.Errorf("%q:\n%s", record, diff)
		}
	}
}

func TestArrowTypes(t *testing.T) {
	c := testsOfF(t, "query IT\nSELECT f(arrow_cast('a', 'LargeUtf8')), arrow_typeof(f(arrow_cast('a', 'LargeUtf8')))\n----\n1 Decimal128(4, 0)").Cases
	want := model.Argument{Type: "string", Encoding: "LargeUtf8", Values: []model.Value{{Type: "string", Text: "a"}}}
	if !cmp.Equal(c[0].Arguments[0], want) || c[0].Outcome.Type != "decimal(4,0)" || len(c[0].Asserts) != 1 || c[1].Whole {
		t.Errorf("got %+v", c)
	}
	for arrow, want := range map[string]string{
		"Dictionary(Int32, Binary)": "binary true", "FixedSizeList(2, List(Int8))": "array<array<tinyint>> true",
		"List(Int64, field: 'element')": "array<bigint> true", "Timestamp(s)": "timestamp false", "UInt8": " false",
		"Decimal128(5, -1)": " false",
	} {
		if sparks, exact := sql.FromArrow(arrow); fmt.Sprint(sparks, " ", exact) != want {
			t.Errorf("%s is %q, exact: %v", arrow, sparks, exact)
		}
	}
}

func TestErrorsAndUnreadRecords(t *testing.T) {
	tests := testsOfF(t, "query error Error during planning\nSELECT f(1)", "query error overflow\nSELECT f(2)",
		"query error ParserError\nSELECT f(3)", "statement error\nno SQL\nSELECT f(4)", "statement fine\nSELECT f(5)")
	if len(tests.Cases) != 2 || !tests.Cases[0].Outcome.Rejected || tests.Cases[1].Outcome.Rejected || tests.Cases[1].Outcome.ErrorPattern != "overflow" {
		t.Errorf("cases: %+v", tests.Cases)
	}
	if len(tests.Unread) != 2 || tests.Unread[0].Line != 10 || tests.Unread[1].Line != 14 {
		t.Errorf("unread: %+v", tests.Unread)
	}
}

func TestComments(t *testing.T) {
	tests := testsOfF(t, "# query the docs on f(0)\n# f(0)\n#query\n#SELECT f(9);\n#query I\n#SELECT 'f(8)';",
		"## Original Query: SELECT f('a');\n## PySpark 1.2.3 Result: {'f(a)': datetime.date(2020, 1, 2), 'typeof(f(a))': 'date'}",
		"query D\nSELECT f('b')\n----\nNULL", "query D\nSELECT f('a'::string)\n----\nNULL")
	if diff := cmp.Diff([]model.Location{{File: dir + "/any.slt", Line: 3}}, tests.Placeholders); diff != "" {
		t.Error(diff)
	}
	want := &model.Quote{Release: "1.2.3", Line: 9, Value: model.Value{Type: "date", Text: "2020-01-02"}}
	if tests.Cases[0].Quoted != nil || !cmp.Equal(tests.Cases[1].Quoted, want) {
		t.Errorf("quotes: %+v and %+v", tests.Cases[0].Quoted, tests.Cases[1].Quoted)
	}
}

func TestMovedAndLostTests(t *testing.T) {
	const core = "datafusion/sqllogictest/test_files/core.slt"
	moved := read(t, source.Memory{core: probe, "new/a/x.slt": "# " + known().Tests.Marker, "new/b/y.slt": "# " + known().Tests.Marker, "new/z.slt": probe})
	if moved.Dir != "new" || len(moved.ByFunction["f"].Cases) != 1 || len(moved.Problems) != 1 || moved.Problems[0].Lost() {
		t.Errorf("moved: %+v", moved)
	}
	for name, tree := range map[string]source.Memory{"lost": {core: probe}, "empty": {dir + "/x.slt": "# Nothing\n"}} {
		if suite := read(t, tree); suite.Dir != "" || len(suite.ByFunction) > 0 || len(suite.Problems) != 1 || !suite.Problems[0].Lost() {
			t.Errorf("%s: %+v", name, suite)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## Original Query: SELECT f(1);\n## PySpark 1 Result: {'f': [b'a'], 'typeof(f)': 'array<binary>'}\n#query\n#SELECT g()\n" +
		"query ?T rowsort\nSELECT f(arrow_cast([1], 'List(Int8)')), arrow_typeof(f(1))\n----\n{a: [1, 2]} Dictionary(Int8, Utf8)")
	f.Fuzz(func(t *testing.T, text string) {
		if suite := read(t, source.Memory{dir + "/x.slt": text}); len(suite.Unread) > suite.Records {
			t.Errorf("%d unread of %d records", len(suite.Unread), suite.Records)
		}
	})
}
