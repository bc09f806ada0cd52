package sql

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
)

// lastStatement reads statements in one session, and gives the last.
func lastStatement(t *testing.T, dialect Dialect, statements ...string) *Statement {
	t.Helper()
	session := NewSession(dialect, "wrapped")
	var statement *Statement
	for _, text := range statements {
		var notRead *NotRead
		if statement, notRead = session.Read(text, true); notRead != nil {
			t.Fatalf("%s: %s", text, notRead.Reason)
		}
	}
	return statement
}

func TestCallsAreFoundByParse(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT 'day(x)', day, birthday(d) /* day(y) /* nested */ */ -- day(z)": "birthday",
		"SELECT 7 % 2, 7 DIV 2, 'a' || 'b', 1 <=> 2, 1 >>> 2":                   "% <=> >>> div ||",
		"SELECT -a, +a, ~a, -1, NOT a, a IS NULL, a IS NOT NULL":                "isnotnull isnull negative not positive ~",
		"SELECT CAST(1 AS INT), TRY_CAST(a AS MAP<INT,ARRAY<INT>>)":             "cast try_cast",
		"SELECT EXTRACT(YEAR FROM d), SUBSTRING(s FROM 2 FOR 1)":                "extract substring",
		"SELECT POSITION('a' IN s), TRIM(LEADING 'x' FROM s)":                   "ltrim position",
		"SELECT a NOT LIKE 'b' ESCAPE '#', a BETWEEN 1 AND 2, a IN (1, 2)":      "between in like not",
		"SELECT CASE WHEN a THEN 1 END, CASE a WHEN 1 THEN 2 ELSE 3 END":        "case when",
		"SELECT f(xs, (x, i) -> g(x)) FROM t WHERE EXISTS (SELECT h(1))":        "f g h",
		"SELECT f(a) FILTER (WHERE g(a)) OVER (ORDER BY h(a) ROWS 1 PRECEDING)": "f g h",
		"SELECT * FROM f(1) a LEFT JOIN u ON g(a.x) LATERAL VIEW h(y) v AS z":   "f g h",
		"SELECT f(a) FROM t GROUP BY ROLLUP(g(a)), GROUPING SETS ((a))":         "f g",
		"TABLE t |> WHERE f(a) |> EXTEND g(a) AS b |> AGGREGATE h(b)":           "f g h",
		"((SELECT f(1)) UNION (SELECT g(1))) ORDER BY 1":                        "f g",
		"SELECT wrapped(f(1)), mine.g(1)":                                       "f",
		"SELECT current_date, current_user FROM VALUES 1 t(current_user)":       "current_date",
		"DECLARE v INT DEFAULT f(1)":                                            "f",
		"EXPLAIN SELECT f(1)":                                                   "",
	} {
		if got := strings.Join(lastStatement(t, Spark(), text).Functions(), " "); got != want {
			t.Errorf("%s\ncalls %q, want %q", text, got, want)
		}
	}
}

func TestUserFunctionsAndEngineOperatorsAreNotSparkFunctions(t *testing.T) {
	if got := lastStatement(t, Spark(), "CREATE FUNCTION db.f(x INT) RETURN x", "SELECT f(g(1))").Functions(); !slices.Equal(got, []string{"g"}) {
		t.Errorf("after CREATE FUNCTION f, the calls are %v", got)
	}
	if got := lastStatement(t, DataFusion(), "SELECT -a, a IS NULL, arrow_cast(1, 'Int8')").Functions(); len(got) > 0 {
		t.Errorf("the engine's operators gave the calls %v", got)
	}
}

func callOfF(t *testing.T, dialect Dialect, result Result, statements ...string) model.Case {
	t.Helper()
	cases := lastStatement(t, dialect, statements...).Cases(model.Case{}, result)
	at := slices.IndexFunc(cases, func(c model.Case) bool { return c.Function == "f" })
	if at < 0 {
		t.Fatalf("%v: no call of f", statements)
	}
	return cases[at]
}

// show gives a value's type and text, with "?" for one that is opaque.
func show(v model.Value) string {
	switch {
	case v.Opaque:
		return string(v.Type) + " ?"
	case v.Null:
		return string(v.Type) + " NULL"
	case v.Items != nil:
		return string(v.Type) + " [" + showAll(v.Items) + "]"
	}
	return string(v.Type) + " " + v.Text
}

