package report

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

const (
	// foldFrom is how many functions must change alike to be told of together.
	foldFrom = 6
	// mostDiffLines bounds a source diff, unless functions were asked for by name.
	mostDiffLines  = 40
	mostTestsShown = 5
)

// Diff draws the changes between two releases.
func Diff(out Output, record *model.Record) error {
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		p.diffSummary()
		p.problems()
		p.wholeRelease()
		p.addedOrRemoved("Added", model.ChangeAdded)
		p.addedOrRemoved("Removed", model.ChangeRemoved)
		rest := where(record.Changes, func(c model.Change) bool { return c.Function != "" && c.Fact != model.FactName })
		p.byFunction("Changed", p.alike(where(rest, func(c model.Change) bool { return c.Kind != model.ChangeRefactor })))
		p.byFunction("Refactors", where(rest, func(c model.Change) bool { return c.Kind == model.ChangeRefactor }))
		p.uncompared()
		p.leftOut()
		p.paragraph(p.provenance())
		return p.blocks
	})
}

func (p *page) diffSummary() {
	summary := p.record.Comparison
	title := fmt.Sprintf("Spark %s to %s", summary.From, summary.To)
	scope := count(summary.Functions, "function")
	if p.record.Engine != nil {
		title += ": what touches " + p.record.Engine.Name
		scope += " that it has"
	}
	p.heading(1, title)
	changes := where(p.record.Changes, func(c model.Change) bool { return c.Kind != model.ChangeRefactor })
	var kinds []string
	for _, group := range model.GroupBy(changes, func(c model.Change) model.ChangeKind { return c.Kind }) {
		kinds = append(kinds, fmt.Sprintf("%d %s", len(group), group[0].Kind))
	}
	found := "no change found"
	if len(changes) > 0 {
		found = fmt.Sprintf("%s (%s)", count(len(changes), "change"), strings.Join(kinds, ", "))
	}
	sentences := []doc.Line{doc.Textf("Compared %s: %s.", scope, found)}
	if p.record.Incomplete() {
		sentences = slices.Insert(sentences, 0, doc.Styled(doc.Bad, "Incomplete: a source was not found."))
	}
	if len(p.record.Uncompared) > 0 {
		sentences = append(sentences, doc.Textf("%s could not be compared.", count(len(p.record.Uncompared), "fact")))
	}
	p.paragraph(sentences...)
}

func (p *page) wholeRelease() {
	changes := where(p.record.Changes, func(c model.Change) bool { return c.Function == "" })
	if len(changes) > 0 {
		p.heading(2, "For all functions")
	}
	var items []doc.Item
	for _, change := range changes {
		item := p.changeItem(change)
		if sensitive := p.record.Comparison.ModeSensitive; change.Kind == model.ChangeANSI && len(sensitive) > 0 {
			item = append(item, doc.Join(" ", doc.Text("The mode changes the logic of"), codeList(sensitive)))
		}
		items = p.withSourceDiff(append(items, item), change.Diff)
	}
	p.list(items)
}

func (p *page) addedOrRemoved(title string, kind model.ChangeKind) {
	var names, tests []doc.Line
	for _, change := range where(p.record.Changes, func(c model.Change) bool { return c.Kind == kind }) {
		release, places := change.To, change.After
		if kind == model.ChangeRemoved {
			release, places = change.From, change.Before
		}
		names = append(names, doc.Line{{Text: change.Function, Style: doc.Literal, URL: permalink(p.record.Release(release).LinkBase, places[0])}})
		tests = append(tests, p.affectedTests(change.Tests)...)
	}
	if len(names) > 0 {
		p.heading(2, fmt.Sprintf("%s (%d)", title, len(names)))
		for _, line := range append([]doc.Line{doc.Join(", ", names...)}, tests...) {
			p.paragraph(line)
		}
	}
}

