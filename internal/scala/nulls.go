package scala

import (
	"cmp"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
)

// nullableWhen surveys the result's nullability when all arguments are nullable, or when none is.
func (d *description) nullableWhen(inputs model.Flag) *tally[bool] {
	member := expressions().Members.Nullable
	return survey(d, func(c *call) (bool, bool) {
		c.NullableInputs = cmp.Or(c.NullableInputs, inputs)
		nullable := c.Decide(c.Get(c.root, member)) == true
		d.citeThrough(c, model.FactNullable, member)
		if inputs == model.No {
			return nullable, c.NullableInputs == inputs && !slices.ContainsFunc(c.arguments, c.IsNull)
		}
		return nullable, c.NullableInputs == inputs && len(c.arguments) > 0
	})
}

func (d *description) readNullability() {
	none := d.nullableWhen(model.No)
	all := none
	if !none.differs() && !slices.Equal(d.arities, []int{0}) {
		all = d.nullableWhen(model.Yes)
	}
	least, leastKnown := none.only()
	most, mostKnown := all.only()
	switch {
	case none.differs() || all.differs():
		d.Nullable = model.NullableConditional
	case !leastKnown:
		d.withdraw(model.FactNullable, whyNot(d, none, "the expression does not say"))
	case !mostKnown || least && !most:
		d.withdraw(model.FactNullable, whyNot(d, all, "the expression does not say"))
	case least:
		d.Nullable = model.NullableAlways
	case most:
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

// evaluates reports whether an argument may be in a tree. A builder may use one up, as it does a format's name.
func (c *call) evaluates(value eval.Value, argument *eval.Argument, depth int) bool {
	node, is := value.(*eval.Instance)
	if _, unknown := value.(*eval.Unknown); !is || c.tooFar(depth) {
		return unknown || value == argument
	}
	return slices.ContainsFunc(c.children(node), func(child eval.Value) bool { return c.evaluates(child, argument, depth+1) })
}

// propagates reports whether NULL in an argument is declared to make an expression NULL.
func (c *call) propagates(value eval.Value, argument *eval.Argument, depth int) bool {
	node, is := value.(*eval.Instance)
	if !is || c.tooFar(depth) {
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
	children := c.children(node)
	return declared && slices.ContainsFunc(children, func(child eval.Value) bool { return c.propagates(child, argument, depth+1) })
}

func (d *description) readNullIntolerance() {
	declared := survey(d, func(c *call) (bool, bool) {
		d.citeMember(model.FactNullIntolerant, c.root.Class, expressions().Members.NullIntolerant)
		d.Cite(model.FactNullIntolerant, c.root.Class.Node.Get("name").Location())
		return c.declaresIntolerance(c.root), true
	})
	d.NullIntolerant = flagOf(declared)
	d.PropagatesNull = d.NullIntolerant
	if d.NullIntolerant != model.Yes && slices.ContainsFunc(d.roots, isReplaceable) {
		d.PropagatesNull = flagOf(survey(d, func(c *call) (bool, bool) {
			evaluated := slices.DeleteFunc(slices.Clone(c.arguments), func(argument *eval.Argument) bool {
				return !c.evaluates(c.root, argument, 0)
			})
			return len(evaluated) > 0 && !slices.ContainsFunc(evaluated, func(argument *eval.Argument) bool {
				return !c.propagates(c.root, argument, 0)
			}), !slices.ContainsFunc(c.arguments, c.IsNull)
		}))
	}
	switch {
	case declared.differs() && d.PropagatesNull == model.Yes:
		// A builder chose between a class that declares it and one whose replacement does.
		d.NullIntolerant = model.Yes
	case d.NullIntolerant == model.Unestablished:
		d.withdraw(model.FactNullIntolerant, whyNot(d, declared, "it differs between the classes that its builder chooses"))
	}
}
