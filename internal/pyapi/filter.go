package pyapi

import (
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Named reports whether a pattern names a symbol, or the module or class that holds it.
// The pattern may leave out the start of the name, and may have * and ?.
func Named(symbol model.Symbol, pattern string) bool {
	pattern = strings.TrimSuffix(strings.TrimSpace(pattern), "()")
	name := symbol.Name
	if strings.TrimPrefix(pattern, Prefix) == symbol.Group {
		return true
	}
	for more := true; more; _, name, more = strings.Cut(name, ".") {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
	}
	return false
}

// Filter selects symbols. An empty list selects all.
type Filter struct {
	Names, Groups, Standings []string
}

// Keeps reports whether a symbol passes every part of the filter.
func (f Filter) Keeps(symbol model.Symbol) bool {
	passes := func(wanted []string, test func(string) bool) bool {
		return len(wanted) == 0 || slices.ContainsFunc(wanted, test)
	}
	return passes(f.Names, func(pattern string) bool { return Named(symbol, pattern) }) &&
		passes(f.Groups, func(group string) bool { return strings.EqualFold(group, symbol.Group) }) &&
		passes(f.Standings, func(standing string) bool { return strings.EqualFold(standing, symbol.Standing()) })
}
