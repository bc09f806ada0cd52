package scala

import (
	"cmp"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
)

// citeThrough cites a member of the root and, where that only defers to a replacement, of the replacement.
func (d *description) citeThrough(c *call, fact model.Fact, member string) {
	node := c.root
	for range maxTreeDepth {
		d.cite(fact, node.Class, member)
		found := node.Class.Lookup(member)
		if len(found) == 0 || found[0].Owner.Name != expressions().Traits.Replaceable {
			return
		}
		replacement, _ := c.Passively(func() eval.Value { return c.replacement(node) })
		if node, _ = replacement.(*eval.Instance); node == nil {
			return
		}
	}
}

// whyNot gives the reason for which runs did not agree.
func (d *description) whyNot(guess *eval.Unknown, complete bool, otherwise string) string {
	switch {
	case guess != nil:
		return d.explain(guess)
	case !complete:
		return tooManyRuns
	}
	return otherwise
}

func (d *description) readNullability() {
	member := expressions().Members.Nullable
	// The answers when no argument is nullable, and when all are.
	var plain, nullable tally[bool]
	complete := d.eachCall(func(c *call) func() {
		answer := c.Decide(c.Get(c.root, member)) == true
		inputs, guess := c.NullableInputs, c.Guess
		return func() {
			if inputs != model.Yes {
				plain.add(answer, guess)
			}
			if inputs != model.No && len(c.arguments) > 0 {
				nullable.add(answer, guess)
			}
			d.citeThrough(c, model.FactNullable, member)
		}
	})
	least, agreed := plain.only()
	switch {
	case plain.differs() || nullable.differs():
		d.Nullable = model.NullableConditional
	case !complete || !agreed || len(nullable.all) > 1 || least && nullable.has(false):
		delete(d.Evidence, model.FactNullable)
		d.Doubt(model.FactNullable, d.whyNot(cmp.Or(plain.guess, nullable.guess), complete, "the expression does not say"))
	case least:
		d.Nullable = model.NullableAlways
	case nullable.has(true):
		d.Nullable = model.NullableFromInputs
	default:
		d.Nullable = model.NullableNever
	}
}

// declaresIntolerance is an override from Spark 4.0 on, and a trait before.
func (c *call) declaresIntolerance(node *eval.Instance) bool {
	if member := expressions().Members.NullIntolerant; node.Class.Has(member) {
		return c.Decide(c.Get(node, member)) == true
	}
	return node.Class.Is(expressions().Traits.NullIntolerant)
}

// propagates reports whether NULL in an argument is declared to make an expression NULL.
func (c *call) propagates(value eval.Value, argument *eval.Argument, depth int) bool {
	node, is := value.(*eval.Instance)
	if !is || depth > maxTreeDepth {
		if u, is := value.(*eval.Unknown); is {
			return c.Decide(u) == true
		}
		return value == argument
	}
	declared := c.declaresIntolerance(node)
	if replacement := c.replacement(node); replacement != nil && !declared {
		return c.propagates(replacement, argument, depth+1)
	}
	if flag := expressions().Members.PropagateNull; node.Class.Has(flag) {
		declared = c.Decide(c.Get(node, flag)) == true
	}
	children, _ := c.Items(c.Get(node, expressions().Members.Children))
	return declared && slices.ContainsFunc(children, func(child eval.Value) bool { return c.propagates(child, argument, depth+1) })
}

func (d *description) readNullIntolerance() {
	var declared, propagated tally[bool]
	complete := d.eachCall(func(c *call) func() {
		declares := c.declaresIntolerance(c.root)
		guess := c.Guess
		propagates := declares || len(c.arguments) > 0 && !slices.ContainsFunc(c.arguments, func(argument *eval.Argument) bool {
			return !c.propagates(c.root, argument, 0)
		})
		return func() {
			declared.add(declares, guess)
			propagated.add(propagates, nil)
			d.cite(model.FactNullIntolerant, c.root.Class, expressions().Members.NullIntolerant)
			d.Cite(model.FactNullIntolerant, c.root.Class.Node.Get("name").Location())
		}
	})
	if propagates, agreed := propagated.only(); agreed && complete {
		d.PropagatesNull = model.FlagOf(propagates)
	}
	switch declares, agreed := declared.only(); {
	case agreed && complete:
		d.NullIntolerant = model.FlagOf(declares)
	case d.PropagatesNull == model.Yes:
		// A builder chose between a class that declares it and one whose replacement does.
		d.NullIntolerant = model.Yes
	default:
		delete(d.Evidence, model.FactNullIntolerant)
		d.Doubt(model.FactNullIntolerant, d.whyNot(declared.guess, complete, "it differs between the classes that its builder chooses"))
	}
}

func (d *description) readResultType() {
	if d.Kind == model.Generator {
		d.Doubt(model.FactResultType, "a generator gives rows")
		return
	}
	member := expressions().Members.Type
	var types tally[model.Type]
	complete := d.eachCall(func(c *call) func() {
		value := c.Get(c.root, member)
		spelling, guess := c.Spelling(value), c.Guess
		if u, is := value.(*eval.Unknown); is && !u.Varies {
			guess = u
		}
		return func() {
			types.add(spelling, guess)
			d.citeThrough(c, model.FactResultType, member)
		}
	})
	if spelling, _ := types.only(); spelling != "" && complete {
		d.ResultType = &spelling
	} else if !types.differs() && !slices.Contains(types.sure, "") {
		delete(d.Evidence, model.FactResultType)
		d.Doubt(model.FactResultType, d.whyNot(types.guess, complete, "the expression does not say"))
	}
}

func (d *description) readDeterminism() {
	var answers tally[bool]
	complete := d.eachCall(func(c *call) func() {
		deterministic := true
		var node eval.Value = c.root
		for depth := 0; node != nil && deterministic && depth < maxTreeDepth; depth++ {
			deterministic = c.Decide(c.Get(node, expressions().Members.Deterministic)) == true
			instance, _ := node.(*eval.Instance)
			if node = nil; instance != nil {
				node = c.replacement(instance)
			}
		}
		return func() { answers.add(deterministic, nil) }
	})
	if deterministic, agreed := answers.only(); agreed && complete {
		d.Deterministic = model.FlagOf(deterministic)
	}
}
