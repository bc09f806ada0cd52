package probe

import (
	"cmp"
	"context"
	"slices"
	"time"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/wire"
)

const (
	// pilotCalls is how many calls settle whether the engine has a function.
	pilotCalls = 12
	// budgetBatch is how many further calls are put between two looks at the clock.
	budgetBatch   = 200
	mostOversized = 2
)

// functionProbe is the work on one function.
type functionProbe struct {
	Function
	run    *Run
	engine oracle.Engine
	// present is set if the engine seems to have the function.
	present bool
	tree    model.EngineFunction
	// trials are those of the function's cases. byKey has them by cases.Key, in either mode.
	trials []*trial
	byKey  map[string][]*trial
	// castSignatures are the lists of types for which Spark was seen to cast an argument.
	castSignatures map[string]bool

	oversized int
	summary   model.ProbedFunction
	findings  []model.Finding
}

// pilot spares a function that the engine lacks all but a few calls, and Spark all of them.
func (p *functionProbe) pilot(ctx context.Context) error {
	all, err := p.Cases()
	if all = p.run.Profile.Cases(all); len(all) == 0 {
		p.summary.Reason = cmp.Or(p.Omitted, "there is no case for it")
		return err
	}
	// The first are plain, and the others show whether it lacks only some uses.
	sample := slices.Clone(first(all, pilotCalls/2))
	for i := 1; i <= pilotCalls/2; i++ {
		sample = append(sample, all[(len(all)-1)*i/pilotCalls*2])
	}
	answers, err := p.engine.Ask(ctx, sample)
	if err != nil {
		return err
	}
	lacking := slices.IndexFunc(answers, func(a model.Answer) bool { return a.Failure != nil && a.Failure.Kind == model.NotImplemented })
	if p.present = lacking < 0 || slices.ContainsFunc(answers, answered); p.present {
		return nil
	}
	p.summary.Status, p.summary.Reason = model.ProbeNotImplemented, answers[lacking].Failure.Message
	return p.run.Saver.add(sample, answers)
}

// answered leaves out a refusal, which an engine may give before it finds that it lacks the function.
func answered(a model.Answer) bool {
	return Exercised(a) && !raisesAt(a, model.Analysis) && !raisesAt(a, model.Parsing)
}

func (p *functionProbe) probe(ctx context.Context, deadline time.Time) error {
	p.byKey = map[string][]*trial{}
	defer func() { p.trials, p.byKey, p.tree = nil, nil, model.EngineFunction{} }()
	if p.Tree != nil {
		p.tree = p.Tree()
	}
	calls, err := p.Cases()
	if err == nil {
		err = p.try(ctx, calls)
	}
	if err == nil && p.run.Live { // It can say whether the engine's tests are right.
		err = p.try(ctx, cases.InBothModes(p.testedRows()))
	}
	if err == nil {
		err = p.spend(ctx, deadline)
	}
	if err != nil {
		return err
	}
	p.noteCasts()
	columns := p.assemble()
	if err := p.askEngine(ctx, columns); err != nil {
		return err
	}
	p.count(slices.Concat(p.trials, columns))
	shrunk, err := p.isolateColumns(ctx, columns)
	if err != nil {
		return err
	}
	var findings []model.Finding
	for _, cause := range p.fold(shrunk) {
		finding, confirmed, err := p.finding(ctx, cause)
		if err != nil {
			return err
		}
		if confirmed {
			findings = append(findings, finding)
		} else {
			p.untested("a divergence did not repeat when its query ran alone", len(cause.trials))
		}
	}
	if p.findings = findings; p.summary.Compared > 0 {
		p.summary.Status, p.summary.Reason = model.ProbeExercised, ""
	} else {
		p.summary.Reason = commonest(p.summary.Untested)
	}
	return nil
}

func (p *functionProbe) spend(ctx context.Context, deadline time.Time) error {
	if !time.Now().Before(deadline) {
		return nil
	}
	var batch []model.Case
	fruitful := where(p.trials, func(t *trial) bool { return t.compared() && t.spark.Failure == nil && t.engine.Failure == nil })
	for c := range cases.Mutations(casesOf(fruitful), p.run.Seed+1) {
		if batch = append(batch, c); len(batch) < budgetBatch {
			continue
		}
		if err := p.try(ctx, cases.InBothModes(batch)); err != nil || !time.Now().Before(deadline) {
			return err
		}
		batch = nil
	}
	return p.try(ctx, cases.InBothModes(batch))
}

