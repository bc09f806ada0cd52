package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/spark"
)

// addCompletions has the shells' scripts offer functions, releases and rules. They come from the built-in data alone.
func addCompletions(root *cobra.Command) {
	offer := func(choices func(position int) []string) cobra.CompletionFunc {
		return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return slices.DeleteFunc(choices(len(args)), func(choice string) bool { return !strings.HasPrefix(choice, strings.ToLower(typed)) }),
				cobra.ShellCompDirectiveNoFileComp
		}
	}
	functions := func(int) []string {
		catalog, err := spark.Builtin(spark.Known().Baseline)
		if err != nil {
			return nil
		}
		return catalog.Names()
	}
	releases := func(int) []string { return slices.Clone(spark.Known().Defaults) }
	for _, command := range root.Commands() {
		switch {
		case command.Name() == "diff":
			command.ValidArgsFunction = offer(func(position int) []string {
				if position < 2 {
					return releases(position)
				}
				return functions(position)
			})
		case strings.Contains(command.Use, "FUNCTION"):
			command.ValidArgsFunction = offer(functions)
		case strings.Contains(command.Use, "RULE"):
			command.ValidArgsFunction = offer(func(int) []string { return audit.RuleIDs() })
		}
	}
	formats := func(int) []string { return []string{"text", "markdown", "json", "csv", "html", "github", "sarif"} }
	for flag, choices := range map[string]func(int) []string{"format": formats, "spark": releases, "baseline-version": releases} {
		_ = root.RegisterFlagCompletionFunc(flag, offer(choices)) // It fails only for a flag that is not declared.
	}
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  sparkaudit help audit"
		case "completion":
			command.Example = "  source <(sparkaudit completion bash)"
			for _, shell := range command.Commands() {
				shell.Example = "  sparkaudit completion " + shell.Name()
			}
		}
	}
}
