package probe

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// trait is something about a call's input that a fault may turn on. Each has a phrase in rules/probe/causes.yaml.
type trait string

// The traits.
const (
	nullArgument trait = "null"
	nullItem     trait = "null-item"
	nonFinite    trait = "non-finite"
	negativeZero trait = "negative-zero"
	zero         trait = "zero"
	negative     trait = "negative"
	extreme      trait = "extreme"
	empty        trait = "empty"
	nonASCII     trait = "non-ascii"
	whiteSpace   trait = "white-space"
	farDate      trait = "far-date"
	beforeEpoch  trait = "before-epoch"
	repeated     trait = "repeated"
	nested       trait = "nested"
	mixedTypes   trait = "mixed-types"
)

// The years that 64 bits of nanoseconds hold.
const firstNanosecondYear, lastNanosecondYear = 1678, 2261

// feature is a trait of one argument.
type feature struct {
	trait    trait
	position int
}

const anyPosition = -1

func featuresOf(c model.Case) []feature {
	var features []feature
	for i, a := range c.Arguments {
		traits := itemTraits(a.Values, nullArgument)
		if base := typeOf(a).Base(); base != "void" {
			traits = append(traits, trait("type "+family(base)))
		}
		for _, t := range traits {
			features = append(features, feature{t, i}, feature{t, anyPosition})
		}
	}
	if c.Target != "" {
		features = append(features, feature{trait("target " + family(c.Target.Base())), anyPosition})
	}
	if mixed(c) {
		features = append(features, feature{mixedTypes, anyPosition})
	}
	slices.SortFunc(features, compareFeatures)
	return slices.Compact(features)
}

func compareFeatures(a, b feature) int {
	if a.trait != b.trait {
		return strings.Compare(string(a.trait), string(b.trait))
	}
	return a.position - b.position
}

// family joins the types that engines handle with the same code.
func family(base model.Type) string {
	switch {
	case sql.Integral(base):
		return "integer"
	case sql.Floating(base):
		return "floating"
	}
	return string(base)
}

// mixed reports whether the arguments are of several numeric families, or an array and another type of item.
func mixed(c model.Case) bool {
	seen := map[string]bool{}
	for _, a := range c.Arguments {
		t := typeOf(a)
		if t.Base() == "array" {
			t = sql.ItemType(t, 0)
		}
		if sql.Numeric(t) {
			seen[family(t.Base())] = true
		}
	}
	return len(seen) > 1
}

// itemTraits are those of a column's rows, or a container's items.
func itemTraits(items []model.Value, ifNull trait) (traits []trait) {
	seen := map[string]bool{}
	for _, item := range items {
		if item.Null {
			traits = append(traits, ifNull)
			continue
		}
		if seen[item.Text] && item.Items == nil {
			traits = append(traits, repeated)
		}
		seen[item.Text] = true
		traits = append(traits, traitsOf(item)...)
	}
	return traits
}

func traitsOf(v model.Value) (traits []trait) {
	add := func(t trait, holds bool) {
		if holds {
			traits = append(traits, t)
		}
	}
	switch base := v.Type.Base(); {
	case v.Opaque:
	case base == "array" || base == "map" || base == "struct":
		traits = itemTraits(v.Items, nullItem)
		add(empty, len(v.Items) == 0)
		add(nested, slices.ContainsFunc(v.Items, func(item model.Value) bool { return item.Items != nil }))
	case base == "string" || base == "binary":
		add(empty, v.Text == "")
		add(nonASCII, strings.ContainsFunc(v.Text, func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsSpace(r) }))
		add(whiteSpace, strings.TrimSpace(v.Text) != v.Text ||
			strings.ContainsFunc(v.Text, func(r rune) bool { return r != ' ' && (unicode.IsSpace(r) || unicode.IsControl(r)) }))
	case base == "date" || strings.HasPrefix(string(base), "timestamp"):
		at, _ := sql.Instant(v, "")
		add(farDate, at.Year() < firstNanosecondYear || at.Year() > lastNanosecondYear)
		add(beforeEpoch, at.Unix() < 0)
	case sql.Numeric(v.Type) || base == "interval":
		number, err := strconv.ParseFloat(v.Text, 64)
		finite := !math.IsNaN(number) && !math.IsInf(number, 0)
		add(nonFinite, !finite)
		add(negativeZero, v.Text == "-0")
		add(zero, number == 0 && err == nil)
		add(negative, number < 0)
		add(extreme, finite && isExtreme(v.Type, math.Abs(number)))
	}
	return traits
}

// isExtreme is for a magnitude near a bound of its type, or one that an int cannot hold or tell from zero.
func isExtreme(t model.Type, magnitude float64) bool {
	bound, narrow := map[model.Type]float64{"tinyint": math.MaxInt8, "smallint": math.MaxInt16}[t]
	if !narrow {
		bound = math.MaxInt32
	}
	if t.Base() == "interval" && !sql.CountsMonths(t) {
		bound *= math.MaxInt32
	}
	return magnitude >= bound-1 || magnitude > 0 && magnitude < 1/bound && !narrow
}
