package sql

import (
	"slices"
	"testing"

	"sparkaudit/internal/model"
)

func TestCallsArePrintedForDataFusion(t *testing.T) {
	for query, want := range map[string]string{
		`SELECT f(1Y, 4L, 1.5, 'it\'s \\', '\u0000', NULL)`:   "SELECT `f`(CAST(1 AS TINYINT), 4, CAST('1.5' AS DECIMAL(2,1)), 'it''s \\', arrow_cast(X'00', 'Utf8'), NULL)",
		`SELECT f(CAST(array() AS ARRAY<INT>), map('k', 1L))`: "SELECT `f`(arrow_cast(make_array(), 'List(Int32)'), map(make_array('k'), make_array(1)))",
		`SELECT f(INTERVAL '3' MONTH, INTERVAL '1' SECOND)`:   "SELECT `f`(arrow_cast(CAST(3 AS INT), 'Interval(YearMonth)'), arrow_cast(1000000, 'Duration(µs)'))",
		`SELECT f(TIMESTAMP '2024-01-01 03:00:00+01:00')`:     "SELECT `f`(arrow_cast('2024-01-01 02:00:00', 'Timestamp(µs, \"UTC\")'))",
		`SELECT 'a' LIKE 'b'`:                                 "SELECT `like`('a', 'b')",
		`SELECT TRY_CAST(1L AS STRING)`:                       "SELECT arrow_try_cast(1, 'Utf8')",
	} {
		if got, _ := Print(lastCase(t, Spark(), query), ForDataFusion); got.Query != want {
			t.Errorf("got  %s\nwant %s", got.Query, want)
		}
	}
}

func TestKindsSlicesAndEncodings(t *testing.T) {
	c := lastCase(t, Spark(), `SELECT f(c) FROM VALUES ('a'), ('b') AS t(c)`)
	c.Sliced, c.Arguments[0].Encoding = true, "Utf8View"
	for _, test := range []struct {
		kind  model.FunctionKind
		style Style
		want  string
	}{
		{model.Window, ForSpark, "SELECT f(c0) OVER (ORDER BY i) FROM VALUES ('a', 0), ('b', 1) AS t(c0, i) ORDER BY i"},
		{model.Generator, ForSpark, "SELECT struct(*) FROM (SELECT f(c0) FROM VALUES ('a'), ('b') AS t(c0))"},
		{model.Aggregate, ForDataFusion, "SELECT `f`(c0) FROM (SELECT * FROM VALUES (arrow_cast('b', 'Utf8View')), " +
			"(arrow_cast('a', 'Utf8View')), (arrow_cast('b', 'Utf8View')) AS t(c0) OFFSET 1)"},
	} {
		c.Kind = test.kind
		if got, _ := Print(c, test.style); got.Query != test.want {
			t.Errorf("got  %s\nwant %s", got.Query, test.want)
		}
	}
	if got := Encodings("array<int>"); !slices.Equal(got, []string{"LargeList(Int32)"}) {
		t.Errorf("an array's encodings are %v", got)
	}
	if got := Encodings("string collate UTF8_LCASE"); got != nil {
		t.Errorf("Arrow has no collations, but got %v", got)
	}
}

func TestTimestampsAreReadInTheSessionZoneAsJavaDoes(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-10 02:30:00":    "2024-03-10 10:30",
		"2024-03-10 12:00:00":    "2024-03-10 19:00",
		"2024-11-03 01:30:00":    "2024-11-03 08:30",
		"2024-11-03 01:30:00Z":   "2024-11-03 01:30",
		"+10000-01-01 00:00:00Z": "10000-01-01 00:00",
	} {
		at, _ := Instant(model.Value{Type: "timestamp", Text: text}, "America/Los_Angeles")
		if got := at.Format("2006-01-02 15:04"); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
