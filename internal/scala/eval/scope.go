package eval

import (
	"slices"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Scope is the names that are visible at a point in the code.
type Scope struct {
	// Owner is the template in which the code is written, and Self the instance that runs it, if any.
	Owner *program.Template
	Self  *Instance

	outer *Scope
	name  string
	value Value
	// call identifies the method call that a `return` leaves.
	call *Scope
}

// With adds a name.
func (s *Scope) With(name string, value Value) *Scope {
	return &Scope{Owner: s.Owner, Self: s.Self, call: s.call, outer: s, name: name, value: value}
}

// Hiding adds names whose values are not known.
func (s *Scope) Hiding(pattern *syntax.Node) *Scope {
	for name := range pattern.All("identifier") {
		if !program.Capitalised(name.Text()) {
			s = s.With(name.Text(), varying())
		}
	}
	return s
}

func (s *Scope) local(name string) *Scope {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s
		}
	}
	return nil
}

// Target is a member, or its overloads, on an instance.
type Target struct {
	Self    *Instance
	Members []*program.Member
}

// Object returns the one instance of an object.
func (r *Run) Object(template *program.Template) *Instance {
	if r.objects[template] == nil {
		r.objects[template] = newInstance(template)
	}
	return r.objects[template]
}

// Inside is the scope of an object's members.
func (r *Run) Inside(template *program.Template) *Scope {
	return &Scope{Owner: template, Self: r.Object(template)}
}

// target finds the member that a bare name means, if it is not a local.
func (r *Run) target(name string, s *Scope) (Target, bool) {
	if s.Self != nil {
		members := s.Self.Class.Lookup(name)
		if own := s.Owner.Own(name); len(own) > 0 && (own[0].Private || own[0].Kind == program.PlainParameter) {
			members = slices.Concat(own, members)
		}
		if len(members) > 0 {
			return Target{s.Self, members}, true
		}
	}
	for outer := s.Owner.Outer; outer != nil; outer = outer.Outer {
		if members := outer.Lookup(name); outer.Object && len(members) > 0 {
			return Target{r.Object(outer), members}, true
		}
	}
	if program.Capitalised(name) && s.Owner.Resolve(name).Found() {
		return Target{}, false
	}
	if owner, original := s.Owner.File.ImportedOwner(name); owner != nil {
		members := owner.Lookup(original)
		return Target{r.Object(owner), members}, len(members) > 0
	}
	return Target{}, false
}

// TargetOf finds the member that a name or a selection refers to.
func (r *Run) TargetOf(node *syntax.Node, s *Scope) (Target, bool) {
	if node.Is("identifier") {
		if s.local(node.Text()) != nil {
			return Target{}, false
		}
		return r.target(node.Text(), s)
	}
	name, qualifier := node.Get("field").Text(), node.Get("value")
	if isSuper(qualifier) && s.Self != nil {
		members := s.Self.Class.LookupAfter(s.Owner, name)
		return Target{s.Self, members}, len(members) > 0
	}
	return r.memberOf(r.Eval(qualifier, s), name)
}

func isSuper(node *syntax.Node) bool {
	return node.Text() == "super" || node.Is("generic_function") && node.Get("function").Text() == "super"
}

func (r *Run) memberOf(receiver Value, name string) (Target, bool) {
	var self *Instance
	switch receiver := receiver.(type) {
	case *Instance:
		self = receiver
	case *Class:
		if static := receiver.Static(); static != nil {
			self = r.Object(static)
		}
	case *Type:
		if receiver.companion != nil && len(receiver.companion.Own(name)) > 0 && name != "acceptsType" {
			self = r.Object(receiver.companion)
		}
	}
	if self == nil {
		return Target{}, false
	}
	members := self.Class.Lookup(name)
	return Target{self, members}, len(members) > 0
}

func (r *Run) identifier(node *syntax.Node, s *Scope) Value {
	name := node.Text()
	if local := s.local(name); local != nil {
		return r.Force(local.value)
	}
	if name == "this" && s.Self != nil {
		return s.Self
	}
	if target, found := r.target(name, s); found {
		return r.Read(target)
	}
	return r.global(name, node, s)
}

// global is the value of a name or path that is not a member.
func (r *Run) global(path string, at *syntax.Node, s *Scope) Value {
	if symbol := s.Owner.Resolve(path); symbol.Found() {
		return r.symbolValue(symbol)
	}
	if owner, original := s.Owner.File.ImportedOwner(path); owner != nil && owner.Nested(original).Found() {
		return r.symbolValue(owner.Nested(original))
	}
	if value := standard(path); value != nil {
		return value
	}
	missing := unknown("the name "+path, at)
	if program.Capitalised(path) {
		missing.Missing = &program.Missing{Name: path, In: s.Owner.File}
	}
	return missing
}

func (r *Run) symbolValue(symbol program.Symbol) Value {
	if set, is := r.typeSetOf(symbol); is {
		return &Type{set: set, companion: symbol.Object, union: r.isUnion(symbol)}
	}
	if symbol.Class == nil && r.isPlaceholder(symbol.Object) {
		return r.NewArgument()
	} else if symbol.Class == nil {
		return r.Object(symbol.Object)
	}
	return &Class{symbol}
}

// Read gives a field's value, or calls a method that has no parameters. Any other method is returned to be called.
func (r *Run) Read(target Target) Value {
	for _, member := range target.Members {
		switch {
		case member.Kind == program.FieldParameter || member.Kind == program.PlainParameter:
			if local := r.parameters(target.Self, member.Owner).local(member.Name); local != nil {
				return r.Force(local.value)
			}
			return unknown("the parameter "+member.Name, member.Node)
		case member.Kind == program.Variable:
			return unknown("the variable "+member.Name, member.Node)
		case member.Kind == program.Value && r.intrinsic(member) == "common_type":
			return &native{func(arguments Arguments) Value { return r.commonType(r.rest(arguments)) }}
		case member.Kind == program.Value:
			return r.field(target.Self, member)
		case len(member.Lists) == 0:
			return r.invoke(member, memberScope(target.Self, member), nil)
		}
	}
	return &method{Target: target}
}

func memberScope(self *Instance, member *program.Member) *Scope {
	return &Scope{Owner: member.Owner, Self: self}
}

func (r *Run) field(self *Instance, member *program.Member) Value {
	if self.fields[member] == nil {
		self.fields[member] = lazy(func() Value {
			s := memberScope(self, member)
			if setting := r.setting(member); setting != nil {
				return setting
			}
			if member.Pattern != nil {
				return r.destructure(member.Pattern, member.Body, s).local(member.Name).value
			}
			if body := member.Body; body.Text() == "Value" || body.Get("function").Text() == "Value" {
				return Enum(member.QualifiedName())
			}
			return r.Eval(member.Body, s)
		})
	}
	return r.Force(self.fields[member])
}

// Get reads a member of a value, calling it if it takes no arguments.
func (r *Run) Get(receiver Value, name string) Value {
	return r.callBare(r.selectOn(r.Force(receiver), name, nil))
}

func (r *Run) selectOn(receiver Value, name string, at *syntax.Node) Value {
	if target, found := r.memberOf(receiver, name); found {
		return r.Read(target)
	}
	if value := r.builtinMember(receiver, name, at); value != nil {
		return value
	}
	if u, is := receiver.(*Unknown); is {
		return u.derive(name)
	}
	if class := TemplateOf(receiver); class != nil && class.Name == r.rules.Settings.Class {
		r.loseSetting(&program.Missing{Name: class.Name + "." + name, In: class.File})
	}
	return unknown("the member "+name, at)
}
