package logic

import (
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// oneFile is a tree that answers every path with the same text.
type oneFile struct {
	source.Tree
	text string
}

func (f oneFile) Read(string) (string, error) { return f.text, nil }

func members(path, text string) (all []*program.Member) {
	for _, file := range program.Load(oneFile{text: text}, []string{path}, &syntax.Shared{}, func(*program.File) bool { return true }).Files() {
		for _, class := range file.Templates() {
			for _, member := range class.Members() {
				if member.Body != nil {
					all = append(all, member)
				}
			}
		}
	}
	return all
}

func scala(body string) *program.Member {
	return members("a.scala", "object A { def f(a: Int, b: Int) = {\n"+body+"\n}}")[0]
}

func java(body string) *program.Member {
	return members("A.java", "class A { static int f(int a, int b) {\n"+body+"\n} static final int TEN = 10; }")[0]
}

func TestNormalForm(t *testing.T) {
	const oldSwitch = "switch (a) { case 1: case 2: return b; default: throw new Oops(); }"
	for _, test := range []struct {
		one, other *program.Member
		same       bool
	}{
		{scala("a.size + 0L"), scala("a.length() + 0"), true},
		{scala("a match { case IntType => 1; case LongType => 2 }"), scala("a match { case t: LongType => 2; case _: IntType => 1 }"), true},
		{scala("a match { case 1 if b > 0 => 1; case _ => 2 }"), scala("a match { case _ => 2; case 1 if b > 0 => 1 }"), false},
		{scala("a.map(x => x + b)"), scala("a.map { y => y + b }.toSeq"), true},
		{scala("var i = 0; while (i < a) i += 1; i"), java("int n = 0; while (a > n) n++; return n;"), true},
		{scala("if (a < 10) b else -b"), java("if (a < TEN) { return b; } return -b;"), true},
		{scala("try { g(a) } catch { case _: Oops => b }"), java("try { return g(a); } catch (Oops e) { return b; }"), true},
		{java(oldSwitch), java("return switch (a) { case 2, 1 -> b; default -> throw Errors.oops(); };"), true},
		{java("switch (a) { case 1: g(); break; case 2: h(); break; }"), java("switch (a) { case 1: g(); case 2: h(); break; }"), false},
		{java("int n = a; n *= b; return n;"), java("long n = a; n *= b; return n;"), false},
		{scala("if (a > 0) { g(); h() }"), scala("if (a > 0) g(); h()"), false},
		{scala("a / 2"), scala("a / 2.0"), false},
		{scala("a + b * 2"), scala("(a + b) * 2"), false},
		{scala("a + b * 2 > 0 && b < 1"), java("return (a + (b * 2)) > 0 && (b < 1);"), true},
		{scala("a - b"), scala("b - a"), false},
		{scala("val (x, y) = g(a); x"), scala("val (x, y) = g(a); y"), false},
		{scala(`a + "x"`), scala(`a + "y"`), false},
	} {
		hasher := NewHasher()
		if same := hasher.Hash(test.one, model.Evaluating) == hasher.Hash(test.other, model.Evaluating); same != test.same {
			t.Errorf("%s and %s: same is %t", test.one.Body.Text(), test.other.Body.Text(), same)
		}
	}
}

func TestAnUntakenBranchDoesNotCount(t *testing.T) {
	describe := func(body string) model.Logic {
		member, branches := scala(body), Branches{}
		for choice := range member.Body.All("if_expression") {
			branches.Note(choice.Get("alternative"), false)
		}
		return NewHasher().Describe([]Visit{{Member: member, Entry: true}}, nil, branches)[0]
	}
	one, other := describe("if (a > 0) 1 else 2"), describe("if (a > 0) 1 else 3")
	if one.Taken != other.Taken || one.Form == other.Form || len(one.Untaken) != 1 {
		t.Errorf("got %+v and %+v", one, other)
	}
}

func FuzzHash(f *testing.F) {
	f.Add("object A { def f(a: Int) = try { for (i <- a if i > 0) yield s\"$i|${a}\" } catch { case x @ B(_, 1) | C.D => new E(x) { def g = 1 } } }")
	f.Add("class A { int f(int[] a) { for (int i : a) { switch (i) { case 1 -> i++; default -> new int[2]; } } try (B b = c()) {} finally {} } }")
	f.Fuzz(func(_ *testing.T, text string) {
		for _, member := range append(members("a.scala", text), members("A.java", text)...) {
			NewHasher().Hash(member, model.Evaluating)
			NewHasher().Hash(member, model.Generating)
		}
	})
}
