package cases

import (
	"cmp"
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

const (
	// mostTested is how many calls of Spark's tests are taken, and mostTestedForms how many of their lists of types.
	mostTested      = 150
	mostTestedForms = 6
	// longestTested keeps a test's very long arguments out of the recording, in bytes of SQL.
	longestTested = 400
	// mostArguments is the arity up to which a variadic function is called.
	mostArguments = 3
)

// form is one list of argument types, with an ordinary call of them.
type form struct {
	pools []*pool
	base  model.Case
}

func (g *generator) rowWise() bool {
	return g.function.Kind != model.Aggregate && g.function.Kind != model.Window
}

func (g *generator) call(arguments []model.Argument, target model.Type) model.Case {
	c := model.Case{Function: g.function.Name, Arguments: arguments, Target: target}
	if g.function.Kind != model.Scalar {
		c.Kind = g.function.Kind
	}
	return c
}

// formOf makes columns of the first arguments of a function of many rows.
func (g *generator) formOf(pools []*pool, target model.Type, columns int) form {
	arguments := make([]model.Argument, len(pools))
	for i, p := range pools {
		if arguments[i] = constant(p.usual(i)); i < columns && !g.rowWise() && !g.parameter(len(pools), i).Constant {
			all := slices.Concat(p.plain, p.edges)
			arguments[i] = column(all[i%len(all)], all[(2*i+1)%len(all)], all[(3*i+2)%len(all)])
		}
	}
	return form{pools, g.call(arguments, target)}
}

// parameter joins what the signatures of an arity say of a position.
func (g *generator) parameter(arity, position int) (joined model.Parameter) {
	for _, signature := range g.function.Signatures {
		if p, found := signature.Parameter(position); found && signature.Takes(arity) {
			joined.Types = append(joined.Types, p.Types...)
			joined.AnyType, joined.Constant = joined.AnyType || p.AnyType, joined.Constant || p.Constant
		}
	}
	return joined
}

func takes(p model.Parameter, t model.Type) bool {
	return p.AnyType || len(p.Types) == 0 || slices.Contains(p.Types, t.Base())
}

func (g *generator) arities() (arities []int) {
	if only := onlyArities(g.function.Name); only != nil {
		return only
	}
	for arity := range 9 {
		if slices.ContainsFunc(g.function.Signatures, func(s model.Signature) bool {
			return s.Takes(arity) && (arity <= max(len(s.Parameters), mostArguments) || s.Paired && arity == len(s.Parameters)+2)
		}) || len(g.function.Signatures) == 0 && arity <= mostArguments {
			arities = append(arities, arity)
		}
	}
	return arities
}

// named gives the pool of a language or a type, or nil.
func (g *generator) named(name string) *pool {
	spoken, found := (*languages())[name]
	if !found {
		return poolOf(model.Type(name))
	}
	if _, made := g.spoken[name]; !made {
		t := cmp.Or(spoken.Type, "string")
		g.spoken[name] = nil
		if values := append(valuesOf(t, spoken.Values), g.madeBy(spoken.MadeBy)...); len(values) > 0 {
			g.spoken[name] = &pool{typ: t, language: true, plain: values[:1], edges: values[1:]}
		}
	}
	return g.spoken[name]
}

// madeBy has Spark compute values that cannot be written by hand, such as sketches.
func (g *generator) madeBy(recipe []string) (values []model.Value) {
	if len(recipe) == 0 || g.err != nil {
		return nil
	}
	calls := make([]model.Case, 3)
	for i := range calls {
		calls[i] = model.Case{Function: recipe[0], Kind: model.Aggregate, ANSI: model.Yes}
		for _, t := range recipe[1:] {
			calls[i].Arguments = append(calls[i].Arguments, column(poolOf(model.Type(t)).plain[i:i+3]...))
		}
	}
	var answers []model.Answer
	answers, g.err = g.ask(calls)
	for _, answer := range answers {
		values = append(values, answer.Values...)
	}
	return values
}

// fitting chooses a position's pool for calls on one type: that type, a collection of it, or else the most usual that is taken.
func fitting(parameter model.Parameter, theme *pool) *pool {
	for _, fits := range []func(*pool) bool{
		func(p *pool) bool { return p == theme },
		func(p *pool) bool { return p.typ.Base() != "struct" && sql.ItemType(p.typ, 0) == theme.typ },
		func(*pool) bool { return true },
	} {
		if at := slices.IndexFunc(palette(), func(p *pool) bool { return fits(p) && takes(parameter, p.typ) }); at >= 0 {
			return palette()[at]
		}
	}
	return theme
}

// candidates has a form for each arity, binding and type, with that type wherever it is taken.
func (g *generator) candidates() (forms []form) {
	targets := []model.Type{""}
	if slices.Contains(functions().WithTarget, g.function.Name) {
		targets = types().Targets
	}
	for _, arity := range g.arities() {
		bindings := bindingsOf(g.function.Name, arity)
		if arity == 1 {
			bindings = append(bindings, []string{unbound})
		}
		for _, binding := range bindings {
			for _, theme := range palette() {
				pools := make([]*pool, arity)
				for i, name := range binding {
					parameter := g.parameter(arity, i)
					if pools[i] = g.named(name); pools[i] == nil || !takes(parameter, pools[i].typ) {
						pools[i] = fitting(parameter, theme)
					}
				}
				for _, target := range targets {
					forms = append(forms, g.formOf(pools, target, arity), g.formOf(pools, target, 1))
				}
			}
		}
	}
	return forms
}

// testedCalls are the calls of Spark's tests, as constants in UTC.
func (g *generator) testedCalls(tests []model.Case) (calls []model.Case) {
	if !g.rowWise() || g.mild {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, test := range tests {
		for _, row := range Rows(test) {
			c := g.call(row.Arguments, row.Target)
			if key := Key(c); !seen[key] && len(key) <= longestTested {
				seen[key], calls = true, append(calls, c)
			}
		}
	}
	return calls
}

// testedForms are for the types that Spark's tests combine in a way that no candidate does.
func (g *generator) testedForms(tested []model.Case) (forms []form) {
	counts := map[string]int{}
	for _, c := range tested {
		f := form{base: c}
		binding := bindingsOf(g.function.Name, len(c.Arguments))[0]
		for i, a := range c.Arguments {
			p := g.named(binding[i])
			if p == nil || p.typ != a.Type {
				p = poolOf(a.Type)
			}
			if p != nil && !a.Values[0].Null && takes(g.parameter(len(c.Arguments), i), a.Type) {
				f.pools = append(f.pools, p)
			}
		}
		if key := f.key(); len(f.pools) == len(c.Arguments) && c.Target == "" && counts[key] < 2 && (counts[key] > 0 || len(counts) < mostTestedForms) {
			counts[key], forms = counts[key]+1, append(forms, f)
		}
	}
	return forms
}

func (f form) key() string {
	key := string(f.base.Target)
	for _, p := range f.pools {
		key += fmt.Sprintf(" %p", p)
	}
	return key
}

// ownForms are those that Spark accepts. Of two with the same types, it keeps the first whose ordinary call gives a value.
func (g *generator) ownForms(tested []model.Case) (own []form) {
	forms := append(g.candidates(), g.testedForms(tested)...)
	g.try(basesOf(forms)...)
	positions := map[string]int{}
	for _, f := range forms {
		at, seen := positions[f.key()]
		switch answer := g.outcome(f.base); {
		case !answer.accepted():
		case !seen:
			positions[f.key()], own = len(own), append(own, f)
		case answer.hasValue() && !g.outcome(own[at].base).hasValue():
			own[at] = f
		}
	}
	return own
}

func basesOf(forms []form) []model.Case {
	bases := make([]model.Case, len(forms))
	for i, f := range forms {
		bases[i] = f.base
	}
	return bases
}

// firstOfArity keeps the first form of each arity.
func firstOfArity(forms []form) (firsts []form) {
	for _, f := range forms {
		if !slices.ContainsFunc(firsts, func(other form) bool { return len(other.pools) == len(f.pools) }) {
			firsts = append(firsts, f)
		}
	}
	return firsts
}
