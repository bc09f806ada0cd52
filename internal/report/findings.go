package report

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// mostRepeats is how many findings of one rule are shown in full.
const mostRepeats = 3

var severityStyles = map[model.Severity]doc.Style{model.Error: doc.Bad, model.Warning: doc.Caution, model.Note: doc.Plain}

// tally counts findings by severity: "1 error, 2 notes".
func tally(findings []model.Finding) string {
	var parts []string
	for _, severity := range model.Severities {
		if n := len(where(findings, func(f model.Finding) bool { return f.Severity == severity })); n > 0 {
			parts = append(parts, count(n, string(severity)))
		}
	}
	return strings.Join(parts, ", ")
}

func byRule(finding model.Finding) string { return finding.Function + " " + finding.Rule }

// findingItems shows findings in full, and folds a rule's repeats into a list of places.
func (p *page) findingItems(findings []model.Finding) []doc.Item {
	var items []doc.Item
	for _, group := range model.GroupBy(findings, byRule) {
		shown := len(group)
		if shown > mostRepeats+1 && group[0].Proof == nil {
			shown = mostRepeats
		}
		for _, finding := range group[:shown] {
			items = append(items, p.findingItem(finding))
		}
		if rest := group[shown:]; len(rest) > 0 {
			var places []doc.Line
			for _, finding := range rest {
				places = append(places, brief(p.inEngine(finding.Location)))
			}
			items = append(items, doc.Item{doc.Join(" ",
				findingLabel(rest[0]), doc.Textf("%d more like it:", len(rest)), doc.Join(", ", places...))})
		}
	}
	return items
}

func findingLabel(finding model.Finding) doc.Line {
	return doc.Join(" ", doc.Styled(severityStyles[finding.Severity], string(finding.Severity)), doc.Textf("[%s]", finding.Rule))
}

func (p *page) findingItem(finding model.Finding) doc.Item {
	shown := doc.Item{query(finding.SQL, finding.ANSI)}
	if finding.Proof != nil {
		shown = p.proofLines(finding.Proof)
	}
	item := slices.Concat(doc.Item{doc.Join(" ", findingLabel(finding), doc.Text(finding.Message))}, shown, doc.Item{p.inEngine(finding.Location)})
	var cited []doc.Line
	for _, citation := range finding.Spark[:min(len(finding.Spark), mostRepeats)] {
		cited = append(cited, doc.Join(" ",
			doc.Styled(doc.Faint, "Spark "+citation.Release), brief(p.inSpark(citation.Release, citation.Location))))
	}
	return append(item, doc.Join(", ", cited...))
}

// nextSteps gives one step for each rule that fired, and one for each group of missing tests.
func (p *page) nextSteps(findings []model.Finding) {
	var items []doc.Item
	for _, group := range model.GroupBy(findings, func(f model.Finding) string { return f.NextStep }) {
		step := group[0].NextStep
		if len(group) > 1 && group[0].Kind != "coverage" {
			step = fmt.Sprintf("%s (%s)", step, count(len(group), "finding"))
		}
		item := doc.Item{doc.Text(step)}
		for _, finding := range group {
			if finding.Kind == "coverage" {
				item = append(item, doc.Text(finding.Message))
				if finding.SQL != "" {
					item = append(item, doc.Join(" ", doc.Styled(doc.Faint, "Spark tests"), query(finding.SQL, finding.ANSI)))
				}
			}
		}
		items = append(items, item)
	}
	if p.record.Incomplete() {
		items = slices.Insert(items, 0, doc.Item{doc.Text("Restore the sources that were not read, and run the audit again.")})
	}
	p.heading(2, "Next steps")
	switch {
	case p.record.Engine == nil:
		items = append(items, doc.Item{doc.Join(" ", doc.Text("Pass"), code("--impl DIR"), doc.Text("to compare an engine with this."))})
	case len(items) == 0:
		items = append(items, doc.Item{doc.Text("No rule fired. Check by hand whatever is unestablished above.")})
	}
	p.add(doc.List{Numbered: true, Items: items})
}
