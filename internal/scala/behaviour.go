package scala

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/reach"
)

// maxGuards is how many guards of one kind are kept.
const maxGuards = 3

const modeLost = "the setting of the mode was not found"

// traces follows the code of every way to build a call, in one mode.
func (d *description) traces(mode model.Flag) (traces []*reach.Trace) {
	for _, arity := range d.arities {
		complete := d.Explore(maxRuns, func(r *eval.Run) bool {
			r.Mode = mode
			c := d.build(r, arity)
			if c.root == nil || !slices.Contains(d.roots, c.root.Class) {
				return true
			}
			c.expand(c.root, 0)
			d.shapes[d.tracer.Shape(r, c.root)] = true
			traces = distinct.Append(traces, d.tracer.Expression(r, c.root))
			d.noteSettings(r.Settings)
			return true
		})
		d.untraced = d.untraced || !complete
	}
	d.untraced = d.untraced || len(traces) == 0
	return traces
}

// expand builds every replacement in a tree. That may take choices, which a trace cannot make.
func (c *call) expand(value eval.Value, depth int) {
	c.analysed(value, depth, func(node *eval.Instance) bool {
		for i, field := range c.Fields(node) {
			if node.Class.Constructors[0].Parameters()[i].Type == "String" { // it may name a helper
				c.Force(field)
			}
		}
		replacement := c.replacement(node)
		if !slices.Contains(c.children(node), replacement) {
			c.expand(replacement, depth+1)
		}
		return true
	})
}

// readBehaviour reads the facts that lie in the code which evaluates the function.
func (d *description) readBehaviour() {
	on := d.traces(model.Yes)
	off := on
	if d.readsMode || slices.ContainsFunc(on, func(trace *reach.Trace) bool { return trace.ReadsMode }) {
		off = d.traces(model.No)
	}
	all := slices.Concat(on, off)
	if class := d.entry.class(); class.Object {
		d.Once(func(r *eval.Run) {
			builder := d.tracer.Builder(r, class, expressions().Members.Build)
			all, off = append(all, builder), append(slices.Clone(off), builder)
		})
	}
	gap := ""
	if d.untraced {
		gap = "not every way to build a call of it could be followed"
	}
	for _, trace := range all {
		gap = cmp.Or(d.merge(trace, off), gap)
	}
	gap = cmp.Or(gap, d.lostSetting)
	d.Logic = d.tracer.Logic(all)
	d.readMode(on, off, gap)
	d.Collation = d.marked(model.FactCollation, all, gap)
	if len(d.Evaluation) == 0 {
		gap = cmp.Or(gap, "the analyser or the optimiser evaluates it, not the expression")
	}
	if zoned := d.roots[0].Ancestor(expressions().Traits.TimeZoneAware); zoned != nil && gap != "" {
		d.TimeZone = model.Yes
		d.Cite(model.FactTimeZone, zoned.Node.Get("name").Location())
	} else {
		d.TimeZone = d.marked(model.FactTimeZone, all, gap)
	}
	d.citeEvaluation(gap)
	slices.SortFunc(d.Settings, func(a, b model.Setting) int { return cmp.Compare(a.Key, b.Key) })
}

func (d *description) citeEvaluation(gap string) {
	if gap != "" {
		d.Doubt(model.FactEvaluation, gap)
		d.Doubt(model.FactErrors, gap)
	} else if d.errorsLost {
		d.Doubt(model.FactErrors, "the file of error classes was not found")
	} else if d.mode == nil {
		d.Doubt(model.FactErrors, modeLost) // which of them it raises only in ANSI mode
	}
	if len(d.Evaluation) > 0 {
		d.Cite(model.FactEvaluation, d.Evaluation[0].Location)
	}
	if at := slices.IndexFunc(d.Errors, func(thrown model.ThrownError) bool { return !thrown.Analysis }); at >= 0 {
		d.Cite(model.FactErrors, d.Errors[at].Location)
	}
}

