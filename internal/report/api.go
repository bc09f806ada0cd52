package report

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// fewSymbols is how many symbols a terminal shows in full.
const fewSymbols = 12

// API draws a package's parity with PySpark, or how PySpark's API moved.
func API(out Output, record *model.Record) error {
	if out.Format == CSV {
		return (&page{record: record}).apiCSV(out)
	}
	return out.draw(record, func() []doc.Block {
		p := &page{record: record}
		if record.API.Package != "" {
			p.heading(1, record.API.Package+" against PySpark "+record.Baseline)
		} else {
			p.heading(1, "How PySpark's Python API moved")
		}
		p.problems()
		inFull := out.Format == Text && len(record.Symbols) <= fewSymbols
		if !inFull {
			p.apiTotals()
		}
		for _, symbols := range symbolGroups(record.Symbols) {
			p.heading(2, symbols[0].Group)
			switch {
			case out.Format == Markdown:
				p.parityTable(symbols)
			case inFull:
				p.symbolsInFull(symbols)
			default:
				p.symbolsByStanding(symbols)
			}
		}
		p.section(2, "Files that were not read", unreadFiles(record.API.Unread))
		p.apiNotes()
		return p.blocks
	})
}

// symbolGroups splits symbols, which come group by group.
func symbolGroups(symbols []model.Symbol) (groups [][]model.Symbol) {
	for i, symbol := range symbols {
		if i == 0 || symbol.Group != symbols[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], symbol)
	}
	return groups
}

func withStanding(symbols []model.Symbol, standing string) []model.Symbol {
	return where(symbols, func(symbol model.Symbol) bool { return symbol.Standing() == standing })
}

func (p *page) apiTotals() {
	standings := where(p.record.Standings(), func(standing string) bool { return len(withStanding(p.record.Symbols, standing)) > 0 })
	table := doc.Table{Header: []string{"", "symbols"}}
	for _, standing := range standings {
		table.Header = append(table.Header, strings.TrimSuffix(standing, "-changed"))
	}
	addRow := func(label string, symbols []model.Symbol) {
		row := []doc.Line{doc.Text(label), doc.Textf("%d", len(symbols))}
		for _, standing := range standings {
			row = append(row, doc.Textf("%d", len(withStanding(symbols, standing))))
		}
		table.Rows = append(table.Rows, row)
	}
	for _, symbols := range symbolGroups(p.record.Symbols) {
		addRow(symbols[0].Group, symbols)
	}
	if len(table.Rows) != 1 {
		addRow("All", p.record.Symbols)
	}
	p.add(table)
}

// shortName is a symbol's name within its group.
func shortName(symbol model.Symbol) string {
	_, member, _ := strings.Cut(symbol.Name, "."+symbol.Group+".")
	return cmp.Or(member, symbol.Group)
}

func standingLabel(symbol model.Symbol) doc.Line {
	style := map[model.SymbolStatus]doc.Style{
		model.SymbolExact: doc.Good, model.SymbolDiffers: doc.Caution, model.SymbolStub: doc.Caution, model.SymbolMissing: doc.Bad,
	}[symbol.Status]
	return doc.Styled(style, symbol.Standing())
}

// releasesWith says which releases have a symbol.
func (p *page) releasesWith(symbol model.Symbol) string {
	all, own := p.record.Releases, symbol.Releases
	switch {
	case len(own) == len(all):
		return "all"
	case all[len(all)-len(own)].Name == own[0]:
		return "from " + own[0]
	}
	return strings.Join(own, ", ")
}

// symbolNotes says what there is to say beyond a symbol's standing.
func symbolNotes(symbol model.Symbol) []string {
	var notes []string
	if note := cmp.Or(symbol.Reason, strings.Join(symbol.Differences, "; ")); symbol.Compatible {
		notes = append(notes, note+" (PySpark's calls fit)")
	} else if note != "" {
		notes = append(notes, note)
	}
	if len(symbol.Matches) > 0 {
		notes = append(notes, "as in "+strings.Join(symbol.Matches, ", "))
	}
	for _, release := range symbol.Releases {
		var kinds []string
		for _, change := range where(symbol.Changes, func(c model.SymbolChange) bool { return c.To == release }) {
			if change.Kind == model.SignatureChange {
				notes = append(notes, "in "+release+", "+change.Summary)
			} else if !slices.Contains(kinds, change.Kind) {
				kinds = append(kinds, change.Kind)
			}
		}
		if len(kinds) > 0 {
			notes = append(notes, "in "+release+", SQL changed ("+strings.Join(kinds, ", ")+")")
		}
	}
	return notes
}

