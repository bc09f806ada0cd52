package probe

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// argumentRule picks out calls by one of their arguments.
type argumentRule struct {
	// Functions is empty for all.
	Functions []string     `yaml:"functions"`
	Types     []model.Type `yaml:"types"`
	Values    []string     `yaml:"values"`
	Nulls     bool         `yaml:"nulls"`
}

type argumentRules []argumentRule

func (rules argumentRules) match(c model.Case) bool {
	return slices.ContainsFunc(rules, func(r argumentRule) bool {
		return (len(r.Functions) == 0 || slices.Contains(r.Functions, c.Function)) && anyValue(c, r.picks)
	})
}

func (r argumentRule) picks(v model.Value) bool {
	return r.Nulls && v.Null || slices.Contains(r.Types, v.Type.Base()) ||
		slices.ContainsFunc(r.Values, func(text string) bool { return strings.EqualFold(text, strings.TrimSpace(v.Text)) })
}
