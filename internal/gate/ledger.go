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

// Column is an engine as it was audited under one profile. The record has both modes' findings.
type Column struct {
	Profile model.Profile
	Record  *model.Record
}

// Ledger returns the accepted differences from Spark. What is accepted of the gate's own rules is no such difference.
func (b *Baseline) Ledger() []Acceptance {
	return slices.DeleteFunc(slices.Clone(b.Accepted), func(a Acceptance) bool { return strings.HasPrefix(a.Rule, ratchet().OwnRules) })
}

// Differences checks each entry of the ledger in each column, of which there must be one.
func (b *Baseline) Differences(columns []Column, today string) *model.Differences {
	record := *columns[len(columns)-1].Record
	record.Functions, record.Findings, record.Changes = []model.FunctionReport{}, []model.Finding{}, []model.Change{}
	record.Problems, record.Symbols, record.Uncompared, record.Probe, record.Profile = []model.Problem{}, nil, nil, nil, ""
	result := &model.Differences{Record: &record, BaselineFile: b.Path, Entries: []model.KnownDifference{}}
	for _, column := range columns {
		result.Profiles = append(result.Profiles, column.Profile)
		for _, problem := range column.Record.Problems {
			if !slices.Contains(record.Problems, problem) {
				record.Problems = append(record.Problems, problem)
			}
		}
	}
	for _, a := range b.Ledger() {
		entry := model.KnownDifference{
			Function: a.Function, Rule: a.Rule, Subject: a.Subject, Category: a.Category, Reason: a.Reason, Link: a.Link,
			Expires: a.Expires, Expired: a.expired(today), Line: a.At.Line, SQL: a.SQL, ANSI: modes[a.Mode],
			State: model.DifferenceElsewhere, Profiles: map[string]model.DifferenceCheck{},
		}
		example := ""
		// The newest profile words the entry.
		for _, column := range slices.Backward(columns) {
			check, seen := column.check(&a)
			entry.Profiles[column.Profile.Name], entry.Message = check, cmp.Or(entry.Message, seen.Message)
			if slices.Index(model.DifferenceStates, check.State) < slices.Index(model.DifferenceStates, entry.State) {
				entry.State = check.State
			}
			if entry.SQL == "" && seen.SQL != "" {
				entry.SQL, entry.ANSI = seen.SQL, seen.ANSI
			}
			example = cmp.Or(example, column.example(a.Function))
		}
		if entry.SQL == "" {
			entry.SQL, entry.Example = example, example != ""
		}
		result.Entries = append(result.Entries, entry)
	}
	slices.SortStableFunc(result.Entries, func(a, b model.KnownDifference) int { return cmp.Compare(a.Function, b.Function) })
	return result
}

func (c Column) function(name string) (*model.FunctionReport, *model.Symbol) {
	if i := slices.IndexFunc(c.Record.Functions, func(f model.FunctionReport) bool { return f.Name == name }); i >= 0 {
		return &c.Record.Functions[i], nil
	}
	if i := slices.IndexFunc(c.Record.Symbols, func(s model.Symbol) bool { return s.Name == name }); i >= 0 {
		return nil, &c.Record.Symbols[i]
	}
	return nil, nil
}

func (c Column) example(name string) string {
	switch function, symbol := c.function(name); {
	case symbol != nil:
		return symbol.Name + symbol.Spark.Signature()
	case function != nil:
		if spark := function.Spark[c.Record.Baseline]; spark != nil && len(spark.Examples) > 0 {
			return spark.Examples[0].SQL
		}
	}
	return ""
}

func standsAs(state model.DifferenceState, format string, args ...any) (model.DifferenceCheck, model.Finding) {
	return model.DifferenceCheck{State: state, Reason: fmt.Sprintf(format, args...)}, model.Finding{}
}

// check also returns the finding that shows the difference, if there is one.
func (c Column) check(a *Acceptance) (model.DifferenceCheck, model.Finding) {
	function, symbol := c.function(a.Function)
	ruleMode := audit.ModeOf(model.Finding{Rule: a.Rule}, model.No)
	switch {
	case !a.holdsFor(c.Record):
		return standsAs(model.DifferenceElsewhere, "the entry is for other profiles or releases")
	case !c.Profile.Admits(cmp.Or(modes[a.Mode], ruleMode)):
		return standsAs(model.DifferenceElsewhere, "it concerns the other ANSI mode")
	case audit.LookupRule(a.Rule) == nil:
		return standsAs(model.DifferenceUnchecked, "there is no rule %s", a.Rule)
	case function == nil && symbol == nil:
		return standsAs(model.DifferenceUnchecked, "no release of Spark that was read has that name")
	case symbol != nil && slices.Contains(symbol.Releases, c.Record.Baseline):
		return checkSymbol(a, symbol)
	case symbol == nil && function.Spark[c.Record.Baseline] != nil:
		return c.checkFunction(a, function)
	case c.Record.Incomplete():
		return standsAs(model.DifferenceUnchecked, "a source was not read")
	}
	return standsAs(model.DifferenceElsewhere, "Spark %s does not have it", c.Record.Baseline)
}

