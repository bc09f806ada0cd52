package reach

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
)

// expression follows one node of a tree, and those below it. The top node is the one that gives the function's result.
func (w *walker) expression(value eval.Value, role string, top bool, c context) {
	node, is := value.(*eval.Instance)
	if c.depth++; !is || c.depth > maxTreeDepth || len(w.visited) > maxMembers || !node.Class.Is(w.rules.Expression) || w.visited[visit{self: node}] {
		return
	}
	w.visited[visit{self: node}] = true
	class := node.Class
	switch at := slices.IndexFunc(w.rules.Invocations, func(i invocation) bool { return i.Class == class.Name }); {
	case class.Name == w.rules.Literal.Class:
		return
	case at >= 0:
		w.invocation(node, w.rules.Invocations[at], c)
	case class.Name != w.rules.Cast || top:
		w.Classes = distinct.Append(w.Classes, Class{class, role})
		w.members(node, role == "expression", c)
	}
	if class.Is(w.rules.Replaceable.Trait) {
		replacement := w.get(node, w.rules.Replaceable.Member)
		if _, is := replacement.(*eval.Unknown); is {
			w.Gaps = append(w.Gaps, eval.Obscure(replacement))
		}
		w.expression(replacement, "replacement", top, c)
	}
	c.caught = c.caught || class.Is(w.rules.Catching...)
	for _, child := range w.items(w.get(node, w.rules.Children)) {
		if u, is := child.(*eval.Unknown); is && u.Missing != nil {
			w.Gaps = append(w.Gaps, u)
		}
		w.expression(child, "replacement", false, c)
	}
}

// members follows the members that Spark calls on an expression.
func (w *walker) members(node *eval.Instance, registered bool, c context) {
	follow := func(p phase, names []string) {
		c.phase = p
		for _, name := range names {
			w.enterNamed(node, name, c)
		}
	}
	entries := w.rules.Entries
	if node.Class.Is(w.rules.Replaceable.Trait) {
		follow(analysing, []string{w.rules.Replaceable.Member})
		for _, constructor := range node.Constructors {
			w.enter(nil, constructor, nil, c)
		}
	} else {
		caught, swallows := c.caught, w.swallows
		follow(running, entries.Run)
		// Generated code catches what the interpreted code does, but in pieces that are hard to relate.
		c.caught = caught || w.swallows > swallows
		follow(generating, entries.Generate)
		c.caught = caught
	}
	if registered {
		follow(analysing, entries.Check)
	}
	follow(describing, entries.Describe)
	c.declares = true
	follow(running, entries.Declare)
	c.declares = false
	for _, name := range entries.Declare {
		if node.Class.Has(name) {
			declared := w.get(node, name)
			for _, expression := range append(w.items(declared), declared) {
				w.expression(expression, "replacement", false, c)
			}
		}
	}
}

// invocation follows a method that an expression calls by its name.
func (w *walker) invocation(node *eval.Instance, form invocation, c context) {
	owner := w.unwrap(w.get(node, form.Owner))
	name, _ := w.get(node, form.Name).(string)
	self, _ := owner.(*eval.Instance)
	if class, is := owner.(*eval.Class); is && class.Static() != nil {
		self = w.run.Object(class.Static())
	} else if is {
		self = w.run.Object(class.Class)
	}
	if _, isArgument := owner.(*eval.Argument); isArgument && w.valueClass != nil {
		self = w.run.Object(w.valueClass)
	}
	if self == nil || name == "" {
		w.Gaps = append(w.Gaps, eval.Obscure(owner))
		return
	}
	values := w.items(w.get(node, form.Arguments))
	for i, value := range values {
		values[i] = w.unwrap(value)
		w.observe(node.Class.Node, values[i])
	}
	for _, field := range w.run.Fields(self) {
		w.observe(self.Class.Node, w.value(field))
	}
	arguments := eval.Positional(values...)
	c.phase = running
	w.call(eval.Target{Self: self, Members: self.Class.Lookup(name)}, &arguments, nil, c)
}

// unwrap gives a literal's value, and any other value as it is.
func (w *walker) unwrap(value eval.Value) eval.Value {
	if node, is := value.(*eval.Instance); is && node.Class.Name == w.rules.Literal.Class {
		return w.get(node, w.rules.Literal.Member)
	}
	return value
}

// enterNamed follows the definitions of a name that are not overridden.
func (w *walker) enterNamed(self *eval.Instance, name string, c context) {
	var arities []int
	for _, member := range self.Class.Lookup(name) {
		if arity := len(member.Parameters()); !slices.Contains(arities, arity) {
			arities = append(arities, arity)
			w.enter(self, member, nil, c)
		}
	}
}

// call follows the definition that a call from a template means, or all that it may mean.
func (w *walker) call(target eval.Target, arguments *eval.Arguments, from *program.Template, c context) {
	if len(target.Members) == 0 {
		return
	}
	first := target.Members[0]
	if !target.Self.Class.Is(w.rules.Expression) && first.Owner != from {
		if c.hops++; c.hops > maxHops || c.phase == generating || c.phase == describing && c.hops > 1 {
			return
		}
	}
	if arguments == nil || len(first.Lists) == 0 {
		w.enter(target.Self, first, nil, c)
		return
	}
	var chosen *program.Member
	w.run.Passively(func() eval.Value {
		chosen = w.run.Overload(target.Members, *arguments)
		return nil
	})
	for _, member := range target.Members {
		fits := len(member.Lists) == 0 || len(member.Parameters()) == arguments.Count()
		if member == chosen || chosen == nil && member.Owner == first.Owner && fits {
			w.enter(target.Self, member, arguments, c)
		}
	}
}

func (w *walker) isOpaque(class *program.Template) bool {
	return slices.Contains(w.rules.Opaque, class.Name) || slices.ContainsFunc(w.rules.OpaqueSuffixes, func(suffix string) bool {
		return strings.HasSuffix(class.Name, suffix) && !class.Is(w.rules.Expression)
	})
}

// enter follows a member's body. Of its arguments it keeps only the flags and types.
func (w *walker) enter(self *eval.Instance, member *program.Member, arguments *eval.Arguments, c context) {
	if c.depth++; member.Body == nil || c.depth > maxCallDepth || len(w.visited) > maxMembers {
		return
	}
	if w.isOpaque(member.Owner) || slices.Contains(w.rules.OpaqueMembers, member.Name) {
		return
	}
	if slices.Contains(w.rules.Entries.Describe, member.Name) {
		c.phase = describing
	}
	s, flags := w.run.Enter(self, member, nil), ""
	if arguments != nil {
		passed := w.run.Enter(self, member, arguments)
		for _, parameter := range member.Parameters() {
			if strings.EqualFold(parameter.Type, "Boolean") || strings.HasSuffix(parameter.Type, "Type") || strings.HasSuffix(parameter.Type, ".Value") {
				value, certain := w.run.Passively(func() eval.Value { return w.run.Local(parameter.Name, passed) })
				if text := flagText(value); text != "" && certain {
					s, flags = s.With(parameter.Name, value), flags+parameter.Name+text
				}
			}
		}
	}
	key := visit{member: member, self: self, flags: flags, phase: c.phase, caught: c.caught}
	if w.visited[key] {
		return
	}
	w.visited[key] = true
	w.noteCode(member, c)
	w.noteVisit(member, c)
	c.refuted, c.nested = nil, true
	if member.Owner.Java {
		w.java(member.Body, s, c)
	} else {
		w.scala(member.Body, s, c)
	}
}
