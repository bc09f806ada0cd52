package scala

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
)

const (
	// longestCall is longer than any fixed list of parameters, so a function that takes it or one fewer is variadic.
	longestCall = 13
	// maxRuns bounds the combinations of choices that are tried for one question.
	maxRuns = 600
)

// readArities finds the numbers of arguments that Spark accepts, and returns why it cannot, if so.
func (d *description) readArities() string {
	if class := d.entry.class(); !class.Object && d.entry.builds == nil && d.entry.Node.Get("function").Is("generic_function") {
		callable, _ := d.Callable(class)
		d.parserOnly = len(callable) == 0
	}
	reason := d.tryArities()
	if len(d.arities) == 0 && reason == "" { // a setting may have to turn the function on
		d.switchedOff = true
		reason = d.tryArities()
	}
	if len(d.arities) == 0 {
		return cmp.Or(reason, "no call of it was found that Spark accepts")
	}
	return cmp.Or(reason, d.readRoots())
}

func (d *description) tryArities() string {
	var failure *eval.Unknown
	for arity := range longestCall + 1 {
		found := false
		exhausted := d.Explore(maxRuns, func(r *eval.Run) bool {
			r.Defaults = !d.switchedOff
			c := d.build(r, arity)
			if c.failure != nil {
				failure = c.failure
			}
			if found = c.root != nil && d.accepts(c); found {
				arity = len(c.arguments)
				d.roots = appendNew(d.roots, c.root.Class)
			}
			return !found
		})
		if !exhausted {
			return "its builder tests too many combinations of its arguments"
		}
		if found {
			d.arities = appendNew(d.arities, arity)
		}
	}
	if failure != nil {
		return d.explain(failure)
	}
	return ""
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// repetition says from which arity on further arguments may be added, and how many at a time. The step is 0 if none may.
func repetition(arities []int) (from, step int) {
	last := len(arities) - 1
	if last < 1 || arities[last] < longestCall-1 {
		return 0, 0
	}
	step = arities[last] - arities[last-1]
	for last > 0 && arities[last]-arities[last-1] == step {
		last--
	}
	return arities[last], step
}

// readRoots finds the classes that calls become, and keeps only enough arities to show a variadic function's pattern.
func (d *description) readRoots() (reason string) {
	if from, step := repetition(d.arities); step > 0 {
		d.step = step
		d.arities = slices.DeleteFunc(d.arities, func(arity int) bool { return arity > max(from, 1)+step+1 })
	}
	for _, arity := range d.arities {
		d.Explore(maxRuns, func(r *eval.Run) bool {
			c := d.build(r, arity)
			if c.root != nil && !slices.Contains(d.roots, c.root.Class) && r.Possible(func() bool { return d.accepts(c) }) {
				d.roots = append(d.roots, c.root.Class)
			}
			return d.entry.class().Object && isExpression(d.roots[0]) // only a builder has a choice of classes
		})
	}
	for _, root := range d.roots {
		if problem := d.addClass(root, "expression"); problem != "" {
			reason = problem
		}
	}
	return reason
}

// position is what all accepted calls of one arity have in one place.
type position struct {
	types, declared  eval.TypeSet
	variable, lambda bool
	// guessed is set if a check that is not understood may refuse some of the types.
	guessed, undeclared bool
}

func (d *description) readSignatures() {
	if d.step > 2 {
		d.Doubt(model.FactSignature, "its arguments repeat in groups of more than two")
		return
	}
	if d.parserOnly && slices.ContainsFunc(d.roots[0].Constructors[0].Parameters(), func(p program.Parameter) bool {
		return strings.HasPrefix(p.Type, "Seq[")
	}) {
		d.Doubt(model.FactSignature, "only SQL's own syntax can call it, with a list of any length")
		return
	}
	for _, arity := range d.arities {
		d.Signatures = append(d.Signatures, model.Signature{Parameters: d.parameters(arity)})
	}
	if d.step > 0 {
		d.foldRepeats()
	}
	for _, root := range d.roots {
		d.Cite(model.FactSignature, root.Node.Get("name").Location())
		if contract := contractOf(root); contract != nil {
			d.cite(model.FactSignature, root, contract.Types)
		}
	}
}

func (d *description) parameters(arity int) []model.Parameter {
	positions, parameters := make([]position, arity), make([]model.Parameter, arity)
	rewritten := false
	complete := d.Explore(maxRuns, func(r *eval.Run) bool {
		r.Defaults = !d.switchedOff
		c := d.build(r, arity)
		if c.root == nil {
			return true
		}
		declared := make([]eval.TypeSet, arity)
		for i, argument := range c.arguments {
			declared[i] = argument.Type.Set()
		}
		if !d.accepts(c) {
			return true
		}
		c.analysed(c.root, 0, func(node *eval.Instance) bool {
			rewritten = rewritten || node.Class.Is(d.rewritten...)
			return true
		})
		for i, argument := range c.arguments {
			positions[i].add(c, argument, declared[i])
			if parameters[i].Name == "" {
				parameters[i].Name = c.nameOf(argument)
			}
		}
		return isExpression(c.root.Class)
	})
	complete = complete && isExpression(d.roots[0])
	for i, p := range positions {
		parameters[i].Constant = complete && !p.variable && !p.guessed
		types := p.types
		switch {
		case p.lambda:
			parameters[i].Types = []model.Type{"function"}
			continue
		case rewritten || !complete || p.guessed && p.undeclared:
			continue
		case p.guessed:
			types = p.declared
		}
		if types|eval.Untyped() == d.AllTypes() {
			parameters[i].AnyType = !p.guessed
		} else {
			parameters[i].Types = (types &^ eval.Untyped()).Bases()
		}
	}
	return parameters
}

func (p *position) add(c *call, argument *eval.Argument, declared eval.TypeSet) {
	p.variable = p.variable || argument.Foldable != model.Yes
	p.lambda = p.lambda || argument.Lambda
	p.guessed = p.guessed || c.Guess != nil || c.obscure
	if !slices.Contains(c.cast, argument) {
		p.types |= argument.Type.Set()
		p.declared |= declared
		p.undeclared = p.undeclared || !slices.Contains(c.declared, argument)
	}
}

// nameOf is the name of the root's field that holds an argument, if there is one.
func (c *call) nameOf(argument *eval.Argument) string {
	for i, field := range c.Fields(c.root) {
		parameter := c.root.Class.Constructors[0].Parameters()[i]
		if parameter.Default != nil && !strings.Contains(parameter.Type, expressions().Traits.Expression) {
			continue
		}
		value, _ := c.Passively(func() eval.Value { return field })
		if items, _ := c.Items(value); value == argument || slices.Contains(items, eval.Value(argument)) {
			return parameter.Name
		}
	}
	return ""
}

// foldRepeats makes the last signature variadic, and drops those that the one before it would then cover.
func (d *description) foldRepeats() {
	last := len(d.Signatures) - 1
	for ; last > 0; last-- {
		shorter := model.Signature{Parameters: d.Signatures[last-1].Parameters, Variadic: true, Paired: d.step == 2}
		covered := len(shorter.Parameters) >= d.step && len(shorter.Parameters)+d.step == len(d.Signatures[last].Parameters)
		for i, parameter := range d.Signatures[last].Parameters {
			repeated, _ := shorter.Parameter(i)
			covered = covered && slices.Equal(repeated.Types, parameter.Types) &&
				repeated.AnyType == parameter.AnyType && repeated.Constant == parameter.Constant
		}
		if !covered {
			break
		}
	}
	if last == len(d.Signatures)-1 { // no pattern showed, so only the arity of longer calls is known
		longer := make([]model.Parameter, len(d.Signatures[last].Parameters)+d.step)
		d.Signatures, last = append(d.Signatures, model.Signature{Parameters: longer}), last+1
	}
	d.Signatures = d.Signatures[:last+1]
	d.Signatures[last].Variadic, d.Signatures[last].Paired = true, d.step == 2
}

func (d *description) implicitCasts() model.Flag {
	casts := survey(d, func(c *call) (model.Flag, bool) {
		flag := model.No
		c.analysed(c.root, 0, func(node *eval.Instance) bool {
			if contract := contractOf(node.Class); contract != nil && contract.Casts {
				flag = model.Yes
			} else if flag == model.No && node.Class.Is(d.coerced...) {
				flag = model.Unestablished
			}
			return true
		})
		return flag, true
	})
	flag, _ := casts.only()
	return flag
}

// readAnalyserRules finds the classes that the analyser treats specially, from the patterns in its rules.
func (rd *reader) readAnalyserRules() {
	for _, name := range rd.program.Names() {
		if slices.ContainsFunc(expressions().CoercionRules, func(end string) bool { return strings.HasSuffix(name, end) }) &&
			!slices.Contains(expressions().OtherRules, name) {
			symbol := rd.Named(name)
			rd.coerced = slices.Concat(rd.coerced, matchedClasses(symbol.Class), matchedClasses(symbol.Object))
		}
	}
	for _, path := range expressions().RewritingRules {
		outer, inner, nested := strings.Cut(path, ".")
		symbol := rd.Named(outer)
		if nested && symbol.Class != nil {
			symbol = symbol.Class.Nested(inner)
		}
		if rd.rewritten = matchedClasses(symbol.Object); len(rd.rewritten) > 0 {
			return
		}
	}
}

func matchedClasses(rule *program.Template) (names []string) {
	if rule == nil {
		return nil
	}
	for clause := range rule.Node.All("case_clause") {
		pattern := clause.Get("pattern")
		if pattern.Is("capture_pattern") {
			pattern = pattern.Get("pattern")
		}
		name := pattern.Get("type").Text()
		if name != "" && name != expressions().Traits.Expression && !slices.ContainsFunc(expressions().Contracts, func(c contract) bool { return c.Trait == name }) {
			names = appendNew(names, name)
		}
	}
	return names
}
