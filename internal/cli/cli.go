// Package cli is the command line: flags, configuration and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/memory"
	"sparkaudit/internal/report"
	"sparkaudit/internal/report/doc"
)

// The exit codes. Incomplete outranks failed.
const (
	exitDone       = 0
	exitFailed     = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// exitError ends a run with a code other than exitUsage, which any other error gets.
type exitError struct {
	code int
	error
}

func incomplete(err error) error { return exitError{exitIncomplete, err} }

// app is the process's surroundings, and the settings that all commands share.
type app struct {
	getenv         func(string) string
	stdout, stderr io.Writer
	settings       settings
	cache          *cache.Store
	// oneFunction is set for a command that is about one function.
	oneFunction bool
	// noInstalls keeps a managed environment from being set up.
	noInstalls bool
	// closers release what the command opened.
	closers []io.Closer
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string, getenv func(string) string, stdout, stderr io.Writer) int {
	a := &app{getenv: getenv, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	for _, closer := range a.closers {
		_ = closer.Close() // The result is settled by now.
	}
	if err == nil {
		return exitDone
	}
	a.tell("error", err.Error())
	if exit, coded := errors.AsType[exitError](err); coded {
		return exit.code
	}
	return exitUsage
}

func (a *app) rootCommand() *cobra.Command {
	showVersion := false
	root := &cobra.Command{
		Use:   "sparkaudit",
		Short: "Show where a Spark-compatible engine differs from Apache Spark",
		Long: `sparkaudit shows where a Spark-compatible engine differs from Apache Spark.

Exit codes: 0 done; 1 the check failed; 2 bad usage or input; 3 incomplete (a
source that the run needs is missing or unreadable).`,
		Example: "  sparkaudit audit next_day --impl ../datafusion",
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if !showVersion {
				return command.Help()
			}
			_, err = io.WriteString(a.stdout, describeBuild())
			return err
		},
		PersistentPreRun: func(command *cobra.Command, _ []string) {
			if memory.Allow(memory.FewFunctions); command.Name() != "audit" {
				memory.Allow(memory.AllFunctions)
			}
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.Flags().BoolVarP(&showVersion, "version", "v", false, "name the build and its built-in data")
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
	})
	a.settings.declare(root.PersistentFlags())
	root.AddCommand(
		a.auditCommand(),
		a.matrixCommand(),
		a.diffCommand(),
		a.gateCommand(),
		a.verifyCommand(),
		a.probeCommand(),
		a.suggestCommand(),
		a.apiCommand(),
		a.differencesCommand(),
		a.initCommand(),
		a.syncCommand(),
		a.explainCommand(),
		a.doctorCommand(),
		a.cacheCommand(),
	)
	addCompletions(root)
	return root
}

// tell writes a message to stderr. It may quote the audited tree, so each line
// gets a prefix and loses its control characters.
func (a *app) tell(level, message string) {
	for line := range strings.Lines(message) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintf(a.stderr, "sparkaudit: %s: %s\n", level, report.Inert(doc.Printable(hideSecrets(line))))
		}
	}
}

func (a *app) warn(err error) { a.tell("warning", err.Error()) }
