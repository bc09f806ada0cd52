package syntax

import (
	"slices"
	"testing"
)

var scala2Bodies = map[string]struct {
	body string
	// calls are the functions that the body calls, in order.
	calls []string
}{
	"lambda over two lines":  {"f(x =>\n    g(x),\n    h(1))", []string{"f", "g", "h"}},
	"lambda with statements": {"f { x =>\n    val y = g(x)\n    h(y)\n  }", []string{"f", "g", "h"}},
	"typed lambda":           {"f { e: Row => g(e) }", []string{"f", "g"}},
	"lambda in a case":       {"x match {\n  case 1 => (a, b) =>\n    val c = f(a)\n    g(c)\n  case _ => h(2)\n}", []string{"f", "g", "h"}},
	"interpolators":          {`f($"a", inline"${g(1)} $$", s"""a\${h("b")} "$c" """)`, []string{"f", "g", "h"}},
	"raw string":             {`f("""\""", g('"'))`, []string{"f", "g"}},
	"Scala 3 keywords":       {"{\n  val end = f(given)\n  g(end, enum)\n}", []string{"f", "g"}},
	"do while":               {"{\n  do {\n    f(1)\n  } while (g(2))\n  h(3)\n}", []string{"f", "g", "h"}},
	"comments":               {"if (f(1)) // no(1)\n  g(2) /* a /* nested */ no(2) */\nelse\n  h(3)", []string{"f", "g", "h"}},
	"operator at a line end": {"f(1) &&\n  g(2)", []string{"f", "g"}},
}

func TestScala2IsRead(t *testing.T) {
	for name, test := range scala2Bodies {
		t.Run(name, func(t *testing.T) {
			file, err := Scala.Parse("a.scala", "trait A { self: B =>\n  def first = "+test.body+"\n  def last = 1\n}\n")
			if err != nil || len(file.Errors) > 0 {
				t.Fatalf("not read: %v", err)
			}
			members := slices.Collect(file.Root.All("function_definition"))
			var calls []string
			for call := range members[0].All("call_expression") {
				calls = append(calls, call.Get("function").Text())
			}
			if !slices.Equal(calls, test.calls) {
				t.Errorf("calls = %v, want %v", calls, test.calls)
			}
			if last := members[len(members)-1]; last.Text() != "def last = 1" || last.Parent != members[0].Parent {
				t.Errorf("the next member was read as %q", last.Text())
			}
		})
	}
}

func FuzzNormaliseScala(f *testing.F) {
	for _, test := range scala2Bodies {
		f.Add(test.body)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, _ := normaliseScala([]byte(text)); len(got) != len(text) {
			t.Errorf("%d bytes became %d", len(text), len(got))
		}
		_, pieces := normaliseScala([]byte(text))
		end := 0
		for _, p := range pieces {
			if p.start != end || p.end < p.start {
				t.Fatalf("the pieces do not follow each other: %v", pieces)
			}
			end = p.end
		}
		if end != len(text) {
			t.Errorf("the pieces end at %d of %d bytes", end, len(text))
		}
	})
}
