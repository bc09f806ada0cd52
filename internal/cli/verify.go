package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/probe/verify"
	"sparkaudit/internal/report"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [FUNCTION...]",
		Short: "Check that the values which the engine's tests expect are really Spark's",
		Long: `Put each of the engine's test records to Spark, in the record's own mode, and
compare by typed value. Each is confirmed, contradicted, different only in another
release, or not checked with a reason. It exits 1 if any is contradicted, and 3 if
none could be checked.

The recorded answers decide only some records; --oracle pyspark decides nearly all.`,
		Example: `  sparkaudit verify --impl ../datafusion --oracle pyspark
  sparkaudit verify format_string round`,
		RunE: func(command *cobra.Command, names []string) error { return a.verify(command.Context(), names) },
	}
}

func (a *app) verify(ctx context.Context, typed []string) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	if a.settings.impl == "" {
		return errors.New("verify needs an engine's tests; run it in an engine, or pass --impl DIR")
	}
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	names, err := sources.Resolve(typed)
	if err != nil {
		return err
	}
	record := sources.Record()
	asserter, stores := sources.Engine.(engine.Asserter)
	if !stores {
		return fmt.Errorf("the tests of %s store no results, so there is nothing to verify; try 'sparkaudit probe'", record.Engine.Name)
	}
	names = sources.WithAliases(names)
	assertions := slices.DeleteFunc(asserter.Assertions(), func(assertion model.Assertion) bool {
		return len(names) > 0 && !slices.Contains(names, verify.Subject(assertion)) &&
			!slices.ContainsFunc(assertion.Functions, func(name string) bool { return slices.Contains(names, name) })
	})
	run := verify.Run{Others: sources.OtherRecordings(), Progress: a.progress("records")}
	if run.Spark, err = a.openOracle(ctx, sources.Baseline.Release.Name); err != nil {
		return err
	}
	if record.Verification, record.Findings, err = run.Verify(ctx, assertions); err != nil {
		return incomplete(err)
	}
	switch result, err := record.Verification, a.publish(format, report.Verification, record); {
	case err != nil:
		return err
	case result.Contradicted > 0:
		return exitError{exitFailed, errors.New("some tests expect what Spark does not do")}
	case result.NeedLive > 0 && result.NotChecked == len(result.Records):
		return incomplete(errors.New("no record could be checked; pass --oracle pyspark"))
	case result.NotChecked == len(result.Records):
		return incomplete(errors.New("no record could be checked"))
	}
	return nil
}
