package pyapi

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Release is the surface of one Spark release.
type Release struct {
	Name string
	Surface
}

// History is PySpark's API over several releases.
type History struct {
	releases []Release
	baseline string
	// names are in the order of reports, and entries holds each name's by release.
	names   []string
	entries map[string]map[string]Entry
}

// NewHistory joins releases, which are oldest first.
func NewHistory(releases []Release, baseline string) *History {
	h := &History{releases: releases, baseline: baseline, entries: map[string]map[string]Entry{}}
	order := map[string]int{}
	groups := Groups()
	for _, release := range releases {
		for _, entry := range release.Entries {
			name := entry.Name()
			if _, seen := order[name]; !seen && !entry.Unlisted {
				h.names, order[name] = append(h.names, name), slices.Index(groups, entry.Group)
			}
			if h.entries[name] == nil {
				h.entries[name] = map[string]Entry{}
			}
			h.entries[name][release.Name] = entry
		}
	}
	slices.SortFunc(h.names, func(a, b string) int {
		return cmp.Or(order[a]-order[b], cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	return h
}

// symbol returns PySpark's side of a name, and the entry that sets the expectation.
func (h *History) symbol(name string) (model.Symbol, Entry) {
	symbol := model.Symbol{Name: name}
	for _, release := range h.releases {
		if _, has := h.entries[name][release.Name]; has {
			symbol.Releases = append(symbol.Releases, release.Name)
			if symbol.Release != h.baseline {
				symbol.Release = release.Name
			}
		}
	}
	entry := h.entries[name][symbol.Release]
	symbol.Group, symbol.Spark = entry.Group, entry.Declaration
	return symbol, entry
}

// doubt says why it is unestablished what a release has under a symbol's name.
func (h *History) doubt(symbol model.Symbol, release Release) string {
	entry, has := h.entries[symbol.Name][release.Name]
	if !has && slices.Contains(release.LostGroups, symbol.Group) {
		return Prefix + symbol.Group + " was not read in Spark " + release.Name
	}
	if entry.Doubt != "" {
		return "in Spark " + release.Name + ", " + entry.Doubt
	}
	return ""
}

// sqlName returns the SQL function that a symbol may stand for, or "".
func sqlName(symbol string) string {
	name, isFunction := strings.CutPrefix(symbol, Prefix+"functions.")
	if !isFunction {
		return ""
	}
	return cmp.Or(known().SQLNames[name], strings.ToLower(name))
}

// SQLNames returns the SQL functions that the symbols may stand for.
func (h *History) SQLNames() (names []string) {
	for _, name := range h.names {
		names = append(names, sqlName(name))
	}
	return names
}

// Movements says how each symbol moved. sql holds the changes in each SQL function, between successive releases.
func (h *History) Movements(sql map[string][]model.Change) []model.Symbol {
	var symbols []model.Symbol
	for _, name := range h.names {
		symbol, _ := h.symbol(name)
		for _, release := range h.releases {
			symbol.Reason = cmp.Or(symbol.Reason, h.doubt(symbol, release))
		}
		for i := 1; i < len(symbol.Releases); i++ {
			h.addChanges(&symbol, symbol.Releases[i-1], symbol.Releases[i], sql[sqlName(name)])
		}
		symbol.Movement = h.movement(symbol)
		symbols = append(symbols, symbol)
	}
	return symbols
}

func (h *History) addChanges(symbol *model.Symbol, from, to string, sql []model.Change) {
	before, after := h.entries[symbol.Name][from], h.entries[symbol.Name][to]
	if before.Doubt == "" && after.Doubt == "" {
		c := contrastDeclarations(before.Declaration, after.Declaration)
		if symbol.Reason = cmp.Or(symbol.Reason, c.doubt); len(c.differences) > 0 {
			symbol.Changes = append(symbol.Changes, model.SymbolChange{
				From: from, To: to, Kind: model.SignatureChange, Summary: strings.Join(c.differences, "; "),
			})
		}
	}
	for _, change := range sql {
		// A name that SQL gains or loses was in Python all along.
		inPython := !slices.Contains([]model.ChangeKind{model.ChangeRefactor, model.ChangeAdded, model.ChangeRemoved}, change.Kind)
		if change.From == from && change.To == to && inPython {
			symbol.Changes = append(symbol.Changes, model.SymbolChange{
				From: from, To: to, Kind: string(change.Kind), Summary: change.Summary, Function: change.Function,
			})
		}
	}
}

func (h *History) movement(symbol model.Symbol) model.Movement {
	first, last := symbol.Releases[0], symbol.Releases[len(symbol.Releases)-1]
	oldest, newest := h.releases[0].Name, h.releases[len(h.releases)-1].Name
	switch {
	case symbol.Reason != "":
		return model.MovementUnestablished
	case model.OnlyIn(first) == model.OnlyIn(last) && model.OnlyIn(oldest) != model.OnlyIn(newest):
		return model.OnlyIn(first)
	case last != newest:
		return model.MovementRemoved
	case len(symbol.Releases) < len(h.releases):
		return model.MovementAdded
	case slices.ContainsFunc(symbol.Changes, func(c model.SymbolChange) bool { return c.Kind == model.SignatureChange }):
		return model.MovementSignature
	case len(symbol.Changes) > 0:
		return model.MovementBehaviour
	}
	return model.MovementShared
}
