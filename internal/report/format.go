// Package report draws a record in each format. It decides nothing: findings,
// verdicts and exit codes are settled before it runs.
package report

import (
	"encoding/json"
	"io"

	"sparkaudit/internal/report/doc"
)

// Format is a way to draw a result.
type Format string

// The formats that every command has.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	JSON     Format = "json"
)

// Output is where, and how, a result is drawn.
type Output struct {
	io.Writer
	Format   Format
	Terminal doc.Terminal
}

// draw writes the result as JSON, or else the blocks that compose gives for it.
func (o Output) draw(result any, compose func() []doc.Block) error {
	switch o.Format {
	case JSON:
		encoder := json.NewEncoder(o)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	case Markdown:
		return doc.WriteMarkdown(o, compose())
	}
	return doc.WriteText(o, compose(), o.Terminal)
}
