package gate

import (
	"cmp"
	"fmt"
	"maps"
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
		survey: newSurvey(record), before: b.snapshotFor(record.Profile), blind: map[string]bool{},
		accepted: newAcceptances(b.Accepted, record, today),
		failures: []model.Finding{},
		gate: model.Gate{
			BaselineFile: b.Path, Advisory: []model.Finding{}, Accepted: []model.AcceptedFinding{},
			Fixed: []model.FixedFinding{}, Improved: []string{}, Notices: []model.Remark{},
		},
	}
	c.now = c.snapshot(c.unaccepted)
	return c
}

func (c *comparison) unaccepted(finding model.Finding, subject string) bool {
	return c.accepted.of(finding, subject) == nil
}

// Check returns the gate's record: what is worse in a survey's than in the baseline. Today is a date such as 2030-12-31.
func (b *Baseline) Check(record *model.Record, today string) *model.Record {
	c := b.compare(record, today)
	known := map[string][]string{}
	for name, function := range c.before.Functions {
		known[name] = function.Findings
	}
	gone := c.compareFindings(c.read, known, c.before.RuleSet, c.sparkDiffers())
	// What was not read is neither lost nor fixed.
	if record.Incomplete() {
		return c.conclude(model.GateIncomplete)
	}
	for i := range c.Functions {
		if c.Functions[i].Engine != nil {
			c.compareFunction(&c.Functions[i])
		}
	}
	for i := range c.Symbols {
		c.compareSymbol(&c.Symbols[i])
	}
	c.compareUnread("", c.before.Unread)
	// Another profile's findings may be gone only because this one does not count them.
	if c.before.Profile == c.now.Profile {
		c.gate.Fixed = append(c.gate.Fixed, slices.DeleteFunc(gone, func(fixed model.FixedFinding) bool { return c.blind[fixed.Function] })...)
	}
	c.compareRun()
	c.noteUpgrade()
	c.gate.Notices = append(c.gate.Notices, c.accepted.notices(c.couldShow)...)
	c.noteReviews(b)
	if len(c.failures) > 0 {
		return c.conclude(model.GateFailed)
	}
	return c.conclude(model.GatePassed)
}

// Update makes the baseline hold a complete survey, less its accepted findings. The
// record tells what was worse than the earlier baseline, and is now let through.
func (b *Baseline) Update(record *model.Record, today string) *model.Record {
	c := b.compare(record, today)
	// What is recorded for the first time is worse than nothing.
	before := c.before
	if before.Functions == nil || before.Profile != c.now.Profile {
		before = c.now
	}
	c.now.Proven = maps.Clone(before.Proven)
	if record.Probe != nil {
		name := runName(record)
		c.now.Proven = withRun(before.Proven, name, c.run())
		if _, recorded := before.Proven[name]; !recorded {
			before.Proven = c.now.Proven
		}
	}
	b.keep(before)
	result := b.Check(record, today)
	b.keep(c.now)
	result.Findings, result.Gate.Advisory = append(result.Findings, result.Gate.Advisory...), []model.Finding{}
	result.Gate.Verdict, result.Gate.Improved, result.Gate.Known = model.GateRecorded, []string{}, 0
	result.Gate.Notices = slices.DeleteFunc(result.Gate.Notices, func(notice model.Remark) bool { return notice.Line == 0 })
	for _, function := range c.now.Functions {
		result.Gate.Known += len(function.Findings)
	}
	for _, run := range c.now.Proven {
		result.Gate.Known += run.size()
	}
	return result
}

func (c *comparison) conclude(verdict model.GateVerdict) *model.Record {
	c.gate.Verdict = verdict
	slices.SortStableFunc(c.failures, audit.CompareFindings)
	slices.SortStableFunc(c.gate.Advisory, audit.CompareFindings)
	result := *c.Record
	result.Functions, result.Changes, result.Findings, result.Gate = []model.FunctionReport{}, []model.Change{}, c.failures, &c.gate
	result.Symbols = nil
	return &result
}

// compareFindings raises the errors and warnings that are new, and returns those that are gone.
func (c *comparison) compareFindings(findings []model.Finding, known map[string][]string, ruleSet int, excused bool) (gone []model.FixedFinding) {
	type identity struct{ function, key string }
	left := map[identity]int{}
	for name, keys := range known {
		for _, key := range keys {
			left[identity{name, key}]++
		}
	}
	for _, finding := range findings {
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
			c.raise(finding, ruleSet, excused)
		} else if acceptance != nil {
			c.accept(finding, acceptance)
		}
	}
	for _, function := range c.Functions {
		for _, key := range known[function.Name] {
			if id := (identity{function.Name, key}); left[id] > 0 {
				left[id]--
				rule, subject, _ := strings.Cut(key, " ")
				gone = append(gone, model.FixedFinding{Function: function.Name, Rule: rule, Subject: subject})
			}
		}
	}
	return gone
}

// sparkDiffers is also true if the snapshot is another profile's, which did not count all that this run does.
func (c *comparison) sparkDiffers() bool {
	return !c.before.sameSpark(c.now.Edition) || c.before.Profile != "" && c.before.Profile != c.now.Profile
}

// raise fails the gate, unless the finding may owe to a newer rule or, if excused, to a change on Spark's side.
func (c *comparison) raise(finding model.Finding, ruleSet int, excused bool) {
	if excused || audit.LookupRule(finding.Rule).Since > ruleSet {
		c.gate.Advisory = append(c.gate.Advisory, finding)
	} else {
		c.failures = append(c.failures, finding)
	}
}

func (c *comparison) accept(finding model.Finding, acceptance *Acceptance) {
	c.gate.Accepted = append(c.gate.Accepted, model.AcceptedFinding{Finding: finding, Reason: acceptance.Reason, Link: acceptance.Link})
}

// note adds a notice with no line: it concerns the whole file, and an update does not repeat it.
func (c *comparison) note(format string, args ...any) {
	c.gate.Notices = append(c.gate.Notices, model.Remark{Location: model.Location{File: c.gate.BaselineFile}, Text: fmt.Sprintf(format, args...)})
}

func (c *comparison) noteUpgrade() {
	note := func(format string, args ...any) { c.note(format+" until 'sparkaudit gate --update'.", args...) }
	if c.before.RuleSet < c.now.RuleSet {
		note("The baseline is from rule set %d, and this is %d: what only the newer rules find is advisory", c.before.RuleSet, c.now.RuleSet)
	}
	if profile := cmp.Or(c.now.Profile, noProfile); c.before.Profile != c.now.Profile && c.sparkDiffers() {
		c.note("The baseline has no entries for the profile %s: new findings and gaps are only advisory until "+
			"'sparkaudit gate --update --profile %s'.", profile, profile)
	} else if c.before.Spark != c.now.Spark {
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
