package cases

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

const (
	// edgesOfCast is how many edge values an argument gets in a type that Spark has to cast.
	edgesOfCast = 3
	// castBudget bounds those calls for a function.
	castBudget = 200
)

// otherTypes tries the arities beside a function's own, an untyped NULL, and in each
// position the types that its forms lack. Those that Spark accepts then get some edge values.
func (g *generator) otherTypes(own []form) {
	firsts := firstOfArity(own)
	if len(firsts) == 0 {
		return
	}
	shortest, longest := firsts[0].base, firsts[len(firsts)-1].base
	if n := len(shortest.Arguments); n > 0 {
		g.try(g.call(shortest.Arguments[:n-1], shortest.Target))
	}
	extra := constant(palette()[0].plain[0])
	if n := len(longest.Arguments); n > 0 {
		g.try(g.call(append(slices.Clone(longest.Arguments), longest.Arguments[n-1]), longest.Target))
	}
	g.try(g.call(append(slices.Clone(longest.Arguments), extra), longest.Target))

	var mixed []form
	for i, f := range firsts {
		g.untypedNulls(f)
		for position := range f.pools {
			// The positions that a shorter form has were tried there.
			if i == 0 || position >= len(firsts[i-1].pools) {
				mixed = append(mixed, g.strangers(f, position)...)
			}
		}
	}
	mixed = append(mixed, g.pairs(own)...)
	g.try(basesOf(mixed)...)
	var edges []model.Case
	for _, f := range mixed {
		if g.outcome(f.base).accepted() && !g.mild {
			edges = append(edges, edgesOf(f)...)
		}
	}
	g.try(sample(edges, castBudget, g.random)...)
}

func (g *generator) untypedNulls(f form) {
	all := f.base
	var calls []model.Case
	for i, p := range f.pools {
		if p.typ != "function" {
			calls, all = append(calls, with(f.base, i, constant(null("void")))), with(all, i, constant(null("void")))
		}
	}
	g.try(append(calls, all)...)
}

// strangers are the form with another type in one position. Only that position keeps a pool.
func (g *generator) strangers(f form, position int) (forms []form) {
	own := f.pools[position]
	for _, p := range palette() {
		if !p.stranger || p.typ == own.typ || own.typ == "function" {
			continue
		}
		if own.language && sql.Numeric(p.typ) {
			p = &pool{typ: p.typ, plain: p.plain} // A language of numbers is there to keep them small.
		}
		// A text is cast to the parameter's type, so the ordinary one spells a value of that.
		if usual := f.base.Arguments[position].Values[0]; p.typ == "string" && usual.Text != "" && usual.Type != "binary" {
			text := func(text string) model.Value { return model.Value{Type: "string", Text: text} }
			p = &pool{typ: p.typ, plain: []model.Value{text(usual.Text)}, edges: []model.Value{text("junk"), text(" " + usual.Text + " "), text("")}}
		}
		pools := make([]*pool, len(f.pools))
		pools[position] = p
		forms = append(forms, form{pools, replaced(f.base, position, p.usual(position))})
	}
	return forms
}

// pairs cross the types of two arguments that both take several, as an operator's do.
func (g *generator) pairs(own []form) (forms []form) {
	var taken []*pool
	for _, f := range own {
		if len(f.pools) == 2 && f.pools[0] == f.pools[1] && (f.pools[0].stranger || sql.Numeric(f.pools[0].typ) || f.pools[0].typ.Base() == "interval") {
			taken = append(taken, f.pools[0])
		}
	}
	if len(taken) < 2 {
		return nil
	}
	for _, t := range []model.Type{"date", "timestamp"} {
		taken = append(taken, poolOf(t))
	}
	for _, left := range taken {
		for _, right := range taken {
			if left != right {
				forms = append(forms, g.formOf([]*pool{left, right}, "", 2))
			}
		}
	}
	return forms
}

// replaced puts a value in a position, in each row if that is a column.
func replaced(c model.Case, position int, v model.Value) model.Case {
	if a := c.Arguments[position]; a.Column {
		return with(c, position, column(slices.Repeat([]model.Value{v}, len(a.Values))...))
	}
	return with(c, position, constant(v))
}

func edgesOf(f form) (calls []model.Case) {
	for i, p := range f.pools {
		if p == nil {
			continue
		}
		for _, v := range p.edges[:min(len(p.edges), edgesOfCast)] {
			calls = append(calls, replaced(f.base, i, v))
		}
	}
	return calls
}
