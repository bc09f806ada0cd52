package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

var nullabilities = map[model.Nullability]string{
	model.NullableAlways:      "always nullable",
	model.NullableNever:       "never nullable",
	model.NullableFromInputs:  "nullable as its arguments are",
	model.NullableConditional: "nullable on a condition",
}

func (c *comparison) nullability() {
	known := func(f *model.SparkFunction) bool { return nullabilities[f.Nullable] != "" }
	if c.established(model.FactNullable, known) && c.before.Nullable != c.after.Nullable {
		c.changed(model.ChangeNullability, model.FactNullable, "the result is %s, and was %s", nullabilities[c.after.Nullable], nullabilities[c.before.Nullable])
	}
}

// comparedFlags leaves out null intolerance, which is a hint to the optimiser.
var comparedFlags = []struct {
	fact         model.Fact
	kind         model.ChangeKind
	of           func(*model.SparkFunction) model.Flag
	gained, lost string
}{
	{model.FactANSI, model.ChangeANSI, func(f *model.SparkFunction) model.Flag { return f.ANSISensitive },
		"depends on the ANSI mode, and did not", "no longer depends on the ANSI mode"},
	{model.FactCollation, model.ChangeCollation, func(f *model.SparkFunction) model.Flag { return f.Collation },
		"handles collated strings", "no longer handles collated strings"},
	{model.FactDeterminism, model.ChangeBehaviour, func(f *model.SparkFunction) model.Flag { return f.Deterministic },
		"is deterministic, and was not", "is no longer deterministic"},
}

func (c *comparison) flags() {
	for _, flag := range comparedFlags {
		known := func(f *model.SparkFunction) bool { return flag.of(f) != model.Unestablished }
		switch {
		case !c.established(flag.fact, known), flag.of(c.before) == flag.of(c.after):
		case flag.of(c.before) == model.Yes && onlyInOwnHelpers(flag.fact, c.before, c.after), flag.of(c.after) == model.Yes && onlyInOwnHelpers(flag.fact, c.after, c.before):
			c.doubt(flag.fact, "it is decided in a helper that was reached in only one release")
		default:
			c.changed(flag.kind, flag.fact, "%s", either(flag.of(c.after) == model.Yes, flag.gained, flag.lost))
		}
	}
}

// onlyInOwnHelpers reports whether the mode is read only in helpers that the other release's trace did not reach, perhaps for their depth.
func onlyInOwnHelpers(fact model.Fact, function, other *model.SparkFunction) bool {
	helpers := without(function.Classes, other.Classes, func(class model.Class) string { return class.Name })
	evidence := function.Evidence[fact]
	return fact == model.FactANSI && len(evidence) > 0 && !slices.ContainsFunc(evidence, func(at model.Location) bool {
		return !slices.ContainsFunc(helpers, func(class model.Class) bool { return class.Role == "helper" && holds(class.Location, at) })
	})
}

func (c *comparison) settings() {
	key := func(s model.Setting) string { return s.Key }
	aside := func(s model.Setting) bool {
		return s.Key == model.ANSISetting || slices.ContainsFunc(knowledge().NeutralSettings, func(start string) bool { return strings.HasPrefix(s.Key, start) })
	}
	before, after := slices.DeleteFunc(slices.Clone(c.before.Settings), aside), slices.DeleteFunc(slices.Clone(c.after.Settings), aside)
	for _, setting := range after {
		at := slices.IndexFunc(before, func(s model.Setting) bool { return s.Key == setting.Key })
		if at >= 0 && before[at].Default != setting.Default && before[at].Default != "" && setting.Default != "" {
			c.add(model.Change{
				Kind: model.ChangeBehaviour, Fact: model.FactSettings,
				Summary: fmt.Sprintf("the default of %s is %s, and was %s", setting.Key, setting.Default, before[at].Default),
				Sides:   model.Sides{Before: []model.Location{before[at].Location}, After: []model.Location{setting.Location}},
			})
		}
	}
	// A setting that both releases have may only lie deeper in helpers than one trace goes.
	var unsure []string
	for _, setting := range without(after, before, key) {
		if c.from.defines(setting.Key) || mayNotMatter(setting, c.after, c.before) {
			unsure = append(unsure, setting.Key)
			continue
		}
		c.add(model.Change{
			Kind: model.ChangeBehaviour, Fact: model.FactSettings, Sides: model.Sides{After: []model.Location{setting.Location}},
			Summary: fmt.Sprintf("depends on %s (default: %s)", setting.Key, cmp.Or(setting.Default, "computed")),
		})
	}
	for _, setting := range without(before, after, key) {
		if c.to.defines(setting.Key) || mayNotMatter(setting, c.before, c.after) {
			unsure = append(unsure, setting.Key)
			continue
		}
		c.add(model.Change{
			Kind: model.ChangeBehaviour, Fact: model.FactSettings, Sides: model.Sides{Before: []model.Location{setting.Location}},
			Summary: "no longer depends on " + setting.Key,
		})
	}
	if unsure != nil {
		c.doubt(model.FactSettings, "only one release was seen to read "+listed(unsure)+", which need not change a result")
	}
}

// mayNotMatter reports whether a setting may come with a class that the function uses in a fixed way, or only for calls that the other release refuses.
func mayNotMatter(setting model.Setting, function, other *model.SparkFunction) bool {
	added := without(function.Classes, other.Classes, func(class model.Class) string { return class.Name })
	return slices.Contains(function.Borrowed, setting.Key) || slices.ContainsFunc(added, func(class model.Class) bool { return class.Role == "expression" })
}

// MarkBorrowed fills in SparkFunction.Borrowed for all of a release's functions.
func MarkBorrowed(functions []model.SparkFunction) {
	lent := map[string][]string{}
	for _, function := range functions {
		for _, setting := range function.Settings {
			lent[function.Class] = append(lent[function.Class], setting.Key)
		}
		for _, thrown := range function.Errors {
			lent[function.Class] = append(lent[function.Class], thrown.Class)
		}
	}
	for i, function := range functions {
		var borrowed []string
		for _, class := range function.Classes {
			if class.Role == "replacement" && class.Name != function.Class {
				borrowed = append(borrowed, lent[class.Name]...)
			}
		}
		slices.Sort(borrowed)
		functions[i].Borrowed = slices.Compact(borrowed)
	}
}
