package eval

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Info is what the registry knows of a function besides how to build it.
type Info struct {
	// Class is a *Class, an *Instance of an object, or an *Unknown.
	Class                  Value
	Examples, Group, Since string
	// Node holds the documentation, if there is any.
	Node *syntax.Node
}

// TemplateOf returns the class or object that a value names, or nil.
func TemplateOf(value Value) *program.Template {
	switch v := value.(type) {
	case *Class:
		return cmp.Or(v.Class, v.Object)
	case *Instance:
		return v.Class
	}
	return nil
}

func (m *Machine) intrinsic(member *program.Member) string {
	name, known := m.intrinsics[member]
	if !known {
		name = m.rules.Intrinsics[member.QualifiedName()]
		m.intrinsics[member] = name
	}
	return name
}

func (r *Run) callIntrinsic(name string, member *program.Member, s *Scope) Value {
	parameters := member.Parameters()
	argument := func(i int) Value {
		if i >= len(parameters) {
			return unknown("an argument of "+member.QualifiedName(), member.Node)
		}
		return lazy(func() Value { return r.Local(parameters[i].Name, s) })
	}
	class := lazy(func() Value { return r.Local(member.Node.Get("type_parameters").Get("name").Text(), s) })
	types := argument(0) // a sequence of them, or two
	if len(parameters) > 1 {
		types = Sequence(argument(0), argument(1))
	}
	switch name {
	case "build_by_constructor":
		return pair(r.describeClass(r.Force(class), argument(1)), r.unary(func(arguments Value) Value {
			return r.buildByConstructor(r.Force(class), arguments)
		}))
	case "describe_class":
		return r.describeClass(r.Force(class), argument(1))
	case "fill_defaults":
		return r.fillDefaults(argument(0), argument(1))
	case "literal":
		if len(parameters) > 1 {
			return r.literal(s.Owner, argument(0), argument(1))
		}
		return r.literal(s.Owner, argument(0), lazy(func() Value { return r.literalType(r.Force(argument(0))) }))
	case "settings":
		if class := r.Named(r.rules.Settings.Class).Class; class != nil {
			return r.Object(class)
		}
		r.loseSetting(&program.Missing{Name: r.rules.Settings.Class, In: member.Owner.File})
	case "read_setting":
		return r.readSetting(r.Force(argument(0)))
	case "same_type":
		return r.allSameType(types)
	case "run_body":
		if lists := member.Lists; len(lists) > 0 && len(lists[len(lists)-1]) == 1 {
			return r.Local(lists[len(lists)-1][0].Name, s)
		}
	case "any_type":
		if r.Decide(r.Get(argument(0), "foldable")) == false { // the type is parsed from a constant
			r.throw()
		}
		return r.OpenType()
	case "pass":
		object, name, _ := strings.Cut(r.rules.CheckPassed, ".")
		return r.Get(r.global(object, member.Node, s), name)
	case "common_type":
		return r.commonType(types)
	case "ignore":
		return Unit{}
	}
	return unknown("the method "+member.QualifiedName(), member.Node)
}

func (r *Run) describeClass(class, since Value) *Info {
	info := &Info{Class: class}
	if template := TemplateOf(class); template != nil {
		info.Node = template.Annotation(r.rules.Documentation.Annotation)
		arguments := r.arguments(info.Node.Get("arguments"), &Scope{Owner: template})
		r.document(info, func(name string) Value {
			if at := slices.Index(arguments.names, name); at >= 0 {
				return arguments.values[at]
			}
			return nil
		})
	}
	if given, _ := r.Items(since); len(given) == 1 {
		info.Since, _ = given[0].(string)
	}
	return info
}

func (r *Run) describeInline(arguments Arguments) *Info {
	argument := func(name string) Value {
		if at := r.rules.Documentation.Positions[name]; at < len(arguments.values) {
			return arguments.values[at]
		}
		return nil
	}
	info := &Info{Class: r.Force(argument("className")), Node: arguments.at}
	r.document(info, argument)
	return info
}

func (r *Run) document(info *Info, argument func(name string) Value) {
	info.Examples, _ = r.Force(argument("examples")).(string)
	info.Group, _ = r.Force(argument("group")).(string)
	info.Since, _ = r.Force(argument("since")).(string)
}

