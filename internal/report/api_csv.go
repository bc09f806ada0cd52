package report

import (
	"io"
	"strings"
)

// apiCSV writes a header and one row for each symbol. As in the matrix, every row names the lost sources.
func (p *page) apiCSV(w io.Writer) error {
	rows := [][]string{{"symbol", "group", "status", "releases", "spark_signature", "signature", "location", "notes", "lost_sources"}}
	lost := p.lostSources()
	for _, symbol := range p.record.Symbols {
		var signature, location string
		if symbol.Impl != nil {
			signature, location = symbol.Impl.Signature(), symbol.Impl.String()
		}
		rows = append(rows, []string{
			symbol.Name, symbol.Group, symbol.Standing(), strings.Join(symbol.Releases, " "), symbol.Spark.Signature(),
			signature, location, strings.Join(symbolNotes(symbol), "; "), lost,
		})
	}
	return writeCSV(w, rows)
}
