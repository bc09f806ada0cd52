package report

import (
	"io"
	"strconv"

	"sparkaudit/internal/model"
)

// matrixCSV writes a header and one row for each function. CSV has no place for
// a notice, so every row names the lost sources.
func (p *page) matrixCSV(w io.Writer) error {
	m := p.record.Matrix
	header := []string{"function", "group", "status", "verdict", "tests"}
	for _, severity := range m.Severities {
		header = append(header, string(severity)+"s")
	}
	header = append(header, "review", "lost_sources")
	for _, release := range p.record.Releases {
		header = append(header, "spark "+release.Name)
	}
	for _, dimension := range m.Dimensions {
		header = append(header, dimension.ID)
	}
	for _, peer := range p.record.Peers {
		header = append(header, peer.Key+" status", peer.Key+" tests")
	}
	rows, lost := [][]string{header}, p.lostSources()
	for i, row := range m.Rows {
		function := &p.record.Functions[i]
		cells := []string{row.Name, row.Group, "", string(function.Verdict), ""}
		if engine := function.Engine; engine != nil {
			cells[2], cells[4] = string(engine.Status), testsCell(engine)
		}
		counts := p.severityCounts(row)
		for _, severity := range m.Severities {
			if n := counts[severity]; n == 0 && function.Verdict == model.VerdictIncomplete {
				cells = append(cells, model.Unestablished.String())
			} else {
				cells = append(cells, strconv.Itoa(n))
			}
		}
		cells = append(cells, reviewText(function), lost)
		for _, release := range p.record.Releases {
			cells = append(cells, p.inRelease(row, release.Name).String())
		}
		for _, cell := range row.Cells {
			cells = append(cells, string(cell))
		}
		for _, peer := range p.record.Peers {
			cells = append(cells, string(function.Peers[peer.Key].Status), testsCell(&function.Peers[peer.Key].EngineReport))
		}
		rows = append(rows, cells)
	}
	return writeCSV(w, rows)
}

func testsCell(engine *model.EngineReport) string {
	if engine.TestsUnestablished() {
		return model.Unestablished.String()
	}
	return strconv.Itoa(*engine.Tests)
}
