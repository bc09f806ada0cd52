package flow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sparkaudit/internal/model"
)

const (
	strings1 = "Signature::string(1, Volatility::Immutable)"
	lists    = "Signature::array_and_index(Volatility::Immutable)"
	done     = " Ok(a.clone())"
)

// Each body has exactly one hazard, which the mending removes.
var hazardTests = []struct{ want, signature, body, old, mended string }{
	{"shape-without-arm: (scalar, array)", "Int32, Int32",
		`match (a, b) { (ColumnarValue::Array(_), _) | (_, ColumnarValue::Scalar(_)) => Ok(a.clone()), _ => exec_err!("no") }`,
		`exec_err!("no")`, `make_scalar_function(inner, vec![])(&args.args)`},
	{"column-refused: argument 2", "Int32, Int32",
		`let ColumnarValue::Scalar(_) = b else { return exec_err!("no"); };` + done, `exec_err!("no")`, `slow(a, b)`},
	{"type-without-arm: Utf8View", strings1,
		onArrays(`match x.data_type() { Utf8 | LargeUtf8 => Ok(a.clone()), other => exec_err!("{other}") }`), "Utf8 |", "Utf8 | Utf8View |"},
	{"type-without-arm: LargeList", lists,
		onArrays(`if x.data_type().is_null() { return Ok(a.clone()); } let list = as_list_array(x)?;` + done), "as_list_array(x)", "as_generic_list_array::<O>(x)"},
	{"type-without-arm-in-shape: LargeUtf8", strings1,
		`match a { ColumnarValue::Scalar(ScalarValue::Utf8(_) | ScalarValue::Utf8View(_)) | ColumnarValue::Array(_) => Ok(a.clone()), _ => exec_err!("no") }`,
		"ScalarValue::Utf8(_) |", "ScalarValue::Utf8(_) | ScalarValue::LargeUtf8(_) |"},
	{"type-panics: LargeUtf8", strings1,
		onArrays(`if x.data_type() != &DataType::Utf8View { x.as_string::<i32>(); }` + done), "!= &DataType::Utf8View", "== &DataType::Utf8"},
	{"untyped-null-without-arm: Null", lists,
		onArrays(`if !matches!(x.data_type(), List(_) | LargeList(_)) { return exec_err!("no"); }` + done), "List(_) |", "Null | List(_) |"},
	{"null-refused: argument 1", "Int64",
		`match a { ColumnarValue::Scalar(ScalarValue::Int64(Some(_))) | ColumnarValue::Array(_) => Ok(a.clone()), _ => exec_err!("no") }`, "Some(_)", "_"},
	{"null-row-read: argument 1", "Int64", onArrays(`for i in 0..x.len() { out.push(x.value(i)); } Ok(out)`), "out.push", "if x.is_null(i) { continue; } out.push"},
	{"value-refused: argument 2", "Int32, Int32", onRows(`if y == 0 { return exec_err!("zero"); } x`), `exec_err!("zero")`, "None"},
	{"value-refused: argument 1", "Utf8, Int32", onRows(`match x.to_lowercase().as_str() { "up" | "down" => y, _ => return exec_err!("no") }`), `return exec_err!("no")`, "0"},
	{"result-not-as-declared: Int64", "Int64",
		onArrays(`let out: Int32Array = x.iter().map(half).collect(); Ok(ColumnarValue::Array(Arc::new(out) as ArrayRef))`), "Int32Array", "Int64Array"},
	{"unchecked-arithmetic: + of arguments 1 and 2", "Int32, Int16", onRows(`x + y as i32`), "x + y as i32", "x as i64 + y as i64"},
	{"unchecked-arithmetic: - of arguments 1 and 2", "Int32, Int32", onRows(`x - y`), "x - y", "if x > y { x - y } else { 0 }"},
	{"unchecked-arithmetic: negation of argument 1", "Int32, Int32", onRows(`if x < 0 { -x } else { y }`), "x < 0", "x < 0 && x != i32::MIN"},
	{"overflow-raises: checked_add of arguments 1 and 2", "Int32, Int32", onRows(`x.checked_add(y).ok_or_else(overflow)?`),
		"x.checked", "if !args.config_options.execution.enable_ansi_mode { return None; } x.checked"},
	{"overflow-raises: add of arguments 1 and 2", "Int64, Int64", onArrays(`wrap(add(x, y)?)`), "add(", "add_wrapping("},
	{"narrow-bit-count: count_ones of argument 1", "Int8", onArrays(`wrap(x.unary(|v| v.count_ones()))`), "v.count", "(v as i64).count"},
	{"negative-as-size: repeat of argument 2", "Utf8, Int32", onRows(`x.repeat(y as usize)`), "y as", "y.max(0) as"},
	{"division-panics: % of argument 2", "Int32, Int32", onRows(`x % y`), "x % y", "if y == 0 { 0 } else { x % y }"},
	{"unwrap-on-value: from_u32 of argument 1", "Int32, Int32", onRows(`char::from_u32(x as u32).unwrap()`), "x as", "(x & 127) as"},
	{"zero-test-misses-negative-zero: eq of argument 1", "Float64",
		onArrays(`let zero = ScalarValue::new_zero(x.data_type())?.to_array()?; wrap(eq(x, &Scalar::new(zero))?)`), "eq(x,", "eq(&abs(x),"},
	{"power-of-one: powf of arguments 1 and 2", "Float64, Float64", onRows(`x.powf(y)`), "x.powf(y)", "if y.is_nan() { y } else { x.powf(y) }"},
	{"binary-rounding: round of arguments 1 and 2", "Float64, Int32", onRows(`(x * 10f64.powi(y)).round()`), "10f64.powi(y)", "2.0"},
	{"float-text: to_string of argument 1", "Float64, Int32", onRows(`x.to_string()`), "x.", "y."},
	{"date-range-panics: to_naive_date of argument 1", "Date32, Int32", onRows(`Date32Type::to_naive_date(x)`), "date(x)", "date(x.clamp(0, 9))"},
	{"date-range-narrow: to_naive_date_opt of argument 1", "Date32, Int32", onRows(`Date32Type::to_naive_date_opt(x)?`), "opt(x)", "opt(x % 146097)"},
	{"nanosecond-range: cast of argument 1", "Date32", onArrays(`wrap(cast(x, &Timestamp(Nanosecond, None))?)`), "Nanosecond", "Microsecond"},
	{"truncates-before-epoch: / of argument 1", "Timestamp(Microsecond, None), Int32", onRows(`x / 1000`), "x / 1000", "x.div_euclid(1000)"},
	{"unicode-trim: trim of argument 1", "Utf8, Int32", onRows(`x.trim()`), "trim()", "trim_matches(' ')"},
	{"unchecked-arithmetic: + of argument 1", "Int32, Int32", onRows(`if x > 0 { x + 1 } else { y }`), "x > 0", "x < i32::MAX"},
	{"logarithm-of-zero: ln of argument 1", "Float64, Int32", onRows(`x.ln()`), "x.ln()", "if x <= 0.0 { return None } else { x.ln() }"},
	{"strftime-pattern: argument 2", "Utf8, Utf8", onRows(`NaiveDate::parse_from_str(x, y)`), "(x, y)", "(x, &translate(y))"},
	{"regex-dialect: argument 2", "Utf8, Utf8", onRows(`Regex::new(y)?.is_match(x)`), "Regex::new(y)", `Regex::new("a+")`},
	{"like-escape: like of argument 2", "Utf8, Utf8", onArrays(`wrap(like(x, y)?)`), "like(x, y)", "like(x, &checked(y)?)"},
	{"url-dialect: Url::parse of argument 1", "Utf8, Int32", onRows(`Url::parse(x)`), "Url::", "JavaUri::"},
	{"seeded-generator: StdRng::seed_from_u64 of argument 2", "Int32, Int64", onRows(`StdRng::seed_from_u64(y as u64)`), "StdRng", "XorShift"},
	{"copies-missing-element: argument 1", lists,
		onArrays(`let mut out = MutableArrayData::new(vec![&x.values().to_data()], false, 0); out.extend(0, 0, 1);` + done), "0, 0, 1", "0, start, end"},
	{"slice-offset-ignored: values of argument 1", lists,
		onArrays(`let mut keep = BooleanBuilder::new(); wrap(filter(x.values(), &keep.finish())?)`), "values()", "values().slice(first, count)"},
}

