package probe

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
)

// Function is one SQL name to probe.
type Function struct {
	Spark *model.SparkFunction
	// Cases gives its calls, each with its mode. Plain ones come first.
	Cases func() ([]model.Case, error)
	// Tree gives what the engine's tree says of it. It is nil if no tree is read.
	Tree func() model.EngineFunction
	// Omitted is why it has no cases, if that is known.
	Omitted string
}

// Run is one run of an engine against Spark.
type Run struct {
	// Oracle must be safe for concurrent use.
	Oracle oracle.Engine
	// Live is set if the oracle can answer calls that were never recorded.
	Live bool
	// Engines are instances of the engine under test. Each takes one function at a time.
	Engines []oracle.Engine
	Profile *model.Profile
	Seed    uint64
	// Budget is how long to go on with further cases, from the start of the run.
	Budget time.Duration
	// Progress, if set, is told how many of the functions that the engine has are done.
	Progress func(done, total int)
	// Saver, if set, gets the engine's answer to each of the functions' cases.
	Saver *Saver
}

// Probe returns the run's description and its findings, worst first. After an
// error an engine is dead, and they cover only the functions that were done by then.
func (r *Run) Probe(ctx context.Context, functions []Function) (*model.Probe, []model.Finding, error) {
	deadline := time.Now().Add(r.Budget)
	probes := make([]*functionProbe, len(functions))
	for i, function := range functions {
		probes[i] = &functionProbe{Function: function, run: r, summary: model.ProbedFunction{
			Name: function.Spark.Name, Status: model.ProbeUntested, Reason: "the run ended before it was done",
		}}
	}
	err := r.each(ctx, probes, func(ctx context.Context, p *functionProbe, _ int) error { return p.pilot(ctx) })
	present := slices.DeleteFunc(slices.Clone(probes), func(p *functionProbe) bool { return !p.present })
	var counting sync.Mutex
	done := 0
	if err == nil {
		err = r.each(ctx, present, func(ctx context.Context, p *functionProbe, left int) error {
			share := time.Until(deadline) / time.Duration((left+len(r.Engines)-1)/len(r.Engines))
			err := p.probe(ctx, time.Now().Add(share))
			counting.Lock()
			defer counting.Unlock()
			if done++; r.Progress != nil && err == nil {
				r.Progress(done, len(present))
			}
			return err
		})
	}
	description := &model.Probe{
		Spark: r.Oracle.Runtime(), Engine: r.Engines[0].Runtime(), Seed: r.Seed, Functions: []model.ProbedFunction{},
	}
	findings := []model.Finding{}
	markAliases(probes)
	for _, p := range probes {
		description.Functions, findings = append(description.Functions, p.summary), append(findings, p.findings...)
	}
	slices.SortStableFunc(findings, compareFindings)
	return description, findings, err
}

// each gives every function an engine in turn, and tells it how many functions are left, itself among them.
func (r *Run) each(ctx context.Context, probes []*functionProbe, work func(context.Context, *functionProbe, int) error) error {
	idle := make(chan oracle.Engine, len(r.Engines))
	for _, engine := range r.Engines {
		idle <- engine
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, p := range probes {
		p.engine = <-idle
		group.Go(func() error {
			defer func() { idle <- p.engine }()
			if err := context.Cause(ctx); err != nil {
				return err
			}
			return work(ctx, p, len(probes)-i)
		})
	}
	return group.Wait()
}
