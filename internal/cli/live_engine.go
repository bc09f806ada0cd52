package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"
	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/command"
	"sparkaudit/internal/oracle/connect"
	"sparkaudit/internal/oracle/dataframe"
	"sparkaudit/internal/oracle/datafusion"
	"sparkaudit/internal/oracle/runner"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/survey"
)

const engineForms = "datafusion:PYTHON, runner[:BINARY], sc://HOST:PORT, dataframe:PYTHON:MODULE or exec:COMMAND"

// defaultLimits bound one call. Real ones take milliseconds and megabytes.
var defaultLimits = worker.Limits{Time: 10 * time.Second, Memory: 2 << 30}

// mostEngines bounds the memory that a run's engines may take together.
const mostEngines = 8

// starter starts one instance of the engine under test.
type starter func() (oracle.Engine, error)

// openEngines starts as many instances as there are cores and functions for.
func (a *app) openEngines(ctx context.Context, sources *survey.Sources, functions int, limits worker.Limits) ([]oracle.Engine, error) {
	start, err := a.engineStarter(ctx, sources, limits)
	if err != nil {
		return nil, err
	}
	engines := make([]oracle.Engine, max(1, min(runtime.GOMAXPROCS(0), functions, mostEngines)))
	var group errgroup.Group
	for i := range engines {
		group.Go(func() error {
			engine, err := start()
			if err == nil {
				engines[i] = engine
			}
			return err
		})
	}
	err = group.Wait()
	for _, engine := range engines {
		if engine != nil {
			a.closers = append(a.closers, engine)
		}
	}
	if err != nil {
		return nil, incomplete(err)
	}
	return engines, nil
}

func (a *app) engineStarter(ctx context.Context, sources *survey.Sources, limits worker.Limits) (starter, error) {
	kind, rest, _ := strings.Cut(a.settings.engine, ":")
	switch kind = strings.ToLower(kind); {
	case kind == "datafusion" && rest != "":
		options := datafusion.Options{Python: rest, Settings: a.profile().OwnSettings(kind), Limits: limits}
		return func() (oracle.Engine, error) { return datafusion.Open(ctx, options) }, nil
	case kind == "runner":
		binary, err := a.runnerBinary(ctx, rest)
		options := runner.Options{Binary: binary, Settings: a.profile().OwnSettings("datafusion"), Limits: limits}
		return func() (oracle.Engine, error) { return runner.Open(ctx, options) }, err
	case kind == "sc":
		options, err := a.connectOptions(ctx, "--engine", a.settings.engine)
		options.Settings, options.Limits, options.UnderTest = a.profile().SessionSettings(""), limits, true
		return func() (oracle.Engine, error) { return connect.Open(ctx, options) }, err
	case kind == "dataframe" && strings.Contains(rest, ":"):
		at := strings.LastIndex(rest, ":")
		options := dataframe.Options{
			Python: rest[:at], Module: rest[at+1:], Settings: a.profile().SessionSettings(rest[at+1:]), Limits: limits,
			Declared: sources.Baseline.Python().Functions(),
		}
		return func() (oracle.Engine, error) { return dataframe.Open(ctx, options) }, nil
	case kind == "exec":
		return a.commandStarter(ctx, rest, limits)
	}
	return nil, errors.New("--engine takes " + engineForms)
}

func (a *app) commandStarter(ctx context.Context, line string, limits worker.Limits) (starter, error) {
	parser := shellwords.NewParser()
	argv, err := parser.Parse(line)
	if err != nil || len(argv) == 0 || parser.Position >= 0 {
		return nil, errors.New("--engine exec: takes a program and its arguments, with balanced quotes; no shell runs it")
	}
	here, err := realPath(".")
	options := command.Options{
		Spec: worker.Spec{Name: filepath.Base(argv[0]), Argv: argv, Dir: here, Limits: limits},
		Via:  "exec", Settings: a.profile().OwnSettings(""),
	}
	return func() (oracle.Engine, error) { return command.Open(ctx, options) }, err
}

// runnerBinary has cargo build the checkout's runner, unless one is named.
func (a *app) runnerBinary(ctx context.Context, named string) (string, error) {
	if named != "" {
		return named, nil
	}
	if a.settings.impl == "" {
		return "", errors.New("--engine runner builds a checkout's runner; run it in DataFusion, pass --impl DIR, or name one with runner:BINARY")
	}
	a.tell("note", "building the sqllogictest runner with cargo")
	binary, err := runner.Build(ctx, a.settings.impl, a.cachePart(cargoPart), a.settings.offline)
	if err != nil {
		return "", incomplete(fmt.Errorf("%w\nto use a runner that is built, pass --engine runner:BINARY", err))
	}
	return binary, nil
}
