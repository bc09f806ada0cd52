package report

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Audit draws everything that a record holds on each of its functions.
func Audit(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		for i := range record.Functions {
			p.function(&record.Functions[i])
		}
		return p.blocks
	})
}

var verdicts = map[model.Verdict]doc.Span{
	model.VerdictIncomplete:     {Text: "incomplete", Style: doc.Bad},
	model.VerdictDiverges:       {Text: "diverges from Spark", Style: doc.Bad},
	model.VerdictLikelyDefects:  {Text: "likely defects", Style: doc.Caution},
	model.VerdictNotImplemented: {Text: "not implemented", Style: doc.Bad},
	model.VerdictUnproven:       {Text: "no defect seen, but parity is unproven", Style: doc.Caution},
	model.VerdictNoFindings:     {Text: "no findings", Style: doc.Good},
	model.VerdictSparkOnly:      {Text: "Spark's side only"},
}

func (p *page) function(function *model.FunctionReport) {
	findings := where(p.record.Findings, func(f model.Finding) bool { return f.Function == function.Name })
	title := doc.Join(": ", code(function.Name), doc.Line{verdicts[function.Verdict]})
	if len(findings) > 0 {
		title = doc.Join(" ", title, doc.Textf("(%s)", tally(findings)))
	}
	p.add(doc.Heading{Level: 1, Line: title})
	p.paragraph(doc.Text(p.standing(function)))
	if review := function.Review; review != nil {
		p.paragraph(doc.Text(review.String()), doc.Text(review.Note))
	}
	p.listProblems(p.problemsOf(function))
	// Missing tests are told by the gap matrix and the next steps.
	p.section(2, "Findings", p.findingItems(where(findings, func(f model.Finding) bool {
		return f.Kind != "coverage" || f.Severity != model.Note
	})))
	if probed := p.record.Probe.Function(function.Name); probed != nil {
		p.paragraph(doc.Text(p.runSummary([]model.ProbedFunction{*probed})))
		p.untested([]model.ProbedFunction{*probed})
	}
	p.releaseDifferences(function)
	p.sparkSide(function)
	if function.Engine != nil {
		p.engineSide(function.Engine)
	}
	p.peers(function)
	p.gapMatrix(function)
	p.nextSteps(findings)
	p.paragraph(p.provenance())
}

// standing says in a sentence or two what the engine has.
func (p *page) standing(function *model.FunctionReport) string {
	engine := function.Engine
	if engine == nil {
		return "No engine's source was read."
	}
	status := string(engine.Status)
	switch {
	case engine.Status == model.Implemented:
		status = "implemented in " + engine.Package
	case engine.Status == model.Fallthrough:
		status = "falls through to " + engine.Package
	case engine.Reason != "":
		status += " (" + engine.Reason + ")"
	}
	tests := "its tests were not read"
	if engine.Tests != nil {
		tests = count(*engine.Tests, "end-to-end test")
	}
	return fmt.Sprintf("%s: %s; %s. Baseline: Spark %s.", p.record.Engine.Name, status, tests, p.record.Baseline)
}

func (p *page) releaseDifferences(function *model.FunctionReport) {
	p.heading(2, "Differences between releases")
	changes := where(p.record.Changes, func(c model.Change) bool {
		return c.Function == function.Name && c.Kind != model.ChangeRefactor
	})
	var items []doc.Item
	for _, change := range changes {
		items = append(items, p.stepItem(change))
	}
	p.list(items)
	uncompared := where(p.record.Uncompared, func(u model.Uncompared) bool { return u.Function == function.Name })
	var read, unread []string
	for _, release := range p.record.Releases {
		if slices.ContainsFunc(p.problemsOf(function), func(problem model.Problem) bool {
			return problem.Lost() && problem.Release == release.Name
		}) {
			unread = append(unread, release.Name)
		} else {
			read = append(read, release.Name)
		}
	}
	switch {
	case len(unread) > 0:
		p.paragraph(doc.Textf("Unestablished for Spark %s, which could not be read whole.", strings.Join(unread, ", ")))
	case len(read) == 1:
		p.paragraph(doc.Textf("Not compared: only Spark %s was read.", read[0]))
	case len(uncompared) > 0:
		p.paragraph(uncomparedSteps(uncompared))
	case len(changes) == 0:
		p.paragraph(doc.Textf("None found between Spark %s.", strings.Join(read, ", ")))
	}
}

// problemsOf leaves out the problems that concern only other functions.
func (p *page) problemsOf(function *model.FunctionReport) []model.Problem {
	return where(p.record.Problems, func(problem model.Problem) bool {
		owns := func(report model.FunctionReport) bool {
			side := report.Spark[problem.Release]
			return side != nil && slices.ContainsFunc(side.Problems, func(own model.Problem) bool {
				return own.Message == problem.Message
			})
		}
		return owns(*function) || !slices.ContainsFunc(p.record.Functions, owns)
	})
}