// try puts cases that are new to Spark, and then to the engine.
func (p *functionProbe) try(ctx context.Context, calls []model.Case) error {
	var fresh []*trial
	for _, c := range p.run.Profile.Cases(calls) {
		key := cases.Key(c)
		if slices.ContainsFunc(p.byKey[key], func(t *trial) bool { return t.ANSI == c.ANSI }) {
			continue
		}
		t := &trial{Case: c}
		if others := p.byKey[key]; others != nil {
			t.twin, others[0].twin = others[0], t
		}
		p.byKey[key], fresh = append(p.byKey[key], t), append(fresh, t)
	}
	answers, err := p.run.Oracle.Ask(ctx, casesOf(fresh))
	if err != nil {
		return err
	}
	for i, t := range fresh {
		if t.spark = answers[i]; !Binding(t.spark) && t.twin != nil {
			t.twin.twin = nil
		}
	}
	p.trials = append(p.trials, fresh...)
	fresh = where(fresh, func(t *trial) bool { return Binding(t.spark) && p.affords(t) })
	if err := p.askEngine(ctx, where(fresh, func(t *trial) bool { return t.twin == nil || t.ANSI == model.Yes })); err != nil {
		return err
	}
	rest := where(fresh, func(t *trial) bool { return !t.asked && (p.run.Saver != nil || !t.foregone()) })
	if err := p.askEngine(ctx, rest); err != nil {
		return err
	}
	for _, t := range fresh {
		if t.asked && err == nil {
			err = p.run.Saver.add([]model.Case{t.Case}, []model.Answer{t.engine})
		}
	}
	return err
}

// affords lets only a function's first oversized calls through, since each may take the engine seconds and all its memory.
func (p *functionProbe) affords(t *trial) bool {
	if wire.Oversized(t.spark.Outcome()) {
		p.oversized++
		if p.oversized > mostOversized {
			p.untested("others showed what the engine does with a call that is too large", 1)
			return false
		}
	}
	return true
}

// foregone reports whether a call with ANSI off can tell nothing that it did not with ANSI on:
// Spark answers alike, nothing failed while it ran, and the engine had it right. That is most calls.
func (t *trial) foregone() bool {
	on := t.twin
	return !Exercised(on.engine) || on.right() && !t.modeMatters() && !raisesAt(t.spark, model.Execution) &&
		t.spark.Type == on.spark.Type && t.spark.Nullable == on.spark.Nullable && !hasColumns(t.Case)
}

func (p *functionProbe) askEngine(ctx context.Context, trials []*trial) error {
	if len(trials) == 0 {
		return nil
	}
	calls := casesOf(trials)
	for i, t := range trials {
		calls[i].Outcome = t.spark.Outcome()
	}
	answers, err := p.engine.Ask(ctx, calls)
	for i, answer := range answers {
		trials[i].settle(answer)
	}
	return err
}

func (p *functionProbe) count(trials []*trial) {
	for _, t := range trials {
		switch {
		case t.compared():
			if p.summary.Compared++; t.aspect() != "" {
				p.summary.Diverged++
			}
		case !Binding(t.spark):
			p.untested("Spark has no answer to hold the engine to", 1)
		case t.asked && t.engine.Failure.Kind == model.NotImplemented:
			p.untested("the engine says that it does not implement this use", 1)
		case t.asked:
			p.untested(cmp.Or(t.engine.Failure.Message, "the call did not reach the function"), 1)
		}
	}
}

func (p *functionProbe) untested(reason string, calls int) {
	if p.summary.Untested == nil {
		p.summary.Untested = map[string]int{}
	}
	p.summary.Untested[reason] += calls
}

func commonest(counts map[string]int) string {
	best := ""
	for key, count := range counts {
		if cmp.Or(cmp.Compare(count, counts[best]), cmp.Compare(best, key)) > 0 {
			best = key
		}
	}
	return best
}
