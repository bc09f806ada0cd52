package eval

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

const definitions = `package org.apache.spark.sql
object IntegerType
object StringType
object NullType
class Expression
case class ArrayType(elementType: DataType, containsNull: Boolean)
object Heat extends Enumeration { val LOW, HIGH = Value }
abstract class Pot(litres: Int) { def holds = litres; def name = "pot" }
trait Lidded extends Pot { override def name = "lidded " + super.name }
case class Pan(size: Int, hot: Boolean = false) extends Pot(size * 2) with Lidded {
  def this(hot: Boolean) = this(1, hot)
}
object Pan { def apply(label: String): Pan = Pan(9) }
object Big { def unapply(pan: Pan) = if (pan.size > 5) Some(pan.size) else None }
`

// answers lists what the runs of some code give, sorted. A guess is marked with "?".
func answers(t *testing.T, code string) string {
	tree := source.Memory{"a.scala": definitions + "object Test {\n  def run(a: Expression, b: Expression) = " + code + "\n}\n"}
	p := program.Load(tree, []string{"a.scala"}, new(syntax.Shared), func(*program.File) bool { return true })
	m := New(p)
	var got []string
	complete := m.Explore(100, func(r *Run) bool {
		value := r.Apply(r.Get(r.Object(m.Named("Test").Object), "run"), r.NewArgument(), r.NewArgument())
		text := fmt.Sprint(value)
		if _, is := value.(*Unknown); is {
			text = "unknown"
		} else if _, is := value.(*Type); is {
			text = string(r.Spelling(value))
		}
		if r.Guess != nil {
			text += "?"
		}
		got = append(got, text)
		return true
	})
	if unread := p.Unread(); !complete || len(unread) > 0 {
		t.Errorf("%s: complete %v, unread %v", code, complete, unread)
	}
	slices.Sort(got)
	return strings.Join(got, " ")
}

func TestEvaluation(t *testing.T) {
	for code, want := range map[string]string{
		"1 + 2 * 3 == 7 || 1 > 2 && false":             "true",
		"(1 :: 2 :: Nil).last":                         "2",
		"true && !Pan(1).isInstanceOf[Lidded]":         "false",
		"false || Pan(4).asInstanceOf[Pot].holds == 8": "true",
		"Pan(1).name":                          "lidded pot",
		`Pan("wok").size + new Pan(true).size`: "10",
		"Pan(hot = true, size = 2).copy(size = 3) == Pan(3, true)":                     "true",
		"Pan(7) match { case Pan(1, _) => 0; case Big(n) if n > 6 => n }":              "7",
		"Seq(1, 2, 3) match { case x :: y :: rest => x + y + rest.size }":              "4",
		"Seq(1, 2, 3).map(_ * 2).filter { n => n > 2 }.foldLeft(0)(_ + _)":             "10",
		"Seq(1, 2, 3).grouped(2).collect { case Seq(x, y) => x + y }.head":             "3",
		"Map(Heat.LOW -> 1).getOrElse(Heat.HIGH, 2)":                                   "2",
		"{ val (x, y) = (1, 2); if (x < y) return x; y }":                              "1",
		"{ val i = Seq(1, 2).iterator; var n = 0; while (i.hasNext) n = i.next(); n }": "2",
		"ArrayType(ArrayType(StringType))":                                             "array<array<string>>",

		// A run decides each open question once, and one that throws gives nothing.
		"if (a.foldable) { if (a.foldable) 1 else 2 } else 3":                                     "1 3",
		"if (a.nullable == b.nullable) 1 else 2":                                                  "1 1",
		"a.dataType match { case IntegerType => 1; case _: IntegerType => 2; case _ => throw x }": "1",
		"if (a.dataType == StringType) a.dataType == IntegerType else throw x":                    "false",
		`a.eval() match { case "x" | "y" => a.eval() == "z"; case _ => 0 }`:                       "0 false",
		"{ val unused = if (a.foldable) 1 else 2; 3 }":                                            "3",

		// What is not understood is a guess, or unknown.
		"if (elsewhere()) 1 else 2":                                 "1? 2?",
		"{ var n = 0; for (x <- elsewhere) n += 1; n }":             "unknown",
		"{ var n = 0; elsewhere.foreach { x => n = 1 }; n }":        "unknown",
		"{ val all = ArrayBuffer(1); all.shake(); all.size }":       "unknown",
		"{ def forever(n: Int): Int = forever(n + 1); forever(0) }": "unknown",
	} {
		if got := answers(t, code); got != want {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
}
