package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// comparison holds a survey against an earlier snapshot.
type comparison struct {
	*survey
	before, now Snapshot
	accepted    *acceptances
	failures    []model.Finding
	gate        model.Gate
	// blind are the functions whose findings may be gone only because less is tested or understood.
	blind map[string]bool
}

func (b *Baseline) compare(record *model.Record, today string) *comparison {
	c := &comparison{
		survey: newSurvey(record), before: b.Snapshot, blind: map[string]bool{},
		accepted: newAcceptances(b.Accepted, record.Baseline, today),
		failures: []model.Finding{},
		gate: model.Gate{
			BaselineFile: b.Path, Advisory: []model.Finding{}, Accepted: []model.AcceptedFinding{},
			Fixed: []model.FixedFinding{}, Improved: []string{}, Notices: []model.Remark{},
		},
	}
	c.now = c.snapshot(func(finding model.Finding, subject string) bool { return c.accepted.of(finding, subject) == nil })
	return c
}

// Check returns the gate's record: what is worse in a survey's than in the baseline. Today is a date such as 2030-12-31.
func (b *Baseline) Check(record *model.Record, today string) *model.Record {
	c := b.compare(record, today)
	gone := c.compareFindings()
	// What was not read is neither lost nor fixed.
	if record.Incomplete() {
		return c.conclude(model.GateIncomplete)
	}
	for i := range c.Functions {
		c.compareFunction(&c.Functions[i])
	}
	c.compareUnread("", c.before.Unread)
	c.gate.Fixed = append(c.gate.Fixed, slices.DeleteFunc(gone, func(fixed model.FixedFinding) bool { return c.blind[fixed.Function] })...)
	c.noteUpgrade()
	c.gate.Notices = append(c.gate.Notices, c.accepted.notices()...)
	c.noteReviews(b)
	if len(c.failures) > 0 {
		return c.conclude(model.GateFailed)
	}
	return c.conclude(model.GatePassed)
}

// Update makes the baseline hold a complete survey, less its accepted findings. The
// record tells what was worse than the earlier baseline, and is now let through.
func (b *Baseline) Update(record *model.Record, today string) *model.Record {
	first := b.Functions == nil
	c := b.compare(record, today)
	if first {
		b.Snapshot = c.now
	}
	result := b.Check(record, today)
	b.Snapshot = c.now
	result.Findings, result.Gate.Advisory = append(result.Findings, result.Gate.Advisory...), []model.Finding{}
	result.Gate.Verdict, result.Gate.Improved, result.Gate.Known = model.GateRecorded, []string{}, 0
	result.Gate.Notices = slices.DeleteFunc(result.Gate.Notices, func(notice model.Remark) bool { return notice.Line == 0 })
	for _, function := range b.Functions {
		result.Gate.Known += len(function.Findings)
	}
	return result
}

func (c *comparison) conclude(verdict model.GateVerdict) *model.Record {
	c.gate.Verdict = verdict
	slices.SortStableFunc(c.failures, audit.CompareFindings)
	slices.SortStableFunc(c.gate.Advisory, audit.CompareFindings)
	result := *c.Record
	result.Functions, result.Changes, result.Findings, result.Gate = []model.FunctionReport{}, []model.Change{}, c.failures, &c.gate
	return &result
}

