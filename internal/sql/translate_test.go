package sql

import (
	"strings"
	"testing"
)

func TestTranslation(t *testing.T) {
	for text, want := range map[string]string{
		`SELECT f(1::INT, 'a\b'::TEXT);`:                       `SELECT f(CAST(1 AS INT), CAST('a\\b' AS STRING))`,
		`SELECT -1::int8::float4`:                              `SELECT -CAST(CAST(1 AS BIGINT) AS FLOAT)`,
		`SELECT f([1, 2]::int[], array[3], make_array())`:      `SELECT f(CAST(array(1, 2) AS ARRAY<INT>), array(3), array())`,
		`SELECT arrow_typeof(arrow_cast(x, 'LargeUtf8'))`:      `SELECT typeof(CAST(x AS STRING))`,
		`SELECT map(['a'], [1]), map('a', 1)`:                  `SELECT map_from_arrays(array('a'), array(1)), map('a', 1)`,
		`SELECT DECIMAL(5,2) '1.5', "column1" FROM VALUES (1)`: "SELECT CAST('1.5' AS DECIMAL(5,2)), `column1` FROM VALUES (1)",
		`SELECT column2 FROM VALUES (1, 2)`:                    `SELECT col2 FROM VALUES (1, 2)`,
		`SELECT arrow_cast(19000, 'Date32'), 5::int::date`:     `SELECT CAST(date_from_unix_date(19000) AS DATE), CAST(date_from_unix_date(CAST(5 AS INT)) AS DATE)`,
	} {
		if got, err := NewTranslator(DataFusion()).Readings(text); err != nil || got[0].SQL != want {
			t.Errorf("%s\n got %v, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestABareNumberHasSeveralReadings(t *testing.T) {
	readings, _ := NewTranslator(DataFusion()).Readings("SELECT f(1, 2.5) ORDER BY 1 LIMIT 2")
	var got []string
	for _, reading := range readings {
		got = append(got, strings.TrimSuffix(reading.SQL, " ORDER BY 1 LIMIT 2"))
	}
	if want := "SELECT f(1, 2.5); SELECT f(1, 2.5D); SELECT f(1L, 2.5D)"; strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func TestWhatSparkLacksIsApproximateOrRefused(t *testing.T) {
	translator := NewTranslator(DataFusion())
	for _, text := range []string{"SELECT f(arrow_cast(1, 'UInt8'))", "SELECT f(1 / 2)", "SELECT f(x)::text"} {
		if readings, err := translator.Readings(text); err != nil || readings[0].Approximate == "" {
			t.Errorf("%s: %v, %v", text, readings, err)
		}
	}
	for _, text := range []string{"SELECT a[1]", "SELECT 1::int unsigned", "SELECT f("} {
		if readings, err := translator.Readings(text); err == nil {
			t.Errorf("%s: %v", text, readings)
		}
	}
}

func TestTablesBecomeViews(t *testing.T) {
	translator := NewTranslator(DataFusion())
	for _, statement := range []string{
		"CREATE TABLE unused AS VALUES (0)", "CREATE TABLE a(n INT)", "INSERT INTO a VALUES (1)", "INSERT INTO a VALUES (2)", "CREATE VIEW b AS SELECT n FROM a",
	} {
		translator.Define(statement)
	}
	readings, err := translator.Readings("SELECT f(n) FROM b")
	if err != nil || len(readings[0].Setup) != 2 || strings.Count(readings[0].Setup[0], "UNION ALL") != 1 ||
		readings[0].Setup[1] != "CREATE TEMPORARY VIEW `b` AS SELECT n FROM a" {
		t.Errorf("%v, %v", readings, err)
	}
	translator.Define("DROP TABLE b")
	if readings, _ := translator.Readings("SELECT f(n) FROM b"); readings[0].Setup != nil {
		t.Errorf("a dropped table is still made: %v", readings)
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add("CREATE TABLE t(a INT) AS VALUES (1::int)", "SELECT arrow_cast(a, 'Time32(Second)'), [1.5], DATE '2020-01-01' FROM t")
	f.Fuzz(func(t *testing.T, statement, query string) {
		translator := NewTranslator(DataFusion())
		translator.Define(statement)
		plain, err := translator.Readings(query)
		if spaced, again := translator.Readings("\n " + query + "\n"); (err == nil) != (again == nil) || len(plain) != len(spaced) {
			t.Errorf("white space around it changes the readings: %v, %v", err, again)
		}
	})
}