// merge adds a trace to the function, and returns why it is incomplete, if so.
func (d *description) merge(trace *reach.Trace, off []*reach.Trace) (gap string) {
	for _, code := range trace.Code {
		d.Evaluation = distinct.Append(d.Evaluation, code)
	}
	for _, class := range trace.Classes {
		if class.Role == "helper" {
			d.noteClass(class.Template, class.Role)
		} else if reason := d.addClass(class.Template, class.Role); reason != "" {
			// What the function asks of its replacement may have been that class's to answer.
			gap, d.Nullable, d.ResultType = reason, model.NullableUnestablished, nil
			d.PropagatesNull, d.Deterministic = model.Unestablished, model.Unestablished
			d.withdraw(model.FactNullable, reason)
			d.withdraw(model.FactResultType, reason)
		}
	}
	for _, guard := range trace.Guards {
		others := slices.DeleteFunc(slices.Clone(d.Guards), func(known model.Guard) bool { return known.Kind != guard.Kind })
		if len(others) < maxGuards {
			d.Guards = distinct.Append(d.Guards, guard)
		}
	}
	for _, thrown := range trace.Errors {
		thrown.ANSIOnly = !slices.ContainsFunc(off, func(legacy *reach.Trace) bool { return slices.Contains(legacy.Errors, thrown) })
		if !slices.ContainsFunc(d.Errors, func(known model.ThrownError) bool {
			return known.Class == thrown.Class && known.Analysis == thrown.Analysis && known.ANSIOnly == thrown.ANSIOnly
		}) {
			d.Errors = append(d.Errors, thrown)
		}
	}
	d.noteSettings(trace.Settings)
	for _, unknown := range trace.Gaps {
		gap = d.explain(unknown)
	}
	for _, absent := range trace.Absent {
		if isSparks(absent) {
			gap = d.lose(absent)
		}
	}
	return gap
}

// noteSettings lists settings. The mode is listed only if it proves to matter.
func (d *description) noteSettings(settings []*eval.Setting) {
	for _, setting := range settings {
		if setting.Lost != nil {
			d.lostSetting = d.lose(*setting.Lost)
		} else if setting.Key == eval.ModeKey() {
			d.readsMode = true
		} else if !slices.ContainsFunc(expressions().IgnoredSettings, func(start string) bool { return strings.HasPrefix(setting.Key, start) }) {
			d.Settings = distinct.Append(d.Settings, setting.Setting)
		}
	}
}

// readMode looks for a flag that the code reads, and that has another value in the other mode.
func (d *description) readMode(on, off []*reach.Trace, gap string) {
	flagsOf := func(traces []*reach.Trace) (flags []reach.Flag) {
		for _, trace := range traces {
			flags = append(flags, trace.Flags...)
		}
		return flags
	}
	for _, pair := range [][2][]reach.Flag{{flagsOf(on), flagsOf(off)}, {flagsOf(off), flagsOf(on)}} {
		for _, flag := range pair[0] {
			changed := !slices.Contains(pair[1], flag) && slices.ContainsFunc(pair[1], func(other reach.Flag) bool { return other.At == flag.At })
			if changed && len(d.Evidence[model.FactANSI]) < maxGuards {
				d.Cite(model.FactANSI, flag.At.Location())
			}
		}
	}
	for _, trace := range on {
		if trace.Obscure != nil {
			gap = d.explain(trace.Obscure)
		} else if trace.ModeOperator.File != "" {
			gap = "it divides with an operator that reads the mode, at " + trace.ModeOperator.String()
		}
	}
	if d.mode == nil {
		gap = modeLost
	}
	switch {
	case len(d.Evidence[model.FactANSI]) > 0 && d.mode != nil:
		d.ANSISensitive = model.Yes
		d.Settings = append(d.Settings, d.mode.Setting)
	case gap != "":
		d.Doubt(model.FactANSI, gap)
	default:
		d.ANSISensitive = model.No
		d.Cite(model.FactANSI, definition(d.roots[0]))
	}
}

func (d *description) marked(fact model.Fact, traces []*reach.Trace, gap string) model.Flag {
	for _, trace := range traces {
		if at, found := trace.Markers[fact]; found {
			d.Cite(fact, at)
			return model.Yes
		}
	}
	if gap != "" {
		d.Doubt(fact, gap)
		return model.Unestablished
	}
	return model.No
}
