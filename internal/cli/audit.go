package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"sparkaudit/internal/report"
	"sparkaudit/internal/survey"
)

func (a *app) auditCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "audit FUNCTION...",
		Short: "Report everything about a function: Spark's behaviour, the engine's, and the gaps",
		Long: `Report what Spark does for each function, how its releases differ, what the
engine's source and tests do, and what to fix. Without an engine, it reports
Spark's side alone. Findings leave the exit code at 0.`,
		Example: `  sparkaudit audit next_day --impl ../datafusion
  sparkaudit audit round pmod --format markdown -o audit.md
  sparkaudit audit -- %`,
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 {
				return errors.New("name a function, as in 'sparkaudit audit next_day'")
			}
			return a.audit(command.Context(), names)
		},
	}
}

func (a *app) audit(ctx context.Context, typed []string) error {
	go survey.Preload()
	a.oneFunction = len(typed) == 1
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	names, err := sources.Resolve(typed)
	if err != nil {
		return err
	}
	record, err := sources.Audit(names)
	if err != nil {
		a.warn(err)
	}
	if err := a.addPeers(sources, record); err != nil {
		return err
	}
	if err := a.prove(ctx, sources, record); err != nil {
		return err
	}
	if err := a.markReviews(record); err != nil {
		a.warn(err)
	}
	return a.publish(format, report.Audit, record)
}
