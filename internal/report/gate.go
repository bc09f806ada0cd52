package report

import (
	"cmp"
	"io"
	"path"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// The formats that only the gate has.
const (
	GitHub Format = "github"
	SARIF  Format = "sarif"
)

// mostGateItems keeps a section readable, and a job summary far below GitHub's limit.
const mostGateItems = 50

// Gate draws the gate's record. In no format can text from the tree form a command in a CI log.
func Gate(out Output, record *model.Record) error {
	var result any = record
	if out.Format == SARIF {
		result, out.Format = sarifOf(record), JSON
	}
	var drawn strings.Builder
	destination, isJSON := out.Writer, out.Format == JSON
	out.Writer = &drawn
	if err := out.draw(result, func() []doc.Block { return gateBlocks(record) }); err != nil {
		return err
	}
	var text strings.Builder
	if out.Format == GitHub {
		writeAnnotations(&text, record)
	}
	for line := range strings.Lines(drawn.String()) {
		// JSON leaves some control characters raw, and reads their escapes as Printable spells them.
		if line = strings.TrimSuffix(line, "\n"); isJSON {
			line = doc.Printable(line)
		}
		text.WriteString(Inert(line) + "\n")
	}
	_, err := io.WriteString(destination, text.String())
	return err
}

func gateBlocks(record *model.Record) []doc.Block {
	p, gate := &page{record: record}, record.Gate
	against := cmp.Or(gate.Base, gate.BaselineFile)
	worse := "Worse than before"
	switch gate.Verdict {
	case model.GatePassed:
		p.gateHeading(doc.Good, "passed", "nothing is worse than in "+against)
	case model.GateFailed:
		p.gateHeading(doc.Bad, "failed", count(len(record.Findings), "finding")+" not in "+against)
	case model.GateIncomplete:
		p.gateHeading(doc.Bad, "incomplete", "a source was not read, so nothing is known to be as good as in "+against)
	case model.GateRecorded:
		p.gateHeading(doc.Good, "recorded", against+" is up to date")
		worse = "Worse than before, and now let through"
	}
	spark := record.Baseline
	if record.Profile != "" {
		spark += ", under the profile " + record.Profile
	}
	p.paragraph(doc.Textf("%s against Spark %s. Errors and warnings that are known: %d; accepted: %d.",
		subjectName(record), spark, gate.Known, len(gate.Accepted)))
	p.problems()
	p.gateSection(worse, p.gateItems(record.Findings))
	p.gateSection("Advisory until the next update", p.gateItems(gate.Advisory))
	var fixed, notices []doc.Item
	for _, gone := range gate.Fixed {
		fixed = append(fixed, doc.Item{doc.Join(" ", code(gone.Function), doc.Textf("[%s]", gone.Rule), code(gone.Subject))})
	}
	p.gateSection("Fixed", fixed)
	for _, notice := range gate.Notices {
		notices = append(notices, doc.Item{doc.Text(notice.Text), doc.Styled(doc.Faint, notice.String())})
	}
	p.gateSection("Notices", notices)
	p.gateSection("Next steps", gateSteps(record))
	return p.blocks
}

func (p *page) gateHeading(style doc.Style, verdict, detail string) {
	p.add(doc.Heading{Level: 1, Line: doc.Join("", doc.Text("Gate "), doc.Styled(style, verdict), doc.Text(": "+detail))})
}

func (p *page) gateSection(title string, items []doc.Item) {
	p.section(2, title, capped(items, mostGateItems))
}

func (p *page) gateItems(findings []model.Finding) (items []doc.Item) {
	for _, finding := range findings {
		item := p.findingItem(finding)
		item[0] = doc.Join(" ", code(finding.Function), item[0])
		items = append(items, item)
	}
	return items
}

func gateSteps(record *model.Record) (steps []doc.Item) {
	gate, update := record.Gate, code("sparkaudit gate --update")
	step := func(parts ...doc.Line) { steps = append(steps, doc.Item{doc.Join(" ", parts...)}) }
	if gate.Verdict == model.GateRecorded {
		step(doc.Textf("Commit %s, and run", gate.BaselineFile), code("sparkaudit gate"), doc.Text("on each pull request."))
		return steps
	}
	for _, group := range model.GroupBy(record.Findings, func(f model.Finding) string { return f.Rule }) {
		step(doc.Textf("[%s] %s", group[0].Rule, group[0].NextStep))
	}
	switch {
	case gate.Verdict == model.GateIncomplete:
		step(doc.Text("Restore the sources that were not read, and run the gate again."))
	case gate.Verdict == model.GateFailed && gate.Base != "":
		step(doc.Text("If a change is meant, list it with its reason under"), code("accepted"), doc.Textf("in %s, which", gate.BaselineFile),
			update, doc.Text("makes."))
	case gate.Verdict == model.GateFailed:
		step(doc.Text("If a change is meant, run"), update, doc.Textf("and commit %s, or list it there with its reason under", gate.BaselineFile),
			doc.Join("", code("accepted"), doc.Text(".")))
	case gate.Base == "" && len(gate.Fixed) > 0:
		step(doc.Text("Run"), update, doc.Textf("and commit %s to drop the fixed entries, so that they cannot come back.", gate.BaselineFile))
	case gate.Base == "" && len(gate.Improved) > 0:
		step(doc.Text("Run"), update, doc.Textf("and commit %s to protect the gains in %s.", gate.BaselineFile, count(len(gate.Improved), "function")))
	}
	return steps
}

// inRepository turns a place in the engine's tree into one from the repository's root, which is
// what GitHub takes. What has no place of its own is put on the baseline file.
func inRepository(gate *model.Gate, at model.Location) model.Location {
	if at.File = cmp.Or(at.File, gate.BaselineFile); !path.IsAbs(at.File) {
		at.File = path.Join(gate.Root, at.File)
	}
	return at
}

// fullMessage is a finding for a reader who sees it alone.
func fullMessage(finding model.Finding) string {
	lines := []string{doc.Printable(finding.Message)}
	if finding.SQL != "" {
		lines = append(lines, plainText(query(finding.SQL, finding.ANSI)))
	}
	lines = append(lines, doc.Printable(finding.NextStep))
	return strings.Join(lines, "\n")
}
