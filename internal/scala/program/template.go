package program

import (
	"slices"

	"sparkaudit/internal/syntax"
)

// Template is a class, a trait or an object.
type Template struct {
	Name   string
	Object bool
	Case   bool
	Java   bool
	Node   *syntax.Node
	File   *File
	Outer  *Template
	// Constructors start with the primary one, which has no Body.
	Constructors []*Member
	// Statements run when an instance is made.
	Statements []*syntax.Node

	declared []*Member
	members  map[string][]*Member
	nested   map[string]Symbol

	linearised bool
	parents    []Parent
	order      []*Template
	missing    []Missing
	found      map[string][]*Member
}

// Parent is one entry of an extends clause.
type Parent struct {
	*Template
	Arguments *syntax.Node
}

// Missing is a name that a file uses and that no file defines.
type Missing struct {
	Name string
	In   *File
}

func newTemplate(node *syntax.Node, file *File, outer *Template) *Template {
	if !node.Is("class_definition", "trait_definition", "object_definition",
		"class_declaration", "interface_declaration", "enum_declaration") {
		return nil
	}
	t := &Template{
		Name: node.Get("name").Text(), Object: node.Is("object_definition"), Case: node.First("case") != nil,
		Java: file.java(), Node: node, File: file, Outer: outer,
		members: map[string][]*Member{}, nested: map[string]Symbol{}, found: map[string][]*Member{},
	}
	t.addPrimaryConstructor()
	for _, child := range node.Get("body").NamedChildren() {
		if inner := newTemplate(child, file, t); inner != nil {
			symbol := t.nested[inner.Name]
			symbol.add(inner)
			t.nested[inner.Name] = symbol
		} else {
			t.addMember(child)
		}
	}
	return t
}

// Nested returns the class or object of that name inside the template.
func (t *Template) Nested(name string) Symbol { return t.nested[name] }

// Resolve finds the class, trait or object that a name or path means inside the template.
func (t *Template) Resolve(path string) Symbol {
	for scope := t; scope != nil; scope = scope.Outer {
		if symbol := scope.nested[path]; symbol.Found() {
			return symbol
		}
	}
	return t.File.Resolve(path)
}

// Linearisation lists the template and its ancestors in the order in which Scala looks for a member.
func (t *Template) Linearisation() []*Template {
	if t.linearised {
		return t.order
	}
	t.linearised = true // a class that extends itself then adds nothing
	t.readParents()
	var order []*Template
	for _, parent := range t.parents {
		fresh := slices.DeleteFunc(slices.Clone(parent.Linearisation()), func(ancestor *Template) bool {
			return ancestor == t || slices.Contains(order, ancestor)
		})
		order = append(fresh, order...)
	}
	t.order = append([]*Template{t}, order...)
	return t.order
}

func (t *Template) readParents() {
	clause := t.Node.Get("extend")
	if t.Java {
		clause = t.Node.Get("superclass")
	}
	var last *Template
	for _, node := range clause.NamedChildren() {
		if node.Is("arguments") {
			if last != nil && t.parents[len(t.parents)-1].Arguments == nil {
				t.parents[len(t.parents)-1].Arguments = node
			}
			continue
		}
		name := TypeName(node)
		if last = t.Resolve(name).Class; last != nil {
			t.parents = append(t.parents, Parent{Template: last})
		} else {
			t.missing = append(t.missing, Missing{Name: name, In: t.File})
		}
	}
}

// Parents are those named in the extends clause that were found.
func (t *Template) Parents() []Parent {
	t.Linearisation()
	return t.parents
}

// MissingAncestors are the parents, of the template or of an ancestor, that were not found.
func (t *Template) MissingAncestors() []Missing {
	var missing []Missing
	for _, ancestor := range t.Linearisation() {
		missing = append(missing, ancestor.missing...)
	}
	return missing
}

// Ancestor returns the template or the first ancestor that has one of the names, or nil.
func (t *Template) Ancestor(names ...string) *Template {
	for _, ancestor := range t.Linearisation() {
		if slices.Contains(names, ancestor.Name) {
			return ancestor
		}
	}
	return nil
}

// Is reports whether the template or an ancestor has one of the names.
func (t *Template) Is(names ...string) bool { return t.Ancestor(names...) != nil }

// Own returns the members of a name that the template itself defines.
func (t *Template) Own(name string) []*Member { return t.members[name] }

// Members returns all that the template itself defines, in source order.
func (t *Template) Members() []*Member { return t.declared }

// Lookup returns the concrete members of a name, an overriding one before those that it overrides.
func (t *Template) Lookup(name string) []*Member {
	members, known := t.found[name]
	if !known {
		members = lookup(t.Linearisation(), name)
		t.found[name] = members
	}
	return members
}

// LookupAfter is Lookup as `super` does it, from inside an ancestor.
func (t *Template) LookupAfter(ancestor *Template, name string) []*Member {
	order := t.Linearisation()
	return lookup(order[slices.Index(order, ancestor)+1:], name)
}

func lookup(order []*Template, name string) []*Member {
	var members []*Member
	for _, template := range order {
		for _, member := range template.members[name] {
			if member.Kind != PlainParameter {
				members = append(members, member)
			}
		}
	}
	return members
}

// Has reports whether the template has a concrete member or a nested template of that name.
func (t *Template) Has(name string) bool { return len(t.Lookup(name)) > 0 || t.nested[name].Found() }

// Annotation returns the template's annotation of that name, or nil.
func (t *Template) Annotation(name string) *syntax.Node {
	for _, child := range t.Node.Children {
		if child.Is("annotation") && child.Get("name").Text() == name {
			return child
		}
	}
	return nil
}

// Damaged returns a place in the template's own outline that the grammar could not read, or nil.
func (t *Template) Damaged() *syntax.Node {
	for _, node := range t.Node.File.Errors {
		if holder := node.Parent; holder.Is("template_body") && holder.Parent.Start == t.Node.Start ||
			holder.Is(t.Node.Kind) && holder.Start == t.Node.Start {
			return node
		}
	}
	return nil
}
