package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Probe draws a run of an engine against Spark.
func Probe(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		causes := where(record.Findings, func(f model.Finding) bool { return f.Proof.SameAs == "" })
		verdict := doc.Styled(doc.Good, "no divergence in what was compared")
		if len(causes) > 0 {
			verdict = doc.Join(" ", doc.Styled(doc.Bad, count(len(causes), "cause")+" of divergence"), doc.Textf("(%s)", tally(causes)))
		} else if record.Incomplete() || len(p.probed(model.ProbeExercised)) == 0 {
			verdict = doc.Styled(doc.Bad, "incomplete")
		}
		p.add(doc.Heading{Level: 1, Line: doc.Join(": ", doc.Text(runtimeName(record.Probe.Engine)), verdict)})
		p.paragraph(doc.Text(p.runSummary(record.Probe.Functions)))
		p.problems()
		for _, group := range model.GroupBy(causes, func(f model.Finding) string { return f.Rule }) {
			var items []doc.Item
			for _, finding := range group {
				item := p.findingItem(finding)
				item[0] = doc.Join(" ", p.namesOf(finding), item[0])
				items = append(items, item)
			}
			p.section(2, fmt.Sprintf("%s (%d)", audit.LookupRule(group[0].Rule).Title, len(group)), items)
		}
		p.untested(record.Probe.Functions)
		return p.blocks
	})
}

// namesOf adds the aliases that have the same finding.
func (p *page) namesOf(finding model.Finding) doc.Line {
	names := []doc.Line{code(finding.Function)}
	for _, other := range p.record.Findings {
		if other.Proof.SameAs == finding.Function && other.Rule == finding.Rule && other.Subject == finding.Subject {
			names = append(names, code(other.Function))
		}
	}
	return doc.Join(", ", names...)
}

func runtimeName(runtime model.Runtime) string {
	return strings.TrimSpace(runtime.Name + " " + runtime.Version)
}

func (p *page) probed(status model.ProbeStatus) []model.ProbedFunction {
	return where(p.record.Probe.Functions, func(f model.ProbedFunction) bool { return f.Status == status })
}

func (p *page) runSummary(functions []model.ProbedFunction) string {
	run := p.record.Probe
	compared, diverged, exercised := 0, 0, 0
	for _, function := range functions {
		if compared, diverged = compared+function.Compared, diverged+function.Diverged; function.Status == model.ProbeExercised {
			exercised++
		}
	}
	summary := fmt.Sprintf("Ran %s (%s) against Spark %s (%s): %s of %s compared, of which %d differ.",
		runtimeName(run.Engine), run.Engine.Via, run.Spark.Version, run.Spark.Via, count(compared, "call"), count(exercised, "function"), diverged)
	if run.Shard != "" {
		summary += " This is shard " + run.Shard + "."
	}
	return summary
}

// untested says what a lack of findings does not cover.
func (p *page) untested(functions []model.ProbedFunction) {
	var items []doc.Item
	idle := where(functions, func(f model.ProbedFunction) bool { return f.Status != model.ProbeExercised })
	reason := func(f model.ProbedFunction) string {
		if f.Status == model.ProbeNotImplemented {
			return "the engine says that it is not implemented"
		}
		return f.Reason
	}
	for _, group := range model.GroupBy(idle, reason) {
		names := make([]string, len(group))
		for i, function := range group {
			names[i] = function.Name
		}
		items = append(items, doc.Item{doc.Textf("%s: %s", count(len(group), "function"), reason(group[0])), doc.Text(strings.Join(names, ", "))})
	}
	calls := map[string]int{}
	for _, function := range functions {
		for reason, n := range function.Untested {
			if function.Status == model.ProbeExercised {
				calls[reason] += n
			}
		}
	}
	for _, reason := range slices.SortedFunc(maps.Keys(calls), func(a, b string) int { return cmp.Or(calls[b]-calls[a], cmp.Compare(a, b)) }) {
		items = append(items, doc.Item{doc.Textf("%s: %s", count(calls[reason], "call"), reason)})
	}
	p.section(2, "Untested", capped(items, 20))
}

// proofLines show both engines' queries and answers.
func (p *page) proofLines(proof *model.Proof) doc.Item {
	label := func(text string) doc.Line { return doc.Styled(doc.Faint, text) }
	item := doc.Item{
		doc.Join(" ", label("Spark:"), query(proof.Script(), proof.ANSI), label("gives"), doc.Text(proof.Spark.Typed())),
		doc.Join(" ", label("Engine:"), code(proof.EngineSQL), label("gives"), doc.Text(proof.Engine.Typed())),
	}
	var more []doc.Line
	if proof.Implementation != "" {
		more = append(more, label(proof.Implementation))
	}
	if proof.Calls > 1 {
		more = append(more, label(count(proof.Calls, "call")+" folded"))
	}
	var tests []doc.Line
	for _, at := range proof.Asserted {
		tests = append(tests, brief(p.inEngine(at)))
	}
	if len(tests) > 0 {
		more = append(more, doc.Join(" ", label("the wrong answer is asserted at"), doc.Join(", ", tests...)))
	}
	return append(item, doc.Join("; ", more...))
}

// Runs draws what moved between two saved runs.
func Runs(out Output, comparison *model.RunComparison) error {
	return out.draw(comparison, func() []doc.Block {
		p := &page{}
		side := func(run model.SavedRun) string { return runtimeName(run.Engine) + " on " + run.Date }
		p.heading(1, fmt.Sprintf("From %s to %s", side(comparison.Before), side(comparison.After)))
		p.paragraph(doc.Textf("Both runs have %s; %d are in one only, and were not compared.", count(comparison.Shared, "call"), comparison.Unshared))
		if len(comparison.Movements) == 0 && comparison.Shared > 0 {
			p.paragraph(doc.Text("None of the shared calls moved."))
		}
		for _, group := range model.GroupBy(comparison.Movements, func(m model.MovedCall) string { return m.Kind }) {
			var items []doc.Item
			for _, moved := range group {
				items = append(items, doc.Item{
					doc.Join(": ", code(moved.Function), doc.Text(count(moved.Calls, "call"))),
					query(model.Witness{SQL: moved.SQL, Settings: moved.Settings}.Script(), moved.ANSI),
					doc.Textf("was %s, is %s", moved.Before.Typed(), moved.After.Typed()),
				})
			}
			p.section(2, "Moved: "+group[0].Kind, items)
		}
		return p.blocks
	})
}
