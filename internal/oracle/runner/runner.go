// Package runner runs DataFusion through its own sqllogictest runner, on scratch files.
package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/command"
	"sparkaudit/internal/oracle/datafusion"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/slt"
	"sparkaudit/rules"
)

const (
	// The runner has Spark's functions only for files under spark/.
	scratchFile = "test_files/spark/sparkaudit.slt"
	// batch is how many queries share one start of the runner.
	batch = 400
)

// Options choose a runner.
type Options struct {
	Binary string
	// Settings are DataFusion's own.
	Settings map[string]string
	Limits   worker.Limits
}

type runner struct{ spec worker.Spec }

var versionBanner = rules.Pattern(`DataFusion ([^\s,]+)`)

// Open fails unless the runner answers a control query.
func Open(ctx context.Context, options Options) (*command.Engine, error) {
	reached := datafusion.Reached("runner", worker.Spec{
		Argv: []string{options.Binary, "spark/sparkaudit", "--complete"}, Limits: options.Limits,
	}, options.Settings)
	r := runner{reached.Spec}
	banner, err := r.complete(ctx, []command.Request{{SQL: "SELECT version()"}})
	if err != nil {
		return nil, err
	}
	version := versionBanner().FindStringSubmatch(strings.Join(banner[0].lines, ""))
	if version == nil {
		return nil, fmt.Errorf("%s is no sqllogictest runner of DataFusion's: it did not answer SELECT version()", options.Binary)
	}
	greeting := command.Greeting{Name: "datafusion", Version: version[1], Dialect: "datafusion", Batch: batch, Nullability: true}
	return command.Over(ctx, r.put, greeting, reached)
}

// put asks for the types first, and then for each result in a form that the runner's rendering does not round.
func (r runner) put(ctx context.Context, requests []command.Request) ([]wire.Response, error) {
	described := slices.Clone(requests)
	for i := range described {
		described[i].SQL = "DESCRIBE SELECT r" + fromResult(requests[i].SQL)
	}
	types, err := r.complete(ctx, described)
	if err != nil {
		return nil, err
	}
	replies := make([]wire.Response, len(requests))
	var selects []command.Request
	var columns []column
	var positions []int
	for i, outcome := range types {
		if replies[i].Error = outcome.failure(model.Analysis); replies[i].Error == nil {
			c := columnOf(strings.Join(outcome.lines, ""))
			selects = append(selects, command.Request{SQL: "SELECT " + c.spelling + fromResult(requests[i].SQL), Settings: requests[i].Settings})
			columns, positions = append(columns, c), append(positions, i)
		}
	}
	results, err := r.complete(ctx, selects)
	for i, outcome := range results {
		reply := &replies[positions[i]]
		reply.Columns, reply.Error = []wire.Type{columns[i].Type}, outcome.failure(model.Execution)
		for _, line := range outcome.lines {
			reply.Rows = append(reply.Rows, []any{columns[i].cell(line)})
		}
	}
	return replies, err
}

func fromResult(query string) string { return " FROM (" + query + ") AS result(r)" }

// outcome is what the runner wrote for a query.
type outcome struct {
	lines []string
	err   *wire.Error
}

func (o outcome) failure(phase model.Stage) *wire.Error {
	if o.err != nil && o.err.Phase == "" {
		o.err.Phase = phase
	}
	return o.err
}

var panicked = rules.Pattern(`(?s)for sql (.*?)\ncaused by\n[^\n]*panicked(?: with message "([^\n]*)")?`)

// complete has the runner fill in the answers. A panic or a crash leaves none, so the queries are then divided.
func (r runner) complete(ctx context.Context, requests []command.Request) ([]outcome, error) {
	if len(requests) == 0 {
		return nil, nil
	}
	r.spec.Files = map[string]string{scratchFile: script(requests)}
	result, err := worker.Run(ctx, r.spec)
	death, died := errors.AsType[*worker.Death](err)
	blame := panicked().FindStringSubmatch(string(result.Stdout))
	switch {
	case err != nil && !died:
		return nil, err
	case died && len(requests) == 1:
		return []outcome{{err: &wire.Error{Kind: death.Kind, Phase: model.Execution, Message: death.Reason}}}, nil
	case blame != nil && len(requests) == 1:
		return []outcome{{err: &wire.Error{Kind: model.Panicked, Message: blame[2]}}}, nil
	case !died && blame == nil:
		return outcomes(result, len(requests))
	}
	cuts := []int{0, len(requests) / 2, len(requests)}
	if at := slices.IndexFunc(requests, func(q command.Request) bool { return blame != nil && q.SQL == blame[1] }); at >= 0 {
		cuts = []int{0, at, at + 1, len(requests)}
	}
	var all []outcome
	for i := range len(cuts) - 1 {
		part, err := r.complete(ctx, requests[cuts[i]:cuts[i+1]])
		if err != nil {
			return nil, err
		}
		all = append(all, part...)
	}
	return all, nil
}

func script(requests []command.Request) string {
	var text strings.Builder
	set := map[string]string{}
	for _, request := range requests {
		for _, key := range slices.Sorted(maps.Keys(set)) {
			if _, kept := request.Settings[key]; !kept {
				fmt.Fprintf(&text, "statement ok\n%s\n\n", oneLine("RESET "+key))
				delete(set, key)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(request.Settings)) {
			if value := request.Settings[key]; set[key] != value {
				set[key] = value
				fmt.Fprintf(&text, "statement ok\n%s\n\n", oneLine(fmt.Sprintf("SET %s = '%s'", key, strings.ReplaceAll(value, "'", "''"))))
			}
		}
		fmt.Fprintf(&text, "query\n%s\n\n", oneLine(request.SQL))
	}
	return text.String()
}

// oneLine keeps a text from starting a record of its own, which could be a shell command.
var oneLine = strings.NewReplacer("\n", " ", "\r", " ").Replace

var escaped = rules.Pattern(`(?s)\\(.)`)

func outcomes(result worker.Result, queries int) ([]outcome, error) {
	var all []outcome
	for _, record := range slt.Parse(scratchFile, result.Files[scratchFile]) {
		message := escaped().ReplaceAllString(record.Pattern, "$1")
		switch {
		case record.Kind == slt.Statement && record.Fails && !strings.HasPrefix(record.Text, "RESET"):
			return nil, fmt.Errorf("the runner refused %s: %s", record.Text, message)
		case record.Kind == slt.Query && record.Fails:
			all = append(all, outcome{err: &wire.Error{Message: message}})
		case record.Kind == slt.Query || record.Kind == slt.Malformed:
			all = append(all, outcome{lines: record.Lines})
		}
	}
	// It fills in the file before it complains of settings that were not restored.
	if result.ExitCode != 0 && !strings.Contains(string(result.Stdout), "left modified configuration") || len(all) != queries {
		return nil, fmt.Errorf("the runner ended with status %d, and answered %d of %d queries\n%s",
			result.ExitCode, len(all), queries, worker.LastLines(string(result.Stdout)+result.Stderr, 5))
	}
	return all, nil
}
