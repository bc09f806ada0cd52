package unittests

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

const classesPath = "sql/catalyst/src/main/scala/widgets.scala"

const classes = `
case class Twist(child: Expression, failOnError: Boolean = SQLConf.get.ansiEnabled) extends Unary {
  def this(child: Expression) = this(child, SQLConf.get.ansiEnabled)
}
case class Blend(left: Expression, right: Expression, mode: EvalMode.Value = EvalMode.fromSQLConf(SQLConf.get)) {
  def this(left: Expression, right: Expression) = this(left, right, EvalMode.fromSQLConf(SQLConf.get))
}
case class TryBlend(left: Expression, right: Expression, replacement: Expression) {
  def this(l: Expression, r: Expression) = this(l, r, Blend(l, r, EvalMode.TRY))
}
case class Peel(text: Expression, rind: Option[Expression] = None) {
  def this(rind: Expression, text: Expression) = this(text, Option(rind))
  def this(text: Expression) = this(text, None)
}
case class Stir(children: Seq[Expression], seed: Int) { def this(children: Seq[Expression]) = this(children, 7) }
case class Chime(child: Expression, timeZoneId: Option[String] = None) { def this(child: Expression) = this(child, None) }
case class Span(child: Expression) { def dataType = YearMonthIntervalType() }
case class PadText(child: Expression, filler: Expression)
object PadBuilder {
  def build(name: String, args: Seq[Expression]): Expression =
    if (args.length == 1) PadText(args.head, Literal(" ")) else if (args.length == 2) PadText(args(0), args(1))
    else throw wrong(name)
}`

const configuration = `object SQLConf {
  val ANSI_ENABLED = buildConf(KEY).booleanConf
    .createWithDefault(!sys.env.get("MODE").contains("false"))
  val POLICY = buildConf("spark.sql.policy")
    .createWithDefault(Policy.STRICT.toString)
}`

func function(name, class string, others ...model.Class) model.SparkFunction {
	f := model.SparkFunction{Name: name, Class: class, Kind: model.Scalar, Classes: append(others, model.Class{Name: class, Role: "expression"})}
	f.Registered = model.Location{File: "registry", Line: 1}
	if strings.HasSuffix(class, "Builder") {
		f.Classes[len(others)].Role = "builder"
	}
	for i := range f.Classes {
		f.Classes[i].File = classesPath
	}
	return f
}

func functions() []model.SparkFunction {
	twist, wring := function("twist", "Twist"), function("wring", "Twist")
	twist.Aliases, wring.Aliases = []string{"wring"}, []string{"twist"}
	parserBuilt := function("unblend", "Blend")
	parserBuilt.Registered.Line = 2
	return []model.SparkFunction{
		twist, wring, function("blend", "Blend"), function("peel", "Peel"), function("stir", "Stir"), function("chime", "Chime"),
		parserBuilt, function("span", "Span"),
		function("try_blend", "TryBlend", model.Class{Name: "Blend", Role: "replacement"}),
		function("pad", "PadBuilder", model.Class{Name: "PadText", Role: "expression"}),
	}
}

func release(suites, body string) source.Memory {
	return source.Memory{
		"registry":                     "Twist Blend TryBlend Peel Stir Chime Span\nvirtual",
		classesPath:                    classes,
		words().Configuration.Paths[0]: configuration,
		words().DSL.Paths[0]:           "trait ImplicitOperators { def + (other: Expression): Expression = Blend(expr, other) }",
		suites + "/Numbers.scala":      "object Numbers { val big: Long = Int.MaxValue }",
		suites + "/WidgetSuite.scala":  "import Numbers._\nclass WidgetSuite extends ExpressionEvalHelper {\n  test(\"t\") {\n" + body + "\n  }\n}\n",
	}
}

