package golden

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

const root = "sql/core/src/test/resources/sql-tests/"

func entry(query, schema, output string) string {
	return "-- !query\n" + query + "\n-- !query schema\nstruct<" + schema + ">\n-- !query output\n" + output + "\n\n\n"
}

var probe = entry("SELECT f(1)", "f(1):int", "2")

func setting(statement, key, value string) string {
	return entry(statement, "key:string,value:string", key+"\t"+value)
}

// suiteOf makes a suite with one input and its results, beside a directory of the named kind.
func suiteOf(sibling, name, input, results string) source.Memory {
	return source.Memory{
		root + "inputs/" + name: input, root + "results/" + name + ".out": "-- Made by a test\n" + results,
		root + "inputs/" + sibling + "/other.sql":      "--IMPORT " + name,
		root + "results/" + sibling + "/other.sql.out": entry("SELECT 1", "1:int", "1"),
	}
}

func read(t *testing.T, tree source.Tree, ansiDefault model.Flag) *Results {
	t.Helper()
	results := Read(tree, ansiDefault)
	return results
}

func TestModes(t *testing.T) {
	const key = "spark.sql.ansi.enabled"
	on, off := model.Yes, model.No
	for _, test := range []struct {
		why, sibling, name, input, before string
		ansiDefault, want                 model.Flag
	}{
		{"beside ansi/", "ansi", "a.sql", "", "", off, off},
		{"beside ansi/, after the default changed", "ansi", "a.sql", "", "", on, off},
		{"beside nonansi/", "nonansi", "sub/a.sql", "", "", on, on},
		{"beside neither", "sub", "a.sql", "", "", on, on},
		{"in ansi/", "ansi", "ansi/a.sql", "", "", off, on},
		{"in nonansi/", "nonansi", "nonansi/a.sql", "", "", on, off},
		{"in postgreSQL/", "ansi", "udf/postgreSQL/a.sql", "", "", off, on},
		{"a group that sets no mode", "ansi", "timestampNTZ/a.sql", "", "", on, on},
		{"--SET", "nonansi", "a.sql", "--SET x=1," + key + " = false\n", "", on, off},
		{"a comment", "nonansi", "a.sql", "-- SET " + key + "=false\n", "", on, on},
		{"--IMPORT", "nonansi", "a.sql", "--IMPORT nonansi/other.sql\n", "", on, on},
		{"one dimension", "ansi", "a.sql", "--CONFIG_DIM1 " + key + "=true\n", "", off, on},
		{"both dimensions", "ansi", "a.sql", "--CONFIG_DIM1 " + key + "=true\n--CONFIG_DIM1 " + key + "=false\n", "", off, off},
		{"SET", "ansi", "a.sql", "", setting("SET "+key+"=TRUE", key, "TRUE"), off, on},
		{"SET in a string", "ansi", "a.sql", "", setting("EXECUTE IMMEDIATE 'SET ...'", key, "true"), off, on},
		{"a SET that failed", "ansi", "a.sql", "", entry("SET "+key+"=true", "", "java.lang.Exception\nno"), off, off},
		{"RESET", "ansi", "ansi/a.sql", "", entry("RESET "+key, "", ""), off, off},
		{"RESET of another", "ansi", "ansi/a.sql", "", entry("RESET x", "", ""), off, on},
	} {
		results := read(t, suiteOf(test.sibling, test.name, test.input, test.before+probe), test.ansiDefault)
		if len(results.Cases) != 1 || results.Cases[0].ANSI != test.want || len(results.Problems) > 0 {
			t.Errorf("%s: got %+v, want ANSI %s", test.why, results, test.want)
		}
	}
}

