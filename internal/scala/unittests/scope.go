package unittests

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

type scope struct {
	parent *scope
	// A scope of a few names, as most are, chains them from latest. A larger one has names.
	latest *binding
	count  int
	names  map[string]*binding
	// imports name the objects whose members are in scope. They move to imported on first use.
	imports  []string
	imported []*scope
}

// fewNames is as many as are quicker to search than to hash.
const fewNames = 8

type binding struct {
	name    string
	earlier *binding
	value   value
	methods []method
	// pending computes the value on first use, or on every use if byName is set.
	pending *closure
	byName  bool
	// depth is that of the loops and doubts around a var. An assignment from deeper makes it unknown.
	depth int
}

func (s *scope) child() *scope { return &scope{parent: s} }

func (s *scope) set(name string, b *binding) {
	if s.count++; s.count <= fewNames {
		b.name, b.earlier, s.latest = name, s.latest, b
		return
	}
	if s.names == nil {
		s.names = map[string]*binding{}
	}
	s.names[name] = b
}

// own returns what the scope itself binds a name to, or nil.
func (s *scope) own(name string) *binding {
	if b := s.names[name]; b != nil {
		return b
	}
	b := s.latest
	for b != nil && b.name != name {
		b = b.earlier
	}
	return b
}

func (s *scope) bind(name string, v value) { s.set(name, &binding{value: v}) }

// declare adds a def or an import, which hold throughout their block.
func (in *interpreter) declare(s *scope, node *syntax.Node) {
	switch node.Kind {
	case "import_declaration":
		for _, part := range node.Children {
			if part.Is("identifier") && program.Capitalised(part.Text()) {
				s.imports = append(s.imports, part.Text())
			}
		}
	case "function_definition":
		name := node.Get("name").Text()
		var methods []method
		if earlier := s.own(name); earlier != nil {
			methods = slices.DeleteFunc(earlier.methods, func(m method) bool {
				return m.node.Parent != node.Parent && len(in.parametersOf(m.node)) == len(in.parametersOf(node))
			})
		}
		s.set(name, &binding{methods: append(methods, method{node, s})})
	}
}

// declareMembers adds the members of a class, an object or the prelude.
func (in *interpreter) declareMembers(s *scope, body *syntax.Node) {
	for _, member := range body.NamedChildren() {
		in.declare(s, member)
		switch name := member.Get("pattern").Text(); member.Kind {
		case "val_definition":
			s.set(name, &binding{pending: &closure{node: member, scope: s}})
		case "var_definition":
			s.set(name, &binding{depth: -1})
		}
	}
}

func (in *interpreter) lookup(name string, s *scope) *binding {
	for ; s != nil; s = s.parent {
		if b := s.own(name); b != nil {
			return b
		}
		for _, imported := range s.imports {
			// Spark's own utilities are not run: that would be computing its answers.
			if in.visible(imported) != &in.lib.main && in.object(symbol(imported)) != nil {
				s.imported = append(s.imported, in.object(symbol(imported)))
			}
		}
		s.imports = nil
		for _, object := range s.imported {
			if b := object.own(name); b != nil {
				return b
			}
		}
	}
	return nil
}

func (in *interpreter) force(b *binding) value {
	if b == nil {
		return nil
	}
	pending := b.pending
	switch {
	case b.methods != nil:
		return b.methods
	case pending == nil:
	case b.byName:
		return in.nested(func() value { return in.expression(pending.node, pending.scope) })
	default:
		b.pending = nil
		b.value = in.nested(func() value { return in.initialValue(pending.node, pending.scope) })
	}
	return b.value
}

// visible returns where a class or an object of a name is defined, or nil.
func (in *interpreter) visible(name string) *definitions {
	for _, candidate := range []*definitions{&in.lib.prelude, &in.local, &in.lib.main} {
		if candidate.classes[name] != nil || candidate.objects[name] != nil {
			return candidate
		}
	}
	if file, found := in.lib.helpers[name]; found && !in.loaded[name] {
		in.loaded[name] = true
		in.local.add(in.lib.parse(file))
		return in.visible(name)
	}
	return nil
}

func (in *interpreter) class(name string) *syntax.Node {
	if found := in.visible(name); found != nil {
		return found.classes[name]
	}
	return nil
}

// object returns the members of the object at a path, or nil.
func (in *interpreter) object(path symbol) *scope {
	members, found := in.objects[path]
	if found {
		return members
	}
	var definition *syntax.Node
	if owner := path.owner(); owner != "" {
		if outer := in.object(symbol(strings.TrimSuffix(owner, "."))); outer != nil && outer.own("object "+path.name()) != nil {
			definition = outer.own("object " + path.name()).pending.node
		}
	} else if found := in.visible(string(path)); found != nil {
		definition = found.objects[string(path)]
	}
	if definition != nil {
		members = in.template(definition, in.root)
	}
	in.objects[path] = members
	return members
}

// template gives the members of a class or an object, inherited ones included.
func (in *interpreter) template(definition *syntax.Node, outer *scope) *scope {
	members := outer.child()
	for _, ancestor := range in.lineage(definition) {
		if !in.inSpark(ancestor) {
			for _, node := range ancestor.File.Root.Children {
				if node.Is("import_declaration") {
					in.declare(members, node)
				}
			}
		}
		in.declareMembers(members, ancestor.Get("body"))
		for _, node := range ancestor.Get("body").NamedChildren() {
			if node.Is("object_definition") {
				members.set("object "+node.Get("name").Text(), &binding{pending: &closure{node: node}})
			}
		}
	}
	return members
}

// lineage lists a definition after its ancestors, so that a later member overrides an earlier one.
func (in *interpreter) lineage(definition *syntax.Node) []*syntax.Node {
	var ordered []*syntax.Node
	seen := map[*syntax.Node]bool{nil: true}
	var visit func(*syntax.Node)
	visit = func(node *syntax.Node) {
		if seen[node] {
			return
		}
		seen[node] = true
		for _, parent := range node.Get("extend").NamedChildren() {
			if parent.Field == "type" {
				visit(in.class(typeName(parent)))
			}
		}
		ordered = append(ordered, node)
	}
	visit(definition)
	return ordered
}

// typeName is a type's simple name, without its package or arguments.
func typeName(node *syntax.Node) string {
	for node.Is("generic_type", "repeated_parameter_type", "lazy_parameter_type") {
		node = node.Get("type")
	}
	return program.SimpleName(node.Text())
}