func read(t testing.TB, tree source.Tree) *Results {
	t.Helper()
	results, err := Read(tree, &syntax.Shared{}, functions())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// describe writes a case as its query, the mode if it is not ANSI, its settings, and the outcome if it is whole.
func describe(results *Results) string {
	var lines []string
	for _, c := range results.Cases {
		line, spelled := sql.Call(c)
		if line = strings.TrimPrefix(line, "SELECT "); !spelled {
			line = c.Function + "(?)"
		}
		if c.ANSI != model.Yes {
			line += " ansi=" + c.ANSI.String()
		}
		for _, key := range slices.Sorted(maps.Keys(c.Settings)) {
			line += " " + c.Settings[key]
		}
		switch {
		case c.Outcome.Rejected:
			line += " rejected"
		case c.Whole && c.Outcome.Error:
			line += " => error " + c.Outcome.ErrorClass
		case c.Whole:
			expected, _ := sql.Literal(c.Outcome.Values[0])
			line += " => " + expected
		case c.Asserts != nil:
			line += fmt.Sprint(" ", c.Asserts)
		}
		lines = append(lines, line)
	}
	for _, unread := range results.Unread {
		lines = append(lines, fmt.Sprint("unread ", unread.Functions))
	}
	return strings.Join(lines, "; ")
}

var bodies = map[string]struct{ body, want string }{
	"one name of the aliases": {`checkEvaluation(Twist(Literal(-1L)), "a\n" + 'b')`, `twist(-1L) => 'a\u000Ab'`},
	"mode as an argument":     {`checkEvaluation(Twist(0xFFFFFFFF, failOnError = false), null)`, "twist(-1) ansi=no => NULL"},
	"mode as a setting": {
		`Seq(true, false).foreach { on => withSQLConf(SQLConf.ANSI_ENABLED.key -> on.toString) {
			   var e = Twist(0)
			   e = Twist(Short.MinValue)
			   if (on) checkErrorInExpression[X](e, "OVERFLOW") else checkEvaluation(e, 1.toByte) } }`,
		"twist(-32768S) => error OVERFLOW; twist(-32768S) ansi=no => 1Y",
	},
	"mode when built": {
		`val e = Twist(1); withSQLConf(SQLConf.ANSI_ENABLED.key -> "false") { checkEvaluation(e, 2) }`, "twist(1) => 2",
	},
	"a shifted variable": {`var n = 1; n <<= 2; checkEvaluation(Twist(n), 4)`, "twist(?)"},
	"unknown mode":       {`checkEvaluation(Twist(1, pick()), 2)`, "twist(1) ansi=unestablished"},
	"other setting":      {`withSQLConf(SQLConf.POLICY.key -> Policy.LAX.toString) { checkEvaluation(Twist(1), 2) }`, "twist(1) LAX => 2"},
	"unknown setting":    {`withSQLConf(key -> "x") { checkEvaluation(Peel("a"), 2) }`, "peel('a') ansi=unestablished"},
	"shared class": {
		`checkEvaluation(Blend(1, 2, EvalMode.TRY), 3); checkEvaluation(Blend(1, 2, EvalMode.LEGACY), 4)`,
		"try_blend(1, 2) => 3; blend(1, 2) ansi=no => 4",
	},
	"SQL's order":        {`checkEvaluation(Peel("text", Some(Literal("t"))), "ex")`, "peel('t', 'text') => 'ex'"},
	"builder":            {`checkEvaluation(PadText("a", "-"), "a-")`, "pad('a', '-') => 'a-'"},
	"field as in SQL":    {`checkEvaluation(Stir(Literal(1) :: Literal(true) :: Nil, 7), 5)`, "stir(1, true) => 5"},
	"field not in SQL":   {`checkEvaluation(Stir(Seq(1), 8), 5)`, "unread [stir]"},
	"DSL and precedence": {`checkEvaluation(Literal(1 + 2 * 3) + big, 1) // a Blend`, "blend(7, 2147483647L) => 1"},
	"columns": {
		`checkEvaluation(Blend($"a".string.at(1), NonFoldableLiteral(1.5f)), 1, create_row(0, "x"))`,
		"blend(c0, c1) FROM VALUES ('x', CAST('1.5' AS FLOAT)) AS t(c0, c1) => 1",
	},
	"helper": {
		`def check(f: Expression => Expression, in: Long, out: Any = null): Unit = checkEvaluation(f(Literal(in)), out)
			 for ((a, b) <- Seq((1, "x"), (2, "y")) if a > 1) check(Twist(_), a, out = b)`,
		"twist(2L) => 'y'",
	},
	"containers": {
		`checkEvaluation(Blend(Literal.create(Map("k" -> null), MapType(StringType, LongType)), Array[Byte](1, -1)), Seq(1, 2L))`,
		"blend(map('k', CAST(NULL AS BIGINT)), X'01FF') => array(1L, 2L)",
	},
	"dates and decimals": {
		`checkEvaluation(Blend(Literal(java.sql.Date.valueOf("2020-1-2")), Decimal("1.50")), LocalDate.of(2021, 3, 4))`,
		"blend(DATE '2020-01-02', CAST('1.5' AS DECIMAL(3,2))) => DATE '2021-03-04'",
	},
	"zone":                    {`checkEvaluation(Chime("x", Option("UTC")), 1)`, "chime('x') UTC => 1"},
	"timestamp in other zone": {`checkEvaluation(Chime(Timestamp.valueOf("2020-01-02 03:04:05"), Some("UTC")), "a")`, "chime(TIMESTAMP '2020-01-02 03:04:05') UTC"},
	"integer may be a date":   {`checkEvaluation(Twist(Date.valueOf("2020-01-02")), 18000)`, "twist(DATE '2020-01-02')"},
	"integer is an interval":  {`checkEvaluation(Span(1), 12)`, "span(1)"},
	"zero has no sign":        {`checkEvaluation(Twist(-0.5), 0.0)`, "twist(-0.5D)"},
	"hashed map":              {`checkEvaluation(Twist(1), Map(1 -> 1, 2 -> 2, 3 -> 3, 4 -> 4, 5 -> 5))`, "twist(1)"},
	"array of a size":         {`checkEvaluation(Twist(1), new Array[Byte](0))`, "twist(1)"},
	"negative scale":          {`checkEvaluation(Twist(Literal.create(null, DecimalType(2, -1))), null)`, "twist(CAST(NULL AS DECIMAL))"},
	"computed result":         {`checkEvaluation(Twist(1), math.sin(1))`, "twist(1)"},
	"nested call":             {`checkEvaluation(Twist(Peel("a")), 1)`, "twist(?); peel('a')"},
	"expected to throw":       {`intercept[X](checkEvaluation(Twist(1), 2))`, "twist(1)"},
	"unknown branch":          {`if (pick()) checkEvaluation(Twist(1), 2)`, "twist(1)"},
	"branch not taken":        {`checkEvaluation(Twist(1), 2); if (1 > 2) checkEvaluation(Twist(3), 4)`, "twist(1) => 2"},
	"after a return":          {`def f(): Unit = { if (pick()) return; checkEvaluation(Twist(1), 2) }; f()`, "twist(1)"},
	"assigned in a loop":      {`var n = 1; rows.foreach { _ => n = 2 }; checkEvaluation(Twist(n), 2)`, "twist(?)"},
	"long range":              {`(-9 to 0).foreach(n => checkEvaluation(Twist(n), null))`, "twist(-9) => NULL; twist(-1) => NULL; twist(0) => NULL"},
	"assertions": {
		`checkEvaluation(Literal(1), 1); assert(Twist(1).nullable); assert(Twist("a").checkInputDataTypes().isFailure)`,
		"twist(1) [nullable]; twist('a') rejected",
	},
	"computed expression": {`checkEvaluation(rewrite(Twist(1)), 2)`, "unread [twist]"},
	"never reached":       {`def unused() = checkEvaluation(Peel("a"), 1)`, "unread [peel]"},
	"built only":          {`checkEvaluation(Literal(1), 1); analyze(new Peel("a"))`, "unread [peel]"},
	"recursion":           {`def f(n: Int): Int = f(n) + f(n); checkEvaluation(Twist(f(1)), 2)`, "twist(?)"},
	"syntax error":        {`checkEvaluation(Twist(1), 2) ) ) class`, "unread [twist]"},
}

func TestCases(t *testing.T) {
	for name, test := range bodies {
		t.Run(name, func(t *testing.T) {
			if got := describe(read(t, release(words().Suites.Paths[0], test.body))); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestSharedChildrenExhaustTheBudget(t *testing.T) {
	body := "var e = Twist(1);" + strings.Repeat("e = Blend(e, e);", 60) + "checkEvaluation(e, 1)"
	if results := read(t, release(words().Suites.Paths[0], body)); len(results.Unread) == 0 {
		t.Errorf("nothing is unread: %s", describe(results))
	}
}

func TestOriginIsTheLineWithTheValues(t *testing.T) {
	results := read(t, release(words().Suites.Paths[0], "def f(n: Int) = checkEvaluation(Twist(n), 1)\nf(1)\ncheckEvaluation(Twist(2), 1)"))
	if len(results.Cases) != 2 || results.Cases[0].Origin.Line != 5 || results.Cases[1].Origin.Line != 6 {
		t.Errorf("cases = %+v", results.Cases)
	}
}

func TestSuitesThatMovedOrAreLost(t *testing.T) {
	body := "checkEvaluation(Twist(1), 2) // " + words().Suites.Marker
	moved := read(t, release("elsewhere", body))
	if len(moved.Cases) != 1 || len(moved.Problems) != 1 || moved.Problems[0].MovedTo != "elsewhere" {
		t.Errorf("moved: %+v", moved)
	}
	lost := read(t, source.Memory{classesPath: classes})
	if len(lost.Cases) != 0 || len(lost.Problems) != 1 || !lost.Problems[0].Lost() {
		t.Errorf("lost: %+v", lost)
	}
}

func TestLostSettingsLeaveTheModeUnestablished(t *testing.T) {
	tree := release(words().Suites.Paths[0], `checkEvaluation(Peel("a"), 2)`)
	delete(tree, words().Configuration.Paths[0])
	if results := read(t, tree); describe(results) != "peel('a') ansi=unestablished" || len(results.Problems) != 1 {
		t.Errorf("%s; problems %v", describe(results), results.Problems)
	}
}

func TestPreludeParses(t *testing.T) {
	if file, err := syntax.Scala.Parse("prelude", words().Prelude); err != nil || len(file.Errors) > 0 {
		t.Fatalf("the prelude has errors: %v %v", err, file.Errors)
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range bodies {
		f.Add(test.body)
	}
	f.Add(`for ((a, b) <- Seq((1, s"x$big")) if a > 0) checkEvaluation(Blend(a, b).copy(left = -a), b match { case _: String => 1 })`)
	f.Add(`def f(x: Any*)(y: => Int) = f(x: _*)(y); checkEvaluation(new Stir(f(_, '\u0041')), Map(1 -> Array[Byte]()), Row())`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, c := range read(t, release(words().Suites.Paths[0], body)).Cases {
			if _, spelled := sql.Call(c); c.Whole && !spelled {
				t.Errorf("a whole case cannot be written in SQL: %+v", c)
			}
		}
	})
}
