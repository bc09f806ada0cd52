package audit

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// A check runs only when there is an engine and the baseline registers the name.
type check func(*Subject) []model.Finding

// statusChecks run whether or not the engine has the function.
var statusChecks = []check{
	engineStatus,
	wrongExpectations,
}

// implementationChecks run when the engine has it, so Subject.Implementation is not nil.
var implementationChecks = []check{
	arities,
	argumentTypes,
	declaredResultType,
	declaredNullability,
	ansiFlag,
	errorWording,
	todos,
	bodyHazards,
}

// Findings runs every check on a subject, and returns what they found, worst first.
func Findings(s *Subject) []model.Finding {
	if s.Engine == nil || s.Spark() == nil {
		return nil
	}
	checks := statusChecks
	if s.Implementation() != nil {
		checks = slices.Concat(checks, implementationChecks)
	}
	var findings []model.Finding
	for _, run := range checks {
		findings = append(findings, run(s)...)
	}
	slices.SortStableFunc(findings, CompareFindings)
	return findings
}

// Preload loads the knowledge that nearly every subject needs.
func Preload() {
	comparison()
	sparkCasts()
	ruleLoaders()
	sql.Spark()
}