func showAll(values []model.Value) string {
	shown := make([]string, len(values))
	for i, v := range values {
		shown[i] = show(v)
	}
	return strings.Join(shown, ", ")
}

func TestConstantsAreTypedByDialect(t *testing.T) {
	for _, test := range []struct{ text, spark, dataFusion string }{
		{"1", "int 1", "bigint 1"},
		{"-2147483648", "int -2147483648", "bigint -2147483648"},
		{"1.50", "decimal(3,2) 1.5", "double 1.5"},
		{"-0.0", "decimal(1,1) 0", "double -0"},
		{"1e3", "double 1000", "double 1000"},
		{"-128::TINYINT", "tinyint -128", "tinyint ?"},
		{"-5::TINYINT", "tinyint -5", "tinyint -5"},
		{"300::TINYINT", "tinyint ?", "tinyint ?"},
		{"1.5::INT", "int ?", "int ?"},
		{"1.25::DECIMAL(3,1)", "decimal(3,1) ?", "decimal(3,1) ?"},
		{"12345678901234567.5::DECIMAL(20,1)", "decimal(20,1) 12345678901234567.5", "decimal(20,1) ?"},
		{"'-inf'::FLOAT", "float -Infinity", "float -Infinity"},
		{"' 1'::INT", "int ?", "int ?"},
		{"NULL::DATE", "date NULL", "date NULL"},
		{"DATE '2023-02-29'", "date ?", "date ?"},
		{"'2024-02-29T01:02:03.50'::TIMESTAMP", "timestamp 2024-02-29 01:02:03.5", "timestamp 2024-02-29 01:02:03.5"},
		{`'a\tb''c'`, "string a\tb'c", `string a\tb'c`},
		{`'\u00e9\%'`, `string é\%`, `string \u00e9\%`},
		{"X'0aF'", "binary 00af", "binary 00af"},
		{"X '10'", "binary 10", "binary 10"},
		{"array(1, NULL)", "array<int> [int 1, int NULL]", "array<bigint> [bigint 1, bigint NULL]"},
		{"array(1, 'a')", " ?", " ?"},
		{"map('k', true)", "map<string,boolean> [string k, boolean true]", "map<string,boolean> [string k, boolean true]"},
		{"map('k', true, 'k', false)", "map<string,boolean> ?", "map<string,boolean> ?"},
		{"named_struct('n', 'x')", "struct<n:string> [string x]", "struct<n:string> [string x]"},
		{"INTERVAL '-1-2' YEAR TO MONTH", "interval year to month -14", "interval ?"},
		{"INTERVAL 1 MINUTE 1.5 SECONDS", "interval minute to second 61500000", "interval ?"},
		{"x -> x", "function ?", "function ?"},
		{"g(1)", " ?", " ?"},
	} {
		for want, dialect := range map[*string]Dialect{&test.spark: Spark(), &test.dataFusion: DataFusion()} {
			if got := showAll(callOfF(t, dialect, Result{}, "SELECT f("+test.text+")").Arguments[0].Values); got != *want {
				t.Errorf("%s is %q, want %q", test.text, got, *want)
			}
		}
	}
}

func TestOnlyANumberWithoutACastIsBare(t *testing.T) {
	var got []bool
	for _, a := range callOfF(t, Spark(), Result{}, "SELECT f(1, 1L, CAST(1 AS INT), '1', c) FROM VALUES 1, NULL t(c)").Arguments {
		got = append(got, a.Bare)
	}
	if want := []bool{true, false, false, false, true}; !slices.Equal(got, want) {
		t.Errorf("bare: %v, want %v", got, want)
	}
}

