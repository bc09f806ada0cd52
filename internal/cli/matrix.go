package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sparkaudit/internal/matrix"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
)

func (a *app) matrixCommand() *cobra.Command {
	var filter model.MatrixFilter
	command := &cobra.Command{
		Use:   "matrix",
		Short: "Show every Spark function against the engine, and what to do next",
		Long: `Show every Spark function against the engine: its status, its tests, the gaps in
them, its findings and the releases that have it, with totals by group and a
ranked list of what to do next. Without an engine, it shows what Spark's own
tests cover. Findings leave the exit code at 0.

Formats: text, markdown, csv, json, html. Each filter takes a list.`,
		Example: `  sparkaudit matrix --impl ../datafusion -o matrix.html
  sparkaudit matrix --group math,string --severity error
  sparkaudit matrix --status implemented --dimension null --format csv`,
		Args: func(_ *cobra.Command, names []string) error {
			if len(names) > 0 {
				return fmt.Errorf("matrix takes no function; try 'sparkaudit audit %s', or a filter such as --group", names[0])
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return a.matrix(command.Context(), filter) },
	}
	flags := command.Flags()
	flags.StringSliceVar(&filter.Groups, "group", nil, "keep these `GROUPS` of Spark's, such as math or datetime")
	flags.StringSliceVar(&filter.Statuses, "status", nil, "keep these `STATUSES`: implemented, fallthrough, stub, missing, unestablished")
	flags.StringSliceVar(&filter.Dimensions, "dimension", nil,
		"keep these `DIMENSIONS` (or shape, null, values, mode, types, versions), and the functions that may have a gap in them")
	flags.StringSliceVar(&filter.Severities, "severity", nil, "keep the findings of these `SEVERITIES` (error, warning, note), and their functions")
	flags.StringSliceVar(&filter.Releases, "release", nil, "keep the functions that one of these `RELEASES` has")
	return command
}

func (a *app) matrix(ctx context.Context, filter model.MatrixFilter) error {
	format, err := a.prepare(slices.Concat(commonFormats, []report.Format{report.CSV, report.HTML}))
	if err != nil {
		return err
	}
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	record := sources.Survey(sources.Names())
	if err := a.addPeers(sources, record); err != nil {
		return err
	}
	if err := a.markReviews(record); err != nil {
		return err
	}
	var engineNames []string
	if sources.Engine != nil {
		engineNames = sources.Engine.Names()
	}
	if err := matrix.Build(record, filter, engineNames); err != nil {
		return err
	}
	return a.publish(format, report.Matrix, record)
}
