package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// The formats that only the matrix has.
const (
	CSV  Format = "csv"
	HTML Format = "html"
)

const (
	// mostTasks is how much of the ranked list text and Markdown show.
	mostTasks    = 15
	mostProblems = 25
	// unknown stands for anything unestablished where there is no room for the word.
	unknown = "?"
)

// Matrix draws a record that has a Matrix.
func Matrix(out Output, record *model.Record) error {
	p := &page{record: record}
	switch out.Format {
	case CSV:
		return p.matrixCSV(out)
	case HTML:
		return p.matrixHTML().Write(out)
	case JSON:
		return matrixJSON(out, record)
	case Markdown:
		return writeSummary(out, p.matrixBlocks(func(table doc.Table) doc.Block { return table }))
	}
	return doc.WriteText(out, p.matrixBlocks(unframed), out.Terminal)
}

// matrixBlocks composes the report. lay decides how its long tables are laid out.
func (p *page) matrixBlocks(lay func(doc.Table) doc.Block) []doc.Block {
	p.heading(1, p.matrixTitle())
	p.section(2, problemsTitle, capped(p.problemItems(), mostProblems))
	p.heading(2, "Totals")
	if filter := p.filterText(); filter != "" {
		p.paragraph(doc.Styled(doc.Caution, filter))
	}
	p.paragraph(doc.Text(p.totalsText()))
	if len(p.record.Functions) > 0 {
		p.add(lay(p.groupTable()))
		key := "? is unestablished. "
		if p.record.Engine != nil {
			key += "E, W and N are errors, warnings and notes. "
		}
		p.paragraph(doc.Styled(doc.Faint, key+"The last three columns count checks. "+p.checksText()))
		p.nextTasks()
		p.functionTables(lay)
	}
	if p.record.Engine != nil {
		p.heading(2, fmt.Sprintf("Functions of %s that Spark lacks", p.record.Engine.Name))
		p.paragraph(p.engineOnlyLine())
	}
	p.paragraph(p.provenance())
	return p.blocks
}

func (p *page) matrixTitle() string {
	title := "The functions of Spark " + p.record.Baseline
	if p.record.Engine != nil {
		title = p.record.Engine.Name + " against Spark " + p.record.Baseline
	}
	if p.record.Incomplete() {
		title += ": incomplete"
	}
	return title
}

// problemItems puts the lost sources before those that had only moved.
func (p *page) problemItems() []doc.Item {
	var lost, moved []doc.Item
	for _, problem := range p.record.Problems {
		if item := problemItem(problem, clip(DescribeProblem(problem))); problem.Lost() {
			lost = append(lost, item)
		} else {
			moved = append(moved, item)
		}
	}
	return append(lost, moved...)
}

// filterText is empty if nothing is filtered.
func (p *page) filterText() string {
	m := p.record.Matrix
	if !m.Filtered {
		return ""
	}
	var parts []string
	for _, list := range []struct {
		flag   string
		values []string
	}{
		{"group", m.Filter.Groups}, {"status", m.Filter.Statuses}, {"dimension", m.Filter.Dimensions},
		{"severity", m.Filter.Severities}, {"release", m.Filter.Releases},
	} {
		if len(list.values) > 0 {
			parts = append(parts, list.flag+" "+strings.Join(list.values, ", "))
		}
	}
	return fmt.Sprintf("Filtered by %s: these totals count %d of %s.", strings.Join(parts, "; "), m.Total.Functions, count(m.Surveyed, "function"))
}

func (p *page) totalsText() string {
	total := p.record.Matrix.Total
	if p.record.Engine == nil {
		return fmt.Sprintf("%s. No engine was read; pass --impl DIR to compare one.", count(total.Functions, "function"))
	}
	var statuses, findings []string
	for _, status := range model.Statuses {
		if n := total.Statuses[status]; n > 0 {
			statuses = append(statuses, fmt.Sprintf("%d %s", n, status))
		}
	}
	if len(statuses) == 0 {
		return "No function to show."
	}
	for _, severity := range p.record.Matrix.Severities {
		findings = append(findings, count(total.Findings[severity], string(severity)))
	}
	text := fmt.Sprintf("%s: %s. Findings: %s.", count(total.Functions, "function"), strings.Join(statuses, ", "), strings.Join(findings, ", "))
	if total.Incomplete > 0 {
		text += fmt.Sprintf(" The audit of %s is incomplete, so there may be more.", count(total.Incomplete, "function"))
	}
	return text
}

