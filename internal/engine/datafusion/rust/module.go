package rust

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"sparkaudit/internal/syntax"
)

// Kind says what an item is.
type Kind string

// The kinds of item.
const (
	Fn Kind = "fn"
	// Const is a const or a static.
	Const Kind = "const"
	// Type is a struct, an enum or a type alias.
	Type  Kind = "type"
	Trait Kind = "trait"
	Mod   Kind = "mod"
	// Expansion is the block that one use of a macro inside a function stands for.
	Expansion Kind = "expansion"
)

var itemKinds = map[string]Kind{
	"function_item": Fn, "const_item": Const, "static_item": Const, "struct_item": Type,
	"enum_item": Type, "type_item": Type, "trait_item": Trait, "mod_item": Mod,
}

// Item is a named definition.
type Item struct {
	Kind Kind
	Name string
	// Node is the definition. If a macro made it, its locations are in the macro's rule.
	Node   *syntax.Node
	Module *Module
	// Impl is the impl block or trait of a member.
	Impl *Impl
	// Inner is the module that a Mod declares.
	Inner *Module
	// Invocation is the outermost use of a macro that made the item, if one did.
	Invocation *syntax.Node
	// Caller is the item in whose code an Expansion stands.
	Caller *Item

	depth     int
	scopeOnce sync.Once
	scope     localScope
	usesOnce  sync.Once
	uses      uses
}

// Qualified is "Type::name" for a member, "name!" for an expansion, and otherwise the name.
func (i *Item) Qualified() string {
	switch {
	case i.Kind == Expansion:
		return i.Name + "!"
	case i.Impl != nil:
		return i.Impl.Type + "::" + i.Name
	}
	return i.Name
}

// Body is a function's or an expansion's block, or a constant's value.
func (i *Item) Body() *syntax.Node {
	switch {
	case i == nil:
		return nil
	case i.Kind == Const:
		return i.Node.Get("value")
	}
	return i.Node.Get("body")
}

// Impl is an impl block, or the provided members of a trait.
type Impl struct {
	// Type and Trait are bare names. Trait is empty for an inherent impl.
	Type, Trait string
	Node        *syntax.Node
	Module      *Module
	Members     []*Item
}

// Member returns the member of that name, or nil.
func (i *Impl) Member(name string) *Item {
	for _, member := range i.Members {
		if member.Name == name {
			return member
		}
	}
	return nil
}

// Module is a file, or a mod block.
type Module struct {
	Crate  *Crate
	Parent *Module
	Name   string

	dir        string
	candidates []string
	declared   *syntax.Node
	invocation *syntax.Node
	depth      int

	loadOnce sync.Once
	body     *syntax.Node
	err      error
	movedTo  string

	indexOnce sync.Once
	items     []*Item
	impls     []*Impl
	byName    map[string][]*Item
	byType    map[string][]*Impl
	imports   imports
}

// maxModuleDepth stops a chain of symbolic links, or of macros, that declares modules without end.
const maxModuleDepth = 32

// Body is the file's root or the block's list of items. It is nil if the file is lost.
func (m *Module) Body() *syntax.Node { m.load(); return m.body }

// Items are the module's own items in source order, those that macros make included.
func (m *Module) Items() []*Item { m.index(); return m.items }

// Impls are the module's impl blocks and traits.
func (m *Module) Impls() []*Impl { m.index(); return m.impls }

// Inline reports whether the module is a block in its parent's file.
func (m *Module) Inline() bool { return m.candidates == nil }

func (m *Module) load() {
	m.loadOnce.Do(func() {
		for _, candidate := range m.candidates {
			file, err := m.Crate.parse(candidate)
			if err == nil {
				m.body, m.err = file.Root, nil
				return
			}
			if m.err == nil || !errors.Is(err, fs.ErrNotExist) {
				m.err = err
			}
		}
		if errors.Is(m.err, fs.ErrNotExist) {
			m.relocate()
		}
	})
}

func (m *Module) index() {
	m.indexOnce.Do(func() {
		m.byName, m.byType = map[string][]*Item{}, map[string][]*Impl{}
		builder := indexer{module: m, budget: maxExpansions}
		if m.invocation != nil {
			builder.budget = 0 // A macro's modules could otherwise multiply without end.
		}
		builder.add(m.Body(), nil, m.invocation, 0)
	})
}

// maxExpansions bounds the macro uses that are expanded for one module, or one search.
const maxExpansions = 2000

type indexer struct {
	module *Module
	budget int
}

// add indexes a list of items, as members of an impl if one is given.
func (x *indexer) add(list *syntax.Node, impl *Impl, invocation *syntax.Node, depth int) {
	m := x.module
	var macros []*syntax.Node
	for _, node := range list.NamedChildren() {
		if node.Is("attribute_item") {
			continue
		}
		excluded := Excluded(node)
		if node.Is("expression_statement") {
			node = node.Children[0]
		}
		switch {
		case excluded:
		case node.Is("use_declaration"):
			m.imports.add(nil, node.Get("argument"))
		case node.Is("macro_invocation"):
			macros = append(macros, node)
		case node.Is("impl_item"):
			x.addImpl(node, TypeName(node.Get("type")), TypeName(node.Get("trait")), invocation, depth)
		case itemKinds[node.Kind] != "":
			x.addItem(node, impl, invocation, depth)
		}
	}
	// Macros come last, because they may be imported further down.
	for _, node := range macros {
		var file *syntax.File
		if x.budget--; x.budget >= 0 && depth < maxMacroDepth {
			file = m.expand(node, nil, impl != nil)
		}
		origin := cmp.Or(invocation, node)
		switch {
		case file == nil:
		case impl != nil:
			x.add(file.Root.First("impl_item").Get("body"), impl, origin, depth+1)
		default:
			x.add(file.Root, nil, origin, depth+1)
		}
	}
}

func (x *indexer) addImpl(node *syntax.Node, typeName, trait string, invocation *syntax.Node, depth int) {
	m := x.module
	impl := &Impl{Type: typeName, Trait: trait, Node: node, Module: m}
	m.impls = append(m.impls, impl)
	m.byType[typeName] = append(m.byType[typeName], impl)
	if trait != "" && trait != typeName {
		m.byType[trait] = append(m.byType[trait], impl)
	}
	x.add(node.Get("body"), impl, invocation, depth)
}

func (x *indexer) addItem(node *syntax.Node, impl *Impl, invocation *syntax.Node, depth int) {
	m := x.module
	item := &Item{
		Kind: itemKinds[node.Kind], Name: bare(node.Get("name").Text()),
		Node: node, Module: m, Impl: impl, Invocation: invocation,
	}
	if impl != nil {
		impl.Members = append(impl.Members, item)
		return
	}
	switch item.Kind {
	case Trait:
		x.addImpl(node, item.Name, item.Name, invocation, depth)
	case Mod:
		if m.depth == maxModuleDepth {
			return
		}
		item.Inner = &Module{
			Crate: m.Crate, Parent: m, Name: item.Name, dir: path.Join(m.dir, item.Name),
			declared: node, invocation: invocation, depth: m.depth + 1, body: node.Get("body"),
		}
		if item.Inner.body == nil {
			item.Inner.candidates = []string{item.Inner.dir + ".rs", path.Join(item.Inner.dir, "mod.rs")}
		}
	}
	m.items = append(m.items, item)
	m.byName[item.Name] = append(m.byName[item.Name], item)
}

// bare strips the prefix of a raw identifier.
func bare(identifier string) string { return strings.TrimPrefix(identifier, "r#") }