func TestHazardsAndTheirNearMisses(t *testing.T) {
	for _, test := range hazardTests {
		t.Run(test.want, func(t *testing.T) {
			if got := hazardNames(fixture{signature: test.signature, body: test.body}.read(t)); !slices.Equal(got, []string{test.want}) {
				t.Errorf("got %q", got)
			}
			mended := strings.Replace(test.body, test.old, test.mended, 1)
			if got := hazardNames(fixture{signature: test.signature, body: mended}.read(t)); got != nil {
				t.Errorf("after mending, got %q", got)
			}
		})
	}
}

func TestAZeroDivisorIsJudgedInEachMode(t *testing.T) {
	const strict, lenient = "float-zero-divisor-ansi: rem of argument 2", "float-zero-divisor: rem of argument 2"
	for code, want := range map[string][]string{
		`wrap(rem(x, y)?)`: {lenient, strict},
		`if args.config_options.execution.enable_ansi_mode { wrap(rem(x, y)?) } else { wrap(rem(x, &without_zeros(y))?) }`: {strict},
		`wrap(rem(x, &without_zeros(y))?)`: nil,
	} {
		if got := hazardNames(fixture{signature: "Float64, Float64", body: onArrays(code)}.read(t)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestNullOrder(t *testing.T) {
	early := fixture{signature: "Utf8, Int32", body: `
		if let ColumnarValue::Scalar(ScalarValue::Int32(Some(n))) = b { if *n < 1 { return exec_err!("no"); } }` + done}.read(t)
	want := model.Trigger{Positions: []int{1, 0}, Arguments: []model.Argument{
		{Type: "string", Column: true, Values: []model.Value{{Type: "string", Null: true}}},
		{Type: "int", Values: []model.Value{{Type: "int", Text: "0"}}},
	}}
	if early.NullFirst != model.No || early.Hazards[0].Rule != "null-after-validation" {
		t.Fatalf("got %v and %q", early.NullFirst, hazardNames(early))
	}
	if diff := cmp.Diff(want, early.Hazards[0].Triggers[0]); diff != "" {
		t.Error(diff)
	}
	if late := (fixture{signature: "Utf8, Int32", body: onRows(`if y < 1 { return exec_err!("no"); } x`)}).read(t); late.NullFirst != model.Yes {
		t.Errorf("a test within each row: got %v", late.NullFirst)
	}
	if none := (fixture{signature: "Utf8, Int32", body: onRows(`x`)}).read(t); none.NullFirst != model.Unestablished || none.Unestablished[model.FactNullOrder] == "" {
		t.Errorf("no validation: got %v", none.NullFirst)
	}
}

func TestAPanicThatAnErrorMayForestallIsNotCalledOne(t *testing.T) {
	got := fixture{signature: strings1, body: onArrays(`
		if x.data_type() == &LargeUtf8 { if strict() { return exec_err!("no"); } unreachable!() }` + done)}.read(t)
	if want := []string{"type-without-arm: LargeUtf8"}; !slices.Equal(hazardNames(got), want) {
		t.Errorf("got %q, want %q", hazardNames(got), want)
	}
}

func TestASwallowedErrorIsNoRefusal(t *testing.T) {
	got := fixture{signature: "Int32, Int32", body: onRows(`check(y).ok()`), items: `fn check(n: i32) -> Result<i32> { if n == 0 { exec_err!("no") } else { Ok(n) } }`}.read(t)
	if got.Hazards != nil {
		t.Errorf("got %q", hazardNames(got))
	}
}

func TestHazardsAreFoundThroughHelpers(t *testing.T) {
	for name, f := range map[string]fixture{
		"function": {body: `make_scalar_function(inner, vec![])(&args.args)`,
			items: `fn inner(v: &[ArrayRef]) -> Result<ArrayRef> { let [x] = take_function_args("p", v)?; wrap(x.unary(letter)) }
				fn letter(n: i32) -> char { char::from_u32(n as u32).unwrap() }`},
		"macro": {body: onArrays(`letters!(x, Int32Type)`),
			items: `macro_rules! letters { ($v:expr, $t:ty) => { wrap($v.as_primitive::<$t>().unary(|n| char::from_u32(n as u32).unwrap())) }; }`},
		"method of an unknown receiver": {body: `parse(a)?.render(b)`,
			items: `struct Spec; impl Spec { fn render(&self, v: &ScalarValue) { if let ScalarValue::Int32(Some(n)) = v { char::from_u32(*n as u32).unwrap(); } } }`},
	} {
		f.signature = "Int32"
		if got := f.read(t).Hazards; len(got) != 1 || got[0].Rule != "unwrap-on-value" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
