// Package gaps works out a function's gap matrix: which dimensions of behaviour
// apply to it, and whose tests cover each.
package gaps

import (
	"fmt"
	"maps"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// Dimension is one sort of input or setting that tests should cover. Its keys
// are explained in rules/audit/dimensions.yaml.
type Dimension struct {
	ID     string       `yaml:"id"`
	Group  string       `yaml:"group"`
	Label  string       `yaml:"label"`
	Needs  []string     `yaml:"needs"`
	Types  []model.Type `yaml:"types"`
	Each   []string     `yaml:"each"`
	Shape  string       `yaml:"shape"`
	ANSI   *bool        `yaml:"ansi"`
	Call   string       `yaml:"call"`
	Column string       `yaml:"column"`
	Value  string       `yaml:"value"`
	Texts  []string     `yaml:"texts"`
}

type knowledge struct {
	Families        map[string][]model.Type `yaml:"families"`
	IntegerBounds   map[model.Type][]string `yaml:"integer_bounds"`
	IndexParameters []string                `yaml:"index_parameters"`
	OverflowMarkers []string                `yaml:"overflow_markers"`
	AnyTypeSamples  []model.Type            `yaml:"any_type_samples"`
	Dimensions      []Dimension             `yaml:"dimensions"`
}

var known = rules.Lazy[knowledge]("audit/dimensions.yaml")

// Dimensions returns every dimension, in the order of the matrix.
func Dimensions() []Dimension { return known().Dimensions }

// Validate implements rules.Validator.
func (k *knowledge) Validate() error {
	seen := map[string]bool{}
	for _, d := range k.Dimensions {
		if d.ID == "" || d.Group == "" || d.Label == "" || seen[d.ID] {
			return fmt.Errorf("dimension %q needs an id of its own, a group and a label", d.ID)
		}
		seen[d.ID] = true
		for _, err := range []error{
			among(needs, d.Needs...), among(expansions, d.Each...), among(shapeTests, d.Shape),
			among(callTests, d.Call), among(columnTests, d.Column), among(valueTests, d.Value),
		} {
			if err != nil {
				return fmt.Errorf("dimension %s: %w", d.ID, err)
			}
		}
	}
	return nil
}

func among[T any](table map[string]T, names ...string) error {
	for _, name := range names {
		if _, found := table[name]; !found && name != "" {
			return fmt.Errorf("%q is not one of %v", name, slices.Sorted(maps.Keys(table)))
		}
	}
	return nil
}