// Callable returns the constructors that the registry may call: one that takes a
// sequence of expressions if there is one, or else those that take only expressions.
func (m *Machine) Callable(class *program.Template) (constructors []*program.Member, variadic bool) {
	longest := -1
	if class.Is(m.rules.HidesMainConstructor) {
		for _, constructor := range class.Constructors {
			longest = max(longest, len(constructor.Parameters()))
		}
	}
	for _, constructor := range class.Constructors {
		parameters := constructor.Parameters()
		switch {
		case len(parameters) == longest || constructor.Private || len(constructor.Lists) > 1:
		case len(parameters) == 1 && (strings.HasPrefix(parameters[0].Type, "Seq[") || parameters[0].Repeated):
			return []*program.Member{constructor}, true
		case !slices.ContainsFunc(parameters, func(p program.Parameter) bool { return p.Type != m.rules.Expression }):
			constructors = append(constructors, constructor)
		}
	}
	return constructors, false
}

func (r *Run) buildByConstructor(class, arguments Value) Value {
	template := TemplateOf(class)
	list, is := arguments.(*List)
	if template == nil || !is {
		return unknownFrom("a class", nil, class, arguments)
	}
	constructors, variadic := r.Callable(template)
	if variadic {
		return r.construct(constructors, Arguments{values: []Value{list}, spread: constructors[0].Parameters()[0].Repeated})
	}
	for i, constructor := range constructors {
		if len(constructor.Parameters()) == len(list.items) {
			return r.construct(constructors[i:i+1], Positional(list.items...))
		}
	}
	return r.throwUnmatched()
}

// BuildOpen makes an instance of a class that only the parser can make, leaving open all that has no default.
func (r *Run) BuildOpen(class *program.Template, argument func() Value) Value {
	var arguments Arguments
	for _, parameter := range class.Constructors[0].Parameters() {
		var value Value = varying()
		switch {
		case parameter.Default != nil:
			continue
		case parameter.Type == r.rules.Expression:
			value = argument()
		case slices.Contains(r.types.Any, parameter.Type):
			value = r.OpenType()
		case parameter.Type == "Seq["+r.rules.Expression+"]":
			value = Sequence(argument())
		}
		arguments.values, arguments.names = append(arguments.values, value), append(arguments.names, parameter.Name)
	}
	return r.construct(class.Constructors[:1], arguments)
}

// fillDefaults completes positional arguments from a builder's signature.
func (r *Run) fillDefaults(signature, arguments Value) Value {
	declared := r.Get(signature, "parameters")
	parameters, known := r.Items(declared)
	filled, given := r.Items(arguments)
	if !known || !given {
		return unknownFrom("a signature", nil, declared)
	}
	if len(filled) > len(parameters) {
		r.throw()
	}
	for _, parameter := range parameters[len(filled):] {
		filled = append(filled, r.Item(r.Get(parameter, "default"), 0))
	}
	return Sequence(filled...)
}

func (r *Run) literal(companion *program.Template, value, dataType Value) Value {
	class := companion.Resolve(companion.Name).Class
	if class == nil {
		return unknown("a literal", companion.Node)
	}
	return r.construct(class.Constructors[:1], Positional(value, dataType))
}

// literalValue is what a literal holds. Spark writes a NULL literal as null, so one that it computes is not NULL.
func (r *Run) literalValue(value Value) Value {
	return lazy(func() Value {
		held := r.Force(value)
		if u, is := held.(*Unknown); is && !u.datum {
			u.neverNull()
		}
		return held
	})
}

func (r *Run) literalType(value Value) Value {
	if names := standardTypes(value); len(names) > 0 && r.types.Literals[names[0]] != "" {
		return &Type{set: r.types.byName[r.types.Literals[names[0]]]}
	}
	return unknownFrom("the type of a literal", nil, value)
}

// commonType looks only at calls that need no cast, whose types are then the same.
func (r *Run) commonType(types Value) Value {
	switch same := r.Decide(r.allSameType(types)); same {
	case true:
		return r.Get(types, "headOption")
	case false:
		return &List{kind: option}
	default:
		return same
	}
}

func (r *Run) allSameType(types Value) Value {
	items, is := r.Items(types)
	if !is {
		return unknownFrom("a sequence of types", nil, r.Force(types))
	}
	return r.quantify(items, false, r.unary(func(item Value) Value { return r.equal(items[0], item) }))
}
