package python

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// Description is what is known of a value.
type Description struct {
	model.Declaration
	// Overloads are the signatures of a function that has no single one.
	Overloads [][]model.PythonParameter
	Effort    Effort
	// Module is where a function or class was defined.
	Module string
	// Absent is set if the name is known not to exist. Doubt, if not empty, is why the rest is unestablished.
	Absent bool
	Doubt  string
}

// Attribute reads an attribute of a module or a class.
func (p *Package) Attribute(owner Value, name string) Value {
	p.statementSteps = 0
	value := p.attribute(owner, name)
	if is[Absent](value) && !is[Absent](owner) && p.exhausted() {
		return Unknown{"the package takes too long to evaluate"}
	}
	return value
}

// Names returns, sorted, the names that a module or class binds, and why there may be others.
func (p *Package) Names(owner Value, inherited bool) (names []string, doubt string) {
	switch owner := owner.(type) {
	case *module:
		return sortedNames(owner.names), owner.open
	case *class:
		for _, ancestor := range owner.lineage {
			if ancestor == owner || inherited {
				names = append(names, sortedNames(ancestor.names)...)
			}
		}
		slices.Sort(names)
		return slices.Compact(names), owner.doubt()
	}
	return nil, p.Describe(owner).Doubt
}

// Exported returns the names in a module's __all__.
func (p *Package) Exported(owner Value) (names []string) {
	if m, ok := owner.(*module); ok {
		names, _ = p.exported(m)
	}
	return names
}

// IsClass reports whether a value is a class of the package.
func IsClass(value Value) bool { return is[*class](value) }

// IsModule reports whether a value is a module of the package.
func IsModule(value Value) bool { return is[*module](value) }

// Extends reports whether a class is, or descends from, one of that name.
func Extends(value Value, name string) bool {
	c, ok := value.(*class)
	return ok && slices.ContainsFunc(c.lineage, func(ancestor *class) bool { return ancestor.name == name })
}

// Describe describes a value that was read from a module.
func (p *Package) Describe(value Value) Description {
	declared := func(kind model.DeclarationKind, at *syntax.Node) Description {
		return Description{Declaration: model.Declaration{Kind: kind, Location: at.Location()}}
	}
	switch value := value.(type) {
	case Absent:
		return Description{Absent: true}
	case Unknown, external, *native:
		return Description{Doubt: unknownFrom(value, nil).Reason}
	case *function:
		return p.describeFunction(value, false)
	case bound:
		return p.describeFunction(value.function, true)
	case *class:
		description := declared(model.DeclaredClass, value.node)
		description.Module = value.module.name
		return description
	case *attribute:
		description := declared(model.DeclaredAttribute, value.at)
		if getter, ok := value.getter.(*function); ok {
			description.Location, description.Effort = getter.declared().node.Location(), p.effort(getter, 0)
		}
		return description
	case *instance:
		if value.class.defines("__call__") {
			return Description{Doubt: unknownAt(value.at, "is an object whose signature cannot be evaluated").Reason}
		}
		return declared(model.DeclaredAttribute, value.at)
	}
	return declared(model.DeclaredAttribute, nil)
}

// DescribeConstructor is Describe, with the parameters of a class.
func (p *Package) DescribeConstructor(value Value) Description {
	description := p.Describe(value)
	if c, ok := value.(*class); ok {
		description.Parameters, description.Doubt = p.constructor(c)
		description.Callable = description.Doubt == ""
	}
	return description
}

func (p *Package) describeFunction(fn *function, hasReceiver bool) Description {
	declared := fn.declared()
	if declared.wrapped != nil {
		return Description{Doubt: unknownAt(declared.node, "wraps what cannot be followed (%s)", unknownFrom(declared.wrapped, fn.node).Reason).Reason}
	}
	if fn.attributes["__signature__"] != nil {
		return Description{Doubt: unknownAt(fn.node, "its signature is set when it is imported").Reason}
	}
	visible := func(parameters []model.PythonParameter) []model.PythonParameter {
		if hasReceiver && len(parameters) > 0 && parameters[0].Kind != model.VarPositional {
			return parameters[1:]
		}
		return parameters
	}
	description := Description{Module: declared.closure.module.name, Declaration: model.Declaration{
		Kind: model.DeclaredFunction, Callable: true, Parameters: visible(declared.parameters), Location: declared.node.Location(),
	}}
	for _, overload := range fn.overloads {
		description.Overloads = append(description.Overloads, visible(overload.declared().parameters))
	}
	if fn.overloads == nil {
		description.Effort = p.effort(fn, 0)
	}
	return description
}

