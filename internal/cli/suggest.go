package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
	"sparkaudit/internal/suggest"
	"sparkaudit/internal/survey"
)

func (a *app) suggestCommand() *cobra.Command {
	var write bool
	command := &cobra.Command{
		Use:   "suggest FUNCTION...",
		Short: "Write the fewest tests that close a function's gaps, with Spark's answers",
		Long: `Print the fewest test records that close each function's gaps, in the engine's
format and with Spark's answers. A known divergence becomes a commented-out
record, and a draft of a bug report.

With --engine each record is tried first, so that those which are not commented
out pass. Without it, only the divergences that the source shows are known.`,
		Example: `  sparkaudit suggest next_day --impl ../datafusion
  sparkaudit suggest next_day pmod --engine runner --write`,
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 {
				return errors.New("name a function, as in 'sparkaudit suggest next_day'")
			}
			return a.suggest(command.Context(), names, write)
		},
	}
	command.Flags().BoolVar(&write, "write", false, "add the records, and the audit's header, to the engine's test files")
	return command
}

func (a *app) suggest(ctx context.Context, typed []string, write bool) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	if a.settings.impl == "" {
		return errors.New("suggest needs an engine's tests; run it in an engine, or pass --impl DIR")
	}
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	names, err := baselineNames(sources, typed)
	if err != nil {
		return err
	}
	record := sources.Survey(names)
	if record.Incomplete() {
		return fmt.Errorf("%w, so its gaps are not known", a.conclude(record))
	}
	run, err := a.startSuggesting(ctx, sources, record.Engine.Name)
	if err != nil {
		return err
	}
	for _, name := range names {
		function, err := sources.ToSuggest(ctx, name, record, run.Oracle, !a.settings.recordedOracle())
		var suggestion model.Suggestion
		if err == nil {
			suggestion, err = run.Suggest(ctx, function)
		}
		if err != nil {
			return incomplete(err)
		}
		record.Suggestions = append(record.Suggestions, suggestion)
	}
	if write {
		if err := a.writeAdditions(record.Suggestions); err != nil {
			return err
		}
	}
	return a.publish(format, report.Suggestions, record)
}

func (a *app) startSuggesting(ctx context.Context, sources *survey.Sources, engineName string) (*suggest.Run, error) {
	authored, writes := sources.Engine.(engine.Authored)
	if !writes {
		return nil, fmt.Errorf("suggest cannot write the tests of %s; 'sparkaudit audit' lists their gaps", engineName)
	}
	run := &suggest.Run{
		Author: authored.Author(), Others: sources.OtherRecordings(), Release: sources.Baseline.Release.Name, EngineName: engineName,
		Read: func(name string) (string, error) {
			path, err := within(a.settings.impl, name)
			if err != nil {
				return "", err
			}
			data, err := os.ReadFile(path)
			if errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
			return string(data), err
		},
	}
	// A release that was not recorded still has its own tests to draw on.
	if spark, err := a.openOracle(ctx, run.Release); err == nil {
		run.Oracle = spark
	} else if !a.settings.recordedOracle() {
		return nil, err
	}
	if a.settings.engine != "" {
		engines, err := a.openEngines(ctx, sources, 1, defaultLimits)
		if err != nil {
			return nil, err
		}
		run.Running = engines[0]
	}
	return run, nil
}

func (a *app) writeAdditions(suggestions []model.Suggestion) error {
	for _, suggestion := range suggestions {
		for i, addition := range suggestion.Additions {
			if err := writeWithin(a.settings.impl, addition.File, addition.Content); err != nil {
				return err
			}
			suggestion.Additions[i].Written = true
		}
	}
	return nil
}
