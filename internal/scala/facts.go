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
		d.cite(fact, node.Class, member)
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

func flagOf(t *tally[bool]) model.Flag {
	if truth, agreed := t.only(); agreed {
		return model.FlagOf(truth)
	}
	return model.Unestablished
}

func (d *description) readResultType() {
	if d.Kind == model.Generator || d.Kind == model.Table {
		d.Doubt(model.FactResultType, "a generator gives rows")
		return
	}
	member := expressions().Members.Type
	types := survey(d, func(c *call) (model.Type, bool) {
		value := c.Get(c.root, member)
		if u, is := value.(*eval.Unknown); is && !u.Varies {
			c.Guess = u
		}
		spelling := c.Spelling(value)
		d.citeThrough(c, model.FactResultType, member)
		return spelling, true
	})
	if spelling, _ := types.only(); spelling != "" {
		d.ResultType = &spelling
	} else if !types.differs() && !slices.Contains(types.sure, "") {
		d.withdraw(model.FactResultType, whyNot(d, types, "the expression does not say"))
	}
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
