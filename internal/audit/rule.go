package audit

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// RuleSet is the version of the rules: the highest Since among them.
const RuleSet = 1

// Efforts lists how much work a fix may be, cheapest first.
var Efforts = []string{"small", "medium", "large"}

// Rule is the text and the weight of one sort of finding, from rules/findings/ID.yaml.
type Rule struct {
	ID       string         `yaml:"-" json:"id"`
	Kind     string         `yaml:"kind" json:"kind"`
	Severity model.Severity `yaml:"severity" json:"severity"`
	// Since is the RuleSet in which the rule appeared, or last began to find more.
	Since  int    `yaml:"since" json:"since"`
	Effort string `yaml:"effort" json:"effort"`
	Title  string `yaml:"title" json:"title"`
	// Message and NextStep may hold {function}, {release} and the check's own {details}.
	Message     string `yaml:"message" json:"message"`
	NextStep    string `yaml:"next_step" json:"next_step"`
	Explanation string `yaml:"explanation" json:"explanation"`
}

// Validate implements rules.Validator.
func (r *Rule) Validate() error {
	switch {
	case !slices.Contains(model.FindingKinds, r.Kind):
		return fmt.Errorf("kind %q is not one of %v", r.Kind, model.FindingKinds)
	case !slices.Contains(model.Severities, r.Severity):
		return fmt.Errorf("severity %q is not one of %v", r.Severity, model.Severities)
	case !slices.Contains(Efforts, r.Effort):
		return fmt.Errorf("effort %q is not one of %v", r.Effort, Efforts)
	case r.Since < 1 || r.Since > RuleSet:
		return fmt.Errorf("since must be from 1 to the rule set's version, %d", RuleSet)
	case slices.Contains([]string{r.Title, r.Message, r.NextStep, r.Explanation}, ""):
		return fmt.Errorf("title, message, next_step and explanation are all required")
	}
	return nil
}

// RuleIDs returns the ID of every rule, sorted.
func RuleIDs() []string {
	files, _ := fs.Glob(rules.Files, "findings/*.yaml") // fails only on a bad pattern
	for i, file := range files {
		files[i] = strings.TrimSuffix(strings.TrimPrefix(file, "findings/"), ".yaml")
	}
	slices.Sort(files)
	return files
}

var ruleLoaders = sync.OnceValue(func() map[string]func() *Rule {
	loaders := map[string]func() *Rule{}
	for _, id := range RuleIDs() {
		loaders[id] = sync.OnceValue(func() *Rule {
			rule := rules.Lazy[Rule]("findings/" + id + ".yaml")()
			rule.ID = id
			return rule
		})
	}
	return loaders
})

// LookupRule returns the rule with an ID, or nil if there is none.
func LookupRule(id string) *Rule {
	if load, found := ruleLoaders()[id]; found {
		return load()
	}
	return nil
}
