package probe

import (
	"slices"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// Merge adds a run to an audit's record. A proven finding takes the place of the static ones that guessed at it.
func Merge(record *model.Record, run *model.Probe, proven []model.Finding) {
	record.Probe = run
	for _, group := range model.GroupBy(proven, func(f model.Finding) string { return f.Function }) {
		for i := range group {
			record.Findings = slices.DeleteFunc(record.Findings, func(static model.Finding) bool { return adopt(&group[i], static) })
		}
		record.Findings = append(record.Findings, group...)
	}
	slices.SortStableFunc(record.Findings, audit.CompareFindings)
	for i := range record.Functions {
		function := &record.Functions[i]
		for _, finding := range proven {
			switch {
			case finding.Function != function.Name || function.Verdict == model.VerdictIncomplete:
			case finding.Severity == model.Error:
				function.Verdict = model.VerdictDiverges
			case function.Verdict != model.VerdictDiverges && function.Verdict != model.VerdictNotImplemented:
				function.Verdict = model.VerdictLikelyDefects
			}
		}
	}
}

// adopt reports whether a static finding is a guess at the proven one, which then takes its place in the source and its evidence.
func adopt(proven *model.Finding, static model.Finding) bool {
	if static.Function != proven.Function || static.Proof != nil {
		return false
	}
	// A wrong test needs mending apart from the function, so it stays.
	if static.Kind == "wrong-expectation" {
		return false
	}
	shown := func(w model.Witness) bool { return w.SQL == static.SQL }
	guesses := causes().Replaces[static.Rule]
	if !slices.Contains(guesses, proven.Rule) && !slices.Contains(guesses, proven.Subject) &&
		!slices.Contains(guesses, proven.Rule+" "+proven.Subject) &&
		(static.Kind != proven.Kind || !shown(proven.Proof.Witness) && !slices.ContainsFunc(proven.Proof.Others, shown)) {
		return false
	}
	if static.File != "" && proven.Proof.Replaces == nil {
		proven.Location, proven.NextStep = static.Location, static.NextStep
	}
	proven.Spark = append(proven.Spark, static.Spark...)
	proven.Proof.Replaces = append(proven.Proof.Replaces, static.Rule)
	return true
}
