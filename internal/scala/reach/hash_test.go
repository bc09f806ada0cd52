package reach

import (
	"testing"

	"sparkaudit/internal/syntax"
)

func TestHashIgnoresOnlyLayout(t *testing.T) {
	hash := func(body string) string {
		file, err := syntax.Scala.Parse("a.scala", "def f = "+body)
		if err != nil {
			t.Fatal(err)
		}
		return Hash(file.Root.First("function_definition").Get("body"))
	}
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"if (a) b else c", "{\n  // why\n  if (a) {\n    b\n  } else c\n}", true},
		{"{ a; b }", "{\n  a\n  b\n}", true},
		{"s\"\"\"x = $y;\n  |z;\"\"\"", "s\"\"\"x =  $y;\n      | z;\"\"\"", true},
		{"a < b", "a <= b", false},
		{`f("a b")`, `f("a  b")`, false},
		{"{ if (a) { b; c } }", "{ if (a) b; c }", false},
	} {
		if same := hash(test.a) == hash(test.b); same != test.same {
			t.Errorf("%q and %q: same = %v", test.a, test.b, same)
		}
	}
}
