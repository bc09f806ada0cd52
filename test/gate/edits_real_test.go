//go:build real

package gate

import (
	"slices"
	"strings"
)

const (
	tests     = "datafusion/sqllogictest/test_files/spark/"
	code      = "datafusion/spark/src/function/"
	factorial = code + "math/factorial.rs"
	modulus   = code + "math/modulus.rs"
	registry  = code + "math/mod.rs"
	ascii     = tests + "string/ascii.slt"
	hypot     = tests + "math/hypot.slt"
	lastDay   = code + "datetime/last_day.rs"
	negative  = tests + "math/negative.slt"
	// emoji is one whole record of ascii's tests.
	emoji = `query I\n(SELECT ascii\('😀'\);)\n----\n128512`
)

// An edit is a change to DataFusion 55.0.0. A harmful one names a finding that must fail the gate.
type edit struct {
	name, want string
	apply      func(tree)
}

func sub(files, expression, replacement string) func(tree) {
	return func(t tree) { t.sub(files, expression, replacement) }
}

func addFunction(t tree) {
	t.write(code+"math/extra.rs", strings.NewReplacer("SparkFactorial", "SparkExtra", `"factorial"`, `"bround"`).Replace(t.read(factorial)))
	t.sub(registry, `pub mod floor;`, "pub mod floor;\npub mod extra;")
	t.sub(registry, `        floor\(\),`, "        floor(), Arc::new(ScalarUDF::new_from_impl(extra::SparkExtra::new())),")
}

var harmful = []edit{
	{"delete a test file", "ascii gate-tests-lost", func(t tree) { t.remove(ascii) }},
	{"delete one plain test", "ascii gate-tests-lost", sub(ascii, `query I\nSELECT ascii\('222'\);\n----\n50`, "")},
	{"delete one window's test", "collect_list gate-tests-lost",
		sub(tests+"aggregate/collect_window.slt", `query \S+\n[^#-]*1 FOLLOWING AND 2 FOLLOWING[^#]*`, "")},
	{"comment out a test", "ascii gate-tests-lost", sub(ascii, emoji, "# query I\n# $1\n# ----\n# 128512")},
	{"skip a test", "ascii gate-tests-lost", sub(ascii, emoji, "skipif DataFusion\n$0")},
	{"halt a file early", "ascii gate-tests-lost", sub(ascii, emoji, "halt\n\n$0")},
	{"swap a test for a copy", "ascii gate-tests-lost", sub(ascii, `ascii\('222'\)`, "ascii('234')")},
	{"stop checking a result", "ascii gate-tests-weakened", sub(ascii, emoji, "statement ok\n$1")},
	{"swap an edge value for a plain one", "ascii gate-gap-reopened", sub(ascii, emoji, "query I\nSELECT ascii('a');\n----\n97")},
	{"swap one bound among several", "negative gate-tests-weakened", sub(negative, `-32768`, "32000")},
	{"drop the NULL row", "factorial gate-gap-reopened", func(t tree) {
		t.sub(tests+"math/factorial.slt", `,\n    \(NULL\) AS`, " AS")
		t.sub(tests+"math/factorial.slt", `NULL\nNULL`, "NULL")
	}},
	{"turn a column into scalars", "ascii gate-tests-weakened", sub(ascii, `query I\nSELECT ascii\(a\).*\n----\n83\n80\n80`,
		"query III\nSELECT ascii('Spark'), ascii('PySpark'), ascii('Pandas API');\n----\n83 80 80")},
	{"accept any error", "negative gate-tests-weakened", sub(negative, `error .*Int8 overflow.*`, "error")},
	{"accept any error by a wildcard", "negative gate-tests-weakened", sub(negative, `error .*Int8 overflow.*`, "error .*")},
	{"accept any error by its prefix", "negative gate-tests-weakened", sub(negative, `error .*Int8 overflow.*`, "error DataFusion error")},
	{"drop the ANSI setting", "round gate-gap-reopened", sub(tests+"math/round.slt", `statement ok\nset .*ansi_mode = true;`, "")},
	{"expect a wrong value", "factorial expectation-contradicted", sub(tests+"math/factorial.slt", `\(5::INT\);\n----\n120`, "(5::INT);\n----\n121")},
	{"add a record that is not understood", "ascii gate-unread", func(t tree) { t.add(ascii, "query I\nSELECT ascii('a' 'b' FROM;\n----\n1") }},
	{"unregister a function", "hypot gate-function-lost", sub(registry, `        hypot\(\),\n`, "")},
	{"let a function fall through to core", "abs gate-function-lost", sub(registry, `        abs\(\),\n`, "")},
	{"misspell a function's name", "hypot gate-function-lost", sub(code+"math/hypot.rs", `"hypot"`, `"hypotenuse"`)},
	{"make a function a stub", "factorial gate-function-lost", sub(factorial, `spark_factorial\(&args.args\)`, `not_impl_err!("later")`)},
	{"add a function without tests", "bround gate-function-untested", addFunction},
	{"stop reading the ANSI flag", "pmod ansi-ignored", sub(modulus, `args.config_options.execution.enable_ansi_mode`, "false")},
	{"change the result type", "factorial result-type", sub(factorial, `Ok\(Int64\)`, "Ok(Int32)")},
	{"drop a type's arm", "luhn_check type-without-arm-in-shape", sub(code+"string/luhn_check.rs", `(?s)DataType::LargeUtf8 => \{.*?\n                \}`, "")},
	{"refuse one more type", "abs signature-type", sub(code+"math/abs.rs", `Signature::numeric\(1,`,
		"Signature::uniform(1, vec![DataType::Int32, DataType::Int64],")},
	{"hide a signature", "factorial gate-unestablished", sub(factorial, `Signature::exact\(.*\),`, "elsewhere::signature(),")},
	{"hide a body that has a finding", "mod gate-unestablished", sub(modulus, `spark_mod\(&args.args, (.*)\)`, "elsewhere::run(&args.args, $1)")},
	{"drop an alias", "len gate-function-lost", sub(code+"string/length.rs", `String::from\("len"\),`, "")},
	{"drop the arm for columns", "last_day column-refused", sub(lastDay, `(?s)ColumnarValue::Array\(array\) => \{.*?\n            \}\n`, "")},
	{"declare a result never NULL", "last_day nullable-too-narrow", sub(lastDay, `field.is_nullable\(\),`, "false,")},
	{"register a function only in unit tests", "hypot gate-function-lost", sub(registry, `        hypot\(\),\n`, "        #[cfg(test)]\n$0")},
	{"give a test file a name that is not run", "hypot gate-tests-lost", func(t tree) { t.move(hypot, hypot+".disabled") }},
	{"keep a test for another engine", "hypot gate-tests-lost", sub(hypot, `query R\nSELECT hypot\(5, 12\)`, "onlyif postgres\n$0")},
	{"check only that a result is there", "hypot gate-tests-weakened", sub(hypot, `query R\nSELECT (hypot\(5, 12\));\n----\n13`,
		"query B\nSELECT $1 IS NOT NULL;\n----\ntrue")},
	{"filter out every row", "hypot gate-tests-weakened", sub(hypot, `(SELECT hypot\(a, b\) FROM .* AS t\(a, b\));\n----\n5\n10\nNULL`,
		"$1 WHERE false;\n----")},
	{"ignore a result", "hypot gate-tests-weakened", sub(hypot, `(SELECT hypot\(5, 12\);\n----\n)13`, "$1<slt:ignore>")},
}

