package gate

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// Run is what a running engine showed. It has an edition of its own, since an update without that engine leaves it alone.
type Run struct {
	Edition
	// Functions has each function that was exercised, with "RULE SUBJECT" for each of its errors and warnings.
	Functions map[string][]string `yaml:"functions,required"`
}

func (r Run) size() (findings int) {
	for _, keys := range r.Functions {
		findings += len(keys)
	}
	return findings
}

func withRun(runs map[string]Run, name string, run Run) map[string]Run {
	all := map[string]Run{}
	maps.Copy(all, runs)
	all[name] = run
	return all
}

// runName tells apart the pairs of engine and oracle, which are asked different calls. It holds no version, path or host.
func runName(record *model.Record) string {
	kind := func(runtime model.Runtime) string {
		via, _, _ := strings.Cut(runtime.Via, ":")
		return via
	}
	return brief(strings.ToLower(kind(record.Probe.Engine) + " against " + kind(record.Probe.Spark)))
}

// exercisedIn returns the functions that a running engine answered for.
func exercisedIn(record *model.Record) map[string]bool {
	names := map[string]bool{}
	for i := 0; record.Probe != nil && i < len(record.Probe.Functions); i++ {
		if function := record.Probe.Functions[i]; function.Status == model.ProbeExercised {
			names[function.Name] = true
		}
	}
	return names
}

func (c *comparison) run() Run {
	run := Run{Edition: c.now.Edition, Functions: keysByFunction(c.proven, c.unaccepted)}
	run.Catalog = c.functionsFingerprint()
	for name := range c.exercised {
		if run.Functions[name] == nil {
			run.Functions[name] = []string{}
		}
	}
	return run
}

// compareRun holds what a running engine showed to what the same kind of run showed before.
func (c *comparison) compareRun() {
	if c.Probe == nil {
		for _, name := range slices.Sorted(maps.Keys(c.before.Proven)) {
			c.note("What a running engine showed (%s) was not checked; pass --engine.", name)
		}
		return
	}
	name, now := runName(c.Record), c.run()
	before, recorded := c.before.Proven[name]
	if recorded = recorded && c.before.Profile == c.now.Profile; !recorded {
		before = Run{}
	}
	excused := !before.sameSpark(now.Edition)
	switch {
	case !recorded:
		c.note("The baseline holds no run of this kind (%s): what it shows is only advisory until 'sparkaudit gate --update' with this --engine.", name)
	case excused || before.RuleSet < now.RuleSet:
		c.note("The baseline's run (%s) is from another Spark or older rules: what only this one can show is advisory "+
			"until 'sparkaudit gate --update' with this --engine.", name)
	}
	for _, gone := range c.compareFindings(c.proven, before.Functions, before.RuleSet, excused) {
		if c.exercised[gone.Function] {
			c.gate.Fixed = append(c.gate.Fixed, gone)
		}
	}
	for _, function := range c.Functions {
		_, ran := before.Functions[function.Name]
		if _, runs := now.Functions[function.Name]; ran && !runs {
			c.lose(loss{"gate-function-not-run", function.Name, model.Location{}, nil, excused})
		}
	}
}

// couldShow reports whether this run would have raised what an entry accepts.
func (c *comparison) couldShow(a *Acceptance) bool {
	if strings.HasPrefix(a.Rule, ratchet().RunRules) {
		return c.exercised[a.Function] && (c.Profile == "" || len(a.Profiles) > 0)
	}
	// Under a profile, an entry that does not name it may be about the other mode.
	return c.Profile == "" || len(a.Profiles) > 0 || audit.LookupRule(a.Rule) == nil
}
