package report

import (
	"path"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Suggestions draws the tests to add.
func Suggestions(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		for _, suggestion := range record.Suggestions {
			p.suggestion(suggestion)
		}
		return p.blocks
	})
}

func (p *page) suggestion(s model.Suggestion) {
	live := where(s.Records, func(r model.SuggestedRecord) bool { return r.Divergence == "" })
	closed := 0
	for _, r := range live {
		closed += len(r.Gaps)
	}
	summary := doc.Textf("%s for %s, and %s", count(len(live), "record"), count(closed, "gap"), count(len(s.Records)-len(live), "known divergence"))
	if len(s.Records) == 0 {
		summary = doc.Text("nothing to add")
	}
	p.add(doc.Heading{Level: 1, Line: doc.Join(": ", code(s.Function), summary)})
	if !s.Ran && len(live) > 0 {
		p.paragraph(doc.Text("These were not tried on the engine, so one may fail and show a bug. With"), code("--engine"), doc.Text("any such is commented out."))
	}
	for _, addition := range s.Additions {
		p.heading(2, map[bool]string{true: "Added to ", false: "For "}[addition.Written]+addition.File)
		p.add(doc.Listing{Language: strings.TrimPrefix(path.Ext(addition.File), "."), Text: addition.Text, Verbatim: true})
	}
	if len(s.Open) > 0 {
		p.heading(2, "Gaps that stay open")
		p.paragraph(doc.Text(strings.Join(s.Open, "; ") + "."))
	}
	if s.BugReport != "" {
		p.heading(2, "Draft of a bug report")
		p.add(doc.Listing{Language: "markdown", Text: s.BugReport, Verbatim: true})
	}
}
