package sql

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type arrowTypeRules struct {
	Scalars   map[string]model.Type `yaml:"scalars"`
	Inexact   map[string]model.Type `yaml:"inexact"`
	Exact     map[string]model.Type `yaml:"exact"`
	StandIns  map[string]model.Type `yaml:"stand_ins"`
	Counts    map[string]string     `yaml:"counts"`
	Decimals  []string              `yaml:"decimals"`
	Lists     map[string]int        `yaml:"lists"`
	Encodings map[string]int        `yaml:"encodings"`
}

const deepestArrowType = 20

var arrowTypes = rules.Lazy[arrowTypeRules]("datafusion/types.yaml")

// FromArrow translates an Arrow type. It is exact if a cast to it keeps every value that Spark's would.
func FromArrow(arrow string) (t model.Type, exact bool) {
	known := arrowTypes()
	if strings.Count(arrow, "(") > deepestArrowType {
		return "", false
	}
	arrow = strings.TrimSpace(arrow)
	if t, found := known.Exact[arrow]; found {
		return t, true
	}
	name, inner, _ := strings.Cut(strings.TrimSuffix(arrow, ")"), "(")
	parameters := SplitOutsideBrackets(inner, ",", "({", ")}")
	if position, found := known.Encodings[name]; found && position < len(parameters) {
		return FromArrow(parameters[position])
	}
	if position, found := known.Lists[name]; found && position < len(parameters) {
		element, exact := FromArrow(strings.TrimPrefix(parameters[position], "non-null "))
		if element == "" {
			return "", false
		}
		return "array<" + element + ">", exact
	}
	if slices.Contains(known.Decimals, name) && len(parameters) == 2 && !strings.Contains(inner, "-") {
		return model.Type("decimal(" + strings.ReplaceAll(inner, " ", "") + ")"), true
	}
	if t, found := known.Scalars[name]; found {
		return t, true
	}
	return known.Inexact[name], false
}
