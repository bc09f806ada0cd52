package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

func factNames(all []model.Uncompared) string {
	names := make([]string, len(all))
	for i, u := range all {
		names[i] = strings.ReplaceAll(string(u.Fact), "_", " ")
	}
	return strings.Join(slices.Compact(names), ", ")
}

func (p *page) uncompared() {
	if len(p.record.Uncompared) == 0 {
		return
	}
	p.heading(2, "Could not be compared")
	p.paragraph(doc.Text("A change in these is neither shown nor ruled out."))
	detailed := func(u model.Uncompared) bool { return p.record.Comparison.Named || u.Function == "" }
	var items []doc.Item
	for _, group := range model.GroupBy(where(p.record.Uncompared, detailed), func(u model.Uncompared) string { return u.Function + " " + u.Reason }) {
		u := group[0]
		items = append(items, doc.Item{doc.Join(" ", code(u.Function), doc.Textf("(%s): %s", factNames(group), u.Reason)), p.bothSides(u.From, u.To, u.Sides)})
		items = p.withSourceDiff(items, u.Diff)
	}
	topic := func(u model.Uncompared) string {
		if len(u.Before)+len(u.After) > 0 {
			return "code that differs, to an effect that is unestablished"
		}
		return factNames([]model.Uncompared{u})
	}
	groups := model.GroupBy(where(p.record.Uncompared, func(u model.Uncompared) bool { return !detailed(u) }), topic)
	slices.SortFunc(groups, func(a, b []model.Uncompared) int { return cmp.Compare(topic(a[0]), topic(b[0])) })
	for _, group := range groups {
		var names []string
		for _, u := range group {
			names = append(names, u.Function)
		}
		items = append(items, doc.Item{doc.Join(" ", doc.Textf("%s (%d):", topic(group[0]), len(group)), codeList(slices.Compact(names)))})
	}
	p.list(items)
	if len(groups) > 0 {
		p.paragraph(doc.Text("Name a function after the releases to see the reasons."))
	}
}

// uncomparedSteps tells an audit's reader which facts of one function were not compared.
func uncomparedSteps(all []model.Uncompared) doc.Line {
	var steps []string
	for _, step := range model.GroupBy(all, func(u model.Uncompared) string { return u.To }) {
		steps = append(steps, fmt.Sprintf("%s to %s (%s)", step[0].From, step[0].To, factNames(step)))
	}
	return doc.Join(" ", doc.Textf("Could not be compared: %s;", strings.Join(steps, ", ")), code("sparkaudit diff"), doc.Text("says why."))
}

func (p *page) leftOut() {
	summary := p.record.Comparison
	if outside := summary.OutsideEngine; summary.Named && len(outside) > 0 {
		p.paragraph(doc.Textf("Changed, but left out since %s does not have them:", p.record.Engine.Name), codeList(outside))
	} else if len(outside) > 0 {
		p.paragraph(doc.Textf("Left out: changes to %s that %s does not have.", count(len(outside), "function"), p.record.Engine.Name))
	}
	if summary.HiddenRefactors > 0 {
		p.paragraph(doc.Textf("%s hidden;", count(summary.HiddenRefactors, "refactor")), code("--refactors"), doc.Text("shows them."))
	}
}
