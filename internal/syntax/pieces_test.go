package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
)

// outline spells all that a tree holds, one node to a line.
func outline(root *Node) (lines []string) {
	root.Walk(func(n *Node) bool {
		linked := n == root || slices.Contains(n.Parent.Children, n)
		lines = append(lines, fmt.Sprint(n.Field, ":", n.Kind, " ", n.Named, n.Start, n.End, len(n.Children), linked))
		return true
	})
	return lines
}

// samePieces reports whether a text was read in pieces, and gave the tree that it gives whole.
func samePieces(t *testing.T, path, text string) bool {
	t.Helper()
	pieced := Scala.parseInPieces(path, text, new(sync.Map))
	whole, err := Scala.Parse(path, text)
	return err == nil && pieced != nil && slices.Equal(outline(pieced.Root), outline(whole.Root))
}

const kitchen = `package a.b

import c.{D, E}

@Recipe(text = """x""")
case class Soup(salt: Int)
  extends Dish { self: Pot =>
  // Stir well.
  def first = 1
  @transient
  lazy val second = if (salt > 0) 1
    else 2
  class Ladle { def a = 1
    def b = 2 }
  require(salt > 0); val third = BODY
  def last(a: Int)
      (b: Int): Int
}

object Soup
`

func TestPiecesGiveTheTreeOfTheWhole(t *testing.T) {
	for name, test := range scala2Bodies {
		if !samePieces(t, name, strings.Replace(kitchen, "BODY", test.body, 1)) {
			t.Errorf("%s is not read in pieces as it is whole", name)
		}
	}
}

func TestASeriesParsesOnlyWhatChanged(t *testing.T) {
	var series Series
	parse := func(text string) (file *File, pieces int) {
		file, err := series.Next().Parse(Scala, "a.scala", text)
		if err != nil {
			t.Fatal(err)
		}
		series.pieces.Range(func(_, _ any) bool { pieces++; return true })
		return file, pieces
	}
	_, before := parse(kitchen)
	if _, after := parse(strings.Replace(kitchen, "else 2", "else\n 22", 1)); after != before+1 {
		t.Errorf("one member changed, and %d pieces were parsed", after-before)
	}
	if file, _ := parse(strings.Replace(kitchen, "else 2", "else )", 1)); len(file.Errors) == 0 {
		t.Error("an error in one piece was not listed")
	}
}

func TestFlatTreesAreThoseOfTheBinding(t *testing.T) {
	text := []byte("fn f(x: i32) -> i32 { let y = x * 2 }")
	flat, err := Rust.parseFlat(text)
	if err != nil {
		t.Fatal(err)
	}
	root, err := sitter.ParseCtx(t.Context(), text, Rust.grammar)
	if err != nil {
		t.Fatal(err)
	}
	var want []flatNode
	var visit func(n *sitter.Node, field string, depth uint16)
	visit = func(n *sitter.Node, field string, depth uint16) {
		want = append(want, flatNode{
			start: n.StartByte(), end: n.EndByte(), children: n.ChildCount(), symbol: uint16(n.Symbol()), depth: depth,
			field: uint8(slices.Index(Rust.names().fields, field)), broken: n.IsMissing(),
		})
		for i := range int(n.ChildCount()) {
			visit(n.Child(i), n.FieldNameForChild(i), depth+1)
		}
	}
	visit(root, "", 0)
	if !slices.Equal(flat, want) {
		t.Errorf("got  %v\nwant %v", flat, want)
	}
}

// FuzzScala holds that any text gives a tree whose nodes lie in order inside their parents, with no token lost to the cutting.
func FuzzScala(f *testing.F) {
	for _, test := range scala2Bodies {
		f.Add(strings.Replace(kitchen, "BODY", test.body, 1))
	}
	f.Add("class A {\n def a = 1\n def b = 2\n}; class B {\n def c = 1\n def d = 2\n}")
	f.Add("class A {\n def a = 1\n def b = {")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := new(Shared).Parse(Scala, "a.scala", text)
		if err != nil {
			return // nested too deep
		}
		file.Root.Walk(func(n *Node) bool {
			end := n.Start
			for _, child := range n.Children {
				if child.Parent != n || child.Start < end {
					t.Fatalf("%s at %d is out of place in %s", child.Kind, child.Start, n.Kind)
				}
				end = child.End
			}
			if end > n.End || int(n.End) > len(text) {
				t.Fatalf("%s ends at %d, its children at %d and the text at %d", n.Kind, n.End, end, len(text))
			}
			return true
		})
		if whole, err := Scala.Parse("a.scala", text); err == nil && len(whole.Errors) == 0 && !slices.Equal(words(file), words(whole)) {
			t.Errorf("the names are %q in pieces, and %q in the whole", words(file), words(whole))
		}
	})
}

func words(file *File) (all []string) {
	for name := range file.Root.All("identifier", "type_identifier") {
		all = append(all, name.Text())
	}
	return all
}