// compareFindings raises the errors and warnings that are new, and returns those that are gone.
func (c *comparison) compareFindings() (gone []model.FixedFinding) {
	type identity struct{ function, key string }
	left := map[identity]int{}
	for name, function := range c.before.Functions {
		for _, key := range function.Findings {
			left[identity{name, key}]++
		}
	}
	for _, finding := range c.Findings {
		var acceptance *Acceptance
		var fresh []string
		for _, subject := range finding.Subjects() {
			id := identity{finding.Function, findingKey(finding.Rule, subject)}
			left[id]--
			switch accepted := c.accepted.of(finding, subject); {
			case accepted != nil:
				acceptance = accepted
			case finding.Severity == model.Note:
			case left[id] >= 0:
				c.gate.Known++
			default:
				fresh = append(fresh, subject)
			}
		}
		if fresh != nil {
			if len(fresh) < len(finding.Parts) {
				finding.Parts, finding.Message = fresh, fmt.Sprintf("%s New: %s.", finding.Message, strings.Join(fresh, "; "))
			}
			c.raise(finding, c.sparkDiffers())
		} else if acceptance != nil {
			c.accept(finding, acceptance)
		}
	}
	for _, function := range c.Functions {
		for _, key := range c.before.Functions[function.Name].Findings {
			if id := (identity{function.Name, key}); left[id] > 0 {
				left[id]--
				rule, subject, _ := strings.Cut(key, " ")
				gone = append(gone, model.FixedFinding{Function: function.Name, Rule: rule, Subject: subject})
			}
		}
	}
	return gone
}

func (c *comparison) sparkDiffers() bool {
	return c.before.Spark != c.now.Spark || c.before.Catalog != c.now.Catalog
}

// raise fails the gate, unless the finding may owe to a newer rule or, if excused, to a change on Spark's side.
func (c *comparison) raise(finding model.Finding, excused bool) {
	if excused || audit.LookupRule(finding.Rule).Since > c.before.RuleSet {
		c.gate.Advisory = append(c.gate.Advisory, finding)
	} else {
		c.failures = append(c.failures, finding)
	}
}

func (c *comparison) accept(finding model.Finding, acceptance *Acceptance) {
	c.gate.Accepted = append(c.gate.Accepted, model.AcceptedFinding{Finding: finding, Reason: acceptance.Reason, Link: acceptance.Link})
}

// noteUpgrade's notices have no line: they concern the whole file, and an update ends them.
func (c *comparison) noteUpgrade() {
	note := func(format string, args ...any) {
		text := fmt.Sprintf(format, args...) + " until 'sparkaudit gate --update'."
		c.gate.Notices = append(c.gate.Notices, model.Remark{Location: model.Location{File: c.gate.BaselineFile}, Text: text})
	}
	if c.before.RuleSet < c.now.RuleSet {
		note("The baseline is from rule set %d, and this is %d: what only the newer rules find is advisory", c.before.RuleSet, c.now.RuleSet)
	}
	if c.before.Spark != c.now.Spark {
		note("The baseline is for Spark %s, and this run for %s: new findings and gaps are only advisory", c.before.Spark, c.now.Spark)
	} else if c.sparkDiffers() {
		note("The baseline is from another catalog of Spark %s: new findings and gaps are only advisory", c.now.Spark)
	}
}

func (c *comparison) noteReviews(b *Baseline) {
	b.MarkReviews(c.Record)
	for _, function := range c.Functions {
		if review := function.Review; review != nil && review.State == model.ReviewStale {
			c.gate.Notices = append(c.gate.Notices, model.Remark{Location: b.Reviews[function.Name].At, Text: function.Name + ": " + review.String()})
		}
	}
}

// loss is something that the gate itself finds to be worse.
type loss struct {
	rule, function string
	at             model.Location
	// details alternate the {placeholders} of the rule's message with their values.
	details []string
	// excused is set if a change on Spark's side may be the cause.
	excused bool
}

func (c *comparison) lose(lost loss) {
	rule := audit.LookupRule(lost.rule)
	fill := strings.NewReplacer(append(lost.details, "{function}", cmp.Or(lost.function, "the engine"))...)
	finding := model.Finding{
		Rule: rule.ID, Kind: rule.Kind, Severity: rule.Severity, Function: lost.function,
		Message: fill.Replace(rule.Message), NextStep: rule.NextStep, Location: model.Location{File: lost.at.File, Line: lost.at.Line},
	}
	c.blind[lost.function] = true
	if acceptance := c.accepted.of(finding, ""); acceptance != nil {
		c.accept(finding, acceptance)
	} else {
		c.raise(finding, lost.excused)
	}
}
