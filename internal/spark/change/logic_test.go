package change

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/logic"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// hashed gives a function all the members in a text, which holds Scala and then, after a line of dashes, Java.
func hashed(t *testing.T, text string) *model.SparkFunction {
	t.Helper()
	dir := t.TempDir()
	scala, java, _ := strings.Cut(text, "\n---\n")
	for name, content := range map[string]string{"a.scala": "package toys\n" + scala, "B.java": "package toys;\n" + java} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tree, err := source.OpenDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	entries := map[string]model.Phase{"eval": model.Evaluating, "replacement": model.Evaluating, "doGenCode": model.Generating, "nullable": model.Analysing}
	var visits []logic.Visit
	var classes []*program.Template
	for _, file := range program.Load(tree, []string{"a.scala", "B.java"}, &syntax.Shared{}, func(*program.File) bool { return true }).Files() {
		for _, class := range file.Templates() {
			classes = append(classes, class)
			for _, m := range class.Members() {
				phase, entry := entries[m.Name]
				if !entry {
					phase = model.Evaluating
				}
				if m.Body != nil {
					visits = append(visits, logic.Visit{Member: m, Phase: phase, Entry: entry})
				}
			}
		}
	}
	function := known()
	function.Logic = logic.NewHasher().Describe(visits, classes, nil)
	return function
}

const toy = `
class Base(f: Int => Int)
object Limits { val TOP = 99 }
case class Toy(child: Expression, step: Int) extends Base(x => x / 2) {
  def eval(a: Any, b: Int): Any = {
    val n = a.asInstanceOf[Int]
    if (n > 99) { throw Errors.tooBig(prettyName, n) }
    if (n != b) Math.floorMod(n - b, step) else 0
  }
  def prettyName: String = "toy"
  def nullable: Boolean = child.nullable
  def doGenCode(c: String) = s"""
    |if ($c > 99) { throw Errors.tooBig("toy", $c); }
    |""".stripMargin
}`

const uncompared = "uncompared"

func TestLogic(t *testing.T) {
	moved := `def replacement = StaticInvoke(classOf[B], dataType, "wrap", Seq(child, step))
  def nullable: Boolean = child.nullable }
---
public class B { static int wrap(int v, int w, int by) {
  if (v > 99) throw new RuntimeException("big");
  if (v == w) return 0;
  return Math.floorMod(v - w, by);
}}`
	body := toy[strings.Index(toy, "def eval"):]
	for _, test := range []struct {
		name  string
		edits []string
		want  model.ChangeKind
	}{
		{"nothing", nil, ""},
		{"comments and layout", []string{"val n = ", "// a note\n val n =\n  "}, model.ChangeRefactor},
		{"braces", []string{"{ throw Errors.tooBig(prettyName, n) }", "throw Errors.tooBig(prettyName, n)"}, model.ChangeRefactor},
		{"renamed names", []string{"val n", "val m", "(n ", "(m ", ", n)", ", m)", "step", "by", "b: Int", "z: Int", " b)", " z)", " b,", " z,"}, model.ChangeRefactor},
		{"a type annotation", []string{"val n =", "val n: Int ="}, model.ChangeRefactor},
		{"another error factory", []string{"Errors.tooBig(prettyName, n)", `new Oops(s"too big: $n")`}, model.ChangeRefactor},
		{"an error in generated code", []string{`tooBig("toy", $c)`, `huge($c, 1 + 2)`}, model.ChangeRefactor},
		{"a named constant", []string{"n > 99", "n > Limits.TOP"}, model.ChangeRefactor},
		{"a mirrored comparison", []string{"n > 99", "99 < n"}, model.ChangeRefactor},
		{"an inverted condition", []string{"(n != b) Math.floorMod(n - b, step) else 0", "(n == b) 0 else Math.floorMod(n - b, step)"}, model.ChangeRefactor},
		{"a new local", []string{"if (n != b)", "val gap = n - b\n if (n != b)", "(n - b, step)", "(gap, step)"}, model.ChangeRefactor},
		{"an assertion", []string{"val n", "require(b >= 0, \"b\")\n val n"}, model.ChangeRefactor},
		{"a new helper", []string{"Math.floorMod(n - b, step)", "wrap(n, b)", "def prettyName", "def wrap(p: Int, q: Int) = Math.floorMod(p - q, step)\n def prettyName"}, model.ChangeRefactor},
		{"a move to Java", []string{body, moved}, model.ChangeRefactor},
		{"a name for errors", []string{`= "toy"`, `= "plaything"`}, ""},

		{"a constant", []string{"n > 99", "n > 98"}, model.ChangeBehaviour},
		{"a named constant's value", []string{"n > 99", "n > Limits.TOP", "TOP = 99", "TOP = 9"}, model.ChangeBehaviour},
		{"a comparison", []string{"n > 99", "n >= 99"}, model.ChangeBehaviour},
		{"a negation", []string{"n != b", "n == b"}, model.ChangeBehaviour},
		{"operands", []string{"n - b", "b - n"}, model.ChangeBehaviour},
		{"a call", []string{"floorMod", "floorDiv"}, model.ChangeBehaviour},
		{"a parent's argument", []string{"x / 2", "x / 2.0"}, model.ChangeBehaviour},
		{"generated code alone", []string{"$c > 99", "$c >= 99"}, model.ChangeBehaviour},
		{"a new failure", []string{"val n", "if (b < 0) throw Errors.small()\n val n"}, model.ChangeError},
		{"collation", []string{"n != b", "n != b && child.collationId == 0"}, model.ChangeCollation},

		{"a move that changes an operator", []string{body, strings.Replace(moved, "v > 99", "v >= 99", 1)}, uncompared},
		{"a faster path in a tuned class", []string{"Toy(", "UTF8String(", "val n", "if (b == 1) return 0\n val n"}, uncompared},
		{"one more argument", []string{"(n - b, step)", "(n - b, step, b)"}, uncompared},
		{"a conversion", []string{"n - b", "n.toLong - b"}, uncompared},
		{"the rule for nullability", []string{"= child.nullable", "= child.nullable || step < 0"}, uncompared},
	} {
		t.Run(test.name, func(t *testing.T) {
			before := toy
			if slices.Contains(test.edits, "UTF8String(") {
				before = strings.Replace(toy, "Toy(", "UTF8String(", 1)
			}
			result := between(hashed(t, before), hashed(t, strings.NewReplacer(test.edits...).Replace(toy)))
			var got model.ChangeKind
			for _, change := range result.Changes {
				got += change.Kind
			}
			if len(result.Uncompared) > 0 {
				got += uncompared
			}
			if got != test.want {
				t.Errorf("got %q, want %q: %+v", got, test.want, result)
			}
		})
	}
}

func TestSharedCodeIsToldOnce(t *testing.T) {
	before, after := hashed(t, toy), hashed(t, strings.Replace(toy, "n > 99", "n > 98", 1))
	for i := range after.Logic {
		after.Logic[i].Shared = true
	}
	if own := between(before, after); len(own.Changes)+len(own.Uncompared) > 0 {
		t.Errorf("a function is told of shared code: %+v", own)
	}
	pair := [2]*model.SparkFunction{before, after}
	whole := Releases(Side{ANSIDefault: model.No}, Side{ANSIDefault: model.Yes}, [][2]*model.SparkFunction{pair, pair})
	if got, want := summaries(whole), "ansi: ANSI mode is on by default, and was off\nbehaviour: other logic in Toy.eval (operators, constants)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
