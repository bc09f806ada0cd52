package sql

import "strings"

// Passage is one statement of a script, and the line on which it starts.
type Passage struct {
	Text string
	Line int
}

// Script cuts a text at each semicolon that is outside quotations and comments.
// If one of those is not closed, the last statement runs to the end.
func (d *Dialect) Script(text string) (statements []Passage) {
	tokens, err := d.tokenize(nil, text)
	line, counted, start, previousEnd := 1, 0, -1, 0
	for _, t := range tokens {
		switch last := t.kind == endToken; {
		case last && err != nil && start < 0:
			start = len(text) - len(strings.TrimLeft(text[previousEnd:], " \t\n"))
		case !last && !t.is(";"):
			if start < 0 {
				start = t.start
			}
			continue
		}
		if start >= 0 {
			line, counted = line+strings.Count(text[counted:start], "\n"), start
			statements = append(statements, Passage{text[start:t.start], line})
		}
		start, previousEnd = -1, t.end
	}
	return statements
}