func (p *page) checksText() string {
	const check = "A check is one argument, shape or type in one dimension. "
	if p.record.Engine == nil {
		return check + "It is covered if one of Spark's own tests has it."
	}
	return check + "It is covered if an end-to-end test has it. Functions that the engine lacks are left out of the checks."
}

func (p *page) groupTable() doc.Table {
	m := p.record.Matrix
	table := doc.Table{Header: []string{"Group", "All"}}
	if p.record.Engine != nil {
		table.Header = append(table.Header, "Impl.", "Fallthr.", "Stub", "Missing", unknown, "Tested", "Findings")
	}
	table.Header = append(table.Header, "Covered", "Gaps", unknown)
	number := func(n int) doc.Line { return doc.Text(strconv.Itoa(n)) }
	for _, group := range append(slices.Clip(m.Groups), m.Total) {
		row := []doc.Line{doc.Text(group.Group), number(group.Functions)}
		if group.Group == "" {
			row[0] = doc.Styled(doc.Strong, "total")
		}
		if p.record.Engine != nil {
			for _, status := range model.Statuses {
				row = append(row, number(group.Statuses[status]))
			}
			row = append(row, doc.Text(atLeast(group.Tested, group.TestsUnestablished > 0)), doc.Text(findingCounts(group.Findings, group.Incomplete > 0)))
		}
		table.Rows = append(table.Rows, append(row, number(group.Checks.Covered), number(group.Checks.Gaps), number(group.Checks.Unestablished)))
	}
	return table
}

// atLeast marks a count that may be too low.
func atLeast(n int, doubted bool) string {
	switch {
	case !doubted:
		return strconv.Itoa(n)
	case n == 0:
		return unknown
	}
	return strconv.Itoa(n) + "+" + unknown
}

// findingCounts is short for a table: "1E 2W 3N".
func findingCounts(counts map[model.Severity]int, incomplete bool) string {
	var parts []string
	for _, severity := range model.Severities {
		if n := counts[severity]; n > 0 {
			parts = append(parts, strconv.Itoa(n)+strings.ToUpper(string(severity[:1])))
		}
	}
	if incomplete {
		parts = append(parts, unknown)
	}
	if len(parts) == 0 {
		return "0"
	}
	return strings.Join(parts, " ")
}

func (p *page) nextTasks() {
	if p.record.Engine == nil {
		return
	}
	tasks := p.record.Matrix.Next
	var items []doc.Item
	for _, task := range tasks[:min(len(tasks), mostTasks)] {
		first := p.record.Findings[task.Findings[0]]
		weight := task.Effort + " fix"
		if len(task.Findings) > 1 {
			weight += ", " + count(len(task.Findings), "finding")
		}
		items = append(items, doc.Item{
			doc.Join(" ", doc.Join(": ", codeList(task.Functions), findingLabel(first)), doc.Textf("(%s)", weight)),
			doc.Text(clip(first.Message)), doc.Text(clip(first.NextStep)), p.inEngine(first.Location),
		})
	}
	p.heading(2, "What to do next")
	if len(items) > 0 {
		p.add(doc.List{Numbered: true, Items: items})
	}
	switch {
	case p.record.Incomplete():
		p.paragraph(doc.Text("Restore the sources that were not read: this list leaves out what depends on them."))
	case len(items) == 0:
		p.paragraph(doc.Text("No rule fired. Check by hand whatever is unestablished."))
	}
	if len(tasks) > len(items) {
		p.paragraph(doc.Textf("These are the first %d of %d. A filter narrows them; the HTML and JSON formats list all.", len(items), len(tasks)))
	}
}

func (p *page) engineOnlyLine() doc.Line {
	switch only := p.record.Matrix.EngineOnly; {
	case only.Unestablished == "" && len(only.Names) == 0:
		return doc.Text("None among those that it wrote for Spark.")
	case only.Unestablished == "":
		return codeList(only.Names)
	case len(only.Names) == 0:
		return doc.Textf("Unestablished: %s.", only.Unestablished)
	default:
		return doc.Join(" ", codeList(only.Names), doc.Textf("(there may be more: %s)", only.Unestablished))
	}
}
