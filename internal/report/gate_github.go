package report

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Inert keeps a line from being a command to a CI runner. GitHub's takes "::" at the start
// of a line and "##[" anywhere in it. The escape that it uses is also JSON's.
func Inert(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, ":", `\u003a`, 1)
	}
	return strings.ReplaceAll(line, "##[", `##\u005b`)
}

// writeAnnotations writes GitHub's workflow commands. GitHub shows only ten of each level
// for a step, so the worst come first, and the text report follows them in the log.
func writeAnnotations(out *strings.Builder, record *model.Record) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotate := func(level, title, message string, at model.Location) {
		properties := "title=" + property.Replace(doc.Printable(title))
		if at.File != "" {
			properties += ",file=" + property.Replace(doc.Printable(at.File))
		}
		if at.Line > 0 {
			properties += fmt.Sprintf(",line=%d", at.Line)
		}
		fmt.Fprintf(out, "::%s %s\n", level, Inert(properties+"::"+data.Replace(message)))
	}
	gate := record.Gate
	findings := func(level string, findings []model.Finding) {
		for _, finding := range findings {
			title := strings.TrimSpace(fmt.Sprintf("%s [%s]", finding.Function, finding.Rule))
			annotate(level, title, fullMessage(finding), inRepository(gate, finding.Location))
		}
	}
	for _, problem := range record.Problems {
		level := "warning"
		if problem.Lost() {
			level = "error"
		}
		annotate(level, "A source was not where expected", doc.Printable(DescribeProblem(problem)), model.Location{})
	}
	if gate.Verdict != model.GateRecorded {
		findings("error", record.Findings)
	}
	for _, notice := range gate.Notices {
		annotate("warning", "The gate's baseline", doc.Printable(notice.Text), inRepository(gate, notice.Location))
	}
	findings("notice", gate.Advisory)
}
