package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sparkaudit/internal/gate"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
)

var gateFormats = slices.Concat(commonFormats, []report.Format{report.GitHub, report.SARIF})

type gateFlags struct {
	update, review bool
	base, note     string
}

func (a *app) gateCommand() *cobra.Command {
	var flags gateFlags
	command := &cobra.Command{
		Use:   "gate [--update | --base REF | --review FUNCTION...]",
		Short: "Fail if the engine's parity with Spark is worse than its baseline's",
		Long: `Compare the engine with its baseline file, or with a git commit, and exit 1 on a
new error or warning, on tests or a function lost, on a new function without
tests, and on code or tests that are no longer understood. For a Python package,
it ratchets on PySpark's API. It runs nothing unless --engine is given, and then
ratchets on what that engine answers too.

Formats: text, markdown, json, github (annotations), sarif.`,
		Example: `  sparkaudit gate --update
  sparkaudit gate
  sparkaudit gate --base origin/main --format github
  sparkaudit gate --review next_day pmod --note "read against 4.2.0"`,
		RunE: func(command *cobra.Command, names []string) error {
			switch {
			case flags.review && len(names) == 0:
				return errors.New("name a function, as in 'sparkaudit gate --review next_day'")
			case !flags.review && (len(names) > 0 || flags.note != ""):
				return errors.New("the gate checks every function; names and --note go with --review")
			case command.Flags().Changed("base") && flags.base == "":
				return errors.New("--base is empty; name a commit, as in --base origin/main")
			}
			return a.gate(command.Context(), flags, names)
		},
	}
	command.Flags().BoolVar(&flags.update, "update", false, "record the engine's present state as the baseline")
	command.Flags().StringVar(&flags.base, "base", "", "compare with the git commit `REF` instead of the baseline's entries")
	command.Flags().BoolVar(&flags.review, "review", false, "record the named functions' audits as reviewed")
	command.Flags().StringVar(&flags.note, "note", "", "keep `TEXT` with the review")
	command.MarkFlagsMutuallyExclusive("update", "base", "review")
	return command
}

// gateRun is what each form of the command starts from.
type gateRun struct {
	*app
	format   report.Format
	file     *baselineFile
	baseline *gate.Baseline
	today    string
}

func (a *app) startGate(formats []report.Format) (run gateRun, err error) {
	run, a.settings.findsBaseline = gateRun{app: a}, true
	if run.format, err = a.prepare(formats); err != nil {
		return run, err
	}
	if a.settings.impl == "" {
		return run, errors.New("the gate needs an engine; run it in one, or pass --impl DIR")
	}
	err = run.start()
	return run, err
}

func (r *gateRun) start() (err error) {
	r.today = time.Now().UTC().Format(time.DateOnly)
	if r.file, err = r.readBaseline(); err == nil {
		r.baseline, err = r.file.parse()
	}
	return err
}

func (a *app) gate(ctx context.Context, flags gateFlags, names []string) error {
	run, err := a.startGate(gateFormats)
	if err != nil {
		return err
	}
	switch {
	case flags.update:
		return run.update(ctx)
	case !run.file.exists && (flags.base == "" || a.settings.baselineFile != ""):
		return fmt.Errorf("there is no baseline at %s; run 'sparkaudit gate --update' and commit the file, "+
			"or compare with a commit by --base REF", run.file.shown)
	case flags.review:
		return run.review(ctx, names, flags.note)
	}
	return run.check(ctx, flags.base)
}

func (r gateRun) check(ctx context.Context, base string) error {
	record, err := r.auditNamed(ctx, nil)
	if err != nil {
		return err
	}
	if base != "" {
		earlier := record // An incomplete run has its verdict already.
		if !record.Incomplete() {
			if earlier, err = r.surveyCommit(ctx, base); err != nil {
				return err
			}
		}
		r.baseline.Rebase(earlier)
	}
	result := r.baseline.Check(record, r.today)
	result.Gate.Base = base
	if err := r.finish(result); err != nil {
		return err
	}
	if result.Gate.Verdict == model.GateFailed {
		return exitError{exitFailed, errors.New("the gate failed")}
	}
	return nil
}

func (r gateRun) finish(result *model.Record) error {
	_, result.Gate.Root = checkoutAround(r.settings.impl)
	return r.publish(r.format, report.Gate, result)
}

func (r gateRun) update(ctx context.Context) error {
	record, err := r.auditNamed(ctx, nil)
	if err != nil {
		return err
	}
	if record.Incomplete() {
		return r.refuse(record)
	}
	result := r.baseline.Update(record, r.today)
	if err := r.save(); err != nil {
		return err
	}
	return r.finish(result)
}

func (r gateRun) review(ctx context.Context, typed []string, note string) error {
	sources, err := r.sources(ctx)
	if err != nil {
		return err
	}
	names, err := sources.Resolve(typed)
	if err != nil {
		return err
	}
	record := sources.Survey(names)
	if record.Incomplete() {
		return r.refuse(record)
	}
	r.baseline.RecordReviews(record, r.today, note)
	if err := r.save(); err != nil {
		return err
	}
	r.tell("note", fmt.Sprintf("%s records as reviewed: %s", r.file.shown, strings.Join(names, ", ")))
	return nil
}

// refuse keeps what was not read from being recorded as absent.
func (r gateRun) refuse(record *model.Record) error {
	return fmt.Errorf("%w, so %s was not written", r.conclude(record), r.file.shown)
}

func (r gateRun) save() error {
	text, dropped, err := r.baseline.Text()
	if err == nil {
		err = r.file.write(text)
	}
	if err != nil {
		return err
	}
	for _, comment := range dropped {
		r.tell("warning", "this comment went with an entry that is gone: "+comment)
	}
	return nil
}
