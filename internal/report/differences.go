package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report/doc"
)

// Differences draws the known-differences page.
func Differences(out Output, ledger *model.Differences) error {
	return out.draw(ledger, func() []doc.Block { return differenceBlocks(ledger) })
}

var differenceCells = map[model.DifferenceState]doc.Line{
	model.DifferenceSeen:      doc.Text("differs"),
	model.DifferenceUnchecked: doc.Styled(doc.Caution, "not checked"),
	model.DifferenceGone:      doc.Styled(doc.Good, "agrees"),
	model.DifferenceElsewhere: doc.Styled(doc.Faint, "n/a"),
}

func differenceBlocks(ledger *model.Differences) []doc.Block {
	p := &page{record: ledger.Record}
	p.heading(1, "Known differences between "+subjectName(ledger.Record)+" and Apache Spark")
	p.problems()
	if len(ledger.Entries) == 0 {
		p.paragraph(doc.Textf("%s accepts no difference, which does not mean that there is none. List them there under", ledger.BaselineFile),
			doc.Join("", code("accepted"), doc.Text(".")))
		return p.blocks
	}
	var profiles []string
	overview := doc.Table{Header: []string{"Function", "Rule", "Category"}}
	for _, profile := range ledger.Profiles {
		overview.Header = append(overview.Header, profile.Name)
		profiles = append(profiles, profile.Name+" is "+describeProfile(profile))
	}
	for _, entry := range ledger.Entries {
		row := []doc.Line{code(entry.Function), doc.Text(entry.Rule), doc.Text(string(entry.Category))}
		for _, profile := range ledger.Profiles {
			row = append(row, differenceCells[entry.Profiles[profile.Name].State])
		}
		overview.Rows = append(overview.Rows, row)
	}
	p.paragraph(doc.Textf("These are the differences that %s accepts; there may be others. The profile %s.",
		ledger.BaselineFile, strings.Join(profiles, "; ")))
	p.add(overview)
	for _, category := range append(slices.Clone(model.Categories), "") {
		var items []doc.Item
		for _, entry := range ledger.Entries {
			if entry.Category == category && entry.State != model.DifferenceGone {
				items = append(items, differenceItem(entry))
			}
		}
		title := cmp.Or(string(category), "without a category")
		p.section(2, strings.ToUpper(title[:1])+title[1:], items)
	}
	p.ledgerUpkeep(ledger)
	return p.blocks
}

// subjectName is the engine's name, or the Python package's.
func subjectName(record *model.Record) string {
	if record.Engine == nil {
		return record.API.Package
	}
	return record.Engine.Name
}

func describeProfile(profile model.Profile) string {
	text := fmt.Sprintf("Spark %s with ANSI %s", profile.Release, flagText(profile.ANSI, "on", "off"))
	for _, key := range slices.Sorted(maps.Keys(profile.Settings)) {
		text += fmt.Sprintf(", %s=%s", key, profile.Settings[key])
	}
	return text
}

func differenceItem(entry model.KnownDifference) doc.Item {
	what := entry.Message
	if rule := audit.LookupRule(entry.Rule); what == "" && rule != nil {
		what = rule.Title + "."
	}
	shown := query(entry.SQL, entry.ANSI)
	if entry.Example {
		shown = doc.Join(" ", doc.Text("A call in Spark:"), shown)
	}
	item := doc.Item{doc.Join(": ", code(entry.Function), doc.Text(entry.Reason)), doc.Text(what), shown, {{Text: entry.Link, URL: entry.Link}}}
	if entry.Expires != "" {
		item = append(item, doc.Textf("Accepted until %s.", entry.Expires))
	}
	return item
}

// ledgerUpkeep lists the entries that their keepers must look at.
func (p *page) ledgerUpkeep(ledger *model.Differences) {
	var gone, unchecked, expired []doc.Item
	for _, entry := range ledger.Entries {
		name := doc.Join(" ", code(entry.Function), doc.Textf("[%s]", entry.Rule))
		at := doc.Styled(doc.Faint, model.Location{File: ledger.BaselineFile, Line: entry.Line}.String())
		under := func(state model.DifferenceState) []model.Profile {
			return where(ledger.Profiles, func(profile model.Profile) bool { return entry.Profiles[profile.Name].State == state })
		}
		if agreeing := under(model.DifferenceGone); entry.State == model.DifferenceGone {
			gone = append(gone, doc.Item{doc.Join(" ", name, doc.Textf("under %s; remove the entry.", profileNames(agreeing))), query(entry.SQL, entry.ANSI), at})
		} else if agreeing != nil {
			gone = append(gone, doc.Item{doc.Join(" ", name, doc.Textf("under %s; list only the others as its profiles.", profileNames(agreeing))), at})
		}
		for _, group := range model.GroupBy(under(model.DifferenceUnchecked), func(profile model.Profile) string { return entry.Profiles[profile.Name].Reason }) {
			unchecked = append(unchecked, doc.Item{doc.Join(" ", name, doc.Textf("under %s: %s.", profileNames(group), entry.Profiles[group[0].Name].Reason)), at})
		}
		if entry.State == model.DifferenceElsewhere {
			unchecked = append(unchecked, doc.Item{doc.Join(" ", name, doc.Text("applies under none of these profiles.")), at})
		}
		if entry.Expired {
			expired = append(expired, doc.Item{doc.Join(" ", name, doc.Textf("on %s; renew the entry or remove it.", entry.Expires)), at})
		}
	}
	p.section(2, "No longer diverges", gone)
	p.section(2, "Could not be checked", unchecked)
	p.section(2, "Expired", expired)
}

func profileNames(profiles []model.Profile) string {
	var names []string
	for _, profile := range profiles {
		names = append(names, profile.Name)
	}
	return strings.Join(names, ", ")
}
