package flow_test

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

// shapeText writes each shape as S and A, in lower case if it has no arm.
func shapeText(implementation model.Implementation) string {
	var shapes []string
	for _, shape := range implementation.Shapes {
		text := ""
		for _, column := range shape.Columns {
			text += map[bool]string{false: "S", true: "A"}[column]
		}
		if !shape.Handled {
			text = strings.ToLower(text)
		}
		shapes = append(shapes, text)
	}
	return strings.Join(shapes, " ")
}

func TestShapes(t *testing.T) {
	const rewritten = `internal_err!("rewritten")`
	for name, test := range map[string]struct {
		fixture
		want    string
		doubted bool
	}{
		"all made arrays": {fixture: fixture{body: onRows("x")}, want: "SS AA AS SA"},
		"slice pattern": {want: "SS AA as sa", fixture: fixture{body: `match args.args.as_slice() {
			[ColumnarValue::Scalar(_), ColumnarValue::Scalar(_)] | [ColumnarValue::Array(_), .., ColumnarValue::Array(_)] => Ok(a.clone()),
			_ => exec_err!("no") }`}},
		"nested match": {want: "SS AA AS sa", fixture: fixture{body: `match a { ColumnarValue::Array(_) => Ok(a.clone()),
			ColumnarValue::Scalar(_) => match b { ColumnarValue::Scalar(_) => Ok(a.clone()), _ => unreachable!() } }`}},
		"test of all": {want: "SS aa as sa", fixture: fixture{body: `
			if args.args.iter().any(|v| matches!(v, ColumnarValue::Array(_))) { return Err(DataFusionError::Plan(text)); }` + done}},
		"length of the first array": {want: "SS aa as sa", fixture: fixture{body: `
			let rows = args.args.iter().find_map(|v| match v { ColumnarValue::Array(x) => Some(x.len()), _ => None });
			if rows.is_none() { return Ok(a.clone()); } exec_err!("no")`}},
		"loop over all": {want: "SS aa as sa", fixture: fixture{body: `
			for v in &args.args { if let ColumnarValue::Array(_) = v { return exec_err!("no"); } }` + done}},
		"loop that may be left": {want: "SS AA AS SA", fixture: fixture{body: `
			for v in &args.args { if enough() { break; } if let ColumnarValue::Array(_) = v { return exec_err!("no"); } }` + done}},
		"error that depends on a setting": {want: "SS AA AS SA", fixture: fixture{body: `
			if strict() && matches!(b, ColumnarValue::Array(_)) { return exec_err!("no"); }` + done}},
		"handed to a library": {fixture: fixture{body: `other().invoke_with_args(args)`}, doubted: true},
		"changed arguments": {doubted: true, want: "SS AS", fixture: fixture{body: `args.args = spread();
			let ColumnarValue::Scalar(_) = &args.args[1] else { return exec_err!("no"); };` + done}},
		"never succeeds": {fixture: fixture{body: rewritten}, doubted: true},
		"rewritten for a literal": {want: "SS AS aa sa", fixture: fixture{body: rewritten, members: `
			fn simplify(&self, args: Vec<Expr>, info: &SimplifyContext) -> Result<ExprSimplifyResult> {
				let Some(_) = args[1].as_literal() else { return plan_err!("no"); };
				Ok(ExprSimplifyResult::Simplified(lit(1))) }`}},
	} {
		test.signature = "Int32, Int32"
		got := test.read(t)
		if doubted := got.Unestablished[model.FactShapes] != ""; shapeText(got) != test.want || doubted != test.doubted {
			t.Errorf("%s: got %q, doubted %v; want %q, %v", name, shapeText(got), doubted, test.want, test.doubted)
		}
	}
}

func TestTypeArms(t *testing.T) {
	got := fixture{signature: strings1, body: onArrays(`match x.data_type() { Utf8View => one(x), LargeUtf8 => two(x), Int8 => three(x), _ => four(x) }`)}.read(t)
	if want := []string{"LargeUtf8", "Utf8View"}; !slices.Equal(got.TypeArms, want) {
		t.Errorf("got %v, want %v", got.TypeArms, want)
	}
}

func TestEndlessCodeIsNotFollowed(t *testing.T) {
	var items strings.Builder
	for level := range 20 {
		next := "f" + strings.Repeat("x", level+1) + "(v);"
		items.WriteString("fn f" + strings.Repeat("x", level) + "(v: V) {" + strings.Repeat(next, 6) + "}\n")
	}
	got := fixture{signature: "Int32", body: `f(a.to_array(1)?); exec_err!("no")`, items: items.String()}.read(t)
	if got.Shapes != nil || got.Hazards != nil || got.Unestablished[model.FactShapes] == "" || got.Unestablished[model.FactHazards] == "" {
		t.Errorf("got shapes %v and hazards %v", got.Shapes, got.Hazards)
	}
}

func FuzzBody(f *testing.F) {
	for _, test := range hazardTests {
		f.Add(test.body)
	}
	f.Add(`let f = |g| g(g); f(f)`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, function := range (fixture{signature: "Int32, Utf8", body: body}).crate(t).Functions {
			for _, hazard := range function.Hazards {
				if hazard.Line == 0 || hazard.Subject == "" {
					t.Errorf("a hazard without a place or a subject: %+v", hazard)
				}
			}
		}
	})
}
