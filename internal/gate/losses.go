package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// loss is something that the gate itself finds to be worse.
type loss struct {
	rule, function string
	at             model.Location
	// details alternate the {placeholders} of the rule's message with their values.
	details []string
	// excused is set if a change on Spark's side may be the cause.
	excused bool
}

func (lost loss) finding() model.Finding {
	rule := audit.LookupRule(lost.rule)
	fill := strings.NewReplacer(append(lost.details, "{function}", cmp.Or(lost.function, "the engine"))...)
	return model.Finding{
		Rule: rule.ID, Kind: rule.Kind, Severity: rule.Severity, Function: lost.function,
		Message: fill.Replace(rule.Message), NextStep: rule.NextStep, Location: model.Location{File: lost.at.File, Line: lost.at.Line},
	}
}

func (c *comparison) lose(lost loss) {
	finding := lost.finding()
	c.blind[lost.function] = true
	if acceptance := c.accepted.of(finding, ""); acceptance != nil {
		c.accept(finding, acceptance)
	} else {
		c.raise(finding, c.before.RuleSet, lost.excused)
	}
}

func rank(status model.Status) int { return slices.Index(statuses, status) }

func (c *comparison) compareFunction(report *model.FunctionReport) {
	name, engine := report.Name, report.Engine
	before, now := c.before.Functions[name], c.now.Functions[name]
	before.Status = cmp.Or(before.Status, model.Missing)
	// A name that the baseline lacks may be one that its release of Spark did not have.
	unknown := before.Status == model.Missing && c.before.Spark != c.now.Spark
	c.compareUnread(name, before.Unread)
	switch {
	case engine.Status == model.StatusUnestablished && before.Status != engine.Status:
		c.lose(loss{"gate-unestablished", name, before.At, []string{"{facts}", "status (" + engine.Reason + ")"}, unknown})
		return
	case rank(before.Status) >= rank(model.Fallthrough) && rank(engine.Status) < rank(before.Status):
		c.lose(loss{"gate-function-lost", name, before.At, []string{"{before}", string(before.Status), "{now}", string(engine.Status)}, false})
		return
	case engine.Status == model.Implemented && before.Status != engine.Status && before.Status != model.StatusUnestablished &&
		len(engine.Cases) == 0:
		c.lose(loss{"gate-function-untested", name, now.At, nil, unknown})
	}
	c.compareFacts(report, before, now, unknown)
	c.compareTests(report, before, now)
	gained := rank(engine.Status) > max(rank(before.Status), rank(model.Stub)) || now.Tests.Distinct > before.Tests.Distinct ||
		now.Tests.Checked > before.Tests.Checked
	if gained && !c.blind[name] {
		c.gate.Improved = append(c.gate.Improved, name)
	}
}

func (c *comparison) compareUnread(name string, before int) {
	if unread := c.unread[name]; len(unread) > before {
		last := unread[len(unread)-1] // Additions usually come last.
		c.lose(loss{"gate-unread", name, last.Location, append(counts(before, len(unread)), "{reason}", last.Reason), false})
	}
}

func counts(before, now int) []string {
	return []string{"{before}", strconv.Itoa(before), "{now}", strconv.Itoa(now)}
}

func (c *comparison) compareFacts(report *model.FunctionReport, before, now Function, excused bool) {
	// Where there was no code, or not even the status was known, whatever is known now is a gain.
	if before.Status != model.Implemented && before.Status != model.Fallthrough {
		return
	}
	var facts []string
	for _, fact := range now.Unestablished {
		if !slices.Contains(before.Unestablished, fact) {
			facts = append(facts, fmt.Sprintf("%s (%s)", fact, report.Engine.Unestablished[model.Fact(fact)]))
		}
	}
	if facts != nil {
		c.lose(loss{"gate-unestablished", report.Name, now.At, []string{"{facts}", strings.Join(facts, "; ")}, excused})
	}
}

func (c *comparison) compareTests(report *model.FunctionReport, before, now Function) {
	was, is := before.Tests, now.Tests
	// at is the first test that demands as little as given, or else the first of all.
	at := func(most demand) model.Location {
		calls := c.ownCalls(report)
		if len(calls) == 0 {
			return cmp.Or(now.At, before.At)
		}
		return calls[max(0, slices.IndexFunc(calls, func(call *model.Case) bool { return demandOf(call) == most }))].Origin.Location
	}
	if is.Distinct < was.Distinct {
		c.lose(loss{"gate-tests-lost", report.Name, at(result), counts(was.Distinct, is.Distinct), false})
	} else if measures, weakest := weakened(was, is); measures != nil {
		c.lose(loss{"gate-tests-weakened", report.Name, at(weakest), []string{"{measures}", strings.Join(measures, "; ")}, false})
	}
	if reopened := reopenedGaps(report, before); reopened != "" && is.Distinct > 0 {
		c.lose(loss{"gate-gap-reopened", report.Name, at(result), []string{"{gaps}", reopened}, c.sparkDiffers()})
	}
}

// weakened words each measure that fell, and says what the weakened tests now demand.
func weakened(was, is Tests) (measures []string, weakest demand) {
	fell := func(what string, before, now int) bool {
		if now < before {
			measures = append(measures, fmt.Sprintf("%s fell from %d to %d", what, before, now))
		}
		return now < before
	}
	// An exact error may give way to a result, which is a correction, but not to any error.
	switch {
	case is.AnyErrors > was.AnyErrors && fell("those that check an error's message", was.ExactErrors, is.ExactErrors):
		weakest = anyError
	case fell("those that check their outcome", was.Checked, is.Checked):
		weakest = runs
	default:
		weakest = result
	}
	fell("those with ANSI on", was.ANSI, is.ANSI)
	fell("those that pass a column", was.Columns, is.Columns)
	fell("their edge values", was.EdgeValues, is.EdgeValues)
	return measures, weakest
}

// reopenedGaps words the rows that were covered, still apply, and are not seen to be covered now.
func reopenedGaps(report *model.FunctionReport, before Function) string {
	var labels []string
	variants := map[string][]string{}
	for i := range report.Gaps {
		row := &report.Gaps[i]
		if state := row.EndToEnd.State; state == model.CellYes || state == model.CellNotApplicable || !before.covers(row) {
			continue
		}
		if variants[row.Label] == nil {
			labels = append(labels, row.Label)
		}
		variants[row.Label] = append(variants[row.Label], row.Variant)
	}
	for i, label := range labels {
		if folded := model.FoldVariants(variants[label]); folded != "" {
			labels[i] += " (" + folded + ")"
		}
	}
	return strings.Join(labels, ", ")
}