func TestColumnsAreResolved(t *testing.T) {
	const table, view = "CREATE TABLE t (a SMALLINT) USING parquet; INSERT INTO t VALUES (1); ", "CREATE VIEW t AS VALUES (1), (2) v(a); "
	for text, want := range map[string]string{
		"SELECT f(col2) FROM VALUES (1, 'x'), (2, NULL)":                         "string x, string NULL",
		"SELECT f(v.a) FROM (SELECT b AS a FROM VALUES (1), (2.5) w(b)) v":       "decimal(11,1) 1, decimal(11,1) 2.5",
		"WITH w(a) AS (SELECT 1 UNION ALL SELECT 2L) SELECT f(a) FROM w":         "bigint 1, bigint 2",
		"SELECT f(CAST(a AS DOUBLE)) FROM VALUES (1) v(a), VALUES (3), (4) w":    "double 1, double 1",
		view + "SELECT f(a) FROM t":                                              "int 1, int 2",
		view + "SELECT 1 FROM t WHERE f(a)":                                      "int 1, int 2",
		view + "WITH t AS (SELECT 9 a) SELECT f(a) FROM t":                       "int 9",
		table + "INSERT INTO t VALUES (NULL); SELECT f(a) FROM t":                "smallint 1, smallint NULL",
		view + "SELECT f(a) FROM t WHERE a > 1":                                  "",
		view + "SELECT f(a) FROM (SELECT a, g(a) FROM t)":                        "",
		view + "SELECT f(a) FROM t LEFT JOIN VALUES (1) w(b)":                    "",
		view + "SELECT g(a -> f(a)) FROM t":                                      "",
		view + "DROP VIEW t; SELECT f(a) FROM t":                                 "",
		table + "INSERT OVERWRITE t VALUES (2); SELECT f(a) FROM t":              "",
		table + "CREATE VIEW v AS TABLE t; TRUNCATE TABLE t; SELECT f(a) FROM v": "",
	} {
		a := callOfF(t, Spark(), Result{}, strings.Split(text, "; ")...).Arguments[0]
		if got := showAll(a.Values); got != want || !a.Column {
			t.Errorf("%s\nhas %q (column: %v), want %q", text, got, a.Column, want)
		}
	}
}

func TestAFailedOrUnreadStatementLeavesNoFalseRows(t *testing.T) {
	session := NewSession(Spark())
	rows := func() int {
		statement, _ := session.Read("SELECT f(a) FROM t", true)
		return len(statement.calls[0].Arguments[0].Values)
	}
	session.Read("CREATE TABLE t AS SELECT 1 a", true)
	if session.Read("INSERT INTO t VALUES (2)", false); rows() != 1 {
		t.Errorf("%d rows after a failed insert", rows())
	}
	if session.Read("DELETE FROM t", true); rows() != 0 {
		t.Errorf("%d rows are known after a delete", rows())
	}
}

func ints(texts ...string) model.Outcome {
	var outcome model.Outcome
	for _, text := range texts {
		outcome.Values = append(outcome.Values, Scalar("int", text))
	}
	return outcome
}

func TestOutcomesBelongToTheirCalls(t *testing.T) {
	const rows = " FROM VALUES (2), (1) t(a)"
	failure := Result{Failure: model.Outcome{Error: true}}
	columns := func(sorted bool, outcomes ...model.Outcome) Result { return Result{Sorted: sorted, Columns: outcomes} }
	for _, test := range []struct {
		text   string
		result Result
		whole  bool
		values string
	}{
		{"SELECT g(1), f(1)", columns(true, ints("7"), ints("8")), true, "int 8"},
		{"SELECT g(f(1))", columns(true, ints("7")), false, ""},
		{"SELECT f(DISTINCT a)" + rows, columns(true, ints("7")), false, ""},
		{"SELECT f(a)" + rows, columns(true, ints("7")), true, "int 7"},
		{"SELECT f(1)" + rows, columns(true, ints("7")), true, ""},
		{"SELECT f(a)" + rows, columns(false, ints("7", "8")), true, "int 7, int 8"},
		{"SELECT f(a)" + rows, columns(true, ints("7", "8")), true, ""},
		{"SELECT f(a)" + rows + " ORDER BY 1", columns(false, ints("7", "8")), true, ""},
		{"SELECT a, f(a)" + rows, columns(true, ints("1", "2"), ints("7", "8")), true, "int 8, int 7"},
		{"SELECT f(a)" + rows + " GROUP BY a", columns(false, ints("7", "8")), true, ""},
		{"SELECT f(a)" + rows, failure, true, ""},
		{"SELECT f(1), g(1)", failure, false, ""},
		{"SELECT f(g(1))", failure, false, ""},
		{"SELECT f(CAST('x' AS INT))", failure, false, ""},
		{"VALUES (1) |> SELECT f(col1)", failure, false, ""},
		{"SELECT f(1) AS (a, b)", failure, false, ""},
		{"SELECT f(1) FROM missing", failure, false, ""},
	} {
		c := callOfF(t, Spark(), test.result, test.text)
		if got := showAll(c.Outcome.Values); c.Whole != test.whole || got != test.values || c.Outcome.Error != test.result.Failure.Error {
			t.Errorf("%s: whole %v with %q, want %v with %q", test.text, c.Whole, got, test.whole, test.values)
		}
	}
}

