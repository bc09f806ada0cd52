package report

import (
	"slices"
	"strings"
	"text/tabwriter"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

var coverageMarks = map[model.Coverage]string{
	model.CoverageFull: "+", model.CoveragePartial: "~", model.CoverageGap: "x",
	model.CoverageUnestablished: unknown, model.CoverageNotApplicable: ".",
}

// functionTables gives each function a line, with one mark for each dimension.
func (p *page) functionTables(lay func(doc.Table) doc.Block) {
	m := p.record.Matrix
	p.heading(2, "Functions")
	p.paragraph(doc.Text("Each dimension has a mark: + covered, ~ partly covered, x a gap, ? unestablished, . not applicable. In order:"))
	families := model.GroupBy(m.Dimensions, func(dimension model.MatrixDimension) string { return dimension.Group })
	var order []doc.Item
	for _, family := range families {
		var ids []string
		for _, dimension := range family {
			ids = append(ids, dimension.ID)
		}
		order = append(order, doc.Item{doc.Textf("%s: %s", family[0].Group, strings.Join(ids, ", "))})
	}
	p.add(doc.List{Items: order})

	header := []string{"Function", "Dimensions", "Spark"}
	if p.record.Engine != nil {
		header = []string{"Function", "Status", "Tests", "Dimensions", "Findings", "Spark"}
	}
	reviewed := p.anyReview()
	if reviewed {
		header = append(header, "Review")
	}
	header = append(header, p.peerNames()...)
	rows := map[string][][]doc.Line{}
	for i, row := range m.Rows {
		function := &p.record.Functions[i]
		marks, releases := code(coverageStrip(row.Cells, families)), doc.Text(p.releasesText(row))
		line := []doc.Line{p.functionName(function), marks, releases}
		if engine := function.Engine; engine != nil {
			findings := findingCounts(p.severityCounts(row), function.Verdict == model.VerdictIncomplete)
			line = []doc.Line{line[0], doc.Text(string(engine.Status)), doc.Text(testCount(engine)), marks, doc.Text(findings), releases}
		}
		if reviewed {
			line = append(line, doc.Text(reviewText(function)))
		}
		for _, standing := range p.peerStandings(function) {
			line = append(line, doc.Text(standing))
		}
		rows[row.Group] = append(rows[row.Group], line)
	}
	for _, group := range m.Groups {
		p.heading(3, group.Group)
		p.add(lay(doc.Table{Header: header, Rows: rows[group.Group]}))
	}
}

func coverageStrip(cells []model.Coverage, families [][]model.MatrixDimension) string {
	var marks strings.Builder
	for _, family := range families {
		for _, cell := range cells[:len(family)] {
			marks.WriteString(coverageMarks[cell])
		}
		marks.WriteByte(' ')
		cells = cells[len(family):]
	}
	return strings.TrimSpace(marks.String())
}

// functionName links to the engine's code if there is a link to it, and otherwise to Spark's registry.
func (p *page) functionName(function *model.FunctionReport) doc.Line {
	name := code(function.Name)
	if engine := function.Engine; engine != nil && engine.Implementation != nil {
		name[0].URL = permalink(p.record.Engine.LinkBase, engine.Defined)
	}
	if release, spark := p.record.SparkSide(function); name[0].URL == "" && spark != nil {
		name[0].URL = permalink(p.record.Release(release).LinkBase, spark.Registered)
	}
	return name
}

func testCount(engine *model.EngineReport) string {
	if engine.Tests == nil {
		return unknown
	}
	return atLeast(*engine.Tests, len(engine.Unread) > 0)
}

func (p *page) severityCounts(row model.MatrixRow) map[model.Severity]int {
	counts := map[model.Severity]int{}
	for _, position := range row.Findings {
		counts[p.record.Findings[position].Severity]++
	}
	return counts
}

// inRelease says whether a release registers a function.
func (p *page) inRelease(row model.MatrixRow, release string) model.Flag {
	has := slices.Contains(row.Releases, release)
	if !has && slices.Contains(p.record.Matrix.UnreadRegistries, release) {
		return model.Unestablished
	}
	return model.FlagOf(has)
}

// releasesText is "all", or the first release and "+" if every later one has the function too, or else a list.
func (p *page) releasesText(row model.MatrixRow) string {
	var names []string
	for _, release := range p.record.Releases {
		if has := p.inRelease(row, release.Name); has != model.No {
			names = append(names, release.Name+map[model.Flag]string{model.Unestablished: unknown}[has])
		}
	}
	all := p.record.Releases
	switch {
	case len(names) != len(row.Releases) || len(names) < 2:
	case len(names) == len(all):
		return "all"
	case all[len(all)-len(names)].Name == names[0]:
		return names[0] + "+"
	}
	return strings.Join(names, " ")
}

func (p *page) anyReview() bool {
	return slices.ContainsFunc(p.record.Functions, func(function model.FunctionReport) bool { return function.Review != nil })
}

// reviewText names the side that changed, if any. It is empty for a function that nobody has reviewed.
func reviewText(function *model.FunctionReport) string {
	switch review := function.Review; {
	case review == nil:
		return ""
	case review.SparkChanged && review.EngineChanged:
		return "stale (both)"
	case review.SparkChanged:
		return "stale (Spark)"
	case review.EngineChanged:
		return "stale (engine)"
	default:
		return string(review.State)
	}
}

// unframed lays a table out without frames, so that each row stays one line, for grep.
func unframed(table doc.Table) doc.Block {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	rows := []string{strings.Join(table.Header, "\t")}
	for _, row := range table.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = plainText(cell)
		}
		rows = append(rows, strings.Join(cells, "\t"))
	}
	// Neither call can fail on a strings.Builder.
	_, _ = aligned.Write([]byte(strings.Join(rows, "\n") + "\n"))
	_ = aligned.Flush()
	return doc.Listing{Text: text.String()}
}

func plainText(line doc.Line) string {
	text := ""
	for _, span := range line {
		text += doc.Printable(span.Text)
	}
	return text
}
