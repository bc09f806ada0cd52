package spark

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"sparkaudit/internal/model"
	"sparkaudit/internal/spark/change"
)

// Side is the release's part in a comparison with another, of a function that may be nil.
func (c *Catalog) Side(function *model.SparkFunction, other *Catalog) change.Side {
	if function != nil && function.Logic == nil {
		stored := c.index.Digests.Get(function.Name)
		function.Logic, function.Answers = stored.Logic, stored.Answers
	}
	return change.Side{
		Newer: CompareReleases(c.Release.Name, other.Release.Name) > 0, ANSIDefault: c.Release.ANSIDefault,
		Release: c.Release.Name, Function: function, Vocabulary: c.index.Vocabulary,
		RegistryLost: !c.RegistryRead(), TestsLost: len(c.index.LostTests) > 0,
	}
}

// DiffSources fills in the Diff of each piece of evidence. It does nothing unless both releases were fetched.
func DiffSources(from, to *Catalog, all []*model.Sides) error {
	if from.mirror == "" || to.mirror == "" {
		return nil
	}
	before, err := from.texts(all, func(sides *model.Sides) []model.Location { return sides.Before })
	if err != nil {
		return err
	}
	after, err := to.texts(all, func(sides *model.Sides) []model.Location { return sides.After })
	if err != nil {
		return err
	}
	for i, sides := range all {
		// The first line names a command that was not run.
		_, sides.Diff, _ = strings.Cut(string(diff.Diff(from.Release.Name, []byte(before[i]), to.Release.Name, []byte(after[i]))), "\n")
	}
	return nil
}

// texts gives, for each piece of evidence, the text of its spans on one side.
func (c *Catalog) texts(all []*model.Sides, side func(*model.Sides) []model.Location) ([]string, error) {
	var spans []model.Location
	for _, sides := range all {
		spans = append(spans, side(sides)...)
	}
	excerpts, err := c.Excerpts(spans...)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(all))
	for i, sides := range all {
		for range side(sides) {
			texts[i], excerpts = texts[i]+excerpts[0].Text+"\n", excerpts[1:]
		}
	}
	return texts, nil
}
