package scala

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

func edit(t *testing.T, tree source.Memory, file, from, to string) {
	t.Helper()
	if !strings.Contains(tree[usualPath(file)], from) {
		t.Fatalf("%s does not hold %q", file, from)
	}
	tree[usualPath(file)] = strings.Replace(tree[usualPath(file)], from, to, 1)
}

// withModes makes slice hold its mode in an enumeration, as Spark's arithmetic does.
func withModes(t *testing.T) source.Memory {
	tree := inventedSpark(t)
	tree[usualPath("Care.scala")] = `package org.apache.spark.sql.catalyst.expressions
object Care extends Enumeration {
  val LAX, STRICT = Value
  def of(conf: SQLConf): Value = if (conf.strict) STRICT else LAX
}`
	edit(t, tree, "Slice.scala", "strict: Boolean = SQLConf.get.strict", "care: Care.Value")
	edit(t, tree, "Slice.scala", "ways, SQLConf.get.strict)", "ways, Care.of(SQLConf.get))\n  def strict = care == Care.STRICT")
	return tree
}

func TestADamagedModeLeavesSensitivityUnestablished(t *testing.T) {
	if f := function(t, index(t, withModes(t)), "slice"); f.ANSISensitive != model.Yes {
		t.Fatalf("undamaged: %s", summary(f))
	}
	for _, test := range []struct{ file, from, to string }{
		{"SQLConf.scala", "def strict", "def gone"},
		{"SQLConf.scala", "val STRICT", "val GONE"},
		{"SQLConf.scala", "class SQLConf", "class Gone"},
		{"SQLConf.scala", "object SQLConf", "object Gone"},
		{"SQLConf.scala", "spark.sql.ansi.enabled", "gone"},
		{"Care.scala", "object Care", "object Gone"},
	} {
		t.Run(test.from, func(t *testing.T) {
			tree := withModes(t)
			edit(t, tree, test.file, test.from, test.to)
			release := index(t, tree)
			f := function(t, release, "slice")
			if f.ANSISensitive != model.Unestablished || f.Unestablished[model.FactErrors] == "" {
				t.Errorf("%s, with doubts %v", summary(f), f.Unestablished)
			}
			if !slices.ContainsFunc(slices.Concat(release.Problems, f.Problems), model.Problem.Lost) {
				t.Error("no problem says what is lost")
			}
		})
	}
}

// withCoercion makes steep choose between its argument and a constant, in a class whose arguments the analyser widens.
func withCoercion(t *testing.T) source.Memory {
	tree := inventedSpark(t)
	tree[usualPath("TypeCoercion.scala")] = `package org.apache.spark.sql.catalyst.expressions
object TypeCoercion {
  def haveSameType(types: Seq[DataType]): Boolean = reflect()
  def widen(e: Expression) = e match { case choice: Choose => cast(choice) }
}`
	tree[usualPath("Choose.scala")] = `package org.apache.spark.sql.catalyst.expressions
case class Choose(children: Seq[Expression]) extends Expression {
  def nullable = true
  def dataType = if (TypeCoercion.haveSameType(children.map(_.dataType))) children.head.dataType else throw new Error()
}`
	edit(t, tree, "others.scala", `StaticInvoke(classOf[Kettle], LongType, "steep",`, "Choose(Seq(leaves, Literal(0)))\n  def unused = f(")
	edit(t, tree, "others.scala", "Seq(leaves)", "Seq(replacement)")
	return tree
}

func TestAConstantBesideAnArgumentDoesNotFixTheResultType(t *testing.T) {
	if f := function(t, index(t, withCoercion(t)), "steep"); f.ResultType != nil || f.Unestablished[model.FactResultType] != "" {
		t.Errorf("%s, with doubts %v", summary(f), f.Unestablished)
	}
	tree := withCoercion(t)
	edit(t, tree, "TypeCoercion.scala", "choice: Choose", "choice: Other")
	if f := function(t, index(t, tree), "steep"); f.ResultType == nil || *f.ResultType != "int" {
		t.Errorf("without the rule that widens: %s", summary(f))
	}
}

func TestLostCoercionRulesLeaveCastsUnestablished(t *testing.T) {
	tree := withCoercion(t)
	delete(tree, usualPath("TypeCoercion.scala"))
	release := index(t, tree)
	if f := function(t, release, "slice"); f.ImplicitCasts != model.Unestablished || f.Signatures[0].Parameters[0].Types != nil {
		t.Errorf("%s, implicit casts %s", summary(f), f.ImplicitCasts)
	}
	if !slices.ContainsFunc(release.Problems, model.Problem.Lost) {
		t.Errorf("problems = %v", release.Problems)
	}
}

func TestAnErrorThatAJavaHelperCannotFindIsADoubt(t *testing.T) {
	tree := inventedSpark(t)
	edit(t, tree, "Kettle.java", "new ArithmeticException(", "KitchenErrors.gone(")
	if f := function(t, index(t, tree), "steep"); f.Unestablished[model.FactErrors] == "" || len(f.Problems) == 0 {
		t.Errorf("errors %v, doubts %v", f.Errors, f.Unestablished)
	}
}
