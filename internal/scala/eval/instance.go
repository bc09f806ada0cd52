package eval

import (
	"slices"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func newInstance(class *program.Template) *Instance {
	return &Instance{Class: class, scopes: map[*program.Template]*Scope{}, fields: map[*program.Member]Value{}}
}

func (r *Run) newExpression(node *syntax.Node, s *Scope) Value {
	if node.First("template_body") != nil {
		return unknown("an anonymous class", node)
	}
	arguments := r.arguments(node.First("arguments"), s)
	name := program.TypeName(node.FirstNamed())
	if intrinsic := r.rules.Intrinsics[name+".this"]; intrinsic == "describe_inline" {
		return r.describeInline(arguments)
	}
	switch class := r.global(name, node, s).(type) {
	case *Type:
		return r.applyType(class, arguments)
	case *Class:
		if class.Class != nil {
			return r.construct(class.Class.Constructors, arguments)
		}
	case *Unknown:
		return class
	}
	return unknown("a new "+name, node)
}

// applyClass calls a companion's apply, or a case class's constructor.
func (r *Run) applyClass(class *Class, arguments Arguments) Value {
	var candidates []*program.Member
	if class.Object != nil {
		candidates = slices.Clone(class.Object.Lookup("apply"))
	}
	if class.Class != nil && class.Class.Case {
		candidates = append(candidates, class.Class.Constructors[0])
	}
	if len(candidates) > 0 {
		if member := r.Overload(candidates, arguments); member != nil && member.Name == "apply" {
			return r.callMethod(&method{Target: Target{r.Object(class.Object), []*program.Member{member}}}, arguments)
		} else if member != nil {
			return r.construct([]*program.Member{member}, arguments)
		}
	}
	return unknown("a call that fits no single constructor", arguments.at)
}

func (r *Run) construct(constructors []*program.Member, arguments Arguments) Value {
	class := constructors[0].Owner
	if r.isPlaceholder(class) {
		return r.NewArgument()
	}
	if class.Name == r.rules.Literal && len(arguments.values) > 0 {
		arguments.values = append([]Value{r.literalValue(arguments.values[0])}, arguments.values[1:]...)
	}
	self := newInstance(class)
	if class.Java {
		return self
	}
	s := r.initialise(self, constructors, arguments, len(class.Constructors))
	if s == nil {
		return unknown("a call that fits no single constructor of "+class.Name, arguments.at)
	}
	if len(constructors[0].Lists) > 1 && len(constructors) == 1 {
		return &native{func(more Arguments) Value {
			self.scopes[class] = r.bindParameters(constructors[0].Lists[1], more, s)
			return self
		}}
	}
	return self
}

// initialise follows auxiliary constructors to the primary one, and returns its parameters.
func (r *Run) initialise(self *Instance, constructors []*program.Member, arguments Arguments, hops int) *Scope {
	constructor := r.Overload(constructors, arguments)
	if constructor == nil || hops == 0 {
		return nil
	}
	class := constructor.Owner
	// A constructor's arguments cannot see the instance, so a name in them never means a member.
	s := r.bindParameters(constructor.Parameters(), arguments, &Scope{Owner: class})
	if constructor.Body == nil {
		self.scopes[class] = s
		return s
	}
	self.Constructors = append(self.Constructors, constructor)
	statements := []*syntax.Node{constructor.Body}
	if constructor.Body.Is("block") {
		statements = constructor.Body.NamedChildren()
	}
	if len(statements) == 0 || statements[0].Get("function").Text() != "this" {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(class.Constructors), func(other *program.Member) bool { return other == constructor })
	primary := r.initialise(self, others, r.ArgumentsOf(statements[0], s), hops-1)
	if primary != nil {
		body := *s
		body.Self = self
		r.block(statements[1:], &body)
	}
	return primary
}

// parameters returns the constructor arguments of the instance's class or of an ancestor.
func (r *Run) parameters(self *Instance, class *program.Template) *Scope {
	if s, known := self.scopes[class]; known {
		return s
	}
	self.scopes[class] = nil
	for _, heir := range self.Class.Linearisation() {
		parents := heir.Parents()
		if len(parents) == 0 || parents[0].Template != class {
			continue
		}
		s := r.parameters(self, heir)
		if s == nil {
			s = &Scope{Owner: heir}
		}
		if inherited := r.initialise(self, class.Constructors, r.arguments(parents[0].Arguments, s), len(class.Constructors)); inherited != nil {
			return inherited
		}
	}
	return nil
}

// Fields returns the arguments of an instance's primary constructor, not yet computed.
func (r *Run) Fields(self *Instance) []Value {
	var values []Value
	for _, parameter := range self.Class.Constructors[0].Parameters() {
		if local := r.parameters(self, self.Class).local(parameter.Name); local != nil {
			values = append(values, local.value)
		} else {
			values = append(values, unknown("the parameter "+parameter.Name, self.Class.Node))
		}
	}
	return values
}

// Complete does what making the instance would have done at once, had nothing been put off, and so may throw.
func (r *Run) Complete(self *Instance) {
	for i, field := range r.Fields(self) {
		if self.Class.Constructors[0].Parameters()[i].Default == nil {
			r.Force(field)
		}
	}
	for _, class := range self.Class.Linearisation() {
		r.block(class.Statements, &Scope{Owner: class, Self: self})
	}
}

func (r *Run) copyOf(self *Instance, arguments Arguments) Value {
	primary, values := self.Class.Constructors[0], r.Fields(self)
	changed, _ := assignArguments(primary.Parameters(), arguments)
	for i, value := range changed {
		if value != nil {
			values[i] = value
		}
	}
	return r.construct(self.Class.Constructors[:1], Positional(values...))
}
