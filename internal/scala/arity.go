package scala

import (
	"cmp"
	"slices"

	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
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
				d.roots = distinct.Append(d.roots, c.root.Class)
			}
			return !found
		})
		if !exhausted {
			return "its builder tests too many combinations of its arguments"
		}
		if found {
			d.arities = distinct.Append(d.arities, arity)
		}
	}
	if failure != nil {
		return d.explain(failure)
	}
	return ""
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
