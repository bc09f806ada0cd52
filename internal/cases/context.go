package cases

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

const (
	// callsOfSetting is how many calls are repeated in each time zone, and under a collation.
	callsOfSetting = 20
	// invalidOfClass is how many calls with each of Spark's errors get a NULL in each other position.
	invalidOfClass = 2
	// everyShapeUpTo is the arity up to which all shapes are tried.
	everyShapeUpTo = 3
)

// nullBesideInvalid shows whether a NULL is answered before the other arguments are checked.
func (g *generator) nullBesideInvalid() {
	counts := map[string]int{}
	var calls []model.Case
	for _, c := range g.calls {
		failure := g.outcome(c)[0].Failure
		if failure == nil || failure.Kind != model.Raised || failure.Phase != model.Execution || len(c.Arguments) < 2 {
			continue
		}
		if counts[failure.Class]++; counts[failure.Class] > invalidOfClass {
			continue
		}
		for i, a := range c.Arguments {
			if a.Type != "function" {
				calls = append(calls, replaced(c, i, null(a.Type)))
			}
		}
	}
	g.try(calls...)
}

// shapes asks which arguments may be columns, and how a nullable column bears on the result's nullability.
func (g *generator) shapes(own []form) {
	if !g.rowWise() || g.function.Kind == model.Table {
		return
	}
	var calls []model.Case
	for _, f := range firstOfArity(own) {
		for _, shape := range shapesOf(len(f.pools)) {
			c := f.base
			for _, i := range shape {
				if v := c.Arguments[i].Values[0]; v.Type != "function" {
					c = with(c, i, column(v, v))
				}
			}
			calls = append(calls, c)
			for _, i := range shape {
				if a := c.Arguments[i]; a.Column {
					calls = append(calls, with(c, i, column(a.Values[0], null(a.Type))))
				}
			}
		}
	}
	g.try(calls...)
}

// shapesOf lists the positions of the columns in each shape.
func shapesOf(arity int) (shapes [][]int) {
	all := 1<<arity - 1
	for bits := 1; bits <= all; bits++ {
		if arity > everyShapeUpTo && bits != all && bits != all-1 && bits&(bits-1) != 0 {
			continue
		}
		var shape []int
		for position := range arity {
			if bits>>position&1 == 1 {
				shape = append(shape, position)
			}
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// settings repeats calls in other time zones, and under a collation, where Spark's source says that those matter.
func (g *generator) settings() {
	fruitful := g.fruitful()
	var calls []model.Case
	if g.function.TimeZone != model.No {
		timed := slices.DeleteFunc(slices.Clone(fruitful), func(c model.Case) bool {
			return g.outcome(c)[0].Type != "timestamp" && !slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Type == "timestamp" }) &&
				(g.function.TimeZone != model.Yes || g.function.ResultType == nil)
		})
		for _, zone := range types().TimeZones {
			for _, c := range slices.Concat(timed[:min(len(timed), 2)], sample(timed, callsOfSetting, g.random)) {
				c.Settings = map[string]string{model.TimeZoneSetting: zone}
				calls = append(calls, c)
			}
		}
	}
	if g.function.Collation == model.Yes {
		texts := slices.DeleteFunc(fruitful, func(c model.Case) bool {
			return len(c.Arguments) < 2 || c.Arguments[0].Type != "string" || c.Arguments[0].Column || c.Arguments[0].Values[0].Null
		})
		for _, c := range sample(texts, callsOfSetting/2, g.random) {
			collated := model.Value{Type: model.Type("string collate " + types().Collation), Text: strings.ToUpper(c.Arguments[0].Values[0].Text)}
			calls = append(calls, with(c, 0, constant(collated)))
		}
	}
	g.try(calls...)
}
