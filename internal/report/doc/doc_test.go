package doc

import (
	"strings"
	"testing"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

func inText(t *testing.T, terminal Terminal, blocks ...Block) string {
	var out strings.Builder
	if err := WriteText(&out, blocks, terminal); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTablesFitEveryWidthAndLoseNothing(t *testing.T) {
	table := Table{Header: []string{"Fact", "Value"}, Rows: [][]Line{
		{Text("wide 日本語 text"), Join(" ", Styled(Bad, "a long value that must wrap"), Styled(Literal, "f(x, y)"))},
	}}
	for width := 20; width < 70; width++ {
		for _, colour := range []bool{false, true} {
			drawn := inText(t, Terminal{Width: width, Colour: colour}, table)
			for line := range strings.SplitSeq(drawn, "\n") {
				if twwidth.Width(line) > width {
					t.Fatalf("width %d:\n%s", width, drawn)
				}
			}
			if strings.Contains(drawn, "\x1b") != colour || !strings.Contains(drawn, "wrap") || !strings.Contains(drawn, "日本語") {
				t.Fatalf("width %d, colour %v:\n%s", width, colour, drawn)
			}
		}
	}
}

func TestAQueryIsNeverBroken(t *testing.T) {
	query := "SELECT f('a  b', 1) FROM VALUES (1) AS t(c)"
	drawn := inText(t, Terminal{Width: 20}, List{Items: []Item{{Join(" ", Text("Try"), Styled(Literal, query))}}})
	if want := "- Try\n  " + query + "\n"; drawn != want {
		t.Errorf("got %q", drawn)
	}
}

func TestTextCannotDriveTheTerminal(t *testing.T) {
	hostile := "a\x1b[2J\r\u009b\u202eb"
	drawn := inText(t, Terminal{Width: 80},
		Paragraph(Text(hostile)), Listing{Text: hostile}, Table{Header: []string{"h"}, Rows: [][]Line{{Text(hostile)}}})
	if strings.ContainsAny(drawn, "\x1b\r\u009b\u202e") || strings.Count(drawn, `a\u001b[2J`) != 3 {
		t.Errorf("got %q", drawn)
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	for _, test := range []struct {
		block Block
		want  string
	}{
		{Paragraph(Text("<img> [a](b) *c* next_day _x_ @team")), `&lt;img\> \[a\](b) \*c\* next_day \_x\_ @&#8203;team`},
		{Paragraph(Text("- a\n# b")), `\- a \# b`},
		{Paragraph(Text("1. a")), `1\. a`},
		{Paragraph(Text("4.2.0")), `4.2.0`},
		{Paragraph(Styled(Literal, "a`b")), "`` a`b ``"},
		{Table{Header: []string{"h"}, Rows: [][]Line{{Styled(Literal, "a || b")}}}, "| h |\n|---|\n| `a \\|\\| b` |"},
		{Listing{Language: "sql", Text: "```\nx"}, "````sql\n```\nx\n````"},
	} {
		var out strings.Builder
		if err := WriteMarkdown(&out, []Block{test.block}); err != nil || out.String() != test.want+"\n" {
			t.Errorf("got %q, want %q (%v)", out.String(), test.want, err)
		}
	}
}
