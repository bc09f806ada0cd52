package audit

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// details fills the {placeholders} of a rule's texts.
type details map[string]string

// observation is what a check saw. The rule's file supplies the rest of the finding.
type observation struct {
	rule string
	// subject becomes model.Finding.Subject. It may be empty if the rule fires once for a function.
	subject string
	// parts becomes model.Finding.Parts, for an observation that stands for several faults.
	parts   []string
	at      model.Location
	details details
	// spark is the evidence on Spark's side.
	spark []model.Citation
	// witness is a call that shows the finding, in the mode that its ANSI gives, if there is one.
	witness *model.Case
}

// finding words an observation.
func (s *Subject) finding(seen observation) model.Finding {
	rule := LookupRule(seen.rule)
	if rule == nil {
		panic("no rule named " + seen.rule)
	}
	pairs := []string{"{function}", s.Name, "{release}", s.Baseline.Name}
	for name, value := range seen.details {
		pairs = append(pairs, "{"+name+"}", value)
	}
	fill := strings.NewReplacer(pairs...)
	finding := model.Finding{
		Rule: rule.ID, Kind: rule.Kind, Severity: rule.Severity, Function: s.Name, Subject: seen.subject, Parts: seen.parts,
		Message: fill.Replace(rule.Message), NextStep: fill.Replace(rule.NextStep),
		Location: model.Location{File: seen.at.File, Line: seen.at.Line}, Spark: seen.spark,
	}
	if seen.witness != nil {
		finding.ANSI = seen.witness.ANSI
		finding.SQL, _ = sql.Call(*seen.witness)
	}
	return finding
}

// CompareFindings orders findings by harm, and then by place.
func CompareFindings(a, b model.Finding) int {
	return cmp.Or(
		cmp.Compare(a.Severity.Rank(), b.Severity.Rank()),
		cmp.Compare(slices.Index(model.FindingKinds, a.Kind), slices.Index(model.FindingKinds, b.Kind)),
		cmp.Compare(a.Function, b.Function),
		cmp.Compare(a.Rule, b.Rule),
		a.Compare(b.Location),
		cmp.Compare(a.Subject, b.Subject),
	)
}
