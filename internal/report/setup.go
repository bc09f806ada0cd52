package report

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Checks draws what is there for the live commands, and what is missing.
func Checks(out Output, checks []model.Check) error {
	return out.draw(map[string]any{"checks": checks}, func() []doc.Block {
		table := doc.Table{Header: []string{"What", "Needed for", "State", "Detail"}}
		for _, check := range checks {
			state := doc.Styled(doc.Caution, "missing")
			if check.Ready {
				state = doc.Styled(doc.Good, "ready")
			}
			table.Rows = append(table.Rows, []doc.Line{doc.Text(check.Name), doc.Text(check.For), state, doc.Text(check.Detail)})
		}
		return []doc.Block{table, doc.Paragraph(doc.Text("audit, matrix, diff, gate and api need none of these, nor do the recorded answers."))}
	})
}

// Cache draws what the cache holds.
func Cache(out Output, usage model.CacheUsage) error {
	return out.draw(usage, func() []doc.Block {
		table := doc.Table{Header: []string{"Part", "Size", "Holds"}}
		for _, part := range usage.Parts {
			table.Rows = append(table.Rows, []doc.Line{code(part.Name), doc.Textf("%.1f MB", float64(part.Bytes)/1e6), doc.Text(part.Holds)})
		}
		return []doc.Block{doc.Paragraph(doc.Join(" ", doc.Text("The cache is in"), code(usage.Dir))), table}
	})
}
