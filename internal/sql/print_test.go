package sql

import (
	"testing"

	"sparkaudit/internal/model"
)

func lastCase(t *testing.T, dialect Dialect, query string) model.Case {
	t.Helper()
	cases := lastStatement(t, dialect, query).Cases(model.Case{}, Result{Columns: []model.Outcome{{}}})
	return cases[len(cases)-1]
}

func TestPrintedCallsReadBackUnchanged(t *testing.T) {
	for _, query := range []string{
		`SELECT f(1Y, -2S, 3, 4L, 1.5D, true, NULL, CAST(NULL AS DATE), X'00FF')`,
		`SELECT f(CAST('1.5' AS FLOAT), CAST('-0' AS DOUBLE), CAST('NaN' AS DOUBLE), 1.25, CAST('1' AS DECIMAL(5,2)))`,
		`SELECT f('it\'s \\ é\u000A\u0024{x}', DATE '2024-01-31', TIMESTAMP_NTZ '2024-01-31 01:02:03.5')`,
		`SELECT f(array(1, CAST(NULL AS INT)), CAST(array() AS ARRAY<INT>), map('k', array()), named_struct('n', 1))`,
		`SELECT f(INTERVAL '3' MONTH, CAST(INTERVAL '-1.5' SECOND AS INTERVAL DAY TO SECOND))`,
		`SELECT f(c0, 'x', c1) FROM VALUES (1, 'a'), (CAST(NULL AS INT), 'b') AS t(c0, c1)`,
		`SELECT f(g('x'), (1 + 2), CAST('x' AS INT))`,
		`SELECT 7 % -2`,
		`SELECT 7 DIV 2`,
		`SELECT 1.5 * CAST(2 AS INT)`,
		`SELECT 'a' LIKE 'b' ESCAPE '#'`,
		`SELECT 1 BETWEEN 2 AND 3`,
		`SELECT 1 IN (2, 3)`,
		`SELECT ~(1)`,
		`SELECT CASE WHEN true THEN 1 ELSE 2 END`,
		`SELECT CASE 1 WHEN 2 THEN 3 END`,
		`SELECT TRY_CAST('1' AS DECIMAL(3,1))`,
	} {
		if got, _ := Call(lastCase(t, Spark(), query)); got != query {
			t.Errorf("got  %s\nwant %s", got, query)
		}
	}
}

func TestAnotherDialectIsPrintedAsSparks(t *testing.T) {
	got, _ := Call(lastCase(t, DataFusion(), `SELECT f([1], 'a\b'::TEXT, column1) FROM VALUES (2.5::FLOAT8)`))
	if want := `SELECT f(array(1L), 'a\\b', c0) FROM VALUES (2.5D) AS t(c0)`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatIsNotKnownIsNotPrinted(t *testing.T) {
	for _, query := range []string{"SELECT f(a) FROM t", "SELECT f(x -> x)", "SELECT f(1::DECIMAL(40,2))", "SELECT f(g(variable))"} {
		if got, ok := Call(lastCase(t, Spark(), query)); ok {
			t.Errorf("%s was printed as %s", query, got)
		}
	}
	if got, ok := Literal(model.Value{Text: "1"}); ok {
		t.Errorf("a value without a type was printed as %s", got)
	}
}