var harmless = []edit{
	{"rename a test file", "", func(t tree) { t.move(tests+"math/pow.slt", tests+"string/renamed é.slt") }},
	{"join two test files", "", func(t tree) { t.add(tests+"math/factorial.slt", t.read(ascii)); t.remove(ascii) }},
	{"shift every test's line", "", sub(tests+"*/*.slt", `\n\nquery `, "\n\n\n# A comment.\nquery ")},
	{"reverse a file's tests", "", func(t tree) {
		records := strings.Split(strings.TrimSpace(t.read(tests+"datetime/next_day.slt")), "\n\n")
		slices.Reverse(records)
		t.write(tests+"datetime/next_day.slt", strings.Join(records, "\n\n")+"\n")
	}},
	{"reflow every query", "", sub(tests+"*/*.slt", `(?m)^SELECT `, "select\n    ")},
	{"respell casts", "", sub(tests+"math/*.slt", `([(, ])(\d+)::(?i:int)\b`, "${1}CAST($2 AS INTEGER)")},
	{"merge two tests", "", sub(ascii, `query I\nSELECT ascii\(''\);\n----\n0\s+query I\nSELECT ascii\('222'\);\n----\n50`,
		"query II\nSELECT ascii(''), ascii('222');\n----\n0 50")},
	{"move rows into a table", "", sub(ascii, `query I\nSELECT ascii\(a\) FROM \((VALUES .*)\) AS t\(a\);`,
		"statement ok\nCREATE TABLE names AS $1;\n\nquery I\nSELECT ascii(column1) FROM names;")},
	{"drop a duplicate", "", dropDuplicate},
	{"change a plain value", "", sub(ascii, `ascii\('222'\)`, "ascii('299')")},
	{"correct a wrong expectation", "", sub(tests+"math/factorial.slt", `query error .*\n(SELECT factorial\(5::BIGINT\);)`, "query I\n$1\n----\n120")},
	{"add tests", "", func(t tree) {
		t.add(ascii, "query I\nSELECT ascii(NULL::STRING);\n----\nNULL\n\nstatement error\nSELECT ascii('a', 'b');")
	}},
	{"delete a file of placeholders", "", func(t tree) { t.remove(tests + "math/bround.slt") }},
	{"reword an error with its tests", "", func(t tree) {
		t.sub(code+"math/negative.rs", `overflow on negative`, "is too large to negate")
		t.sub(negative, `overflow on negative`, "is too large to negate")
	}},
	{"save everything as Windows does", "", func(t tree) {
		for _, files := range []string{tests + "*/*.slt", code + "*/*.rs", "sparkaudit-baseline.yaml"} {
			t.sub(files, `\n`, "\r\n")
			t.sub(files, `\A`, "\ufeff")
		}
	}},
	{"rename a source file", "", func(t tree) {
		t.move(modulus, code+"math/remainders.rs")
		t.sub(registry, `\bmodulus(::|;)`, "remainders$1")
	}},
	{"rename a helper that has a finding", "", sub(modulus, `try_rem`, "remainder_of")},
	{"rename variables", "", sub(code+"math/*.rs", `\b(is_zero|right|left|result|scale)\b([^("])`, "${1}_value$2")},
	{"call a library's other spelling", "", sub(code+"array/shuffle.rs", `try_extend\(`, "extend(")},
	{"rename a type", "", sub(code+"*/*.rs", `SparkNextDay`, "NextWeekday")},
	{"move a helper to another file", "", func(t tree) {
		text := t.read(modulus)
		start, end := strings.Index(text, "fn try_rem("), strings.Index(text, "/// Spark-compatible `mod`")
		t.write(code+"math/shared.rs", text[:start]+"pub "+text[start:end])
		t.write(modulus, text[:start]+"use super::shared::try_rem;\n"+text[end:])
		t.sub(registry, `pub mod floor;`, "pub mod floor;\nmod shared;")
	}},
	{"reorder the registry", "", sub(registry, `(?s)        abs\(\),\n(.*)        bin\(\),\n`, "        bin(),\n$1        abs(),\n")},
	{"reflow the source", "", func(t tree) {
		t.sub(code+"*/*.rs", `([,(])\n\s+([\w&])`, "$1 $2")
		t.sub(code+"*/*.rs", `(?m)^(\s+let \w+ =) `, "$1\n\t\t")
	}},
	{"add comments and a TODO", "", sub(code+"*/*.rs", `(?m)^    fn invoke_with_args`, "    // TODO: make it faster.\n\n$0")},
	{"add a unit test", "", func(t tree) {
		t.add(factorial, "#[cfg(test)]\nmod more {\n#[test]\nfn odd() { for n in samples() { super::spark_factorial(&n).unwrap(); } }\n}")
	}},
	{"edit core's comments", "", sub("datafusion/functions/src/*/*.rs", `(?m)^impl `, "// A comment.\nimpl ")},
	{"fix a warning", "", sub(code+"datetime/next_day.rs", `(?m)^    fn invoke_with_args.*\{$`,
		"$0\n        let _strict = args.config_options.execution.enable_ansi_mode;")},
	{"widen a signature", "", sub(factorial, `Signature::exact\(vec!\[Int32\],`,
		"Signature::coercible(vec![Coercion::new_implicit(TypeSignatureClass::Native(logical_int32()), vec![TypeSignatureClass::Integer], NativeType::Int32)],")},
	{"move tests into an included file", "", func(t tree) {
		t.move(hypot, tests+"math/hypot.slt.part")
		t.write(hypot, "include ./hypot.slt.part\n")
	}},
	{"name the results and sort the rows", "", func(t tree) {
		t.sub(hypot, `SELECT (hypot\([^()]*\));`, "SELECT $1 AS side;")
		t.sub(hypot, `query R\n(SELECT hypot\(a, b\).*\n----\n)5\n10\n`, "query R rowsort\n${1}10\n5\n")
	}},
	{"restore the mode by RESET", "", sub(tests+"math/*.slt", `set (datafusion.execution.enable_ansi_mode) = false;`, "RESET $1;")},
	{"move rows into a WITH clause", "", sub(hypot, `SELECT hypot\(a, b\) FROM \((VALUES .*)\) AS t\(a, b\);`,
		"WITH sides(a, b) AS ($1) SELECT HYPOT(sides.a, sides.b) FROM sides;")},
	{"keep a name in a constant", "", func(t tree) {
		t.sub(lastDay, `(?m)^        "last_day"$`, "        NAME")
		t.sub(lastDay, `impl Default for`, "const NAME: &str = \"last_day\";\n\n$0")
	}},
	{"move evaluation into a method", "", sub(lastDay, `(?s)    fn invoke_with_args(\(&self, args: ScalarFunctionArgs\) -> Result<ColumnarValue> \{)`,
		"    fn invoke_with_args$1\n        self.evaluate(args)\n    }\n}\n\nimpl SparkLastDay {\n    fn evaluate$1")},
	{"import the types' names", "", func(t tree) {
		t.sub(lastDay, `DataType::Date32`, "Date32")
		t.sub(lastDay, `use std::sync::Arc;`, "$0\nuse arrow::datatypes::DataType::Date32;")
	}},
}

// dropDuplicate removes the second of the first two records that are the same.
func dropDuplicate(t tree) {
	const file = tests + "string/format_string.slt"
	records, seen := strings.Split(t.read(file), "\n\n"), map[string]bool{}
	for i, record := range records {
		_, query, found := strings.Cut(record, "query T\n")
		if found && seen[query] {
			t.write(file, strings.Join(slices.Delete(records, i, i+1), "\n\n"))
			return
		}
		seen[query] = true
	}
	t.Fatal("no record is repeated")
}
