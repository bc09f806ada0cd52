package udf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

const fixtureLib = `mod group;
pub fn all_default_scalar_functions() -> Vec<U> { group::functions().into_iter().collect() }`

func readFixture(t *testing.T, listing, code string) *Crate {
	t.Helper()
	crate, err := ReadCrate(source.Memory{
		"x/spark/src/lib.rs":        fixtureLib,
		"x/spark/src/group/mod.rs":  listing,
		"x/spark/src/group/code.rs": code,
	}, &syntax.Shared{}, "x/spark", slices.Clone)
	if err != nil {
		t.Fatal(err)
	}
	return crate
}

const listingOfOne = `mod code; make_udf_function!(code::F, f); pub fn functions() -> Vec<U> { vec![f()] }`

func codeOfOne(signature, methods string) string {
	return `struct F { signature: Signature }
impl F { fn new() -> Self { Self { signature: ` + signature + ` } } }
impl ScalarUDFImpl for F {
    fn name(&self) -> &str { "f" }
    fn signature(&self) -> &Signature { &self.signature }
` + methods + "\n}\n"
}

func readOne(t *testing.T, signature, methods string) model.Implementation {
	t.Helper()
	crate := readFixture(t, listingOfOne, codeOfOne(signature, methods))
	if len(crate.Functions) != 1 || len(crate.Unread) > 0 {
		t.Fatalf("%s %s: %+v", signature, methods, crate)
	}
	return crate.Functions[0]
}

const listingOfTwo = `mod code;
make_udf_function!(code::Turn, left, code::Turn::left);
make_udf_function!(code::Turn, right, code::Turn::right);
pub mod expr_fn {
    export_functions!((left, "Turns left. Negative turns are not supported.", a));
    // TODO: say what a full
    // turn does.
    export_functions!((right, "Turns right.", a));
}
// TODO: sort these.
pub fn functions() -> Vec<U> { vec![left(), right()] }`

const codeOfTwo = `// FIXME: the whole file is slow.
use std::sync::Arc;
const RIGHT: &str = "Turn_Right";
/// Spark only supports whole turns.
struct Turn { name: &'static str, aliases: Vec<String> }
impl Turn {
    fn left() -> Self { Self { name: "turn_left", aliases: vec![String::from("port")] } }
    // TODO: check the sign.
    fn right() -> Self { Self { name: RIGHT, aliases: vec![] } }
}
impl ScalarUDFImpl for Turn {
    fn name(&self) -> &str { self.name }
    fn aliases(&self) -> &[String] { &self.aliases }
    fn invoke_with_args(&self, args: A) -> R { turn(args) }
}
struct Spin;
impl ScalarUDFImpl for Spin { fn name(&self) -> &str { "spin" } }
struct Planner;
impl ExprPlanner for Planner { fn plan_extract(&self, args: A) -> R { new_udf(super::right(), args) } }
#[cfg(test)]
mod tests {
    #[test]
    fn goes_left() { Turn::left(); }
}
`

func texts(remarks []model.Remark) (all []string) {
	for _, remark := range remarks {
		all = append(all, remark.Text)
	}
	return all
}

