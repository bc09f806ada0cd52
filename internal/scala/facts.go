package scala

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
)

// citeThrough cites a member of the root and, where that only defers to a replacement, of the replacement.
func (d *description) citeThrough(c *call, fact model.Fact, member string) {
	node := c.root
	for range maxTreeDepth {
		d.citeMember(fact, node.Class, member)
		found := node.Class.Lookup(member)
		if len(found) == 0 || found[0].Owner.Name != expressions().Traits.Replaceable {
			return
		}
		if node, _ = c.replacement(node).(*eval.Instance); node == nil {
			return
		}
	}
}

// withdraw replaces a fact's evidence by the reason for which it is unestablished.
func (d *description) withdraw(fact model.Fact, reason string) {
	delete(d.Evidence, fact)
	d.Doubt(fact, reason)
}

func (d *description) readResultType() {
	if d.Kind == model.Generator || d.Kind == model.Table {
		d.Doubt(model.FactResultType, "a generator gives rows")
		return
	}
	member := expressions().Members.Type
	types := survey(d, func(c *call) (model.Type, bool) {
		open := slices.DeleteFunc(slices.Clone(c.arguments), func(a *eval.Argument) bool { return len(a.Type.Set().Bases()) == 1 })
		value := c.Get(c.root, member)
		if u, is := value.(*eval.Unknown); is && !u.Varies {
			c.Guess = u
		}
		spelling := c.Spelling(value)
		d.citeThrough(c, model.FactResultType, member)
		if d.widens(c, open, spelling) {
			return "", true
		}
		return spelling, true
	})
	if spelling, _ := types.only(); spelling != "" {
		d.ResultType = &spelling
	} else if !types.differs() && !slices.Contains(types.sure, "") {
		d.withdraw(model.FactResultType, whyNot(d, types, "the expression does not say"))
	}
}

// widens reports whether a result has its type only because the run, which makes no casts, gave that
// type to an open argument. Next to a constant, an argument of another type would change the result's.
func (d *description) widens(c *call, open []*eval.Argument, result model.Type) bool {
	pinned := func(child eval.Value) bool {
		argument, is := child.(*eval.Argument)
		return is && slices.Contains(open, argument) && c.Spelling(argument.Type) == result
	}
	return result != "" && !c.analysed(c.root, 0, func(node *eval.Instance) bool {
		children := c.children(node)
		return !node.Class.Is(d.coerced...) || !slices.ContainsFunc(children, pinned)
	})
}

func (d *description) readDeterminism() {
	d.Deterministic = flagOf(survey(d, func(c *call) (bool, bool) {
		var node eval.Value = c.root
		for range maxTreeDepth {
			if c.Decide(c.Get(node, expressions().Members.Deterministic)) == false {
				return false, true
			}
			instance, is := node.(*eval.Instance)
			if !is || !isReplaceable(instance.Class) {
				break
			}
			node = c.replacement(instance)
		}
		return true, true
	}))
}
