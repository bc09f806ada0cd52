package matrix

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// families gives the same key to the names that share their code: in the engine
// if it has them, and otherwise in Spark.
func families(record *model.Record) map[string]string {
	keys := make(map[string]string, len(record.Functions))
	for i := range record.Functions {
		function := &record.Functions[i]
		keys[function.Name] = function.Name
		if engine := function.Engine; engine != nil && engine.Implementation != nil {
			keys[function.Name] = engine.Package + " " + engine.Name
		} else if _, spark := record.SparkSide(function); spark != nil {
			keys[function.Name] = slices.Min(append([]string{function.Name}, spark.Aliases...))
		}
	}
	return keys
}

// foldExpectations keeps one finding for a wrong test that aliases share, and
// points each row at its findings.
func foldExpectations(record *model.Record) {
	type test struct {
		family string
		at     model.Location
	}
	family := families(record)
	rows := map[string]*model.MatrixRow{}
	for i := range record.Matrix.Rows {
		rows[record.Matrix.Rows[i].Name] = &record.Matrix.Rows[i]
	}
	testOf := func(finding *model.Finding) (test, bool) {
		return test{family[finding.Function], finding.Location}, finding.Kind == "wrong-expectation"
	}
	// The worst comes first. Among equals, the name that the test calls is the one to list.
	listed := map[test]*model.Finding{}
	for i := range record.Findings {
		finding := &record.Findings[i]
		if key, isTest := testOf(finding); isTest {
			if first := listed[key]; first == nil || first.Severity == finding.Severity && !namesItsCall(first) && namesItsCall(finding) {
				listed[key] = finding
			}
		}
	}
	kept, positions := []model.Finding{}, map[*model.Finding]int{}
	standIns := make([]*model.Finding, len(record.Findings))
	for i := range record.Findings {
		standIns[i] = &record.Findings[i]
		if key, isTest := testOf(standIns[i]); isTest {
			standIns[i] = listed[key]
		}
		if standIns[i] == &record.Findings[i] {
			positions[standIns[i]], kept = len(kept), append(kept, record.Findings[i])
		}
	}
	for i, standIn := range standIns {
		row := rows[record.Findings[i].Function]
		row.Findings = append(row.Findings, positions[standIn])
	}
	record.Findings = kept
}

func namesItsCall(finding *model.Finding) bool {
	return strings.HasPrefix(finding.Subject, finding.Function+"(")
}

// rank folds the findings into tasks, and orders those by harm and then by effort.
func rank(record *model.Record) []model.Task {
	type work struct{ rule, family string }
	type occurrence struct {
		work
		subject string
	}
	family := families(record)
	tasks, positions, firstName := []model.Task{}, map[work]int{}, map[occurrence]string{}
	for _, row := range record.Matrix.Rows {
		for _, position := range row.Findings {
			finding := &record.Findings[position]
			key := work{finding.Rule, family[row.Name]}
			if _, started := positions[key]; !started {
				positions[key], tasks = len(tasks), append(tasks, newTask(finding))
			}
			task := &tasks[positions[key]]
			if !slices.Contains(task.Functions, row.Name) {
				task.Functions = append(task.Functions, row.Name)
			}
			if this := (occurrence{key, finding.Subject}); cmp.Or(firstName[this], row.Name) == row.Name {
				firstName[this], task.Findings = row.Name, append(task.Findings, position)
			}
		}
	}
	slices.SortStableFunc(tasks, func(a, b model.Task) int {
		return cmp.Or(
			cmp.Compare(a.Severity.Rank(), b.Severity.Rank()),
			cmp.Compare(slices.Index(model.FindingKinds, a.Kind), slices.Index(model.FindingKinds, b.Kind)),
			cmp.Compare(slices.Index(audit.Efforts, a.Effort), slices.Index(audit.Efforts, b.Effort)),
			cmp.Compare(len(b.Findings), len(a.Findings)),
		)
	})
	return tasks
}

func newTask(finding *model.Finding) model.Task {
	rule := audit.LookupRule(finding.Rule)
	return model.Task{Rule: rule.ID, Title: rule.Title, Kind: finding.Kind, Severity: finding.Severity, Effort: rule.Effort}
}
