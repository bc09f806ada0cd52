package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/report"
	"sparkaudit/internal/survey"
)

type probeFlags struct {
	budget      time.Duration
	seed        uint64
	shard, save string
	compare     bool
	timeLimit   time.Duration
	megabytes   int64
}

func (a *app) probeCommand() *cobra.Command {
	var flags probeFlags
	command := &cobra.Command{
		Use:   "probe [FUNCTION...] --engine ENGINE",
		Short: "Run an engine against Spark's answers, and report each cause of divergence",
		Long: `Put generated calls to a running engine, as constants and as columns, and compare
its values, types, nullability and errors with Spark's. Divergences are shrunk,
and folded to one finding for each cause. It exits 1 if any is an error.

Spark's answers are the built-in recorded ones unless --oracle names a live Spark.`,
		Example: `  sparkaudit probe round pmod --engine datafusion:.venv/bin/python
  sparkaudit probe --engine runner --shard 1/4
  sparkaudit probe parse_url --engine sc://localhost:50051 --oracle pyspark --budget 10m
  sparkaudit probe --compare january.jsonl march.jsonl`,
		RunE: func(command *cobra.Command, names []string) error {
			if flags.compare {
				return a.compareRuns(names)
			}
			return a.probe(command.Context(), flags, names)
		},
	}
	set := command.Flags()
	set.DurationVar(&flags.budget, "budget", 0, "with a live oracle, keep generating calls until the run has taken this `TIME`, such as 10m")
	set.Uint64Var(&flags.seed, "seed", 0, "vary the columns, and the calls that --budget adds, by a `NUMBER`")
	set.StringVar(&flags.shard, "shard", "", "take only share `I/N` of the functions, counting from 1")
	set.StringVar(&flags.save, "save", "", "also write the engine's answers to `FILE`, with the date and its version")
	set.BoolVar(&flags.compare, "compare", false, "run nothing, and show what moved between two saved runs")
	set.DurationVar(&flags.timeLimit, "time-limit", defaultLimits.Time, "count a call as hung after this `TIME`")
	set.Int64Var(&flags.megabytes, "memory-limit", defaultLimits.Memory>>20, "stop an engine that holds more than these `MEGABYTES`")
	return command
}

func (a *app) probe(ctx context.Context, flags probeFlags, typed []string) error {
	format, err := a.prepare(commonFormats)
	switch {
	case err != nil:
		return err
	case a.settings.engine == "":
		return errors.New("name the engine to run with --engine: " + engineForms)
	case flags.budget > 0 && a.settings.recordedOracle():
		return errors.New("--budget makes new calls, which only a live Spark can answer; pass --oracle pyspark")
	case flags.save != "" && a.settings.output != "" && samePath(flags.save, a.settings.output):
		return errors.New("--save and --output name the same file")
	case flags.timeLimit <= 0 || flags.megabytes <= 0:
		return errors.New("--time-limit and --memory-limit must be above zero")
	}
	// A mistyped path is better found now than after the run.
	for _, path := range []string{flags.save, a.settings.output} {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	sources, err := a.sources(ctx)
	if err != nil {
		return err
	}
	names, err := baselineNames(sources, typed)
	if err == nil {
		names, err = shard(names, flags.shard)
	}
	if err != nil {
		return err
	}
	run, findings, died := a.runEngine(ctx, sources, names, flags)
	if run == nil || ctx.Err() != nil {
		return died
	}
	record := sources.Record()
	if record.Probe, record.Findings = run, findings; died != nil {
		record.Problems = append(record.Problems, model.Problem{Step: "run", Path: run.Engine.Via, Message: hideSecrets(died.Error())})
	}
	if err := a.publish(format, report.Probe, record); err != nil {
		return err
	}
	return probeVerdict(record)
}

func probeVerdict(record *model.Record) error {
	switch {
	case slices.ContainsFunc(record.Findings, func(f model.Finding) bool { return f.Severity == model.Error }):
		return exitError{exitFailed, errors.New("the engine diverges from Spark")}
	case !slices.ContainsFunc(record.Probe.Functions, func(f model.ProbedFunction) bool { return f.Status == model.ProbeExercised }):
		return incomplete(errors.New("no call reached the engine, so nothing was compared"))
	}
	return nil
}

// baselineNames resolves typed names, or gives all the baseline's.
func baselineNames(sources *survey.Sources, typed []string) ([]string, error) {
	if !sources.Baseline.RegistryRead() {
		return nil, incomplete(fmt.Errorf("the function registry of Spark %s was not read", sources.Baseline.Release.Name))
	}
	if len(typed) == 0 {
		return sources.Baseline.Names(), nil
	}
	names, err := sources.Resolve(typed)
	for _, name := range names {
		if !sources.Baseline.Has(name) {
			return nil, fmt.Errorf("the baseline, Spark %s, has no function %q", sources.Baseline.Release.Name, name)
		}
	}
	return names, err
}

func shard(names []string, share string) ([]string, error) {
	if share == "" {
		return names, nil
	}
	first, second, _ := strings.Cut(share, "/")
	index, _ := strconv.Atoi(first)
	count, _ := strconv.Atoi(second)
	if index < 1 || index > count {
		return nil, fmt.Errorf("--shard %q is not I/N with I from 1 to N, such as 2/4", share)
	}
	var kept []string
	for i := index - 1; i < len(names); i += min(count, len(names)) {
		kept = append(kept, names[i])
	}
	return kept, nil
}

// runEngine returns no description if the run could not start, and one beside an error if it ended early.
func (a *app) runEngine(ctx context.Context, sources *survey.Sources, names []string, flags probeFlags) (*model.Probe, []model.Finding, error) {
	spark, err := a.openOracle(ctx, sources.Baseline.Release.Name)
	if err != nil {
		return nil, nil, err
	}
	run := &probe.Run{
		Oracle: spark, Live: !a.settings.recordedOracle(), Profile: a.profile(), Seed: flags.seed, Budget: flags.budget, Progress: a.progress("functions"),
	}
	if run.Engines, err = a.openEngines(ctx, sources, len(names), worker.Limits{Time: flags.timeLimit, Memory: flags.megabytes << 20}); err != nil {
		return nil, nil, err
	}
	var saved bytes.Buffer
	if flags.save != "" {
		header := model.SavedRun{Date: time.Now().UTC().Format(time.DateOnly), Tool: version(), Engine: run.Engines[0].Runtime()}
		if run.Saver, err = probe.NewSaver(&saved, header); err != nil {
			return nil, nil, err
		}
	}
	description, findings, err := run.Probe(ctx, sources.Probed(ctx, names, spark, run.Live))
	if description.Shard = flags.shard; err == nil && flags.save != "" {
		err = writeFile(flags.save, saved.Bytes())
	}
	return description, findings, err
}

// prove adds what --engine shows to a record. It does nothing without that flag.
func (a *app) prove(ctx context.Context, sources *survey.Sources, record *model.Record) error {
	if a.settings.engine == "" {
		return nil
	}
	var names []string
	for _, function := range record.Functions {
		if sources.Baseline.Has(function.Name) {
			names = append(names, function.Name)
		}
	}
	run, findings, err := a.runEngine(ctx, sources, names, probeFlags{timeLimit: defaultLimits.Time, megabytes: defaultLimits.Memory >> 20})
	if run != nil && err != nil {
		return incomplete(err)
	}
	if err == nil {
		probe.Merge(record, run, findings)
	}
	return err
}
