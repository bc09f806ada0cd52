package python

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

type class struct {
	*scope
	name string
	node *syntax.Node
	// lineage is the class and its ancestors in the package, in the order in which Python searches them.
	lineage []*class
	// foreign, if not empty, names a base whose members are not known.
	foreign string
	// fields are the annotated assignments, of which a dataclass makes its constructor.
	fields      []*syntax.Node
	isDataclass bool
}

func (f *frame) defineClass(node *syntax.Node) *class {
	outer := f.scope
	if f.class != nil {
		outer = outer.parent
	}
	c := &class{scope: newScope(outer, outer.module), name: node.Get("name").Text(), node: node}
	c.lineage = []*class{c}
	header := f.arguments(node.Get("superclasses"))
	if header.partial {
		c.inherit(unfollowed(node))
	}
	for _, base := range header.positional {
		c.inherit(base)
	}
	switch meta := header.keywords.values[text("metaclass")].(type) {
	case nil:
	case *class:
		if meta.defines("__getattr__") || meta.defines("__new__") || meta.defines("__init__") {
			c.leaveOpen(unknownAt(node, "its metaclass may add members").Reason)
		}
	default:
		c.inherit(meta)
	}
	(&frame{Package: f.Package, scope: c.scope, class: c}).block(node.Get("body"))
	for _, ancestor := range c.lineage[1:] {
		if hook, ok := ancestor.names["__init_subclass__"].(*function); ok && mentions(hook.node, "setattr") {
			c.leaveOpen(unknownAt(hook.node, "may add members to its subclasses").Reason)
		}
	}
	return c
}

// inherit keeps each ancestor's last place, which is Python's order in all but contrived hierarchies.
func (c *class) inherit(base Value) {
	if parent, ours := base.(*class); ours {
		c.lineage = slices.DeleteFunc(c.lineage, func(ancestor *class) bool { return slices.Contains(parent.lineage, ancestor) })
		c.lineage = append(c.lineage, parent.lineage...)
	} else if name, _ := base.(external); !slices.Contains(known().InertBases, string(name)) {
		c.foreign = unknownAt(c.node, "it may be inherited, and %s", unknownFrom(base, c.node).Reason).Reason
	}
}

// member searches the lineage. The owner is nil if no class in it has the name.
func (c *class) member(name string) (value Value, owner *class) {
	for _, ancestor := range c.lineage {
		if value := ancestor.names[name]; value != nil {
			return value, ancestor
		}
	}
	return nil, nil
}

func (c *class) defines(name string) bool {
	_, owner := c.member(name)
	return owner != nil
}

// doubt says why the class may have members that were not seen.
func (c *class) doubt() (reason string) {
	for _, ancestor := range c.lineage {
		reason = cmp.Or(reason, ancestor.open, ancestor.foreign, ancestor.module.incomplete)
	}
	return reason
}

func (p *Package) classAttribute(c *class, name string) Value {
	switch name {
	case "__name__":
		return text(c.name)
	case "__dict__":
		return c.scope
	}
	value, owner := c.member(name)
	if owner == nil {
		if reason := c.doubt(); reason != "" {
			return Unknown{reason}
		} else if strings.HasPrefix(name, "__") {
			return unfollowed(c.node) // Every object has some.
		}
		return Absent{}
	}
	value = p.force(value)
	if fn, ok := value.(*function); ok && fn.onClass {
		return bound{fn, c}
	}
	return value
}

func (p *Package) instanceAttribute(object *instance, name string) Value {
	switch value := p.classAttribute(object.class, name).(type) {
	case *function:
		if value.static {
			return value
		}
		return bound{value, object}
	case bound:
		return value
	}
	return unknownAt(object.at, "the object's %s cannot be evaluated", name)
}

func instantiate(c *class, args arguments) Value {
	var spelled []string
	for _, argument := range args.positional {
		spelled = append(spelled, spell(argument))
	}
	object := &instance{class: c, at: args.at}
	if joined := strings.Join(spelled, ", "); !slices.Contains(spelled, "") && len(args.keywords.keys) == 0 && !args.partial && len(joined) < maxText {
		object.spelling = c.name + "(" + joined + ")"
	}
	return object
}

func (a *attribute) attribute(name string) Value {
	if name == "fget" && a.getter != nil {
		return a.getter
	}
	if name == "setter" || name == "deleter" {
		return &native{func(arguments) Value { return a }}
	}
	return unfollowed(a.at)
}

// instanceField finds where the class declares a name that only its instances have.
func (c *class) instanceField(name string) *syntax.Node {
	for _, ancestor := range c.lineage {
		for assignment := range ancestor.node.All("assignment") {
			target := assignment.Get("left")
			if target.Is("attribute") && target.Get("object").Text() == "self" && target.Get("attribute").Text() == name ||
				target.Text() == name && slices.Contains(ancestor.fields, assignment) {
				return assignment
			}
		}
	}
	return nil
}

// constructor returns the parameters of a call of the class, or why they are unknown.
func (p *Package) constructor(c *class) ([]model.PythonParameter, string) {
	for _, ancestor := range c.lineage {
		for _, name := range []string{"__init__", "__new__"} {
			if value := ancestor.names[name]; value != nil {
				description := p.describeMember(p.force(value), ancestor)
				return description.Parameters, description.Doubt
			}
		}
		if ancestor.isDataclass {
			return p.dataclassFields(ancestor), ""
		}
		if reason := cmp.Or(ancestor.open, ancestor.foreign, ancestor.module.incomplete); reason != "" {
			return nil, reason
		}
	}
	return nil, ""
}

func (p *Package) dataclassFields(c *class) []model.PythonParameter {
	var parameters []model.PythonParameter
	for _, ancestor := range slices.Backward(c.lineage) {
		for _, field := range ancestor.fields {
			if !ancestor.isDataclass || mentions(field.Get("type"), "ClassVar") {
				continue
			}
			parameter := model.PythonParameter{Name: field.Get("left").Text(), Kind: model.PositionalOrKeyword}
			if expression := field.Get("right"); expression != nil {
				setDefault(&parameter, p.force(ancestor.names[parameter.Name]), expression)
			}
			if i := slices.IndexFunc(parameters, func(other model.PythonParameter) bool { return other.Name == parameter.Name }); i >= 0 {
				parameters[i] = parameter
			} else {
				parameters = append(parameters, parameter)
			}
		}
	}
	return parameters
}