func TestAssignments(t *testing.T) {
	for text, want := range map[string]*Assignment{
		"SET a.B = x y;":       {Key: "a.B", Value: "x y"},
		"set a.b to 'UTC'":     {Key: "a.b", Value: "UTC"},
		"SET TIME ZONE 'UTC'":  {TimeZone: true, Value: "UTC"},
		"RESET a.b":            {Key: "a.b", Reset: true},
		"RESET":                {Reset: true},
		"SET a.b":              nil,
		"SET VARIABLE a.b = 1": nil,
	} {
		if diff := cmp.Diff(want, lastStatement(t, Spark(), text).Assignment); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestWhatIsNotUnderstoodSaysWhatItMayCall(t *testing.T) {
	_, notRead := NewSession(Spark()).Read("SELECT f(1) % 2, 'g(1)' secret FROM t MYSTERY secret", true)
	if notRead == nil || !slices.Equal(notRead.Functions, []string{"%", "f"}) || strings.Contains(notRead.Reason, "secret") {
		t.Errorf("got %+v", notRead)
	}
}

func TestHostileInputIsBounded(t *testing.T) {
	const n = 20_000
	doubling := "WITH t AS (SELECT 1 a)" + strings.Repeat(", t AS (SELECT struct(a, a) a, *, * FROM t)", 200) + " SELECT f(a) FROM t"
	for name, text := range map[string]string{
		"parentheses": "SELECT " + strings.Repeat("(", n),
		"signs":       "SELECT " + strings.Repeat("- ", n) + "a",
		"chain":       "SELECT 1" + strings.Repeat("+1", n),
		"casts":       "SELECT 1" + strings.Repeat("::INT", n),
		"relations":   "SELECT 1 FROM " + strings.Repeat("(", n),
		"types":       "SELECT 1::" + strings.Repeat("ARRAY<", n),
		"pipes":       "TABLE t" + strings.Repeat(" |> WHERE a", n),
		"joins":       "SELECT 1 FROM t" + strings.Repeat(", VALUES (1), (2) v", n),
		"items":       "SELECT f(1)" + strings.Repeat(", typeof(f(1))", n),
		"columns":     "SELECT f(a" + strings.Repeat(", a", n) + ") FROM VALUES (1" + strings.Repeat(", 1", n) + ")",
		"exponent":    "SELECT CAST('1e999999999' AS DECIMAL(9,0))",
		"doubling":    doubling,
		"values":      strings.ReplaceAll(doubling, ", *, *", ""),
		"arrays":      strings.ReplaceAll(strings.ReplaceAll(doubling, ", *, *", ""), "struct", "array"),
	} {
		start := time.Now()
		if statement, notRead := NewSession(Spark()).Read(text, true); notRead == nil {
			statement.Cases(model.Case{}, Result{})
		}
		if elapsed := time.Since(start); elapsed > 10*time.Second {
			t.Errorf("%s took %v", name, elapsed)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("CREATE TABLE t (a INT, b ARRAY<STRING>); INSERT INTO t VALUES (1, array('x')); SELECT a, f(a, b[0]), typeof(f(a)) FROM t")
	f.Add("WITH w AS (VALUES (1, 2.5), (NULL, 1e3)) SELECT CASE col1 WHEN 1 THEN -col2 END, map('a', X'0F') FROM w, w v ORDER BY 1")
	f.Add(`SELECT INTERVAL '1 2:3' DAY TO MINUTE, trim(BOTH '\u0041' FROM "b"), arrow_cast([1], 'x'), DECIMAL(3,1) '1' |> SET a = 1`)
	f.Add("SELECT `cast`(), `try_cast`(1), `map`(), `arrow_cast`(), `-`(), `typeof`()")
	f.Add("SET TIME ZONE 'UTC'; DECLARE v = named_struct('a', DATE '2020-01-01')::STRUCT<a: TIMESTAMP>")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{Spark(), DataFusion()} {
			statement, notRead := NewSession(dialect).Read(text, true)
			if notRead != nil {
				continue
			}
			for _, c := range statement.Cases(model.Case{}, Result{Sorted: true, Columns: []model.Outcome{ints("1", "2"), ints("3", "4")}}) {
				if query, ok := Call(c); ok && !strings.HasPrefix(query, "SELECT ") {
					t.Errorf("printed %q", query)
				}
			}
		}
	})
}
