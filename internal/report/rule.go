package report

import (
	"sparkaudit/internal/audit"
	"sparkaudit/internal/report/doc"
)

// Rules explains each rule in full.
func Rules(out Output, rules []*audit.Rule) error {
	return out.draw(rules, func() (blocks []doc.Block) {
		for _, rule := range rules {
			blocks = append(blocks,
				doc.Heading{Level: 2, Line: code(rule.ID)},
				doc.Paragraph(doc.Join(" ",
					doc.Styled(doc.Strong, rule.Title+"."), doc.Textf("Severity: %s. Kind: %s.", rule.Severity, rule.Kind))),
				doc.Paragraph(doc.Text(rule.Explanation)),
				doc.Paragraph(doc.Text("Next step: "+rule.NextStep)),
			)
		}
		return blocks
	})
}

// RuleIndex lists rules, a line each.
func RuleIndex(out Output, rules []*audit.Rule) error {
	return out.draw(rules, func() []doc.Block {
		table := doc.Table{Header: []string{"Rule", "Severity", "Kind", "Title"}}
		for _, rule := range rules {
			table.Rows = append(table.Rows, []doc.Line{
				code(rule.ID), doc.Styled(severityStyles[rule.Severity], string(rule.Severity)),
				doc.Text(rule.Kind), doc.Text(rule.Title),
			})
		}
		return []doc.Block{table}
	})
}