func TestFunctionsThatShareAStruct(t *testing.T) {
	crate := readFixture(t, listingOfTwo, codeOfTwo)
	var got []string
	for _, f := range crate.Functions {
		got = append(got, fmt.Sprintf("%s %s %v %q %q %q %v", f.Package, f.Name, f.Aliases, f.Doc.Text, texts(f.Caveats), texts(f.TODOs), texts(f.UnitTests)))
	}
	want := []string{
		`datafusion-spark turn_left [port] "Turns left. Negative turns are not supported." ["Negative turns are not supported."] ` +
			`["FIXME: the whole file is slow."] [goes_left]`,
		`datafusion-spark turn_right [extract] "Turns right." [] ` +
			`["FIXME: the whole file is slow." "TODO: check the sign." "TODO: say what a full turn does."] []`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if len(crate.Stubs) != 1 || crate.Stubs[0].Name != "spin" || crate.Stubs[0].Location.Line != 17 {
		t.Errorf("stubs = %+v", crate.Stubs)
	}
}

func TestWhatCannotBeReadIsSaid(t *testing.T) {
	valid := codeOfOne("Signature::nullary(V)", "")
	for name, test := range map[string]struct {
		listing, code                      string
		functions, stubs, unread, problems int
	}{
		"a lost file":     {strings.ReplaceAll(listingOfOne, "code", "gone"), "", 0, 0, 1, 1},
		"a renamed file":  {strings.ReplaceAll(listingOfOne, "code", "gone"), valid, 1, 0, 0, 1},
		"a computed name": {listingOfOne, strings.Replace(valid, `"f"`, "lib::name()", 1), 0, 0, 1, 0},
		"an open list":    {strings.Replace(listingOfOne, "vec![f()]", "vec![f()].chain(lib::more())", 1), valid, 1, 0, 1, 0},
		"a syntax error":  {listingOfOne, valid + "fn (", 1, 0, 1, 0},
		"unimplemented":   {listingOfOne, codeOfOne("S", `fn invoke_with_args(&self, a: A) -> R { not_impl_err!("no") }`), 0, 1, 0, 0},
		"rewritten":       {listingOfOne, codeOfOne("S", `fn invoke_with_args(&self, a: A) -> R { todo!() } fn simplify(&self) {}`), 1, 0, 0, 0},
	} {
		crate := readFixture(t, test.listing, test.code)
		got := [...]int{len(crate.Functions), len(crate.Stubs), len(crate.Unread), len(crate.Problems)}
		if want := [...]int{test.functions, test.stubs, test.unread, test.problems}; got != want {
			t.Errorf("%s: got %v, want %v: %+v", name, got, want, crate.Unread)
		}
		if name == "a syntax error" && crate.Functions[0].Nullable != model.NullableUnestablished {
			t.Error("a fact was drawn from a file that does not parse")
		}
	}
	if _, err := ReadCrate(source.Memory{}, &syntax.Shared{}, "x", slices.Clone); err == nil {
		t.Error("a directory without a crate was read")
	}
}

func spell(signatures []model.Signature) (text string) {
	for _, signature := range signatures {
		var parameters []string
		for _, parameter := range signature.Parameters {
			if parameter.AnyType {
				parameters = append(parameters, "any")
			} else {
				parameters = append(parameters, fmt.Sprint(parameter.Types))
			}
		}
		if signature.Variadic {
			parameters = append(parameters, "...")
		}
		text += "(" + strings.Join(parameters, " ") + ")"
	}
	return text
}

func TestSignatures(t *testing.T) {
	for _, test := range []struct{ signature, methods, want string }{
		{`Signature::exact(vec![DataType::Date32, DataType::Utf8], V)`, "", "([date void] any)"},
		{`Signature::uniform(1, vec![Int16, Int32, UInt8], V)`, "", "([int tinyint smallint void])"},
		{`Signature::one_of(vec![TypeSignature::Nullary, TypeSignature::String(1)], V)`, "", "()([string void])"},
		{`Signature::array_and_index(V)`, "", "([array void] [int bigint tinyint smallint void])"},
		{
			`Signature::coercible(vec![Coercion::new_implicit(Class::Native(logical_binary()), vec![Class::Float], NativeType::Binary)], V)`,
			"", "([double float binary void])",
		},
		{
			`Signature::user_defined(V)`, `fn coerce_types(&self, types: &[T]) -> R {
				let [a, b] = take_function_args("f", types)?;
				if !a.is_floating() { return exec_err!("no"); }
				Ok(vec![a.clone(), Utf8]) }`,
			"([double float] any)",
		},
		{`Signature::user_defined(V)`, `fn coerce_types(&self, t: &[T]) -> R { if t.len() != 1 { return plan_err!("no") } lib::unify(t) }`, "([])"},
		{
			`Signature::variadic_any(V)`, `fn invoke_with_args(&self, a: A) -> R { if a.args.len() < 2 { return exec_err!("few") } go(a) }`,
			"(any any)(any any any ...)",
		},
		{`Signature::any(1, V)`, `fn return_type(&self, t: &[T]) -> R { match t[0] { Map(..) => Ok(Int32), _ => plan_err!("no") } }`, "([map])"},
		{`Signature::exact(vec![lib::chosen()], V)`, "", ""},
		{`Signature::uniform(1, NUMERICS.to_vec(), V)`, "", ""},
	} {
		f := readOne(t, test.signature, test.methods)
		if got := spell(f.Signatures); got != test.want || (got == "") != (f.Unestablished[model.FactSignature] != "") {
			t.Errorf("%s: got %s, want %s; doubts %v", test.signature, got, test.want, f.Unestablished)
		}
	}
}

func TestResults(t *testing.T) {
	field := func(body string) string { return "fn return_field_from_args(&self, args: A) -> R { " + body + " }" }
	nullable := func(value string) string { return field(`Ok(Arc::new(Field::new("f", Int32, ` + value + ")))") }
	for methods, want := range map[string]string{
		`fn return_type(&self, t: &[T]) -> R { Ok(DataType::Utf8View) }`: "string always []",
		`fn return_type(&self, t: &[T]) -> R { Ok(t[0].clone()) }`:       "{[double double] double} always []",
		nullable("false"): "int never []",
		nullable("args.arg_fields.iter().any(|f| f.is_nullable())"):          "int from_inputs []",
		nullable("args.arg_fields[1].is_nullable()"):                         "int from_inputs [0]",
		nullable("args.scalar_arguments[0].map_or(false, |_| true)"):         "int conditional []",
		nullable("lib::decide(args)"):                                        "int unestablished []",
		field("Ok(Arc::clone(&args.arg_fields[0]))"):                         "{[double double] double} from_inputs [1]",
		field("Ok(args.arg_fields[0].as_ref().clone().with_nullable(true))"): "{[double double] double} always []",
		field("lib::Other::new().return_field_from_args(args)"):              "unknown unestablished []",
	} {
		f := readOne(t, "Signature::uniform(2, vec![Float64, Float32], V)", methods)
		var result any = "unknown"
		if f.ResultType != nil {
			result = *f.ResultType
		} else if len(f.Results) > 0 {
			result = f.Results[0]
		}
		if got := fmt.Sprint(result, " ", f.Nullable, " ", f.NullableIgnores); got != want {
			t.Errorf("%s: got %s, want %s", methods, got, want)
		}
	}
}

func TestReadsANSI(t *testing.T) {
	for body, want := range map[string]model.Flag{
		`go(args.config_options.execution.enable_ansi_mode)`:                         model.Yes,
		`go!(args.config_options.execution.enable_ansi_mode)`:                        model.Yes,
		`let enable_ansi_mode = false; go(enable_ansi_mode) /* .enable_ansi_mode */`: model.No,
		`datafusion_functions::Other::new().invoke_with_args(args)`:                  model.Unestablished,
	} {
		if got := readOne(t, "S", "fn invoke_with_args(&self, args: A) -> R { "+body+" }").ReadsANSI; got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	f := readOne(t, "S", `fn invoke_with_args(&self, a: A) -> R {
		use arrow::compute::kernels::numeric::add;
		exec_err!("expects two arguments"); internal_err!("cannot happen"); add(a, a)?;
		Err(ArrowError::ComputeError(format!("{a} is too \
			large"))) }`)
	var got []string
	for _, e := range f.Errors {
		got = append(got, fmt.Sprint(e.Builder, " ", e.Misuse, " ", e.Text))
	}
	want := []string{"function true expects two arguments", "arrow false whatever arrow::compute::kernels::numeric::add raises", "function false {a} is too large"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzReadCrate(f *testing.F) {
	f.Add(listingOfTwo, codeOfTwo)
	f.Add(listingOfOne, codeOfOne("Signature::one_of(vec![Numeric(2), Variadic(vec![Utf8]), UserDefined], V)",
		"fn return_type(&self, t: T) -> R { Ok(t[0]) } fn invoke_with_args(&self, a: A) -> R { a.args[0] }"))
	f.Fuzz(func(t *testing.T, listing, code string) {
		for _, function := range readFixture(t, listing, code).Functions {
			if function.Name == "" || function.Nullable == "" {
				t.Errorf("incomplete: %+v", function)
			}
		}
	})
}
