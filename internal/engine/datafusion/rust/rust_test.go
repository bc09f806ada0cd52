package rust

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

func open(tree source.Memory) *Crate {
	return Open(tree, &syntax.Shared{}, "a", Options{Siblings: map[string]string{"other": "b"}, Dispatched: []string{"Udf"}})
}

func TestReach(t *testing.T) {
	for name, test := range map[string]struct{ lib, want string }{
		"calls and recursion":      {`fn root() { a() } fn a() { root(); b() } fn b() {} fn unused() {}`, "root a b"},
		"passed by name":           {`fn root() { apply(a, LIMIT) } fn a() {} const LIMIT: i32 = 1;`, "root a LIMIT"},
		"a variable hides a name":  {`fn root(a: i32) { let b = a; g(b) } fn a() {} fn b() {}`, "root"},
		"in a macro's arguments":   {`fn root() { vec![a(1), x.m(), T::new()] } fn a() {} struct T; impl T { fn new() {} fn m() {} fn n() {} }`, "root a T::new T::m"},
		"a type that is not named": {`fn root() { x.m() } struct T; impl T { fn m() {} }`, "root"},
		"foreign traits": {
			`fn root() { T } struct T; impl Display for T { fn fmt() {} } impl Udf for T { fn invoke() {} }`, "root T::fmt",
		},
		"a bound":           {`fn root<N: Op>() { N::go() } trait Op { fn go(); } impl Op for i32 { fn go() {} }`, "root i32::go"},
		"macros":            {`macro_rules! m { ($x:expr) => { a($x) }; } fn root() { m!(b()); m!(2) } fn a() {} fn b() {}`, "root b m! a"},
		"another file":      {`mod util; use util::{help as aid}; fn root() { aid() }`, "root help deep"},
		"a glob":            {`mod util; use crate::util::*; fn root() { deep() }`, "root deep"},
		"a sibling crate":   {`use other::far; fn root() { far() }`, "root far"},
		"a sibling's macro": {`use other::shout; fn root() { shout!() }`, "root shout! far"},
		"tests":             {"fn root() { a() }\n#[cfg(test)]\nfn a() {}", "root"},
		"cyclic imports":    {`use self::a as b; use self::b as a; fn root() { a() }`, "root"},
	} {
		crate := open(source.Memory{
			"a/src/lib.rs":  test.lib,
			"a/src/util.rs": `pub fn help() { super::util::deep() } pub fn deep() {}`,
			"b/src/lib.rs":  "pub fn far() {}\nmacro_rules! shout { () => { $crate::far() }; }",
		})
		var got []string
		for _, item := range Reach(crate.Root.Resolve("root")).Items {
			got = append(got, item.Qualified())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: reached %v, want %s", name, got, test.want)
		}
	}
}

func TestReachNotesAnAbsentSibling(t *testing.T) {
	crate := open(source.Memory{"a/src/lib.rs": "use other::far;\nfn root() { std::mem::drop(1);\nfar() }"})
	if beyond := Reach(crate.Root.Resolve("root")).Beyond; len(beyond) != 1 || beyond[0].Location().Line != 3 {
		t.Errorf("beyond = %v", beyond)
	}
}

func TestExpand(t *testing.T) {
	for _, test := range []struct{ rules, use, want string }{
		{`($a:expr) => { $a * 2 }`, `1 + 1`, `(1 + 1) * 2`},
		{`($a:ident) => { one }; ($a:expr) => { other }`, `"s"`, `other`},
		{`($a:expr, $b:path) => { one }; ($a:expr, $b:expr) => { other }`, `x, "s"`, `other`},
		{`($t:ty, $f:expr) => { <$t>::go($f) }`, `Map<A, B>, |a, b| a`, `<Map<A, B>>::go((|a, b| a))`},
		{`($($k:ident: [$($v:expr),*]);+) => { $(f($k, $($v),*);)+ }`, `a: [1, 2]; b: [3]`, `f(a, 1, 2); f(b, 3);`},
		{`($a:expr $(,)?) => { g($a) }`, "h(1, // why\n 2),", `g(h(1, 2))`},
		{`(@first) => { 1 }`, `@second`, ``},
	} {
		root := open(source.Memory{"a/src/lib.rs": "macro_rules! m { " + test.rules + " }\nfn root() { m!(" + test.use + ") }"}).Root.Resolve("root")
		invocation := slices.Collect(root.Node.All("macro_invocation"))[0]
		if got := strings.Trim(root.Expand(invocation).Body().Text(), "{ }"); got != test.want {
			t.Errorf("%s on %s: got %q, want %q", test.rules, test.use, got, test.want)
		}
	}
}

