package probe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

const (
	// witnessTries is how many of a cause's calls are run alone before it is given up.
	witnessTries = 3
	// mostOthers is how many further witnesses a finding has.
	mostOthers = 8
	// mostPartsShown is how many of a finding's parts its message names.
	mostPartsShown = 8
)

var aspects = []Aspect{Panic, Value, Null, Answers, Raises, Type, Nullability, ErrorText}

// rank orders a cause's calls for a witness: the worst, on the function's own types, with the plainest and shortest input.
func (p *functionProbe) rank(c *cause) []*trial {
	weights := map[*trial][]int{}
	for _, t := range c.trials {
		query, _ := sql.Call(t.Case)
		oddities := 0
		for _, f := range featuresOf(t.Case) {
			if f.position != anyPosition && isTrait(string(f.trait)) {
				oddities++
			}
		}
		lacksTrait := !slices.Contains(featuresOf(t.Case), feature{trait(c.subject), anyPosition})
		weights[t] = []int{
			slices.Index(aspects, t.aspect()), int(model.FlagOf(lacksTrait)), int(model.FlagOf(p.coerced(t.Case) || untyped(t.Case))), len(t.Settings),
			oddities, len(query) + len(encodingOf(t.Case)), -int(t.ANSI),
		}
		if c.rule != "" {
			weights[t][0] = 0
		}
	}
	return slices.SortedStableFunc(slices.Values(c.trials), func(a, b *trial) int { return slices.Compare(weights[a], weights[b]) })
}

// confirm runs a call alone, on Spark too if it is live and has not seen it. It returns nil unless it goes wrong as before.
func (p *functionProbe) confirm(ctx context.Context, t *trial) (*trial, error) {
	again := t.unasked()
	again.twin = t.twin
	if t.assembled && p.run.Live {
		answers, err := p.run.Oracle.Ask(ctx, []model.Case{t.Case})
		if err != nil {
			return nil, err
		}
		again.spark, again.assembled = answers[0], false
	}
	if err := p.askEngine(ctx, []*trial{again}); err != nil || again.aspect() != t.aspect() {
		return nil, err
	}
	return again, nil
}

func (p *functionProbe) finding(ctx context.Context, c *cause) (finding model.Finding, confirmed bool, err error) {
	ranked := p.rank(c)
	var witness *trial
	for _, t := range first(ranked, witnessTries) {
		if witness, err = p.confirm(ctx, t); witness != nil || err != nil {
			break
		}
	}
	if witness == nil {
		return finding, false, err
	}
	rule := audit.LookupRule(cmp.Or(c.rule, ruleFor(c.subject, witness)))
	if witness, err = p.smallest(ctx, witness); err != nil {
		return finding, false, err
	}
	slices.Sort(c.parts)
	proof := &model.Proof{Witness: p.witness(witness), Calls: len(c.trials), Asserted: p.assertions(c.trials)}
	for _, t := range p.others(c, ranked) {
		if t, err = p.confirm(ctx, t); err != nil {
			return finding, false, err
		} else if t != nil {
			proof.Others = append(proof.Others, p.witness(t))
		}
	}
	fill := p.wording(c, witness)
	finding = model.Finding{
		Rule: rule.ID, Kind: rule.Kind, Severity: rule.Severity, Function: p.Spark.Name, Subject: c.subject, Parts: c.parts,
		Message: fill.Replace(rule.Message), NextStep: fill.Replace(rule.NextStep), SQL: proof.Script(), ANSI: proof.ANSI, Proof: proof,
	}
	if ran := p.tree.Implementation; ran != nil {
		finding.Location = model.Location{File: ran.Defined.File, Line: ran.Defined.Line}
		proof.Implementation = ran.Symbol + " in " + ran.Package
	}
	return finding, true, nil
}

// others are the calls that look least like the first. For a wrong result, calls on other first arguments fill up their number.
func (p *functionProbe) others(c *cause, ranked []*trial) []*trial {
	others := first(firstOfEach(ranked, 1, func(t *trial) string { return p.looks(c, t) })[1:], mostOthers)
	if c.rule != "" || !ranked[0].wrong() || ranked[0].aspect() == Panic || len(ranked[0].Arguments) == 0 {
		return others
	}
	rest := firstOfEach(where(ranked, func(t *trial) bool { return len(t.Arguments) > 0 }), 1, func(t *trial) string { return fmt.Sprint(t.Arguments[0].Values) })[1:]
	rest = where(rest, func(t *trial) bool { return !slices.Contains(others, t) })
	room := min(mostOthers-len(others), len(rest))
	for i := range room {
		others = append(others, rest[i*len(rest)/room])
	}
	return others
}

