package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

// coverageFindings folds the open gaps into one note for each group of dimensions.
func coverageFindings(s *Subject, rows []gaps.Row) []model.Finding {
	if s.Engine == nil || s.Implementation() == nil || !s.Engine.Tests.Read {
		return nil
	}
	tests := s.Engine.Tests
	if len(tests.Cases) == 0 && len(tests.Unread) == 0 {
		seen := observation{rule: "untested", at: s.Implementation().Defined}
		if len(tests.Placeholders) > 0 {
			seen.at = tests.Placeholders[0]
		}
		return []model.Finding{s.finding(withExample(s, seen, rows))}
	}
	open := slices.DeleteFunc(slices.Clone(rows), func(row gaps.Row) bool { return row.Gap.Gap.State != model.CellYes })
	var findings []model.Finding
	for _, group := range runs(open, func(row gaps.Row) string { return row.Group }) {
		seen := observation{
			rule: "coverage-gap", subject: group[0].Group, at: testFile(s),
			details: details{"gaps": describeGaps(group)},
		}
		findings = append(findings, s.finding(withExample(s, seen, group)))
	}
	return findings
}

// withExample adds the first of Spark's own tests that would close one of the gaps.
func withExample(s *Subject, seen observation, rows []gaps.Row) observation {
	for _, row := range rows {
		if row.Example == nil || !row.Example.Whole {
			continue
		}
		example := *row.Example
		example.Function = s.Name
		if s.Spark().ANSISensitive == model.No && !example.Outcome.Error {
			example.ANSI = model.Unestablished
		}
		seen.witness, seen.spark = &example, s.cite(example.Origin.Location)
		break
	}
	return seen
}

// testFile points at the function's first test in the file that has most of them.
func testFile(s *Subject) model.Location {
	best := s.Implementation().Defined
	counts, first := map[string]int{}, map[string]model.Location{}
	for _, call := range s.Engine.Tests.Cases {
		file := call.Origin.File
		if counts[file]++; counts[file] == 1 {
			first[file] = call.Origin.Location
		}
		if counts[file] > counts[best.File] {
			best = first[file]
		}
	}
	return best
}

func describeGaps(rows []gaps.Row) string {
	var parts []string
	for _, dimension := range runs(rows, func(row gaps.Row) string { return row.Dimension }) {
		var variants []string
		for _, row := range dimension {
			variants = append(variants, row.Variant)
		}
		part := dimension[0].Label
		if folded := model.FoldVariants(variants); folded != "" {
			part += " (" + folded + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// runs splits items into the stretches that share a key.
func runs[T any](items []T, key func(T) string) [][]T {
	var all [][]T
	for start, end := 0, 1; start < len(items); end++ {
		if end == len(items) || key(items[end]) != key(items[start]) {
			all, start = append(all, items[start:end]), end
		}
	}
	return all
}
