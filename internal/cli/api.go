package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
	"sparkaudit/internal/report"
	"sparkaudit/internal/survey"
)

func (a *app) apiCommand() *cobra.Command {
	var filter pyapi.Filter
	command := &cobra.Command{
		Use:   "api [NAME...]",
		Short: "Show which of PySpark's Python API a package lacks or spells differently",
		Long: `Compare a Python package with PySpark, name by name, without importing it. Each
symbol is exact, differs, a stub, missing, or unestablished. --impl names the
package's directory, or a repository that holds it.

Without a package, show how PySpark's API moved between the releases.

A NAME is a symbol, with or without its module and class, or a pattern with *.
Differences leave the exit code at 0. Formats: text, markdown, csv, json.`,
		Example: `  sparkaudit api --status 4-only,signature-changed
  sparkaudit api --impl python/mypackage -o PARITY.md
  sparkaudit api --impl python/mypackage --class DataFrame --status missing
  sparkaudit api split 'array_*' DataFrame.join`,
		RunE: func(command *cobra.Command, names []string) error {
			filter.Names = names
			return a.api(command.Context(), filter)
		},
	}
	command.Flags().StringSliceVar(&filter.Groups, "class", nil, "keep these `CLASSES` or modules, such as DataFrame or functions")
	command.Flags().StringSliceVar(&filter.Standings, "status", nil,
		"keep these `STATUSES`: exact, differs, stub, missing, unestablished; without a package, 3-only, 4-only, shared and so on")
	return command
}

func (a *app) api(ctx context.Context, filter pyapi.Filter) error {
	format, err := a.prepare(append(slices.Clone(commonFormats), report.CSV))
	if err != nil {
		return err
	}
	var found *pythonPackage
	if a.settings.impl != "" {
		found, err = a.findPythonPackage(a.settings.impl)
		// The engine around the working directory need not have a Python API.
		if err != nil && (a.settings.flags.Changed("impl") || !errors.Is(err, pyapi.ErrNoPackage)) {
			return err
		}
	}
	record, err := a.surveyAPI(ctx, found)
	if err != nil {
		return err
	}
	if err := checkSymbolFilter(filter, record); err != nil {
		return err
	}
	all := len(record.Symbols)
	record.Symbols = slices.DeleteFunc(record.Symbols, func(symbol model.Symbol) bool { return !filter.Keeps(symbol) })
	record.API.Hidden = all - len(record.Symbols)
	return a.publish(format, report.API, record)
}

// checkSymbolFilter refuses what could never match, so that a typo does not read as an empty list.
func checkSymbolFilter(filter pyapi.Filter, record *model.Record) error {
	if err := checkChoices("--class", filter.Groups, pyapi.Groups()); err != nil {
		return err
	}
	if err := checkChoices("--status", filter.Standings, record.Standings()); err != nil {
		return err
	}
	for _, pattern := range filter.Names {
		if record.Incomplete() || slices.ContainsFunc(record.Symbols, func(symbol model.Symbol) bool { return pyapi.Named(symbol, pattern) }) {
			continue
		}
		var choices []string
		for _, symbol := range record.Symbols {
			choices = append(choices, symbol.Name[strings.LastIndexByte(symbol.Name, '.')+1:])
		}
		slices.Sort(choices)
		last := pattern[strings.LastIndexByte(pattern, '.')+1:]
		return fmt.Errorf("PySpark has no symbol %q%s", pattern, survey.DidYouMean(last, slices.Compact(choices)))
	}
	return nil
}

func checkChoices(flag string, given, choices []string) error {
	for _, value := range given {
		if !slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) }) {
			return fmt.Errorf("%s %q is not one of %s", flag, value, strings.Join(choices, ", "))
		}
	}
	return nil
}
