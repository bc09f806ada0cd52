package rust

import (
	"slices"

	"sparkaudit/internal/syntax"
)

// imports are the use declarations of a module or a function.
type imports struct {
	named map[string][][]string
	globs [][]string
}

func (u *imports) add(prefix []string, clause *syntax.Node) {
	switch {
	case clause.Is("scoped_use_list"):
		u.add(slices.Concat(prefix, Path(clause.Get("path"))), clause.Get("list"))
	case clause.Is("use_list"):
		for _, child := range clause.NamedChildren() {
			u.add(prefix, child)
		}
	case clause.Is("use_wildcard"):
		u.globs = append(u.globs, slices.Concat(prefix, Path(clause.Children[0])))
	case clause.Is("use_as_clause"):
		u.name(bare(clause.Get("alias").Text()), slices.Concat(prefix, Path(clause.Get("path"))))
	case clause.Is("self") && len(prefix) > 0:
		u.name(prefix[len(prefix)-1], prefix)
	default:
		u.name(TypeName(clause), slices.Concat(prefix, Path(clause)))
	}
}

func (u *imports) name(name string, target []string) {
	if len(target) == 0 {
		return
	}
	if u.named == nil {
		u.named = map[string][][]string{}
	}
	u.named[name] = append(u.named[name], target)
}

// localScope is what a function's body declares for itself.
type localScope struct {
	imports imports
	items   map[string]*Item
	macros  []*syntax.Node
}

func (i *Item) locals() *localScope {
	i.scopeOnce.Do(func() {
		i.Body().Walk(func(node *syntax.Node) bool {
			switch node.Kind {
			case "use_declaration":
				i.scope.imports.add(nil, node.Get("argument"))
			case "macro_definition":
				i.scope.macros = append(i.scope.macros, node)
			case "function_item", "const_item", "static_item":
				if i.scope.items == nil {
					i.scope.items = map[string]*Item{}
				}
				name := bare(node.Get("name").Text())
				i.scope.items[name] = &Item{Kind: itemKinds[node.Kind], Name: name, Node: node, Module: i.Module, Caller: i}
			default:
				return !node.Is("token_tree")
			}
			return false
		})
	})
	return &i.scope
}

// Owner returns the impl whose Self the item's code sees, or nil.
func (i *Item) Owner() *Impl {
	for ; i != nil; i = i.Caller {
		if i.Impl != nil {
			return i.Impl
		}
	}
	return nil
}

// Resolve returns the item that a path in this item's code names, or nil if it
// is a variable, a variant, or outside the crate and its siblings.
func (i *Item) Resolve(path []string) *Item {
	if len(path) == 0 {
		return nil
	}
	if owner := i.Owner(); path[0] == "Self" && owner != nil {
		if len(path) == 2 {
			if member := owner.Module.member(owner.Type, path[1]); member != nil {
				return member
			}
		}
		path = slices.Concat([]string{owner.Type}, path[1:])
	}
	search := resolver{}
	for scope := i; scope != nil; scope = scope.Caller {
		locals := scope.locals()
		if item := locals.items[path[0]]; item != nil && len(path) == 1 {
			return item
		}
		if item := search.imported(i.Module, &locals.imports, path); item != nil {
			return item
		}
	}
	return search.path(i.Module, path)
}

// Imported returns a path with its first segment replaced by what it was imported as.
func (i *Item) Imported(path []string) []string {
	if len(path) == 0 {
		return nil
	}
	for scope := i; scope != nil; scope = scope.Caller {
		if targets := scope.locals().imports.named[path[0]]; targets != nil {
			return slices.Concat(targets[0], path[1:])
		}
	}
	i.Module.index()
	if targets := i.Module.imports.named[path[0]]; targets != nil {
		return slices.Concat(targets[0], path[1:])
	}
	return path
}

// Resolve returns the item that a path names in the module, or nil.
func (m *Module) Resolve(path ...string) *Item { return (&resolver{}).path(m, path) }

// Impls returns the impl blocks of a type or a trait that stand in its own module.
func (i *Item) Impls() []*Impl { return i.Module.byType[i.Name] }

// Member returns a type's or a trait's member of that name, or nil.
func (i *Item) Member(name string) *Item { return i.Module.member(i.Name, name) }

func (m *Module) member(typeName, name string) *Item {
	for _, impl := range m.byType[typeName] {
		if member := impl.Member(name); member != nil && impl.Type == typeName {
			return member
		}
	}
	return nil
}

// resolver counts its steps, since imports may form cycles.
type resolver struct{ steps int }

const maxResolveSteps = 200

func (r *resolver) path(m *Module, path []string) *Item {
	if r.steps++; r.steps > maxResolveSteps || m == nil || len(path) == 0 {
		return nil
	}
	switch head, rest := path[0], path[1:]; head {
	case "crate":
		return r.path(m.Crate.Root, rest)
	case "self":
		return r.path(m, rest)
	case "super":
		return r.path(m.Parent, rest)
	default:
		if sibling := m.Crate.workspace.sibling(head); sibling != nil {
			return r.path(sibling.Root, rest)
		}
	}
	m.index()
	for _, item := range m.byName[path[0]] {
		switch {
		case len(path) == 1 && item.Kind != Mod:
			return item
		case len(path) > 1 && item.Kind == Mod:
			return r.path(item.Inner, path[1:])
		case len(path) == 2 && (item.Kind == Type || item.Kind == Trait):
			return item.Member(path[1])
		}
	}
	return r.imported(m, &m.imports, path)
}

func (r *resolver) imported(m *Module, from *imports, path []string) *Item {
	targets := from.named[path[0]]
	for _, target := range targets {
		if target[0] == path[0] {
			continue // A crate, or an item that is named after its own module.
		}
		if item := r.path(m, slices.Concat(target, path[1:])); item != nil {
			return item
		}
	}
	for _, target := range targets {
		if target[0] == path[0] && len(target) > 1 && len(path) == 1 {
			return r.path(m, target)
		}
	}
	if targets != nil {
		return nil
	}
	for _, glob := range from.globs {
		if len(glob) == 0 || !m.leadsInside(glob[0]) || glob[0] == path[0] && len(path) > 1 {
			continue
		}
		if item := r.path(m, slices.Concat(glob, path)); item != nil {
			return item
		}
	}
	return nil
}

// leadsInside reports whether a path that starts with a name can end in indexed code.
func (m *Module) leadsInside(head string) bool {
	m.index()
	return head == "crate" || head == "super" || head == "self" || m.byName[head] != nil || m.Crate.workspace.sibling(head) != nil
}
