package report

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

func (p *page) engineSide(engine *model.EngineReport) {
	p.heading(2, p.record.Engine.Name)
	if engine.Reason != "" {
		p.paragraph(doc.Textf("Status: %s, since %s.", engine.Status, engine.Reason))
	}
	if engine.Implementation != nil {
		p.implementation(engine.Implementation)
	}
	var caveats []doc.Item
	for _, caveat := range engine.Caveats {
		caveats = append(caveats, doc.Item{doc.Text(caveat)})
	}
	p.section(3, "Limits that it states", caveats)
	p.section(3, "Tests", p.testItems(engine))
	p.section(3, "Tests that were not understood", unreadItems(engine.Unread, p.inEngine))
}

func (p *page) implementation(function *model.Implementation) {
	names := strings.Join(append([]string{function.Name}, function.Aliases...), ", ")
	p.paragraph(code(function.Symbol), doc.Textf("in %s, as %s:", function.Package, names), p.inEngine(function.Defined))
	if function.Doc.Text != "" {
		p.paragraph(doc.Textf("Its documentation: %s", function.Doc.Text))
	}
	table := factTable{grounds: function.Grounds, locate: p.inEngine}
	table.add("Signature", model.FactSignature, function.Declared)
	table.add("After coercion", model.FactSignature, signaturesText(function.Signatures))
	table.add("Result type", model.FactResultType, resultTypeText(function.ResultType, function.Grounds))
	table.add("Nullable", model.FactNullable, nullabilityTexts[function.Nullable])
	table.add("ANSI flag", model.FactANSI, flagText(function.ReadsANSI, "read", "never read"))
	table.add("NULL tested first", model.FactNullOrder, flagText(function.NullFirst, "yes", "no"))
	table.add("Shapes", model.FactShapes, shapesText(function.Shapes))
	if len(function.TypeArms) > 0 {
		table.add("Type arms", "", strings.Join(function.TypeArms, ", "))
	}
	p.add(table.block())

	var errors []doc.Item
	for _, raised := range function.Errors {
		errors = append(errors, doc.Item{doc.Join(" ",
			doc.Textf("%q, worded by %s,", raised.Text, raised.Builder), brief(p.inEngine(raised.Location)))})
	}
	p.section(3, "Errors", capped(errors, mostListed))
}

func shapesText(shapes []model.Shape) string {
	var unhandled []string
	for _, shape := range where(shapes, func(shape model.Shape) bool { return !shape.Handled }) {
		kinds := make([]string, len(shape.Columns))
		for i, column := range shape.Columns {
			kinds[i] = flagText(model.FlagOf(column), "array", "scalar")
		}
		unhandled = append(unhandled, "("+strings.Join(kinds, ", ")+")")
	}
	switch {
	case len(shapes) == 0:
		return ""
	case len(unhandled) == 0:
		return "every combination of scalars and arrays has an arm"
	}
	return "no arm for " + strings.Join(slices.Compact(unhandled), ", ")
}

func (p *page) testItems(engine *model.EngineReport) []doc.Item {
	if engine.Tests == nil {
		return []doc.Item{{doc.Join(" ", doc.Text("End-to-end tests:"), doc.Styled(doc.Caution, "unestablished"))}}
	}
	endToEnd := doc.Item{doc.Textf("%s, of the %d in %s",
		count(*engine.Tests, "end-to-end record"), p.record.Engine.TestRecords, p.record.Engine.Tests)}
	for _, file := range engine.TestFiles[:min(len(engine.TestFiles), mostListed)] {
		endToEnd = append(endToEnd, p.inEngine(model.Location{File: file}))
	}
	if more := len(engine.TestFiles) - mostListed; more > 0 {
		endToEnd = append(endToEnd, doc.Text("and "+count(more, "more file")))
	}
	items := []doc.Item{endToEnd}
	if n := len(engine.Placeholders); n > 0 {
		items = append(items, doc.Item{doc.Text(count(n, "commented-out record")), p.inEngine(engine.Placeholders[0])})
	}
	if engine.Implementation != nil && len(engine.UnitTests) > 0 {
		items = append(items, doc.Item{doc.Text(count(len(engine.UnitTests), "unit test")), p.inEngine(engine.UnitTests[0].Location)})
	}
	return items
}
