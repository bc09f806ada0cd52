package pyapi

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi/python"
)

// Comparison is a look-alike's status for every symbol.
type Comparison struct {
	Symbols []model.Symbol
	// Unread lists the package's files that were not read, and Problems those of them on which a symbol depends.
	Unread   []model.Unread
	Problems []model.Problem
}

// Compare judges a look-alike.
func (h *History) Compare(lookAlike *LookAlike) Comparison {
	var result Comparison
	baseline := h.releases[slices.IndexFunc(h.releases, func(release Release) bool { return release.Name == h.baseline })]
	for _, name := range h.names {
		symbol, entry := h.symbol(name)
		got, detour := lookAlike.describe(entry)
		switch doubt := h.doubt(symbol, baseline); {
		case got.Absent:
			symbol.Status = model.SymbolMissing
		case got.Doubt != "":
			symbol.Status, symbol.Reason = model.SymbolUnestablished, got.Doubt
		case doubt != "" || entry.Doubt != "":
			symbol.Status, symbol.Reason = model.SymbolUnestablished, cmp.Or(doubt, entry.Doubt)
		default:
			h.judge(&symbol, entry, got, detour)
		}
		result.Symbols = append(result.Symbols, symbol)
	}
	result.Unread = lookAlike.code.Unread
	for _, unread := range result.Unread {
		reason := python.UnreadReason(unread)
		if slices.ContainsFunc(result.Symbols, func(symbol model.Symbol) bool { return strings.Contains(symbol.Reason, reason) }) {
			result.Problems = append(result.Problems, model.Problem{Step: "Python module", Path: unread.File, Message: reason})
		}
	}
	return result
}

func (h *History) judge(symbol *model.Symbol, want Entry, got python.Description, detour string) {
	c := contrastDeclarations(want.Declaration, got.Declaration)
	// Overloads without an implementation, as in a stub, match if one of them does.
	for _, parameters := range got.Overloads {
		overload := got.Declaration
		overload.Parameters = parameters
		if other := contrastDeclarations(want.Declaration, overload); len(other.differences) < len(c.differences) {
			c, got.Declaration = other, overload
		}
	}
	if detour != "" {
		c.note(true, "%s", detour)
	}
	symbol.Impl = &got.Declaration
	switch {
	case got.Effort != python.Works && !want.Idle:
		symbol.Status, symbol.Reason = model.SymbolStub, string(got.Effort)
	case len(c.differences) > 0:
		symbol.Status, symbol.Differences, symbol.Compatible = model.SymbolDiffers, c.differences, !c.breaks && c.doubt == ""
		for _, release := range symbol.Releases {
			if other := contrastDeclarations(h.entries[symbol.Name][release].Declaration, got.Declaration); other.same() && detour == "" {
				symbol.Matches = append(symbol.Matches, release)
			}
		}
	case c.doubt != "":
		symbol.Status, symbol.Reason = model.SymbolUnestablished, c.doubt
	default:
		symbol.Status = model.SymbolExact
	}
}
