// Command genanswers records real Spark's answers to the generated calls. `make answers` runs it.
package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/pyspark"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/spark"
)

// sessions is how many JVMs run at once.
const sessions = 2

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: genanswers OUTPUT RELEASE=PYTHON... (oldest first)")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "genanswers:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, output string, releases []string) error {
	manifest := recorded.Manifest{Omitted: map[string]string{}}
	functions := map[string]*recorded.Function{}
	// The newest release that has a function chooses its calls.
	for _, argument := range slices.Backward(releases) {
		release, python, _ := strings.Cut(argument, "=")
		if err := recordRelease(ctx, release, python, functions); err != nil {
			return fmt.Errorf("release %s: %w", release, err)
		}
		manifest.Releases = slices.Insert(manifest.Releases, 0, release)
	}
	for name, function := range functions {
		if reason := omission(name, function); reason != "" {
			manifest.Omitted[name] = reason
			delete(functions, name)
		}
	}
	var archive bytes.Buffer
	if err := recorded.Write(&archive, manifest, functions); err != nil {
		return err
	}
	return os.WriteFile(output, archive.Bytes(), 0o644)
}

func omission(name string, function *recorded.Function) string {
	if reason := cases.Omission(name); reason != "" {
		return reason
	}
	for _, answers := range function.Answers {
		if slices.ContainsFunc(answers, func(a model.Answer) bool {
			return a.Failure == nil || a.Failure.Phase == model.Execution && probe.Binding(a)
		}) {
			return ""
		}
	}
	return "Spark accepted none of the generated calls"
}

func recordRelease(ctx context.Context, release, python string, functions map[string]*recorded.Function) error {
	catalog, err := spark.Builtin(release)
	if err != nil {
		return err
	}
	names := make(chan string, len(catalog.Names()))
	for _, name := range catalog.Names() {
		if names <- name; functions[name] == nil {
			functions[name] = &recorded.Function{Answers: map[string][]model.Answer{}}
		}
	}
	close(names)
	group, ctx := errgroup.WithContext(ctx)
	for range sessions {
		group.Go(func() error {
			session, err := pyspark.Open(ctx, pyspark.Options{Python: python, Release: release, Limits: worker.Limits{Time: 12 * time.Second}})
			if err != nil {
				return err
			}
			defer session.Close()
			for name := range names {
				start := time.Now()
				if err := recordFunction(ctx, oracle.Remember(session, nil), catalog, name, functions[name]); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				fmt.Fprintf(os.Stderr, "%s %s: %d calls, %.1f s\n", release, name, len(functions[name].Calls), time.Since(start).Seconds())
			}
			return nil
		})
	}
	return group.Wait()
}

func recordFunction(ctx context.Context, session oracle.Engine, catalog *spark.Catalog, name string, function *recorded.Function) (err error) {
	ask := func(calls []model.Case) ([]model.Answer, error) { return session.Ask(ctx, calls) }
	if len(function.Answers) == 0 {
		facts := catalog.Function(name)
		if function.Calls, err = cases.Generate(facts, catalog.Tests(append(facts.Aliases, name)...).Cases, 0, ask); err != nil {
			return err
		}
	}
	calls := cases.InBothModes(function.Calls)
	answers, err := ask(calls)
	for i := range answers {
		answers[i] = probe.Repeatable(calls[i], answers[i])
	}
	function.Answers[catalog.Release.Name] = answers
	return err
}
