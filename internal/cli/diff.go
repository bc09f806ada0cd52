package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sparkaudit/internal/report"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/survey"
)

func (a *app) diffCommand() *cobra.Command {
	var refactors bool
	command := &cobra.Command{
		Use:   "diff FROM TO [FUNCTION...]",
		Short: "Report what changed between two Spark releases, and what of it touches the engine",
		Long: `Report what changed between two Spark releases or branches, for each function,
with evidence on both sides. With an engine, report only what touches its
functions, and the tests that are affected. Changes leave the exit code at 0.`,
		Example: `  sparkaudit diff 4.1 4.2
  sparkaudit diff 3.5.8 4.0.4 decode from_utc_timestamp
  sparkaudit diff 4.1 4.2 --impl ../datafusion -o upgrade.md`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) < 2 || spark.Normalise(args[0]) == "" || spark.Normalise(args[1]) == "" {
				return errors.New("name two releases, as in 'sparkaudit diff 4.1 4.2'")
			}
			return a.diff(command.Context(), spark.Normalise(args[0]), spark.Normalise(args[1]), args[2:], refactors)
		},
	}
	command.Flags().BoolVar(&refactors, "refactors", false, "also list code that was only rearranged")
	command.Flags().BoolVar(&refactors, "all", false, "the same as --refactors")
	return command
}

func (a *app) diff(ctx context.Context, from, to string, typed []string, refactors bool) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	// The arguments take the place of any releases that a setting names.
	a.settings.releases, a.settings.baseline, a.settings.releasesFromTree = []string{from}, to, false
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	request := survey.DiffRequest{From: sources.Baseline, To: sources.Baseline, Refactors: refactors}
	if other := slices.IndexFunc(sources.Catalogs, func(c *spark.Catalog) bool { return c != sources.Baseline }); other >= 0 {
		request.From = sources.Catalogs[other]
	}
	if request.Names, err = sources.Resolve(typed); err != nil {
		return err
	}
	if request.From == request.To {
		a.warn(fmt.Errorf("FROM and TO are both Spark %s", request.To.Release.Name))
	}
	record, err := sources.Diff(request)
	if err != nil {
		a.warn(err)
	}
	return a.publish(format, report.Diff, record)
}