// symbolsByStanding lists names, and says each note once.
func (p *page) symbolsByStanding(symbols []model.Symbol) {
	for _, standing := range p.record.Standings() {
		own := withStanding(symbols, standing)
		if len(own) == 0 {
			continue
		}
		label := doc.Join(" ", standingLabel(own[0]), doc.Textf("(%d)", len(own)))
		quiet := own[0].Status == model.SymbolExact || own[0].Movement == model.MovementShared
		if quiet && p.record.API.Hidden == 0 {
			p.paragraph(label)
			continue
		}
		var notes []string
		names := map[string][]string{}
		for _, symbol := range own {
			note := strings.Join(symbolNotes(symbol), "; ")
			if symbol.Movement != "" && len(symbol.Releases) < len(p.record.Releases) {
				note = strings.Join(append([]string{p.releasesWith(symbol)}, symbolNotes(symbol)...), "; ")
			}
			if names[note] == nil {
				notes = append(notes, note)
			}
			names[note] = append(names[note], shortName(symbol))
		}
		var items []doc.Item
		for _, note := range notes {
			list := doc.Styled(doc.Strong, strings.Join(names[note], ", "))
			if len(names[note]) > fewSymbols/2 && note != "" { // At the end of a long list, it would be lost.
				items = append(items, doc.Item{doc.Text(note + ":"), list})
			} else {
				items = append(items, doc.Item{doc.Join(": ", list, doc.Text(note))})
			}
		}
		p.paragraph(label)
		p.add(doc.List{Items: items})
	}
}

func (p *page) symbolsInFull(symbols []model.Symbol) {
	var items []doc.Item
	for _, symbol := range symbols {
		item := doc.Item{
			doc.Join(" ", doc.Styled(doc.Strong, shortName(symbol)), standingLabel(symbol), doc.Textf("(releases: %s)", p.releasesWith(symbol))),
			doc.Join(" ", doc.Text("PySpark "+symbol.Release+":"), declarationText(symbol.Spark), p.inSpark(symbol.Release, symbol.Spark.Location)),
		}
		if symbol.Impl != nil {
			item = append(item, doc.Join(" ", doc.Text("The package:"), declarationText(*symbol.Impl), doc.Styled(doc.Faint, symbol.Impl.String())))
		}
		changes := symbol.Changes
		symbol.Changes = nil
		for _, note := range symbolNotes(symbol) {
			item = append(item, doc.Text(note))
		}
		for _, change := range changes {
			item = append(item, doc.Textf("%s, %s: %s", change.To, change.Kind, change.Summary))
		}
		items = append(items, item)
	}
	p.add(doc.List{Items: items})
}

func declarationText(declaration model.Declaration) doc.Line {
	if declaration.Callable {
		return code(declaration.Signature())
	}
	return doc.Text(string(declaration.Kind))
}

// parityTable has one row for each symbol.
func (p *page) parityTable(symbols []model.Symbol) {
	table := doc.Table{Header: []string{"PySpark", "Releases", "Status", "Notes"}}
	for _, symbol := range symbols {
		name, status := code(shortName(symbol)+symbol.Spark.Signature()), standingLabel(symbol)
		name[0].URL = permalink(p.record.Release(symbol.Release).LinkBase, symbol.Spark.Location)
		if symbol.Impl != nil {
			status[0].URL = permalink(p.record.API.LinkBase, symbol.Impl.Location)
		}
		table.Rows = append(table.Rows, []doc.Line{name, doc.Text(p.releasesWith(symbol)), status, doc.Text(strings.Join(symbolNotes(symbol), "; "))})
	}
	p.add(table)
}

func unreadFiles(files []model.Unread) (items []doc.Item) {
	for _, file := range files {
		items = append(items, doc.Item{doc.Textf("%s %s", file.Location, file.Reason)})
	}
	return items
}

func (p *page) apiNotes() {
	var sentences []doc.Line
	if hidden := p.record.API.Hidden; hidden > 0 {
		sentences = append(sentences, doc.Textf("The filter leaves out %s.", count(hidden, "symbol")))
	}
	if p.record.API.Package != "" {
		sentences = append(sentences, doc.Text("Names and signatures were compared, not behaviour."))
	} else {
		sentences = append(sentences, doc.Text("Behaviour was compared only for the SQL functions behind pyspark.sql.functions;"),
			code("sparkaudit diff"), doc.Text("gives the evidence."))
	}
	if n := len(p.record.API.Uncompared); n > 0 {
		sentences = append(sentences, doc.Textf("For %d of them, a change is neither shown nor ruled out; --format json lists which.", n))
	}
	p.paragraph(sentences...)
	p.paragraph(p.provenance())
}
