package audit

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type modeRules struct {
	ANSIRules  []string `yaml:"ansi_rules"`
	QueryKinds []string `yaml:"query_kinds"`
	QueryRules []string `yaml:"query_rules"`
}

// Validate implements rules.Validator.
func (m *modeRules) Validate() error {
	for _, id := range slices.Concat(m.ANSIRules, m.QueryRules) {
		if LookupRule(id) == nil {
			return fmt.Errorf("there is no rule %s", id)
		}
	}
	return nil
}

var findingModes = rules.Lazy[modeRules]("profiles/modes.yaml")

// ModeOf returns the one mode in which a finding holds, or Unestablished if it holds in both.
func ModeOf(finding model.Finding, sensitive model.Flag) model.Flag {
	modes := findingModes()
	switch {
	case slices.Contains(modes.ANSIRules, finding.Rule):
		return model.Yes
	case sensitive != model.No && (slices.Contains(modes.QueryKinds, finding.Kind) || slices.Contains(modes.QueryRules, finding.Rule)):
		return finding.ANSI
	}
	return model.Unestablished
}