func TestSettingsApplyFromWhereTheyAreSet(t *testing.T) {
	stamp := entry("SELECT f(TIMESTAMP '2020-01-01')", "f:int", "1")
	results := read(t, suiteOf("ansi", "timestampNTZ/a.sql", "", stamp+
		setting("SET TIME ZONE INTERVAL 1 HOUR", model.TimeZoneSetting, "+01:00")+stamp+entry("RESET", "", "")+stamp), model.No)
	var got []string
	for _, c := range results.Cases {
		got = append(got, c.Origin.String()[len(root):]+" "+c.Settings[model.TimeZoneSetting]+" "+string(c.Arguments[0].Type))
	}
	want := []string{
		"results/timestampNTZ/a.sql.out:3 America/Los_Angeles timestamp_ntz",
		"results/timestampNTZ/a.sql.out:19 +01:00 timestamp_ntz",
		"results/timestampNTZ/a.sql.out:35 America/Los_Angeles timestamp",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOutcomes(t *testing.T) {
	value := func(t model.Type, text string, items ...model.Value) model.Value {
		return model.Value{Type: t, Text: text, Items: items}
	}
	one := func(v model.Value) model.Outcome { return model.Outcome{Type: v.Type, Values: []model.Value{v}} }
	for _, test := range []struct {
		schema, output string
		want           model.Outcome
	}{
		{"f(12:30, a:b):double", "1.0E10", one(value("double", "1e+10"))},
		{"f:decimal(4,2)", "1.50", one(value("decimal(4,2)", "1.5"))},
		{"f:string", "", one(value("string", ""))},
		{"f:string", "two\nlines", model.Outcome{Type: "string"}},
		{"f:string", "id#x", one(model.Value{Type: "string", Opaque: true})},
		{"f:int", "", model.Outcome{Type: "int"}},
		{"f:date", "NULL", one(model.Value{Type: "date", Null: true})},
		{"f:binary", "hi", one(value("binary", "6869"))},
		{"f:binary", "\uFFFD", one(model.Value{Type: "binary", Opaque: true})},
		{"f:interval day", "-1 00:00:01.000000000", one(value("interval day", "-86401000000"))},
		{"f:array<string>", `["a,]",null]`, one(value("array<string>", "", value("string", "a,]"), model.Value{Type: "string", Null: true}))},
		{"f:array<string>", `["a"b"]`, one(model.Value{Type: "array<string>", Opaque: true})},
		{"f:map<int,time(6)>", "{1:01:02:03}", one(value("map<int,time(6)>", "", value("int", "1"), value("time(6)", "01:02:03")))},
		{"f:struct<a:int>", `{"a":1}`, one(value("struct<a:int>", "", value("int", "1")))},
		{"", "org.example.AnalysisException\n{\n  \"errorClass\" : \"BAD.TYPE\"\n}", model.Outcome{Error: true, ErrorClass: "BAD.TYPE", Rejected: true}},
		{"", "java.lang.ArithmeticException\ntoo big", model.Outcome{Error: true, ErrorClass: "ArithmeticException"}},
	} {
		c := read(t, suiteOf("ansi", "a.sql", "", entry("SELECT f(1)", test.schema, test.output)), model.No).Cases[0]
		if diff := cmp.Diff(test.want, c.Outcome); diff != "" || !c.Whole {
			t.Errorf("%s %q (whole: %v):\n%s", test.schema, test.output, c.Whole, diff)
		}
	}
}

func TestRecordsThatAreNotUnderstoodAreCounted(t *testing.T) {
	results := read(t, suiteOf("ansi", "a.sql", "", entry("BEGIN g(1); END", "", "")+
		entry("SELECT h(1,)", "", "org.example.ParseException\n{}")+"-- !query\nSELECT k(1)\n"), model.No)
	var got []string
	for _, unread := range results.Unread {
		got = append(got, strings.Join(unread.Functions, ","))
	}
	if diff := cmp.Diff([]string{"g", "", "k"}, got); diff != "" || results.Records != 4 || len(results.Cases) > 0 {
		t.Errorf("%d records, %d cases\n%s", results.Records, len(results.Cases), diff)
	}
}

func TestMovedAndLostDirectories(t *testing.T) {
	for _, test := range []struct {
		from, to string
		modes    []model.Flag
	}{
		{"results/", "elsewhere/answers", []model.Flag{model.No}},
		{"inputs/", "elsewhere/queries", []model.Flag{model.No}},
		{"results/", "", nil},
		{"inputs/", "", []model.Flag{model.Unestablished}},
		{"inputs/a.sql", "", []model.Flag{model.Unestablished}},
	} {
		tree := suiteOf("ansi", "a.sql", "", probe)
		tree[root+"analyzer-results/a.sql.out"] = probe
		for file, text := range maps.Clone(tree) {
			if rest, found := strings.CutPrefix(file, root+test.from); found {
				if delete(tree, file); test.to != "" {
					tree[test.to+"/"+rest] = text
				}
			}
		}
		results := read(t, tree, model.No)
		var modes []model.Flag
		for _, c := range results.Cases {
			modes = append(modes, c.ANSI)
		}
		if len(results.Problems) != 1 || results.Problems[0].MovedTo != test.to || !cmp.Equal(modes, test.modes) {
			t.Errorf("%s to %q: modes %v, problems %+v", test.from, test.to, modes, results.Problems)
		}
	}
}

func TestExamples(t *testing.T) {
	cases, unread := Examples("f", []model.Example{
		{SQL: "SELECT f(g(1));", Output: " [1]"},
		{SQL: "SET spark.sql.ansi.enabled=false;", Output: "spark.sql.ansi.enabled\tfalse"},
		{SQL: "SELECT f(c) FROM VALUES (2), (1) t(c);", Output: " b\n a"},
		{SQL: "SELECT f('x');", Output: "[SOME_ERROR] Some text"},
		{SQL: "SELECT f(1) ???", Location: model.Location{Line: 9}},
	}, model.Yes)
	var got []any
	for _, c := range cases {
		got = append(got, c.ANSI, c.Outcome)
	}
	want := []any{
		model.Yes, model.Outcome{Values: []model.Value{{Text: "[1]", Items: []model.Value{{Text: "1"}}}}},
		model.No, model.Outcome{Values: []model.Value{{Text: "b"}, {Text: "a"}}},
		model.No, model.Outcome{Error: true, ErrorClass: "SOME_ERROR"},
	}
	if diff := cmp.Diff(want, got); diff != "" || len(unread) != 1 || unread[0].Line != 9 {
		t.Errorf("unread: %v\n%s", unread, diff)
	}
}

func TestRawStringsAreReadAsSuchAndLeaveNoSetting(t *testing.T) {
	cases, _ := Examples("f", []model.Example{{SQL: "SET spark.sql.parser.escapedStringLiterals=true"}, {SQL: `SELECT f('\t')`}}, model.Yes)
	if c := cases[0]; c.Arguments[0].Values[0].Text != `\t` || len(c.Settings) != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestUncheckedExamples(t *testing.T) {
	hint := suite().ExampleChecks
	classes, problem := UncheckedExamples(source.Memory{hint.Paths[0]: "val a = Set(classOf[Earlier])\n\ntest(\"" + hint.Marker +
		"\") {\n  val skip = Set(\n    // Dice (random)\n    \"org.example.Dice\",\n    classOf[Clock].getName)\n\n  run(classOf[Later])\n\n}"})
	if !cmp.Equal(classes, []string{"Dice", "Clock"}) || problem != nil {
		t.Errorf("got %v, %v", classes, problem)
	}
	if _, problem := UncheckedExamples(source.Memory{}); problem == nil || !problem.Lost() {
		t.Errorf("without the suite, the problem is %v", problem)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(entry("SELECT a, f(a) FROM VALUES 1 t(a)", "a:int,f:map<string,array<struct<x:interval day>>>", "1\t{\"k\":[{\"x\":1 00:00:00}]}") + probe)
	f.Fuzz(func(t *testing.T, text string) {
		results := read(t, suiteOf("ansi", "a.sql", text, text), model.No)
		if len(results.Unread) > results.Records {
			t.Errorf("%d unread of %d records", len(results.Unread), results.Records)
		}
	})
}