func checkSymbol(a *Acceptance, symbol *model.Symbol) (model.DifferenceCheck, model.Finding) {
	switch {
	case !slices.Contains(slices.Collect(maps.Values(symbolRules)), a.Rule):
		return standsAs(model.DifferenceUnchecked, "the rule %s is not about PySpark's names", a.Rule)
	case symbol.Status == model.SymbolUnestablished:
		return standsAs(model.DifferenceUnchecked, "%s", symbol.Reason)
	case symbol.Status == model.SymbolExact:
		return standsAs(model.DifferenceGone, "")
	}
	return model.DifferenceCheck{State: model.DifferenceSeen}, symbolLoss(symbol).finding()
}

func (c Column) checkFunction(a *Acceptance, function *model.FunctionReport) (model.DifferenceCheck, model.Finding) {
	engine, otherMode := function.Engine, false
	// An entry for a function that the engine lacks holds whether it is missing, a placeholder or a stub.
	lacked := engine != nil && engine.Status.Absent()
	isStatus := func(rule string) bool { return strings.HasPrefix(rule, ratchet().StatusRules) }
	for _, finding := range c.Record.Findings {
		matched := slices.ContainsFunc(finding.Subjects(), func(subject string) bool { return a.matches(finding, subject) })
		if !matched && (!lacked || finding.Function != a.Function || !isStatus(a.Rule) || !isStatus(finding.Rule)) {
			continue
		}
		if c.Profile.Admits(audit.ModeOf(finding, function.Spark[c.Record.Baseline].ANSISensitive)) {
			return model.DifferenceCheck{State: model.DifferenceSeen, Proven: finding.Proof != nil}, finding
		}
		otherMode = true
	}
	if otherMode {
		return standsAs(model.DifferenceElsewhere, "it concerns the other ANSI mode")
	}
	if reason := c.blindSpot(a.Rule, function); reason != "" {
		return standsAs(model.DifferenceUnchecked, "%s", reason)
	}
	return standsAs(model.DifferenceGone, "")
}

// blindSpot says why a rule's silence about a function shows nothing, or else returns "".
func (c Column) blindSpot(rule string, function *model.FunctionReport) string {
	engine, needsRun := function.Engine, strings.HasPrefix(rule, ratchet().RunRules)
	facts, isRead := ratchet().factsBehind(rule)
	switch {
	case c.Record.Incomplete():
		return "a source was not read"
	case needsRun && c.Record.Probe == nil:
		return "only a running engine shows it; pass --engine"
	case needsRun && !exercisedIn(c.Record)[function.Name]:
		return "the running engine answered no call of it"
	case needsRun:
		return ""
	case !isRead || engine == nil:
		return "this command does not apply the rule " + rule + " to this engine"
	case engine.Status == model.StatusUnestablished:
		return engine.Reason
	case engine.Implementation == nil:
		return "the engine does not have the function"
	}
	for _, fact := range facts {
		reason := cmp.Or(engine.Unestablished[fact], function.Spark[c.Record.Baseline].Unestablished[fact])
		switch {
		case reason != "":
			return fmt.Sprintf("%s is unestablished: %s", fact, reason)
		case fact == model.FactTests && len(engine.Unread) > 0:
			return "some of its tests were not understood"
		case fact == model.FactHazards && len(engine.Evidence[fact]) == 0:
			return "its code was not searched for hazards"
		}
	}
	return ""
}

// factsBehind gives the facts that a rule reads, and false for a rule that no audit applies.
func (r *ratchetRules) factsBehind(rule string) ([]model.Fact, bool) {
	for prefix, facts := range r.RuleFacts {
		if strings.HasPrefix(rule, prefix) {
			return facts, true
		}
	}
	return r.OtherFacts, !slices.ContainsFunc(r.ForeignRules, func(prefix string) bool { return strings.HasPrefix(rule, prefix) })
}
