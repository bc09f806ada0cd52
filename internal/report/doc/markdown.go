package doc

import (
	"fmt"
	"io"
	"strings"
)

// WriteMarkdown draws blocks as GitHub's Markdown.
func WriteMarkdown(w io.Writer, blocks []Block) error {
	var out strings.Builder
	for i, block := range blocks {
		if i > 0 {
			out.WriteByte('\n')
		}
		block.markdown(&out)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (h Heading) markdown(out *strings.Builder) {
	fmt.Fprintf(out, "%s %s\n", strings.Repeat("#", h.Level), h.Line.inMarkdown())
}

func (p Paragraph) markdown(out *strings.Builder) {
	out.WriteString(Line(p).atLineStart() + "\n")
}

func (l List) markdown(out *strings.Builder) {
	for i, item := range l.Items {
		marker := l.marker(i)
		var lines []string
		for _, line := range item {
			if !line.isEmpty() {
				lines = append(lines, line.atLineStart())
			}
		}
		out.WriteString(marker + strings.Join(lines, "\\\n"+strings.Repeat(" ", len(marker))) + "\n")
	}
}

func (l List) marker(i int) string {
	if l.Numbered {
		return fmt.Sprintf("%d. ", i+1)
	}
	return "- "
}

func (t Table) markdown(out *strings.Builder) {
	writeRow := func(cells []Line) {
		for _, cell := range cells {
			// A table splits its cells before it reads code spans, so a bar needs escaping even there.
			out.WriteString("| " + strings.ReplaceAll(cell.inMarkdown(), "|", `\|`) + " ")
		}
		out.WriteString("|\n")
	}
	writeRow(t.headerLines(Plain))
	out.WriteString(strings.Repeat("|---", len(t.Header)) + "|\n")
	for _, row := range t.Rows {
		writeRow(row)
	}
}

func (l Listing) markdown(out *strings.Builder) {
	fence := backticks(l.Text, 3)
	fmt.Fprintf(out, "%s%s\n%s\n%s\n", fence, l.Language, strings.Join(l.lines(), "\n"), fence)
}

// backticks returns a fence longer than any run of backticks in the text.
func backticks(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// atLineStart also keeps the text from opening a list, a rule or a table.
func (l Line) atLineStart() string {
	text := strings.TrimLeft(l.inMarkdown(), " ")
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	if digits == "" && strings.IndexAny(rest, "-+=|") == 0 ||
		digits != "" && (strings.HasPrefix(rest+" ", ". ") || strings.HasPrefix(rest+" ", ") ")) {
		return digits + `\` + rest
	}
	return text
}

func (l Line) inMarkdown() string {
	var out strings.Builder
	for _, span := range l {
		text := Printable(span.Text)
		switch {
		case text == "":
			continue
		case span.Style == Literal:
			fence := backticks(text, 1)
			if strings.Contains(text, "`") {
				text = " " + text + " "
			}
			text = fence + text + fence
		case span.Style == Strong || span.Style == Bad:
			text = "**" + escapeMarkdown(text) + "**"
		default:
			text = escapeMarkdown(text)
		}
		if span.URL != "" {
			text = "[" + text + "](" + span.URL + ")"
		}
		out.WriteString(text)
	}
	return out.String()
}

func escapeMarkdown(text string) string {
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		withinWord := i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
		switch {
		case c == '<':
			out.WriteString("&lt;")
		case c == '@':
			out.WriteString("@&#8203;") // GitHub reads a mention even after a backslash.
		case strings.IndexByte("\\`*[]>&#~$", c) >= 0, c == '_' && !withinWord:
			out.WriteString(`\` + text[i:i+1])
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
