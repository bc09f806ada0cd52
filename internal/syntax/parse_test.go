package syntax

import (
	"strings"
	"testing"
)

func TestParseKeepsFieldsCommentsAndLines(t *testing.T) {
	file, err := Rust.Parse("a.rs", "// first\nfn twice(x: i32) -> i32 {\n    x * 2 // second\n}\n")
	if err != nil {
		t.Fatal(err)
	}
	function := file.Root.First("function_item")
	if name := function.Get("name").Text(); name != "twice" {
		t.Errorf("name = %q", name)
	}
	if span := function.Span(); span.Line != 2 || span.EndLine != 4 {
		t.Errorf("span = %+v", span)
	}
	if body := function.Get("body").NamedChildren(); len(body) != 1 || body[0].Text() != "x * 2" {
		t.Errorf("the body should hold one expression and no comment, got %d nodes", len(body))
	}
	if len(file.Comments) != 2 || len(file.Errors) != 0 {
		t.Errorf("%d comments, %d errors", len(file.Comments), len(file.Errors))
	}
}

func TestParseListsWhatItCannotRead(t *testing.T) {
	for _, text := range []string{"fn broken( { @@ }", "fn f() { let x = 1 }"} {
		file, err := Rust.Parse("a.rs", text)
		if err != nil || len(file.Errors) == 0 {
			t.Errorf("%q: no syntax error was listed (%v)", text, err)
		}
	}
}

func TestParseRefusesDeepNesting(t *testing.T) {
	text := "const X: i32 = " + strings.Repeat("(", MaxDepth) + "1" + strings.Repeat(")", MaxDepth) + ";"
	if _, err := Rust.Parse("a.rs", text); err == nil || !strings.Contains(err.Error(), "a.rs:1: nested") {
		t.Errorf("err = %v", err)
	}
}

func TestParseRefusesHugeSources(t *testing.T) {
	for want, text := range map[string]string{"4 MiB": strings.Repeat(" ", maxSize+1), "nodes": "const T: U = [" + strings.Repeat("1,", maxNodes/2) + "];"} {
		if _, err := Rust.Parse("a.rs", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want the limit of %s, got %v", want, err)
		}
	}
}
