package scala

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
)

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
			d.citeMember(model.FactSignature, root, contract.Types)
		}
	}
}

func (d *description) parameters(arity int) []model.Parameter {
	positions, parameters := make([]position, arity), make([]model.Parameter, arity)
	rewritten := d.coercionLost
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
