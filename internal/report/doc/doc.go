// Package doc is a small document model, so that each report is composed once
// and drawn as terminal text or as Markdown. Both renderers keep any text that
// came from an audited tree as plain text.
package doc

import (
	"fmt"
	"strings"
	"unicode"
)

// Style is how a span is set off.
type Style int

// The styles. Good, Caution and Bad add colour in a terminal, and never carry meaning alone.
const (
	Plain Style = iota
	Strong
	Faint
	Literal
	Good
	Caution
	Bad
)

// Span is a run of text.
type Span struct {
	Text  string
	Style Style
	// URL is where the text links to, in the formats that have links.
	URL string
}

// Line is a sequence of spans.
type Line []Span

// Text returns a line of plain text.
func Text(text string) Line { return Line{{Text: text}} }

// Textf returns a line of formatted plain text.
func Textf(format string, args ...any) Line { return Text(fmt.Sprintf(format, args...)) }

// Styled returns a line of one style.
func Styled(style Style, text string) Line { return Line{{Text: text, Style: style}} }

// Join puts a separator between those of the lines that are not empty.
func Join(separator string, lines ...Line) Line {
	var joined Line
	for _, line := range lines {
		if line.isEmpty() {
			continue
		}
		if joined != nil && separator != "" {
			joined = append(joined, Span{Text: separator})
		}
		joined = append(joined, line...)
	}
	return joined
}

func (l Line) isEmpty() bool {
	for _, span := range l {
		if span.Text != "" {
			return false
		}
	}
	return true
}

// Block is a Heading, a Paragraph, a List, a Table or a Listing.
type Block interface {
	text(*textWriter)
	markdown(*strings.Builder)
}

// Heading starts a section. Levels count from 1.
type Heading struct {
	Level int
	Line  Line
}

// Paragraph is running text.
type Paragraph Line

// List is a bulleted or a numbered list.
type List struct {
	Numbered bool
	Items    []Item
}

// Item is an entry of a list: a first line, and more below it.
type Item []Line

// Table has a header and rows of the same length.
type Table struct {
	Header []string
	Rows   [][]Line
}

// Listing is source text whose lines are kept as they are.
type Listing struct {
	Language string
	Text     string
	// Verbatim is for text to be pasted, which is not indented.
	Verbatim bool
}

// Printable spells out control and direction characters, so that text cannot
// drive a terminal or reorder what is around it. Line breaks and tabs become spaces.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t':
			out.WriteByte(' ')
		case unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (l Listing) lines() []string {
	lines := strings.Split(strings.TrimRight(l.Text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}