// alike tells once of each change that many functions share, and returns the others.
func (p *page) alike(changes []model.Change) (others []model.Change) {
	if p.record.Comparison.Named {
		return changes
	}
	key := func(c model.Change) string { return fmt.Sprint(c.Kind, c.Summary, c.SQL, len(c.Tests) > 0) }
	folded := map[string]bool{}
	var items []doc.Item
	for _, group := range model.GroupBy(changes, key) {
		if len(group) < foldFrom || len(group[0].Tests) > 0 {
			continue
		}
		folded[key(group[0])] = true
		names := make([]string, len(group))
		for i, change := range group {
			names[i] = change.Function
		}
		first := group[0]
		items = append(items, doc.Item{
			doc.Textf("[%s] %s (%d functions)", first.Kind, first.Summary, len(group)), codeList(names),
			doc.Join(" ", doc.Styled(doc.Faint, "for "+first.Function+":"), p.bothSides(first.From, first.To, first.Sides)),
		})
	}
	p.section(2, "Changed alike in many functions", items)
	return where(changes, func(c model.Change) bool { return !folded[key(c)] })
}

func (p *page) byFunction(title string, changes []model.Change) {
	groups := model.GroupBy(changes, func(c model.Change) string { return c.Function })
	if len(groups) > 0 {
		p.heading(2, fmt.Sprintf("%s (%s)", title, count(len(groups), "function")))
	}
	for _, group := range groups {
		p.add(doc.Heading{Level: 3, Line: code(group[0].Function)})
		var items []doc.Item
		for _, change := range group {
			items = p.withSourceDiff(append(items, append(p.changeItem(change), p.affectedTests(change.Tests)...)), change.Diff)
		}
		p.list(items)
	}
}

func (p *page) changeItem(change model.Change) doc.Item {
	return doc.Item{
		doc.Textf("[%s] %s", change.Kind, change.Summary),
		query(change.SQL, change.ANSI),
		p.bothSides(change.From, change.To, change.Sides),
	}
}

// stepItem is a change among those of several steps between releases.
func (p *page) stepItem(change model.Change) doc.Item {
	item := p.changeItem(change)
	item[0] = doc.Join(" ", doc.Styled(doc.Strong, change.From+" to "+change.To), item[0])
	return item
}

func (p *page) bothSides(from, to string, sides model.Sides) doc.Line {
	side := func(release string, places []model.Location) doc.Line {
		if len(places) == 0 {
			return nil
		}
		return doc.Join(" ", doc.Styled(doc.Faint, release), brief(p.inSpark(release, places[0])))
	}
	return doc.Join(", ", side(from, sides.Before), side(to, sides.After))
}

func (p *page) affectedTests(tests []model.AffectedTest) (lines []doc.Line) {
	for _, same := range []bool{true, false} {
		chosen := where(tests, func(test model.AffectedTest) bool { return test.SameCall == same })
		if len(chosen) == 0 {
			continue
		}
		var places []doc.Line
		for i, test := range chosen[:min(len(chosen), mostTestsShown)] {
			place := p.inEngine(test.Location)
			if i > 0 && chosen[i-1].File == test.File {
				place[0].Text = fmt.Sprint(test.Line)
			}
			places = append(places, place)
		}
		if more := len(chosen) - mostTestsShown; more > 0 {
			places = append(places, doc.Textf("and %d more", more))
		}
		label := doc.Text("Tests to check again:")
		if same {
			label = doc.Styled(doc.Caution, "Tests that make such a call:")
		}
		lines = append(lines, doc.Join(" ", label, doc.Join(", ", places...)))
	}
	return lines
}

// withSourceDiff ends a list with a source diff, if there is one. It returns the items that are still to be drawn.
func (p *page) withSourceDiff(items []doc.Item, text string) []doc.Item {
	if text == "" {
		return items
	}
	lines := slices.Collect(strings.Lines(text))
	if more := len(lines) - mostDiffLines; more > 1 && !p.record.Comparison.Named {
		text = strings.Join(lines[:mostDiffLines], "") + fmt.Sprintf("(%d more lines; name the function to see them)", more)
	}
	p.add(doc.List{Items: items}, doc.Listing{Language: "diff", Text: text})
	return nil
}
