package matrix

import (
	"cmp"
	"slices"

	"sparkaudit/internal/model"
)

// totals sums up all the rows, and those of each group, largest first.
func totals(record *model.Record) (model.Totals, []model.Totals) {
	members := map[string][]int{}
	var all []int
	for i, row := range record.Matrix.Rows {
		members[row.Group], all = append(members[row.Group], i), append(all, i)
	}
	findings := map[string][]model.Severity{}
	for i := range record.Findings {
		finding := &record.Findings[i]
		findings[finding.Function] = append(findings[finding.Function], finding.Severity)
	}
	groups := []model.Totals{}
	for group, rows := range members {
		groups = append(groups, sum(record, group, rows, findings))
	}
	slices.SortFunc(groups, func(a, b model.Totals) int {
		return cmp.Or(cmp.Compare(b.Functions, a.Functions), cmp.Compare(a.Group, b.Group))
	})
	return sum(record, "", all, findings), groups
}

func sum(record *model.Record, group string, rows []int, findings map[string][]model.Severity) model.Totals {
	total := model.Totals{Group: group, Functions: len(rows), Statuses: map[model.Status]int{}, Findings: map[model.Severity]int{}}
	for _, status := range model.Statuses {
		if record.Engine != nil {
			total.Statuses[status] = 0
		}
	}
	for _, severity := range record.Matrix.Severities {
		total.Findings[severity] = 0
	}
	for _, i := range rows {
		function, engine := &record.Functions[i], record.Functions[i].Engine
		for _, severity := range findings[function.Name] {
			total.Findings[severity]++
		}
		if function.Verdict == model.VerdictIncomplete {
			total.Incomplete++
		}
		if engine == nil || !engine.Status.Absent() {
			total.Checks.Add(record.Matrix.Rows[i].Checks)
		}
		if engine == nil {
			continue
		}
		total.Statuses[engine.Status]++
		switch {
		case engine.Status.Absent():
		case engine.TestsUnestablished():
			total.TestsUnestablished++
		case *engine.Tests > 0:
			total.Tested++
		}
	}
	return total
}
