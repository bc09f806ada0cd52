// Package matrix turns the survey of all functions into the whole picture: a
// row for each function, totals, and a ranked list of what to do. It filters
// and counts what the audit found, adds no analysis, and does no I/O.
package matrix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

const (
	// noGroup is the group of a function that Spark puts in none, or whose class was not read.
	noGroup = "ungrouped"
	// registryStep is the step of a problem with Spark's list of names.
	registryStep = "function registry"
)

// Build narrows the survey of all functions to a filter, as people type it, and
// sets the record's Matrix. engineNames are the names that the engine wrote for Spark.
func Build(record *model.Record, typed model.MatrixFilter, engineNames []string) error {
	m := &model.Matrix{
		Surveyed: len(record.Functions), UnreadRegistries: unreadRegistries(record),
		Severities: []model.Severity{}, Rows: []model.MatrixRow{},
	}
	var err error
	if m.Filter, err = resolve(typed, record, len(m.UnreadRegistries) > 0); err != nil {
		return err
	}
	m.Filtered = len(m.Filter.Groups)+len(m.Filter.Statuses)+len(m.Filter.Dimensions)+len(m.Filter.Severities)+len(m.Filter.Releases) > 0
	m.EngineOnly = engineOnly(record, engineNames, m.UnreadRegistries)
	for _, severity := range model.Severities {
		if record.Engine != nil && allows(m.Filter.Severities, string(severity)) {
			m.Severities = append(m.Severities, severity)
		}
	}
	for _, dimension := range gaps.Dimensions() {
		if allows(m.Filter.Dimensions, dimension.ID) {
			m.Dimensions = append(m.Dimensions, model.MatrixDimension{ID: dimension.ID, Group: dimension.Group, Label: dimension.Label})
		}
	}
	record.Matrix = m
	narrow(record)
	foldExpectations(record)
	m.Total, m.Groups = totals(record)
	m.Next = rank(record)
	return nil
}

// unreadRegistries includes a release with a single entry that was not understood, since that may be any name.
func unreadRegistries(record *model.Record) []string {
	unread := []string{}
	for _, release := range record.Releases {
		if release.Functions == 0 || slices.ContainsFunc(record.Problems, func(problem model.Problem) bool {
			return problem.Lost() && problem.Release == release.Name && problem.Step == registryStep
		}) {
			unread = append(unread, release.Name)
		}
	}
	return unread
}

func engineOnly(record *model.Record, engineNames, unreadRegistries []string) model.EngineOnly {
	only := model.EngineOnly{Names: []string{}}
	switch {
	case record.Engine == nil:
		only.Unestablished = "no engine was read"
		return only
	case len(unreadRegistries) > 0:
		only.Unestablished = fmt.Sprintf("the registry of Spark %s was not read whole", strings.Join(unreadRegistries, ", "))
		return only
	case slices.ContainsFunc(record.Problems, func(problem model.Problem) bool { return problem.Lost() && problem.Release == "" }):
		only.Unestablished = "a source of the engine was not read"
	}
	inSpark := map[string]bool{}
	for i := range record.Functions {
		inSpark[record.Functions[i].Name] = true
	}
	for _, name := range engineNames {
		if !inSpark[name] {
			only.Names = append(only.Names, name)
		}
	}
	return only
}

func groupOf(record *model.Record, function *model.FunctionReport) string {
	_, spark := record.SparkSide(function)
	if spark == nil {
		return noGroup
	}
	return cmp.Or(shortGroup(spark.Group), noGroup)
}

func shortGroup(group string) string { return strings.TrimSuffix(strings.ToLower(group), "_funcs") }

// newRow leaves the findings to be filled in.
func newRow(record *model.Record, function *model.FunctionReport) model.MatrixRow {
	m := record.Matrix
	row := model.MatrixRow{Name: function.Name, Group: groupOf(record, function), Releases: []string{}, Findings: []int{}}
	for _, release := range record.Releases {
		if function.Spark[release.Name] != nil {
			row.Releases = append(row.Releases, release.Name)
		}
	}
	byDimension := make(map[string]model.Checks, len(m.Dimensions))
	for i := range function.Gaps {
		checks := byDimension[function.Gaps[i].Dimension]
		checks.Add(check(&function.Gaps[i], record.Engine != nil))
		byDimension[function.Gaps[i].Dimension] = checks
	}
	mayBeInBaseline := function.Spark[record.Baseline] == nil && slices.Contains(m.UnreadRegistries, record.Baseline)
	for _, dimension := range m.Dimensions {
		checks := byDimension[dimension.ID]
		if mayBeInBaseline {
			checks.Unestablished++
		}
		row.Cells = append(row.Cells, coverage(checks))
		row.Checks.Add(checks)
	}
	return row
}

// check counts one row of a gap matrix.
func check(row *model.Gap, hasEngine bool) model.Checks {
	state, covered := row.Spark.State, model.CellYes
	if hasEngine {
		state, covered = row.Gap.State, model.CellNo
	}
	switch state {
	case covered:
		return model.Checks{Covered: 1}
	case model.CellYes, model.CellNo:
		return model.Checks{Gaps: 1}
	case model.CellNotApplicable:
		return model.Checks{}
	}
	return model.Checks{Unestablished: 1}
}

func coverage(checks model.Checks) model.Coverage {
	switch {
	case checks.Gaps > 0 && checks.Covered > 0:
		return model.CoveragePartial
	case checks.Gaps > 0:
		return model.CoverageGap
	case checks.Unestablished > 0:
		return model.CoverageUnestablished
	case checks.Covered > 0:
		return model.CoverageFull
	}
	return model.CoverageNotApplicable
}
