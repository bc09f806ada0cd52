package report

import (
	"bytes"
	"io"
	"strings"

	"sparkaudit/internal/report/doc"
)

const (
	// summaryLimit keeps Markdown, with its last notice, under GitHub's cap of 1 MiB on a job summary.
	summaryLimit = 1_000_000
	longestText  = 600
	cutNotice    = "**The rest is cut**, to fit a job summary. Narrow it with a filter, or use the HTML, CSV or JSON format.\n"
)

// clip shortens a text that may quote the audited tree at any length.
func clip(text string) string {
	if len(text) <= longestText {
		return text
	}
	return strings.ToValidUTF8(text[:longestText], "") + "…"
}

// writeSummary writes as much of the blocks as fits in a job summary, and says so if that is not all.
func writeSummary(w io.Writer, blocks []doc.Block) error {
	var summary bytes.Buffer
	for _, block := range blocks {
		drawn, whole := markdownWithin(block, summaryLimit-summary.Len())
		summary.Write(drawn)
		if !whole {
			summary.WriteString(cutNotice + "\n")
			break
		}
	}
	_, err := w.Write(bytes.TrimSuffix(summary.Bytes(), []byte("\n")))
	return err
}

// markdownWithin halves a table or a list until it fits the room. Any other block is drawn whole or not at all.
func markdownWithin(block doc.Block, room int) (drawn []byte, whole bool) {
	for whole = true; ; whole = false {
		var text bytes.Buffer
		_ = doc.WriteMarkdown(&text, []doc.Block{block}) // A buffer takes all.
		if text.WriteByte('\n'); text.Len() <= room {
			return text.Bytes(), whole
		}
		table, _ := block.(doc.Table)
		list, _ := block.(doc.List)
		switch {
		case len(table.Rows) > 1:
			table.Rows = table.Rows[:len(table.Rows)/2]
			block = table
		case len(list.Items) > 1:
			list.Items = list.Items[:len(list.Items)/2]
			block = list
		default:
			return nil, false
		}
	}
}
