package doc

import (
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twcache"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/tw"
)

// Terminal is where text will be shown.
type Terminal struct {
	Width  int
	Colour bool
}

const (
	indent = "  "
	// cellFrame is the padding and the rule that each column of a table costs.
	cellFrame = 3
	// narrowestColumn is the width below which a table is drawn as a list instead.
	narrowestColumn = 8
)

var colours = map[Style]string{Strong: "1", Faint: "2", Literal: "36", Good: "32", Caution: "33", Bad: "1;31"}

type textWriter struct {
	Terminal
	strings.Builder
	// table is used again and again, since each new one takes half a megabyte.
	table func() *tablewriter.Table
	err   error
}

// WriteText draws blocks to fit a terminal. Outside tables, a path or a query
// is never broken, so that it can be copied.
func WriteText(w io.Writer, blocks []Block, terminal Terminal) error {
	out := &textWriter{Terminal: terminal}
	out.table = sync.OnceValue(out.newTable)
	go out.table() // It is ready by the time that the text before the first table has been wrapped.
	for i, block := range blocks {
		if i > 0 {
			if heading, follows := blocks[i-1].(Heading); !follows || heading.Level == 1 {
				out.WriteByte('\n')
			}
		}
		block.text(out)
	}
	if out.err != nil {
		return out.err
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (h Heading) text(out *textWriter) {
	line := slices.Clone(h.Line)
	for i := range line {
		if line[i].Style == Plain || line[i].Style == Literal {
			line[i].Style = Strong
		}
	}
	out.write("", "", line)
	if h.Level <= 2 {
		out.WriteString(strings.Repeat([]string{"═", "─"}[h.Level-1], min(out.Width, line.width())) + "\n")
	}
}

func (p Paragraph) text(out *textWriter) { out.write("", "", Line(p)) }

func (l List) text(out *textWriter) {
	for i, item := range l.Items {
		marker := l.marker(i)
		hanging := strings.Repeat(" ", len(marker))
		for _, line := range item {
			if !line.isEmpty() {
				out.write(marker, hanging, line)
				marker = hanging
			}
		}
	}
}

func (l Listing) text(out *textWriter) {
	for _, line := range l.lines() {
		if !l.Verbatim {
			line = indent + line
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func (t Table) text(out *textWriter) {
	widths := t.fit(out.Width)
	if widths == nil {
		t.asList().text(out)
		return
	}
	cells := func(row []Line) []string {
		texts := make([]string, len(row))
		for i, cell := range row {
			texts[i] = strings.Join(out.wrap(cell, widths[i], true), "\n")
		}
		return texts
	}
	table := out.table()
	table.Reset()
	table.Header(cells(t.headerLines(Strong)))
	var err error
	for _, row := range t.Rows {
		if err == nil {
			err = table.Append(cells(row))
		}
	}
	if err == nil {
		err = table.Render()
	}
	if err != nil {
		out.err = err
	}
}

func (w *textWriter) newTable() *tablewriter.Table {
	return tablewriter.NewTable(w,
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithHeaderAlignment(tw.AlignLeft),
		// Reset would make the usual cache anew. Cells are strings, and need none.
		tablewriter.WithStringerCacheCustom(twcache.NewLRU[reflect.Type, reflect.Value](1)),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
}

func (t Table) headerLines(style Style) []Line {
	header := make([]Line, len(t.Header))
	for i, title := range t.Header {
		header[i] = Styled(style, title)
	}
	return header
}

// fit narrows the widest columns until the table fits. It returns nil if it cannot.
func (t Table) fit(total int) []int {
	widths := make([]int, len(t.Header))
	for _, row := range append([][]Line{t.headerLines(Plain)}, t.Rows...) {
		for i, cell := range row {
			widths[i] = min(max(widths[i], cell.width()), total)
		}
	}
	excess := 1 - total
	for _, width := range widths {
		excess += width + cellFrame
	}
	for ; excess > 0; excess-- {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest] <= narrowestColumn {
			return nil
		}
		widths[widest]--
	}
	return widths
}

func (t Table) asList() List {
	var list List
	for _, row := range t.Rows {
		var item Item
		for i, cell := range row {
			if !cell.isEmpty() {
				item = append(item, Join(": ", Styled(Faint, t.Header[i]), cell))
			}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func (l Line) width() int {
	width := 0
	for _, span := range l {
		width += displayWidth(Printable(span.Text))
	}
	return width
}

// displayWidth skips the library's costly set-up for plain ASCII.
func displayWidth(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return twwidth.Width(text)
	}
	return len(text)
}

func (w *textWriter) write(first, rest string, line Line) {
	for _, wrapped := range w.wrap(line, w.Width-len(rest), false) {
		w.WriteString(first + wrapped + "\n")
		first = rest
	}
}

// wrap breaks a line at spaces. If strict, it breaks literals and long words too.
func (w *textWriter) wrap(line Line, width int, strict bool) []string {
	lines, used := []string{""}, 0
	for _, word := range line.words(strict) {
		if used > 0 && used+1+word.width() > width {
			lines, used = append(lines, ""), 0
		} else if used > 0 {
			lines[len(lines)-1] += " "
			used++
		}
		for _, span := range word {
			for strict && used+displayWidth(span.Text) > width {
				head := prefixWithin(span.Text, width-used)
				if head == "" && used == 0 {
					break
				}
				lines[len(lines)-1] += w.paint(span.Style, head)
				lines, used, span.Text = append(lines, ""), 0, span.Text[len(head):]
			}
			lines[len(lines)-1] += w.paint(span.Style, span.Text)
			used += displayWidth(span.Text)
		}
	}
	return lines
}

func prefixWithin(text string, width int) string {
	for i, r := range text {
		if width -= displayWidth(string(r)); width < 0 {
			return text[:i]
		}
	}
	return text
}

// words splits a line at its spaces. A word may cross spans.
func (l Line) words(splitLiterals bool) []Line {
	words := []Line{nil}
	for _, span := range l {
		parts := []string{Printable(span.Text)}
		if span.Style != Literal || splitLiterals {
			parts = strings.Split(parts[0], " ")
		}
		for i, part := range parts {
			if i > 0 {
				words = append(words, nil)
			}
			words[len(words)-1] = append(words[len(words)-1], Span{Text: part, Style: span.Style})
		}
	}
	return slices.DeleteFunc(words, Line.isEmpty)
}

func (w *textWriter) paint(style Style, text string) string {
	if !w.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + colours[style] + "m" + text + "\x1b[0m"
}
