// Package change compares what two Spark releases say of one function. It does no I/O.
//
// A fact that is unestablished on either side is never a change, and is listed
// as uncompared so that it is not taken for the absence of one.
package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type changeRules struct {
	NeutralSettings []string `yaml:"neutral_settings"`
	CollationNames  []string `yaml:"collation_names"`
	TunedClasses    []string `yaml:"tuned_classes"`
	PlumbingNames   []string `yaml:"plumbing_names"`
}

var knowledge = rules.Lazy[changeRules]("spark/change.yaml")

// Side is one release's part in a comparison.
type Side struct {
	Release string
	// Newer is set if the other release came first.
	Newer       bool
	ANSIDefault model.Flag
	// Function is nil if the release does not register the name.
	Function *model.SparkFunction
	// RegistryLost is set if no name is known to be absent from the release.
	RegistryLost bool
	// TestsLost is set if some of the release's tests could not be found.
	TestsLost bool
	// Vocabulary is what the function Vocabulary gives for the release.
	Vocabulary []uint32
}

// Vocabulary digests the error classes and the keys of settings that a release defines.
func Vocabulary(words []string) []uint32 {
	digests := make([]uint32, len(words))
	for i, word := range words {
		digests[i] = model.Digest(word)
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

func (s Side) defines(word string) bool {
	_, found := slices.BinarySearch(s.Vocabulary, model.Digest(word))
	return found
}

// Result is what a comparison found, and what it could not tell.
type Result struct {
	Changes    []model.Change
	Uncompared []model.Uncompared
}

// Between compares a function in two releases, which may come in either order.
// The answers are the calls to which the releases' tests record different outcomes.
func Between(name string, from, to Side, answers []Answer) Result {
	c := &comparison{name: name, from: from, to: to, before: from.Function, after: to.Function}
	switch {
	case c.before == nil && from.RegistryLost, c.after == nil && to.RegistryLost:
		c.doubt(model.FactName, "the function registry was not found")
	case c.before == nil && c.after == nil:
	case c.before == nil:
		c.add(model.Change{Kind: model.ChangeAdded, Fact: model.FactName, Summary: "added", Sides: model.Sides{After: []model.Location{c.after.Registered}}})
	case c.after == nil:
		c.add(model.Change{Kind: model.ChangeRemoved, Fact: model.FactName, Summary: "removed", Sides: model.Sides{Before: []model.Location{c.before.Registered}}})
	default:
		c.answers(answers)
		c.signatures()
		c.resultType()
		c.nullability()
		c.flags()
		c.settings()
		c.errors()
		c.logic()
	}
	return c.Result
}

type comparison struct {
	Result
	name          string
	from, to      Side
	before, after *model.SparkFunction
}

func (c *comparison) add(change model.Change) {
	change.Function, change.From, change.To = c.name, c.from.Release, c.to.Release
	if c.before != nil && c.after != nil {
		change.Before, change.After = orCounterpart(change.Before, change.After, c.before, c.after), orCounterpart(change.After, change.Before, c.after, c.before)
	}
	c.Changes = append(c.Changes, change)
}

// orCounterpart gives a side that lacks something a place at which to see that:
// its own version of the member that has it on the other side, or else its class.
func orCounterpart(evidence, others []model.Location, function, other *model.SparkFunction) []model.Location {
	if len(evidence) > 0 {
		return evidence
	}
	for _, at := range others {
		if _, counterpart := sites(at, other, function); counterpart != nil {
			return []model.Location{counterpart.At}
		}
	}
	if len(function.Classes) > 0 {
		return []model.Location{function.Classes[0].Location}
	}
	return []model.Location{function.Registered}
}

// changed adds a change with the evidence that each side has for the fact.
func (c *comparison) changed(kind model.ChangeKind, fact model.Fact, format string, args ...any) {
	c.add(model.Change{
		Kind: kind, Fact: fact, Summary: fmt.Sprintf(format, args...),
		Sides: model.Sides{Before: c.before.Evidence[fact], After: c.after.Evidence[fact]},
	})
}

func (c *comparison) doubt(fact model.Fact, reason string) {
	c.Uncompared = append(c.Uncompared, model.Uncompared{Function: c.name, Fact: fact, From: c.from.Release, To: c.to.Release, Reason: reason})
}

func (c *comparison) found(kind model.ChangeKind) bool {
	return slices.ContainsFunc(c.Changes, func(change model.Change) bool { return change.Kind == kind })
}

// established reports whether both sides know a fact, and lists it as uncompared if not.
func (c *comparison) established(fact model.Fact, known func(*model.SparkFunction) bool) bool {
	for _, side := range []Side{c.from, c.to} {
		if !known(side.Function) {
			c.doubt(fact, fmt.Sprintf("in %s, %s", side.Release, cmp.Or(side.Function.Unestablished[fact], side.Function.Unestablished[model.FactClass], "it is unestablished")))
			return false
		}
	}
	return true
}

// undoubted is established, for a fact whose zero value is a value too.
func (c *comparison) undoubted(fact model.Fact) bool {
	return c.established(fact, func(f *model.SparkFunction) bool {
		return f.Unestablished[fact] == "" && f.Unestablished[model.FactClass] == ""
	})
}

// without returns the items whose keys are not among the others'.
func without[T any, K comparable](items, others []T, key func(T) K) []T {
	taken := make(map[K]bool, len(others))
	for _, other := range others {
		taken[key(other)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return taken[key(item)] })
}

func itself[T any](item T) T { return item }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

const mostListed = 4

// listed joins the first few items, and counts the rest.
func listed[T ~string](items []T) string {
	var words []string
	for _, item := range items[:min(len(items), mostListed)] {
		words = append(words, string(item))
	}
	if len(items) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(items)-mostListed)
	}
	return strings.Join(words, ", ")
}
