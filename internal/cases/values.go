package cases

import (
	"slices"

	"sparkaudit/internal/model"
)

// The budgets of a function's own forms, in calls.
const (
	// singlesBudget is shared by the calls that vary one argument, and crossBudget by those that vary all.
	singlesBudget = 600
	crossBudget   = 200
	// leastSingles is what each form gets, however many there are.
	leastSingles = 13
	// languageCross is for a form with a language, whose values mean most in combination.
	languageCross = 620
	mostInProduct = 1100
)

type placedValue struct {
	position int
	text     string
}

func (g *generator) ruins(c model.Case) bool {
	for i, a := range c.Arguments {
		if g.ruinous[placedValue{i, a.Values[0].Text}] {
			return true
		}
	}
	return false
}

// vary gives each argument of each form its values alone, and then crosses them.
func (g *generator) vary(forms []form) {
	for i, f := range forms {
		singles := g.singles(f)
		if i > 0 && (len(f.pools) != 1 || !f.pools[0].language) {
			singles = singles[:min(len(singles), max(leastSingles, singlesBudget/len(forms)))]
		}
		g.try(singles...)
		g.noteRuin(f, singles)
	}
	crossed := slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return len(f.pools) < 2 && g.rowWise() })
	var calls []model.Case
	for i, f := range crossed {
		budget := crossBudget
		if slices.ContainsFunc(f.pools, func(p *pool) bool { return p.language && p.typ != "function" }) {
			budget = languageCross
		}
		// The first form has the most usual types, and takes half.
		if budget /= 2; i > 0 || len(crossed) == 1 {
			budget = budget / max(len(crossed)-1, 1) * (2 - min(i, 1))
		}
		calls = append(calls, g.cross(f, budget)...)
		calls = append(calls, g.twins(f)...)
	}
	for _, f := range firstOfArity(crossed) {
		calls = append(calls, g.product(f)...)
	}
	g.try(calls...)
}

// singles takes the positions in turn, so that a cut leaves each its first values.
func (g *generator) singles(f form) (calls []model.Case) {
	values := make([][]model.Value, len(f.pools))
	longest := 0
	for i, p := range f.pools {
		values[i] = p.values(g.mild)
		if !p.language && len(values[i]) > len(p.plain)+1 {
			// Edge values say more than a fourth ordinary one.
			cut := min(len(p.plain)+1, 2)
			values[i] = slices.Concat(values[i][:cut], interleave(p.edges, values[i][cut:len(p.plain)+1]))
		}
		longest = max(longest, len(values[i]))
	}
	for rank := range longest {
		for i, a := range f.base.Arguments {
			if rank >= len(values[i]) {
				continue
			}
			v := values[i][rank]
			if !a.Column {
				calls = append(calls, with(f.base, i, constant(v)))
				continue
			}
			calls = append(calls, with(f.base, i, column(a.Values[0], v, a.Values[2])), with(f.base, i, column(v, v, v)))
		}
	}
	return calls
}

func interleave(a, b []model.Value) (both []model.Value) {
	for i := range max(len(a), len(b)) {
		if i < len(a) {
			both = append(both, a[i])
		}
		if i < len(b) {
			both = append(both, b[i])
		}
	}
	return both
}

// noteRuin keeps a value that cost Spark its time or memory from being tried in that position again.
func (g *generator) noteRuin(f form, singles []model.Case) {
	for _, c := range singles {
		if !g.outcome(c).any(func(a model.Answer) bool { return a.Failure != nil && a.Failure.Kind != model.Raised }) {
			continue
		}
		for i, a := range c.Arguments {
			if text := a.Values[0].Text; text != f.base.Arguments[i].Values[0].Text && text != "" {
				g.ruinous[placedValue{i, text}] = true
			}
		}
	}
}

// cross draws calls in which two arguments leave their ordinary values, and each other one may.
func (g *generator) cross(f form, most int) (calls []model.Case) {
	values := make([][]model.Value, len(f.pools))
	for i, p := range f.pools {
		values[i] = p.values(g.mild)
	}
	seen := map[string]bool{}
	for tries := 4 * most; tries > 0 && len(calls) < most; tries-- {
		c, rows := f.base, 1+g.random.IntN(5)
		for order, i := range g.random.Perm(len(f.pools)) {
			switch {
			case c.Arguments[i].Column:
				c = with(c, i, column(g.draw(values[i], rows)...))
			case order < 2 || g.random.IntN(2) == 0:
				c = with(c, i, constant(g.draw(values[i], 1)[0]))
			}
		}
		if key := Key(c); !seen[key] {
			seen[key], calls = true, append(calls, c)
		}
	}
	return calls
}

// product crosses every value of two arguments if they are few or in a language, and else their first values.
func (g *generator) product(f form) (calls []model.Case) {
	if len(f.pools) != 2 || !g.rowWise() {
		return nil
	}
	left, right := f.pools[0].values(g.mild), f.pools[1].values(g.mild)
	if !f.pools[0].language && !f.pools[1].language || len(left)*len(right) > mostInProduct {
		left, right = left[:min(len(left), leastSingles)], right[:min(len(right), leastSingles)]
	}
	for _, a := range left {
		for _, b := range right {
			calls = append(calls, with(with(f.base, 0, constant(a)), 1, constant(b)))
		}
	}
	return calls
}

// twins give two arguments of one type the same edge value.
func (g *generator) twins(f form) (calls []model.Case) {
	if len(f.pools) != 2 || f.pools[0] != f.pools[1] || !g.rowWise() || g.mild {
		return nil
	}
	for _, v := range f.pools[0].edges[:min(len(f.pools[0].edges), edgesOfCast)] {
		calls = append(calls, with(with(f.base, 0, constant(v)), 1, constant(v)))
	}
	return calls
}

// draw leans to the first values, which are the ordinary ones and the most telling edges.
func (g *generator) draw(values []model.Value, count int) []model.Value {
	drawn := make([]model.Value, count)
	for i := range drawn {
		among := len(values)
		if g.random.IntN(3) == 0 {
			among = min(among, leastSingles)
		}
		drawn[i] = values[g.random.IntN(among)]
	}
	return drawn
}