func TestItemsFromMacrosKeepTrueLines(t *testing.T) {
	item := open(source.Memory{"a/src/lib.rs": `
macro_rules! make {
    ($name:ident, $doc:expr) => { paste::paste! {
        #[doc = $doc]
        fn [<$name _udf>]() {}
    } };
}
make!(lead, "two \
    lines");`}).Root.Resolve("lead_udf")
	if item == nil || item.Node.Location().Line != 5 || item.Invocation.Location().Line != 8 {
		t.Fatalf("item = %+v", item)
	}
}

func TestArguments(t *testing.T) {
	root := open(source.Memory{"a/src/lib.rs": "fn root() {\nvec![a,\nb(1)];\nmatches!(x,\nA | B if y,);\nodd!(=> =>) }"}).Root.Resolve("root")
	var got []string
	for invocation := range root.Node.All("macro_invocation") {
		for _, argument := range root.Arguments(invocation) {
			got = append(got, argument.Kind+" "+argument.Location().String())
		}
	}
	want := []string{"identifier a/src/lib.rs:2", "call_expression a/src/lib.rs:3", "identifier a/src/lib.rs:4", "match_arm a/src/lib.rs:5"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMovedAndLostModules(t *testing.T) {
	crate := open(source.Memory{
		"a/src/lib.rs":       "mod here; mod kept; mod renamed; mod gone; use renamed::Thing;",
		"a/src/here.rs":      "",
		"a/src/away/kept.rs": "fn f() {}",
		"a/src/away/new.rs":  "pub struct Thing {}",
	})
	got := map[string]string{}
	for _, module := range crate.Modules(func(*Module) bool { return false }) {
		if problem := module.Problem(); problem != nil {
			got[module.Name] = problem.MovedTo
		}
	}
	if lost, listed := got["gone"]; len(got) != 3 || got["kept"] != "a/src/away/kept.rs" || got["renamed"] != "a/src/away/new.rs" || lost != "" || !listed {
		t.Errorf("problems = %v", got)
	}
	if crate.Root.Resolve("kept", "f") == nil {
		t.Error("the file that moved was not read")
	}
}

func TestOnlyATrailingTestModuleIsCut(t *testing.T) {
	const tests = "#[cfg(test)]\nmod tests {\n    fn t() {}\n}\n"
	for text, want := range map[string]string{
		"fn a() {}\n" + tests:                 "fn a() {}\n",
		"fn a() {}\n" + tests + "fn b() {}\n": "fn a() {}\n" + tests + "fn b() {}\n",
	} {
		if got := withoutTests(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHashIgnoresLayout(t *testing.T) {
	hash := func(text string) string {
		return Hash(open(source.Memory{"a/src/lib.rs": text}).Root.Resolve("f").Node)
	}
	plain := hash(`fn f() { g(1, "a b") }`)
	if hash("fn f() {\n  // why\n  g(\n1,\n\"a b\",\n)\n}") != plain || hash(`fn f() { g(1, "a  b") }`) == plain {
		t.Error("the hash must follow the tokens, and nothing else")
	}
}

func FuzzIndex(f *testing.F) {
	f.Add(`macro_rules! m { ($($a:tt)*) => { mod x { m!($($a)* $($a)*); } m!($($a)* $($a)*); }; } m!(a); fn f() { m!(1); matches!(a, b); }`)
	f.Add(`0A!()fn A({A!()matches!(0,}`)
	f.Add(`use a::{self, *}; mod a { pub use super::*; } impl<T> X for <T as Y>::Z { fn f() { Self::f(); paste::paste! { [<a b>] } } }`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, module := range open(source.Memory{"a/src/lib.rs": text}).Modules(func(*Module) bool { return false }) {
			roots := slices.Clone(module.Items())
			for _, impl := range module.Impls() {
				roots = append(roots, impl.Members...)
			}
			for _, item := range Reach(roots...).Items {
				if item.Node.Location().Line < 1 {
					t.Errorf("%s has no line", item.Qualified())
				}
				for invocation := range item.Node.All("macro_invocation") {
					item.Arguments(invocation)
				}
			}
		}
	})
}
