package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

func writeCSV(w io.Writer, rows [][]string) error {
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = withoutFormulas(cell)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// withoutFormulas puts an apostrophe before what a spreadsheet would take for a formula:
// at the start of a cell, or after a semicolon, where some locales split cells.
func withoutFormulas(cell string) string {
	parts := strings.Split(doc.Printable(cell), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func (p *page) lostSources() string {
	var sources []string
	for _, problem := range where(p.record.Problems, model.Problem.Lost) {
		problem.Message = "not read"
		if source := DescribeProblem(problem); !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return clip(strings.Join(sources, " | "))
}
