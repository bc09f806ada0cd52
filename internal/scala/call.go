package scala

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Bounds on the trees that replacements build, which may hold themselves.
const (
	maxTreeDepth = 12
	maxVisits    = 2000
)

// call is one run's call of a function: its arguments, and the expression made of them.
type call struct {
	*eval.Run
	arguments []*eval.Argument
	root      *eval.Instance
	// cast marks the arguments that have their type only through an implicit cast.
	cast []*eval.Argument
	// declared marks those whose types a contract states.
	declared []*eval.Argument
	// obscure is set if a contract or a part of the tree was not understood.
	obscure bool
	// failure is why there is no root.
	failure *eval.Unknown
	visits  int
}

// tooFar counts a visit to a node, and reports whether to stop.
func (c *call) tooFar(depth int) bool {
	c.visits++
	return depth > maxTreeDepth || c.visits > maxVisits
}

// build makes the expression for a call, as the analyser would. It throws, or
// gives no root and no failure, if Spark refuses the call.
func (d *description) build(r *eval.Run, arity int) *call {
	c := &call{Run: r}
	argument := func() eval.Value {
		c.arguments = append(c.arguments, r.NewArgument())
		return c.arguments[len(c.arguments)-1]
	}
	var built eval.Value
	if d.parserOnly {
		built = r.BuildOpen(d.entry.class(), argument)
	} else {
		values := make([]eval.Value, arity)
		for i := range values {
			values[i] = argument()
		}
		built = r.Apply(d.entry.builder(r), eval.Sequence(values...))
	}
	if plan, is := built.(*eval.Instance); is && d.entry.table && plan.Class.Has(expressions().Members.Generator) {
		built = r.Get(plan, expressions().Members.Generator)
	}
	root, is := built.(*eval.Instance)
	if !is {
		c.failure = eval.Obscure(built)
	} else if c.failure = c.missingChild(root); c.failure == nil && c.analysed(root, 0, c.coerce) {
		c.root = root
	}
	return c
}

func (c *call) children(node *eval.Instance) []eval.Value {
	children, _ := c.Items(c.Get(node, expressions().Members.Children))
	return children
}

// missingChild says why an expression's children are not known, if so. Its arguments may then have gone anywhere.
func (c *call) missingChild(node *eval.Instance) *eval.Unknown {
	if !isExpression(node.Class) || isReplaceable(node.Class) {
		return nil
	}
	list := c.Get(node, expressions().Members.Children)
	children, _ := c.Items(list)
	for _, value := range append(children, list) {
		if u, is := value.(*eval.Unknown); is && !u.Varies {
			return u
		}
	}
	return nil
}

func isExpression(class *program.Template) bool { return class.Is(expressions().Traits.Expression) }

func isReplaceable(class *program.Template) bool { return class.Is(expressions().Traits.Replaceable) }

// analysed applies a test to an expression and to those below it, from the bottom up.
func (c *call) analysed(value eval.Value, depth int, test func(*eval.Instance) bool) bool {
	if u, is := value.(*eval.Unknown); is && !u.Varies {
		c.obscure = true // it may hold arguments, and demand types of them
	}
	node, is := value.(*eval.Instance)
	if !is || !isExpression(node.Class) || c.tooFar(depth) {
		return true
	}
	for _, child := range c.children(node) {
		if !c.analysed(child, depth+1, test) {
			return false
		}
	}
	return test(node)
}

func contractOf(class *program.Template) *contract {
	contracts := expressions().Contracts
	if at := slices.IndexFunc(contracts, func(c contract) bool { return class.Is(c.Trait) }); at >= 0 {
		return &contracts[at]
	}
	return nil
}

// binds reports whether a class holds its arguments to the types that it declares. One may override the check and ignore them.
func (c *contract) binds(class *program.Template) bool {
	for _, check := range class.Lookup(expressions().Members.Check) {
		mentions := func(prefix string) bool {
			return slices.ContainsFunc(slices.Collect(check.Body.All("identifier")), func(name *syntax.Node) bool {
				return strings.HasPrefix(name.Text(), prefix)
			})
		}
		if c.Casts || check.Owner.Name == c.Trait || mentions(strings.TrimSuffix(c.Types, "s")) {
			return true
		} else if !mentions(check.Name) {
			return false
		}
	}
	return true
}

// coerce narrows the arguments that an expression takes to the types that it declares.
func (c *call) coerce(node *eval.Instance) bool {
	contract := contractOf(node.Class)
	if contract == nil || !contract.binds(node.Class) {
		return true
	}
	if contract.Lambdas != "" {
		lambdas, _ := c.Items(c.Get(node, contract.Lambdas))
		for _, lambda := range lambdas {
			if argument, is := lambda.(*eval.Argument); is {
				argument.Lambda = true
			}
		}
	}
	inputs, listed := c.Items(c.Get(node, contract.Expressions))
	types, typed := c.Items(c.Get(node, contract.Types))
	c.obscure = c.obscure || !listed || !typed
	for i, input := range inputs[:min(len(inputs), len(types))] {
		argument, isArgument := input.(*eval.Argument)
		expected, isType := types[i].(*eval.Type)
		switch {
		case !isArgument:
		case !isType:
			c.obscure = true
		case argument.Type.Set()&expected.Set() != 0:
			argument.Type.Restrict(argument.Type.Set() & expected.Set())
			c.declared = append(c.declared, argument)
		case contract.Casts:
			argument.Type.Restrict(expected.Set())
			c.cast = append(c.cast, argument)
		default:
			return false
		}
	}
	return true
}

// accepts runs the checks that the analyser makes of an expression and of those below it.
func (d *description) accepts(c *call) bool {
	if d.parserOnly {
		return true
	}
	return c.analysed(c.root, 0, func(node *eval.Instance) bool {
		if node.Class.Name == expressions().Traits.Literal {
			return true
		}
		if node != c.root && node.Class.Is(d.coerced...) && !c.takesOnlyArguments(node) {
			c.obscure = true // a cast that is not modelled comes before the check
			return true
		}
		c.Complete(node)
		result := c.Get(node, expressions().Members.Check)
		class := eval.TemplateOf(result)
		if class == nil || !class.Is(expressions().Traits.CheckPassed) && !class.Is(expressions().Traits.CheckFailed...) {
			c.Guess = eval.Obscure(result)
			return true
		}
		return class.Is(expressions().Traits.CheckPassed)
	})
}

func (c *call) takesOnlyArguments(node *eval.Instance) bool {
	return !slices.ContainsFunc(c.children(node), func(child eval.Value) bool {
		_, is := child.(*eval.Argument)
		return !is
	})
}

// replacement returns what an expression hands its work to, or nil if it does the work itself.
func (c *call) replacement(node *eval.Instance) eval.Value {
	if !isReplaceable(node.Class) {
		return nil
	}
	return c.Get(node, expressions().Members.Replacement)
}
