package matrix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

// choice is a value of a filter, with the other spellings that select it.
type choice struct {
	value     string
	spellings []string
}

// resolve spells a filter's values as the record does. A registry that was not
// read may hold any group, so that none is then refused.
func resolve(typed model.MatrixFilter, record *model.Record, anyGroup bool) (filter model.MatrixFilter, err error) {
	if record.Engine == nil && len(typed.Statuses)+len(typed.Severities) > 0 {
		return filter, errors.New("--status and --severity need an engine; pass --impl DIR")
	}
	var groups []string
	for i := range record.Functions {
		groups = append(groups, groupOf(record, &record.Functions[i]))
	}
	for _, group := range typed.Groups {
		if anyGroup {
			groups = append(groups, shortGroup(strings.TrimSpace(group)))
		}
	}
	slices.Sort(groups)

	var errs [5]error
	filter.Groups, errs[0] = choose("group", typed.Groups, choices(slices.Compact(groups), func(group string) choice {
		return choice{group, []string{group + "_funcs"}}
	}))
	filter.Statuses, errs[1] = choose("status", typed.Statuses, choices(model.Statuses, plain))
	filter.Dimensions, errs[2] = choose("dimension", typed.Dimensions, choices(gaps.Dimensions(), func(d gaps.Dimension) choice {
		return choice{d.ID, []string{d.Group, d.Label}}
	}))
	filter.Severities, errs[3] = choose("severity", typed.Severities, choices(model.Severities, plain))
	filter.Releases, errs[4] = choose("release", typed.Releases, choices(record.Releases, func(release model.Release) choice {
		line := release.Name[:max(0, strings.LastIndex(release.Name, "."))]
		return choice{release.Name, []string{"v" + release.Name, line, "v" + line}}
	}))
	return filter, errors.Join(errs[:]...)
}

func choices[T any](items []T, describe func(T) choice) []choice {
	all := make([]choice, len(items))
	for i, item := range items {
		all[i] = describe(item)
	}
	return all
}

func plain[T ~string](value T) choice { return choice{value: string(value)} }

func (c choice) is(typed string) bool {
	typed = strings.TrimSpace(typed)
	return typed != "" && (strings.EqualFold(c.value, typed) || slices.ContainsFunc(c.spellings, func(spelling string) bool {
		return strings.EqualFold(spelling, typed)
	}))
}

// choose returns the choices that were typed, in their own order.
func choose(flag string, typed []string, all []choice) ([]string, error) {
	var valid, chosen []string
	for _, candidate := range all {
		valid = append(valid, candidate.value)
		if slices.ContainsFunc(typed, candidate.is) {
			chosen = append(chosen, candidate.value)
		}
	}
	for _, value := range typed {
		if !slices.ContainsFunc(all, func(candidate choice) bool { return candidate.is(value) }) {
			return nil, fmt.Errorf("unknown --%s %q; choose from %s", flag, value, strings.Join(valid, ", "))
		}
	}
	return chosen, nil
}

// allows reports whether one list of a filter lets any of the values through.
func allows(list []string, values ...string) bool {
	return len(list) == 0 || slices.ContainsFunc(values, func(value string) bool { return slices.Contains(list, value) })
}

// narrow drops from a record what the filter leaves out, and makes a row for each function that stays.
func narrow(record *model.Record) {
	m, filter := record.Matrix, record.Matrix.Filter
	record.Findings = slices.DeleteFunc(record.Findings, func(finding model.Finding) bool {
		return !allows(filter.Severities, string(finding.Severity))
	})
	hasFinding := map[string]bool{}
	for i := range record.Findings {
		hasFinding[record.Findings[i].Function] = true
	}
	kept := map[string]bool{}
	for i := range record.Functions {
		function := &record.Functions[i]
		function.Gaps = slices.DeleteFunc(function.Gaps, func(row model.Gap) bool { return !allows(filter.Dimensions, row.Dimension) })
		row := newRow(record, function)
		if allows(filter.Groups, row.Group) &&
			(function.Engine == nil || allows(filter.Statuses, string(function.Engine.Status))) &&
			(len(filter.Dimensions) == 0 || row.Checks.Gaps+row.Checks.Unestablished > 0) &&
			(len(filter.Severities) == 0 || hasFinding[row.Name]) &&
			allows(filter.Releases, slices.Concat(row.Releases, m.UnreadRegistries)...) {
			m.Rows, kept[row.Name] = append(m.Rows, row), true
		}
	}
	record.Functions = slices.DeleteFunc(record.Functions, func(function model.FunctionReport) bool { return !kept[function.Name] })
	record.Findings = slices.DeleteFunc(record.Findings, func(finding model.Finding) bool { return !kept[finding.Function] })
	dropped := func(function, from, to string) bool { return !kept[function] || !allows(filter.Releases, from, to) }
	record.Changes = slices.DeleteFunc(record.Changes, func(c model.Change) bool { return dropped(c.Function, c.From, c.To) })
	record.Uncompared = slices.DeleteFunc(record.Uncompared, func(u model.Uncompared) bool { return dropped(u.Function, u.From, u.To) })
}
