package report

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Sync draws what was read of each release.
func Sync(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		table := doc.Table{Header: []string{"Release", "Commit", "Functions", "Golden queries", "Not understood"}}
		for _, release := range record.Releases {
			table.Rows = append(table.Rows, []doc.Line{
				doc.Text(release.Name), doc.Textf("%.10s", release.Commit), doc.Textf("%d", release.Functions),
				doc.Textf("%d", release.GoldenRecords), doc.Textf("%d", release.GoldenUnread),
			})
		}
		p.add(table)
		p.problems()
		return p.blocks
	})
}
