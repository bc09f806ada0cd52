package report

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// gapMatrix draws one line for each dimension that applies, with its variants counted.
func (p *page) gapMatrix(function *model.FunctionReport) {
	p.heading(2, "Gap matrix")
	if len(function.Gaps) == 0 {
		p.paragraph(doc.Textf("None: it needs the function's facts from Spark %s.", p.record.Baseline))
		return
	}
	table := doc.Table{Header: []string{"Group", "Dimension", "Spark tests it"}}
	if function.Engine != nil {
		table.Header = append(table.Header, "End-to-end", "Unit", "Gap")
	}
	var excused, doubtful []model.Gap
	group := ""
	for _, rows := range model.GroupBy(function.Gaps, func(row model.Gap) string { return row.Dimension }) {
		if rows[0].Applies == model.No {
			excused = append(excused, rows[0])
			continue
		}
		if rows[0].Applies == model.Unestablished {
			doubtful = append(doubtful, rows[0])
			continue
		}
		line := []doc.Line{nil, doc.Text(rows[0].Label), columnSummary(rows, func(row model.Gap) model.Cell { return row.Spark },
			func(at model.Location) doc.Line { return p.inSpark(p.record.Baseline, at) })}
		if rows[0].Group != group {
			group, line[0] = rows[0].Group, doc.Text(rows[0].Group)
		}
		if function.Engine != nil {
			line = append(line,
				columnSummary(rows, func(row model.Gap) model.Cell { return row.EndToEnd }, p.inEngine),
				columnSummary(rows, func(row model.Gap) model.Cell { return row.Unit }, p.inEngine),
				gapSummary(rows))
		}
		table.Rows = append(table.Rows, line)
	}
	p.add(table)
	p.paragraph(doc.Styled(doc.Faint,
		"? is unestablished, mostly where a test computes its arguments. 2/4 counts the arguments, shapes or types covered. "+
			"Unit tests never close a gap. --format json has each cell's evidence or reason."))
	p.section(3, "Unestablished whether these apply", reasonItems(doubtful))
	p.section(3, "Not applicable", reasonItems(excused))
}

func reasonItems(rows []model.Gap) []doc.Item {
	var items []doc.Item
	for _, same := range model.GroupBy(rows, func(row model.Gap) string { return row.Spark.Reason }) {
		var labels []string
		for _, row := range same {
			labels = append(labels, row.Label)
		}
		items = append(items, doc.Item{doc.Textf("%s: %s", strings.Join(labels, ", "), same[0].Spark.Reason)})
	}
	return items
}

func inState(rows []model.Gap, column func(model.Gap) model.Cell, state model.CellState) []model.Gap {
	return where(rows, func(row model.Gap) bool { return column(row).State == state })
}

// columnSummary is one column's answer for all variants of a dimension. A yes links to its evidence.
func columnSummary(rows []model.Gap, column func(model.Gap) model.Cell, locate func(model.Location) doc.Line) doc.Line {
	covered, unknown := inState(rows, column, model.CellYes), inState(rows, column, model.CellUnestablished)
	switch {
	case len(covered) == 0 && len(unknown) > 0:
		return doc.Text("?")
	case len(covered) == 0:
		return doc.Text(string(column(rows[0]).State))
	}
	span := doc.Span{Text: "yes", Style: doc.Good, URL: locate(column(covered[0]).Evidence)[0].URL}
	if len(covered) < len(rows) {
		span.Text, span.Style = fmt.Sprintf("%d/%d", len(covered), len(rows)), doc.Plain
	}
	if len(unknown) > 0 {
		span.Text += " ?"
	}
	return doc.Line{span}
}

func gapSummary(rows []model.Gap) doc.Line {
	column := func(row model.Gap) model.Cell { return row.Gap }
	open := inState(rows, column, model.CellYes)
	switch {
	case len(open) == len(rows):
		return doc.Styled(doc.Bad, "yes")
	case len(open) > 0:
		return doc.Join(" ", doc.Styled(doc.Bad, "yes"), doc.Textf("(%d/%d)", len(open), len(rows)))
	case len(inState(rows, column, model.CellUnestablished)) > 0:
		return doc.Text("?")
	}
	return doc.Text("no")
}
