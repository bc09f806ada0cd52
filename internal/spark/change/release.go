package change

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
)

// Releases gives what is said once for two releases: the default mode, and the code
// that very many functions share. The functions are those of both, pair by pair.
func Releases(from, to Side, functions [][2]*model.SparkFunction) Result {
	c := &comparison{from: from, to: to}
	switch {
	case from.ANSIDefault == model.Unestablished || to.ANSIDefault == model.Unestablished:
		c.doubt(model.FactANSI, "the default mode is unestablished")
	case from.ANSIDefault != to.ANSIDefault:
		mode := func(release Side) string { return either(release.ANSIDefault == model.Yes, "on", "off") }
		c.add(model.Change{
			Kind: model.ChangeANSI, Fact: model.FactSettings, Sides: model.Sides{Before: modeSetting(functions, 0), After: modeSetting(functions, 1)},
			Summary: fmt.Sprintf("ANSI mode is %s by default, and was %s", mode(to), mode(from)),
		})
	}
	// Only edits are compared: which shared members a function reaches is the function's matter.
	var edits []edit
	for _, pair := range functions {
		_, shared := splitShared(pair[0].Logic, pair[1].Logic)
		for _, e := range c.align(shared).edits {
			if !slices.ContainsFunc(edits, func(known edit) bool { return known.after.At == e.after.At }) {
				edits = append(edits, e)
			}
		}
	}
	for _, e := range edits {
		each := &comparison{from: c.from, to: c.to}
		if r := (&rewrite{edits: []edit{e}}); !each.edits(r) {
			each.undecided(r)
		}
		c.Changes, c.Uncompared = append(c.Changes, each.Changes...), append(c.Uncompared, each.Uncompared...)
	}
	return c.Result
}

func modeSetting(functions [][2]*model.SparkFunction, side int) []model.Location {
	for _, pair := range functions {
		for _, setting := range pair[side].Settings {
			if setting.Key == model.ANSISetting {
				return []model.Location{setting.Location}
			}
		}
	}
	return nil
}
