package program

import (
	"maps"
	"slices"
	"testing"

	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

func load(tree source.Memory) *Program {
	return Load(tree, slices.Sorted(maps.Keys(tree)), new(syntax.Shared), func(*File) bool { return true })
}

func TestLinearisation(t *testing.T) {
	p := load(source.Memory{"a.scala": `package p
trait A
trait B extends A
trait C extends A with Gone
class D extends B
class E extends D with C with B
class Ring extends Ring
`})
	for name, want := range map[string][]string{"E": {"E", "C", "D", "B", "A"}, "Ring": {"Ring"}} {
		var got []string
		for _, ancestor := range p.Named("p", name).Class.Linearisation() {
			got = append(got, ancestor.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v", name, got)
		}
	}
	if missing := p.Named("p", "E").Class.MissingAncestors(); len(missing) != 1 || missing[0].Name != "Gone" {
		t.Errorf("missing = %v", missing)
	}
}

func TestResolve(t *testing.T) {
	p := load(source.Memory{
		"user.scala":    "package p.own\nimport p.far.{Cup => Mug, Jug}\nimport p.wide._\nimport p.tools.Knife\nobject User\n",
		"own.scala":     "package p.own\nclass Cup\nclass Jug\n",
		"far.scala":     "package p.far\nclass Cup\nprivate[p] case class Jug(a: Int)\nclass Hidden\n",
		"package.scala": "package p\npackage object wide {\n  trait Bowl\n}\n",
		"Knife.java":    "package p.tools;\npublic final class Knife {\n  public static class Blade {}\n}\n",
	})
	user := p.Named("p", "User").Object
	for name, want := range map[string]string{
		"Cup": "own.scala", "Mug": "far.scala", "Jug": "far.scala", "Bowl": "package.scala",
		"Knife.Blade": "Knife.java", "p.far.Hidden": "far.scala", "Hidden": "",
	} {
		got := ""
		if class := user.Resolve(name).Class; class != nil {
			got = class.File.Path
		}
		if got != want {
			t.Errorf("%s is in %q, want %q", name, got, want)
		}
	}
}

func TestOnlyWantedFilesAreParsed(t *testing.T) {
	p := load(source.Memory{"a.scala": "package p\nclass A\n", "b.scala": "package p\nclass B {\n  ))\n  def x = 1\n}\n"})
	if !p.Named("p", "A").Found() || len(p.Unread()) != 0 {
		t.Errorf("unread = %v", p.Unread())
	}
	if b := p.Named("p", "B").Class; len(p.Unread()) == 0 || b != nil && b.Damaged() == nil {
		t.Error("the damage to B was not reported")
	}
}