// Member describes what an instance of a class has under a name. If namesColumns
// is set, __getattr__ is taken to give columns or fields, unless it delegates.
func (p *Package) Member(owner Value, name string, namesColumns bool) Description {
	c, ok := owner.(*class)
	if !ok {
		return p.Describe(owner)
	}
	p.statementSteps = 0
	var description Description
	if value, in := c.member(name); in != nil {
		description = p.describeMember(p.force(value), in)
		if description.File == "" && description.Doubt == "" {
			description.Location = in.node.Location()
		}
	} else {
		description = p.undeclaredMember(c, name, namesColumns)
	}
	if stub := p.stubOf(c.module); description.Doubt != "" && stub != nil {
		if twin, ok := stub.names[c.name].(*class); ok && twin != c && twin.defines(name) {
			return p.Member(twin, name, namesColumns)
		}
	}
	return description
}

func (p *Package) describeMember(value Value, owner *class) Description {
	if property, ok := value.(*attribute); ok && is[*function](property.getter) {
		description := p.Describe(value)
		description.Effort = p.methodEffort(property.getter.(*function), owner)
		return description
	}
	fn, ok := value.(*function)
	if !ok {
		return p.Describe(value)
	}
	description := p.describeFunction(fn, !fn.static)
	if description.Doubt == "" {
		if description.Kind = model.DeclaredMethod; fn.static || fn.onClass {
			description.Kind = model.DeclaredClassMethod
		}
		description.Effort = p.methodEffort(fn, owner)
	}
	return description
}

func (p *Package) undeclaredMember(c *class, name string, namesColumns bool) Description {
	if field := c.instanceField(name); field != nil {
		if right := field.Get("right"); right != nil && !right.Is("call", "none", "true", "false", "list", "dictionary") && right.Text() != name {
			return Description{Doubt: unknownAt(field, "is set on each instance").Reason}
		}
		return p.Describe(&attribute{at: field})
	}
	if reason := c.doubt(); reason != "" {
		return Description{Doubt: reason}
	}
	value, _ := c.member("__getattr__")
	hook, hooked := value.(*function)
	if !hooked || strings.HasPrefix(name, "__") {
		return Description{Absent: true}
	}
	result := p.invoke(hook, arguments{positional: []Value{&instance{class: c, at: hook.node}, text(name)}, at: hook.node})
	switch {
	case is[*function](result) || is[bound](result):
		description := p.Describe(result)
		description.Kind = model.DeclaredMethod
		return description
	case is[Absent](result) || namesColumns && !mentions(hook.node, "getattr") && !hook.closure.module.isStub:
		return Description{Absent: true}
	}
	return Description{Doubt: unknownAt(hook.node, "__getattr__ may supply it").Reason}
}

// Result returns the class of what a member of a class is, or returns, going by its annotation or its last statement.
func (p *Package) Result(owner Value, name string) Value {
	value := p.Attribute(owner, name)
	if property, ok := value.(*attribute); ok && property.getter != nil {
		value = property.getter
	} else if method, ok := value.(bound); ok {
		value = method.function
	}
	switch value := value.(type) {
	case *instance:
		if !value.class.defines("__get__") {
			return value.class
		}
	case *function:
		return p.resultClass(value.declared())
	case Unknown:
		return value
	}
	return Unknown{"the class of " + name + " cannot be evaluated"}
}

func (p *Package) resultClass(fn *function) Value {
	inside := &frame{Package: p, scope: fn.bindArguments(arguments{partial: true}), guarded: true}
	if annotation := part(fn.node.Get("return_type"), 0); annotation != nil {
		value := inside.evaluate(annotation)
		if quoted, ok := value.(text); ok {
			value = inside.lookup(string(quoted))
		}
		if IsClass(value) {
			return value
		}
	}
	if object, ok := p.invoke(fn, arguments{partial: true}).(*instance); ok {
		return object.class
	}
	return unknownAt(fn.node, "the class of its result cannot be evaluated")
}

// passesThrough reports whether a value is a function that takes anything, so that a stub knows its signature better.
func passesThrough(value Value) bool {
	fn, ok := value.(*function)
	if !ok {
		return false
	}
	parameters := fn.declared().parameters
	return fn.declared().wrapped != nil || len(parameters) == 2 && parameters[0].Kind == model.VarPositional && parameters[1].Kind == model.VarKeyword
}
