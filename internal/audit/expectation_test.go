package audit

import (
	"strings"
	"testing"

	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/golden"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// goldenCases reads lines of "call => type => output" as Spark's cases of f, with
// ANSI on and in Spark's own zone. A line without an arrow is a statement.
func goldenCases(t *testing.T, lines ...string) []model.Case {
	t.Helper()
	const root = "sql/core/src/test/resources/sql-tests/"
	var text strings.Builder
	for _, line := range append([]string{"RESET"}, lines...) {
		query, schema, output := line, "", ""
		switch parts := strings.Split(line, " => "); len(parts) {
		case 3:
			query, schema, output = "SELECT "+parts[0], "f:"+parts[1], parts[2]
		case 2:
			exception := "SparkException"
			if strings.HasPrefix(parts[1], "DATATYPE") {
				exception = "AnalysisException"
			}
			query, output = "SELECT "+parts[0], "org.example."+exception+"\n"+`"errorClass" : "`+parts[1]+`"`
		}
		text.WriteString("-- !query\n" + query + "\n-- !query schema\nstruct<" + schema + ">\n-- !query output\n" + output + "\n\n\n")
	}
	results := golden.Read(source.Memory{root + "inputs/f.sql": "", root + "results/f.sql.out": text.String()}, model.Yes)
	if len(results.Unread) > 0 {
		t.Fatalf("unread %v", results.Unread)
	}
	var cases []model.Case
	for _, c := range results.Cases {
		if c.Function == "f" {
			cases = append(cases, c)
		}
	}
	return cases
}

type factEdit func(*model.SparkFunction)

func releaseWith(t *testing.T, name string, edit factEdit, lines ...string) Release {
	function := &model.SparkFunction{
		Name: "f", Kind: model.Scalar, ANSISensitive: model.No, TimeZone: model.No, Deterministic: model.Yes,
		Evaluation: []model.Code{{Location: model.Location{File: "F.scala", Line: 1}}},
	}
	if edit != nil {
		edit(function)
	}
	tests := model.SparkTests{Cases: goldenCases(t, lines...)}
	return Release{Name: name, Function: function, Tests: func() model.SparkTests { return tests }}
}

func expectationsOf(t *testing.T, slt string, releases ...Release) []model.Finding {
	t.Helper()
	suite := slttests.Read(source.Memory{"datafusion/sqllogictest/test_files/spark/f.slt": slt})
	if len(suite.ByFunction["f"].Cases) == 0 {
		t.Fatalf("no case in %q", slt)
	}
	return wrongExpectations(&Subject{
		Name: "f", Baseline: releases[len(releases)-1], Releases: releases, Engine: &model.EngineFunction{Tests: suite.ByFunction["f"]},
	})
}

func expects(letter, call, output string) string {
	return "query " + letter + "\nSELECT " + call + "\n----\n" + output + "\n\n"
}

func fails(pattern, call string) string {
	return "query error " + pattern + "\nSELECT " + call + "\n\n"
}

func taking(types ...model.Type) factEdit {
	return func(f *model.SparkFunction) {
		f.ImplicitCasts, f.Signatures = model.Yes, []model.Signature{{}}
		for _, t := range types {
			f.Signatures[0].Parameters = append(f.Signatures[0].Parameters, model.Parameter{Types: []model.Type{t}})
		}
	}
}

func edited(edits ...factEdit) factEdit {
	return func(f *model.SparkFunction) {
		for _, edit := range edits {
			edit(f)
		}
	}
}

func TestExpectationRules(t *testing.T) {
	const (
		ansiOn  = "statement ok\nset datafusion.execution.enable_ansi_mode = true\n\n"
		ansiOff = "SET spark.sql.ansi.enabled=false"
		quote   = "## Original Query: SELECT f('a');\n## PySpark 1.0 Result: {'f(a)': 1, 'typeof(f(a))': 'int'}\n"
	)
	sensitive := func(f *model.SparkFunction) { f.ANSISensitive = model.Yes }
	zoned := func(f *model.SparkFunction) { f.TimeZone = model.Yes }
	intolerant := func(f *model.SparkFunction) { f.NullIntolerant = model.Yes }
	aggregate := func(f *model.SparkFunction) { f.Kind = model.Aggregate }
	nullable := func(n model.Nullability) factEdit { return func(f *model.SparkFunction) { f.Nullable = n } }
	returning := func(t model.Type) factEdit { return func(f *model.SparkFunction) { f.ResultType = &t } }
	throwing := func(class string, ansiOnly bool) factEdit {
		return func(f *model.SparkFunction) { f.Errors = []model.ThrownError{{Class: class, ANSIOnly: ansiOnly}} }
	}
	zeroGuard := func(f *model.SparkFunction) { f.Guards = []model.Guard{{Kind: "zero"}} }
	zeros := []string{"f(1, 0) => int => NULL", "f(2L, 0L) => bigint => NULL", "f(3S, 0S) => smallint => NULL"}
	several := func(f *model.SparkFunction) {
		f.Signatures = []model.Signature{{Parameters: []model.Parameter{{Types: []model.Type{"array", "binary", "boolean", "string"}}}}}
	}
	kept := []string{"f('a') => string => a", "f(array(1)) => array<int> => [1]"}
	one := func(line ...string) []string { return line }

	for _, test := range []struct {
		why, rule string
		facts     factEdit
		spark     []string
		engine    string
	}{
		{"another value", "contradicted", nil, one("f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"the same value", "", nil, one("f(1) => int => 2"), expects("I", "f(1::INT)", "2")},
		{"another type", "", nil, one("f(1) => int => 2"), expects("I", "f(1::BIGINT)", "3")},
		{"a bare literal that may be wider", "", nil, one("f(1) => int => 2"), expects("I", "f(1)", "3")},
		{"a bare literal for an int", "contradicted", taking("int"), one("f(1) => int => 2"), expects("I", "f(1)", "3")},
		{"an exact implicit cast", "contradicted", taking("date"), one("f('2020-01-01') => int => 2"), expects("I", "f(DATE '2020-01-01')", "3")},
		{"an untyped NULL", "contradicted", nil, one("f(NULL::INT) => array<int> => [null]"), expects("?", "f(NULL)", "NULL")},
		{"one row of a column", "contradicted", nil, one("f(2) => int => 2"), expects("I", "f(column1) FROM VALUES (1::INT), (2::INT)", "2\n3")},
		{"an error on one side", "contradicted", nil, one("f(1) => BAD"), expects("I", "f(1::INT)", "3")},
		{"an error on both", "", nil, one("f(1) => BAD"), fails("other", "f(1::INT)")},
		{"a mode that matters", "", sensitive, one("f(1) => BAD"), expects("I", "f(1::INT)", "3")},
		{"the same mode", "contradicted", sensitive, one("f(1) => BAD"), ansiOn + expects("I", "f(1::INT)", "3")},
		{"a cast that the mode decides", "", taking("int"), one("f('x') => BAD"), expects("I", "f('x')", "NULL")},
		{"a zone that matters", "", zoned, one("f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"the same zone", "contradicted", zoned, one("SET TIME ZONE 'UTC'", "f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"a timestamp in another zone", "", nil, one("f(TIMESTAMP '2020-01-01') => int => 2"), expects("I", "f(TIMESTAMP '2020-01-01')", "3")},
		{"another setting", "", nil, one("SET spark.sql.legacy.x=true", "f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"a setting of the planner", "contradicted", nil, one("SET spark.sql.codegen.x=true", "f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"chance", "", func(f *model.SparkFunction) { f.Deterministic = model.No }, one("f(1) => int => 2"), expects("I", "f(1::INT)", "3")},
		{"the same nested call", "contradicted", nil, one(ansiOff, "SET TIME ZONE 'UTC'", "f(g('a')) => int => 2"), expects("I", "f(g('a'))", "3")},
		{"another nested call", "", nil, one(ansiOff, "SET TIME ZONE 'UTC'", "f(g('a')) => int => 2"), expects("I", "f(g('b'))", "3")},
		{"a rounded double", "", nil, one("f(1) => double => 1.0E-20"), expects("R", "f(1::INT)", "0")},
		{"a decimal's scale", "", nil, one("f(1) => decimal(3,2) => 1.50"), expects("R", "f(1::INT)", "1.5")},
		{"a bigint's last digit", "contradicted", nil, one("f(1) => bigint => 9007199254740993"), expects("I", "f(1::INT)", "9007199254740992")},
		{"binary", "", nil, one("f(1) => binary => hi"), expects("?", "f(1::INT)", "6869")},
		{"a comma in a list's string", "", nil, one(`f(1) => array<string> => ["a, b"]`), expects("?", "f(1::INT)", "[a, b]")},
		{"a map's order", "", nil, one("f(1) => map<int,int> => {1:2,3:4}"), expects("?", "f(1::INT)", "{3: 4, 1: 2}")},
		{"a map's value", "contradicted", nil, one("f(1) => map<int,int> => {1:2,3:4}"), expects("?", "f(1::INT)", "{3: 5, 1: 2}")},
		{"an aggregate", "contradicted", aggregate, one("f(a) FROM VALUES 1, 2 t(a) => int => 3"), expects("I", "f(column1::INT) FROM VALUES (1), (2)", "4")},
		{"an aggregate's order", "", aggregate, one("f(a) FROM VALUES 1, 2 t(a) => array<int> => [1,2]"), expects("?", "f(column1::INT) FROM VALUES (1), (2)", "[2, 1]")},

		{"an ANSI error with ANSI off", "ansi-error", edited(sensitive, throwing("BAD", true)), one("f(1) => BAD"), fails("", "f(1::INT)")},
		{"an error of both modes", "", edited(sensitive, throwing("BAD", false)), one("f(1) => BAD"), fails("", "f(1::INT)")},
		{"a value for NULL", "null-argument", intolerant, nil, expects("I", "f(1, NULL)", "0")},
		{"an error for NULL", "null-argument", edited(intolerant, taking("int")), nil, fails("", "f(NULL::INT)")},
		{"an error for NULL of a wrong type", "", edited(intolerant, taking("int")), nil, fails("", "f(NULL::DATE)")},
		{"NULL inside an array", "", intolerant, nil, expects("I", "f([NULL])", "0")},
		{"NULL that cannot be", "never-null", nullable(model.NullableNever), nil, expects("I", "f(NULL)", "NULL")},
		{"NULL from no NULL", "never-null", nullable(model.NullableFromInputs), nil, expects("I", "f(1)", "NULL")},
		{"NULL from a NULL", "", nullable(model.NullableFromInputs), nil, expects("I", "f([NULL])", "NULL")},
		{"the string NULL", "", nullable(model.NullableNever), nil, expects("T", "f('null')", "NULL")},
		{"a declaration that Spark's tests refute", "", nullable(model.NullableNever), one("f(9) => int => NULL"), expects("I", "f(NULL)", "NULL")},
		{"a type letter", "result-type", returning("bigint"), nil, expects("R", "f(1)", "1")},
		{"a type's name", "result-type", returning("bigint"), nil, expects("T", "arrow_typeof(f(1))", "Int32")},
		{"the right type", "", returning("bigint"), nil, expects("IT", "f(1), arrow_typeof(f(1))", "1 Int64")},
		{"a type by example", "type-by-example", nil, one("f(X'61') => binary => a"), expects("T", "f(X'62')", "b")},
		{"a type that a string names", "", nil, one("f('a') => binary => a"), expects("T", "f('b')", "b")},
		{"a type that is kept", "type-not-kept", several, kept, expects("T", "f(X'62')", "b")},
		{"a type that is not always kept", "", several, append(one("f(true) => string => a"), kept...), expects("T", "f(X'62')", "b")},
		{"an arity", "refused-arity", taking("int"), nil, expects("I", "f(1, 2)", "1")},
		{"an arity of the parser's", "", taking("int"), one("f(3, 4) => int => 1"), expects("I", "f(1, 2)", "1")},
		{"refused types", "refused-types", nil, one("f(true) => DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE"), expects("I", "f(false)", "1")},
		{"a refused value", "", nil, one("f(true) => DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE"), expects("I", "f(false)", "1")},
		{"a refusal of what Spark casts", "accepted-call", taking("date"), nil, fails("Failed to coerce", "f('x')")},
		{"a cast that fails with ANSI on", "", taking("date"), nil, ansiOn + fails("Failed to coerce", "f('x')")},
		{"a refusal that Spark shares", "", taking("date"), nil, fails("Failed to coerce", "f(true)")},
		{"an overflow that Java wraps", "error-not-raised", taking("int"), nil, fails("overflow", "f(1::INT)")},
		{"a number too wide to cast", "", taking("int"), nil, fails("overflow", "f(2147483648)")},
		{"errors with ANSI on only", "error-not-raised", edited(taking("int"), throwing("BAD", true)), nil, fails("", "f(1::INT)")},
		{"an error that Spark may raise", "", edited(taking("int"), throwing("BAD", false)), nil, fails("", "f(1::INT)")},
		{"a string that a library may refuse", "", taking("string"), nil, fails("", "f('x')")},
		{"a zero", "zero-argument", zeroGuard, zeros, expects("R", "f(1.5, 0.0)", "NaN")},
		{"a zero that does not decide", "", zeroGuard, append(one("f(9, 0) => int => 1"), zeros...), expects("R", "f(1.5, 0.0)", "NaN")},
		{"duplicate keys", "duplicate-key", throwing("DUPLICATED_MAP_KEY", false), nil, expects("?", "f([1, 1], [2, 3])", "{1: 3}")},
		{"duplicate keys by policy", "", throwing("DUPLICATED_MAP_KEY", false), nil,
			"statement ok\nset datafusion.spark.map_key_dedup_policy = 'LAST_WIN'\n\n" + expects("?", "f([1, 1], [2, 3])", "{1: 3}")},
		{"a quoted answer", "quoted-answer", nil, nil, quote + expects("I", "f('a')", "2")},
		{"a quoted answer that is out of date", "", taking("string"), one("f('a') => int => 2"), quote + expects("I", "f('a')", "2")},
	} {
		var got []string
		for _, finding := range expectationsOf(t, test.engine, releaseWith(t, "2.0", test.facts, test.spark...)) {
			if got = append(got, strings.TrimPrefix(finding.Rule, "expectation-")); strings.Contains(finding.Message+finding.NextStep, "{expected}") {
				t.Errorf("%s: a placeholder is left in %q", test.why, finding.Message)
			}
		}
		if strings.Join(got, " ") != test.rule {
			t.Errorf("%s: got %q, want %q", test.why, got, test.rule)
		}
	}
}

func TestARecordHasOneFindingThatCitesEveryRelease(t *testing.T) {
	sensitive := func(f *model.SparkFunction) { f.ANSISensitive = model.Yes }
	const off = "SET spark.sql.ansi.enabled=false"
	findings := expectationsOf(t, "# A comment\n"+expects("II", "f(1::INT), f(2::INT)", "7 8"),
		releaseWith(t, "1.0", sensitive, off, "f(1) => int => 7"),
		releaseWith(t, "2.0", sensitive, "f(1) => int => 7", off, "f(1) => int => NULL", "f(2) => int => NULL"))
	const want = "The test expects 7 from f(1), but Spark 2.0's golden result gives NULL." +
		" Spark does as the test expects only with ANSI on. The test agrees with Spark 1.0."
	if len(findings) != 1 {
		t.Fatalf("got %+v", findings)
	}
	if got := findings[0]; got.Message != want || got.Line != 2 || got.Severity != model.Error || got.ANSI != model.No || len(got.Spark) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestChangedAnswers(t *testing.T) {
	before := goldenCases(t, "f(1) => int => 1", "f(2) => int => 2", "f(3) => OLD", "f(4) => int => 4", "f(5) => int => 5",
		"f(6) => int => 6", "f(6) => int => 0", "f(7) => int => 7", "f(8) => DATATYPE_MISMATCH")
	after := goldenCases(t, "f(1) => int => 1", "f(2) => bigint => 2", "f(3) => NEW", "f(4) => int => NULL", "f(4) => int => NULL",
		"f(5L) => int => 0", "f(6) => int => 1", "f(8) => int => 8", "SET spark.sql.ansi.enabled=false", "f(7) => int => 0")
	var got []string
	for _, change := range ChangedAnswers(before, after) {
		got = append(got, callText(change.Before)+" "+string(change.Kind))
	}
	if want := "f(2) types, f(3) error, f(4) behaviour, f(8) types"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