// looks is equal for two of a cause's calls if a reader would learn nothing from the second.
func (p *functionProbe) looks(c *cause, t *trial) string {
	switch {
	case c.parts != nil || !t.wrong():
		return fmt.Sprint(len(t.Arguments), shapeOf(t.Case), encodingOf(t.Case))
	case t.aspect() != Value && t.aspect() != Null:
		return symptom(t)
	}
	features := slices.DeleteFunc(featuresOf(t.Case), func(f feature) bool { return f.position != anyPosition || !isTrait(string(f.trait)) })
	return fmt.Sprint(symptom(t), len(t.Arguments), features)
}

// smallest shrinks the values of a witness, which takes a live Spark. The traits stay, and with them the cause.
func (p *functionProbe) smallest(ctx context.Context, t *trial) (*trial, error) {
	if !p.run.Live || !t.wrong() || rowWise(t.Case) && hasColumns(t.Case) {
		return t, nil
	}
	return p.shrink(ctx, t, func(t *trial) ([]*trial, error) { return p.smallerValues(ctx, t) }, func(smaller *trial) bool {
		return smaller.wrong() && symptom(smaller) == symptom(t)
	})
}

// ruleFor chooses by the witness where the way of folding has not.
func ruleFor(subject string, t *trial) string {
	switch {
	case t.aspect() == Panic:
		return "probe-panic"
	case subject == string(nullArgument) || subject == string(nullItem) || subject == "column null":
		return "probe-null"
	case t.modeIgnored():
		return "probe-ansi"
	case t.aspect() == Raises && subject == "column":
		return "probe-column"
	case t.aspect() == Raises:
		return "probe-raises"
	case t.aspect() == Answers:
		return "probe-no-error"
	}
	return "probe-value"
}

func (p *functionProbe) witness(t *trial) model.Witness {
	query, _ := sql.Call(t.Case)
	return model.Witness{
		SQL: query, ANSI: t.ANSI, Settings: t.Settings, EngineSQL: p.engine.Script(t.Case),
		Spark: t.spark, Engine: t.engine, Assembled: t.assembled,
	}
}

func (p *functionProbe) wording(c *cause, t *trial) *strings.Replacer {
	shown := first(c.parts, mostPartsShown)
	positions := slices.DeleteFunc(slices.Clone(shown), func(part string) bool { return strings.HasPrefix(part, "(") })
	lists := slices.DeleteFunc(slices.Clone(shown), func(part string) bool { return !strings.HasPrefix(part, "(") })
	parts := strings.Trim(model.FoldVariants(positions)+"; "+strings.Join(lists, ", "), "; ")
	if more := len(c.parts) - mostPartsShown; more > 0 {
		parts += fmt.Sprintf(" and %d more", more)
	}
	nullability := map[model.Flag]string{model.Yes: "nullable", model.No: "not nullable"}
	return strings.NewReplacer(
		"{function}", p.Spark.Name, "{release}", p.run.Oracle.Runtime().Version, "{subject}", c.subject, "{when}", phrase(c.subject),
		"{parts}", cmp.Or(parts, "every call that was tried"), "{mode}", t.mode(),
		"{spark}", deed(t.spark), "{engine}", deed(t.engine), "{spark_type}", string(t.spark.Type), "{engine_type}", string(t.engine.Type),
		"{spark_nullable}", nullability[t.spark.Nullable], "{engine_nullable}", nullability[t.engine.Nullable])
}

// deed says in brief what one side did. The proof has its whole answer.
func deed(answer model.Answer) string {
	switch failure := answer.Failure; {
	case failure == nil:
		return "gives " + answer.String()
	case failure.Kind == model.Raised && failure.Class != "" && !strings.Contains(failure.Class, " "):
		return "raises " + failure.Class
	}
	return map[model.FailureKind]string{
		model.Raised: "raises an error", model.Panicked: "panics", model.Crashed: "crashes", model.Hung: "hangs",
		model.OutOfMemory: "runs out of memory",
	}[answer.Failure.Kind]
}

func compareFindings(a, b model.Finding) int {
	order := causes().Order
	return cmp.Or(cmp.Compare(slices.Index(order, a.Rule), slices.Index(order, b.Rule)), audit.CompareFindings(a, b))
}

// markAliases points a finding at the same one under another of the function's names.
func markAliases(probes []*functionProbe) {
	seen := map[string]bool{}
	key := func(name string, f model.Finding) string {
		return fmt.Sprint(name, f.Rule, f.Subject, f.Proof.Implementation)
	}
	for _, p := range probes {
		for _, f := range p.findings {
			if at := slices.IndexFunc(p.Spark.Aliases, func(alias string) bool { return seen[key(alias, f)] }); at >= 0 {
				f.Proof.SameAs = p.Spark.Aliases[at]
			} else {
				seen[key(f.Function, f)] = true
			}
		}
	}
}
