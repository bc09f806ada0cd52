package audit

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// versionFindings tells an engine's maintainer that no one behaviour is right for every release.
func versionFindings(s *Subject) []model.Finding {
	if s.Engine == nil {
		return nil
	}
	var at model.Location
	if s.Implementation() != nil {
		at = s.Implementation().Defined
	}
	if s.Spark() == nil {
		if s.Incomplete {
			return nil
		}
		return []model.Finding{s.finding(observation{rule: "not-in-baseline", at: at})}
	}
	changes := slices.DeleteFunc(slices.Clone(s.Changes), func(change model.Change) bool {
		return change.Kind == model.ChangeRefactor || change.Kind == model.ChangeAdded
	})
	if s.Implementation() == nil || len(changes) == 0 {
		return nil
	}
	var steps []string
	var evidence []model.Citation
	for _, step := range runs(changes, func(change model.Change) string { return change.To }) {
		var kinds []string
		for _, change := range step {
			if !slices.Contains(kinds, string(change.Kind)) {
				kinds = append(kinds, string(change.Kind))
			}
		}
		steps = append(steps, fmt.Sprintf("in %s (%s)", step[0].To, strings.Join(kinds, ", ")))
		evidence = append(evidence, citations(step[0].To, step[0].After[:min(1, len(step[0].After))])...)
	}
	finding := s.finding(observation{
		rule: "releases-differ", at: at, spark: evidence, details: details{"steps": strings.Join(steps, ", ")},
	})
	if i := slices.IndexFunc(changes, func(change model.Change) bool { return change.SQL != "" }); i >= 0 {
		finding.SQL, finding.ANSI = changes[i].SQL, changes[i].ANSI
	}
	return []model.Finding{finding}
}
