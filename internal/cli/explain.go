package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/report"
	"sparkaudit/internal/survey"
)

func (a *app) explainCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "explain [RULE...]",
		Short: "Say what a rule means, or list the rules",
		Example: `  sparkaudit explain
  sparkaudit explain coverage-gap`,
		RunE: func(_ *cobra.Command, ids []string) error { return a.explain(ids, all) },
	}
	command.Flags().BoolVar(&all, "all", false, "explain every rule")
	return command
}

func (a *app) explain(ids []string, all bool) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	draw := report.Rules
	if len(ids) == 0 && !all {
		draw = report.RuleIndex
	}
	if len(ids) == 0 || all {
		ids = audit.RuleIDs()
	}
	rules := make([]*audit.Rule, len(ids))
	for i, typed := range ids {
		id := strings.ReplaceAll(strings.ToLower(strings.Trim(typed, "[]")), "_", "-")
		if rules[i] = audit.LookupRule(id); rules[i] == nil {
			return fmt.Errorf("no rule %q among those that 'sparkaudit explain' lists%s", typed, survey.DidYouMean(id, audit.RuleIDs()))
		}
	}
	return a.emit(format, func(out report.Output) error { return draw(out, rules) })
}
