package rust

import (
	"slices"

	"sparkaudit/internal/syntax"
)

// uses is what one item's code mentions.
type uses struct {
	items []*Item
	// methods are called on receivers whose types are unknown.
	methods []string
	macros  []*syntax.Node
	// foreign are paths into a sibling crate that lead nowhere.
	foreign []*syntax.Node
}

// Code is all that some functions can run.
type Code struct {
	// Items are functions, constants and expansions, starting with the roots, in
	// the order in which they are reached. A macro is there once, expanded for its
	// first use; Item.Expand gives the others. A function nested in another is part of it.
	Items []*Item
	// Types are the structs, enums and traits that the items mention.
	Types []*Item
	// Beyond are the uses of a sibling crate's items that the tree lacks. If there
	// is one, what the code does not do is unknown.
	Beyond []*syntax.Node
}

// Reach follows calls, functions passed by name, constants and macros from the
// roots, across files and into sibling crates. A method counts as reached when
// its name is called and its type or trait is mentioned, or when it implements
// a foreign trait for a mentioned type. Nil roots are skipped.
func Reach(roots ...*Item) Code {
	s := search{seen: map[*Item]bool{}, called: map[string]bool{}, waiting: map[string][]*Item{}, macros: map[string]bool{}}
	for _, root := range roots {
		s.add(root)
	}
	for next := 0; next < len(s.code.Items); next++ {
		item := s.code.Items[next]
		mentioned := item.mentions()
		for _, other := range mentioned.items {
			s.add(other)
		}
		for _, name := range mentioned.methods {
			s.called[name] = true
			for _, method := range s.waiting[name] {
				s.add(method)
			}
			delete(s.waiting, name)
		}
		for _, invocation := range mentioned.macros {
			if key := item.Module.dir + "!" + item.macroKey(invocation); !s.macros[key] && len(s.macros) < maxExpansions {
				s.macros[key] = true
				s.add(item.Expand(invocation))
			}
		}
		s.code.Beyond = append(s.code.Beyond, mentioned.foreign...)
	}
	return s.code
}

// macroKey tells apart macros of one name that different functions define for themselves.
func (i *Item) macroKey(invocation *syntax.Node) string {
	if len(i.locals().macros) > 0 {
		return i.Qualified() + MacroName(invocation)
	}
	return MacroName(invocation)
}

type search struct {
	code    Code
	seen    map[*Item]bool
	called  map[string]bool
	waiting map[string][]*Item
	macros  map[string]bool
}

func (s *search) add(item *Item) {
	if item == nil || s.seen[item] {
		return
	}
	s.seen[item] = true
	if item.Kind != Type && item.Kind != Trait {
		s.code.Items = append(s.code.Items, item)
		return
	}
	s.code.Types = append(s.code.Types, item)
	if item.Kind == Type {
		for _, field := range item.mentions().items {
			s.add(field)
		}
		s.code.Beyond = append(s.code.Beyond, item.uses.foreign...)
	}
	for _, impl := range item.Impls() {
		calledByLibrary := impl.Trait != "" && impl.Module.Resolve(impl.Trait) == nil &&
			!slices.Contains(item.Module.Crate.workspace.options.Dispatched, impl.Trait)
		for _, member := range impl.Members {
			switch {
			case member.Kind == Type:
			case calledByLibrary || s.called[member.Name]:
				s.add(member)
			default:
				s.waiting[member.Name] = append(s.waiting[member.Name], member)
			}
		}
	}
}

func (i *Item) mentions() *uses {
	i.usesOnce.Do(func() {
		collector := collector{item: i, variables: map[string]bool{}, done: map[string]bool{}}
		if owner := i.Owner(); owner != nil {
			collector.path(i.Node, []string{owner.Type}, false)
		}
		i.Node.Walk(collector.visit)
	})
	return &i.uses
}

type collector struct {
	item *Item
	// variables are the names bound so far, which hide functions of the same name.
	variables map[string]bool
	done      map[string]bool
}

func (c *collector) visit(node *syntax.Node) bool {
	switch {
	case !node.Named || node.Is("use_declaration", "attribute_item", "macro_definition"):
		return false
	case node.Field == "pattern" || node.Is("closure_parameters"):
		for name := range node.All("identifier", "shorthand_field_identifier") {
			if !Capitalised(name.Text()) && name.Parent.Kind != "scoped_identifier" && name.Field != "function" {
				c.variables[name.Text()] = true
			}
		}
	}
	switch node.Kind {
	case "macro_invocation":
		c.item.uses.macros = append(c.item.uses.macros, node)
		c.tokens(node.First("token_tree"))
		return false
	case "field_expression":
		if node.Field == "function" {
			c.method(node.Get("field").Text())
		}
	case "identifier", "type_identifier":
		if node.Field != "name" || node.Parent.Is("struct_expression") {
			c.path(node, Path(node), node.Field == "function")
		}
	case "scoped_identifier", "scoped_type_identifier":
		c.path(node, Path(node), true)
		for arguments := range node.All("type_arguments") {
			arguments.Walk(c.visit)
		}
		return false
	}
	return true
}

// tokens finds the paths, method calls and macro uses in a macro's arguments.
func (c *collector) tokens(group *syntax.Node) {
	tokens := inside(group)
	for at := 0; at < len(tokens); at++ {
		token := tokens[at]
		switch {
		case token.Is("token_tree"):
			c.tokens(token)
		case !token.Is("identifier", "crate", "super"):
		case at > 0 && tokens[at-1].Is("."):
			c.method(token.Text())
		default:
			path := []string{bare(token.Text())}
			for ; at+2 < len(tokens) && tokens[at+1].Is("::") && tokens[at+2].Is("identifier", "super"); at += 2 {
				path = append(path, bare(tokens[at+2].Text()))
			}
			if at+2 < len(tokens) && tokens[at+1].Is("!") && tokens[at+2].Is("token_tree") {
				c.nestedMacro(tokens[at], tokens[at+2])
			} else {
				c.path(token, path, at+1 < len(tokens) && tokens[at+1].Is("token_tree"))
			}
		}
	}
}

// nestedMacro gives a macro use among tokens the shape that the grammar gives one in code.
func (c *collector) nestedMacro(name, arguments *syntax.Node) {
	macro := *name
	macro.Field = "macro"
	c.item.uses.macros = append(c.item.uses.macros, &syntax.Node{
		Kind: "macro_invocation", Named: true, Parent: name.Parent, File: name.File,
		Start: name.Start, End: arguments.End, Children: []*syntax.Node{&macro, arguments},
	})
}

func (c *collector) method(name string) {
	if !c.done["."+name] {
		c.done["."+name] = true
		c.item.uses.methods = append(c.item.uses.methods, name)
	}
}

func (c *collector) path(at *syntax.Node, path []string, called bool) {
	if len(path) == 0 || len(path) == 1 && (c.variables[path[0]] && !called || c.done[path[0]]) {
		return
	}
	if len(path) == 1 {
		c.done[path[0]] = true
	}
	item := c.item.Resolve(path)
	if item != nil && item.Caller == nil && item != c.item {
		c.item.uses.items = append(c.item.uses.items, item)
	}
	last := len(path) - 1
	if last > 0 && Capitalised(path[last-1]) {
		c.path(at, path[:last], false)
		if item == nil && c.item.isGeneric(path[0]) || item != nil && item.Impl != nil && item.Impl.Trait == item.Impl.Type {
			c.method(path[last])
		}
	} else if item == nil {
		sibling := c.item.Module.Crate.workspace.sibling(c.item.Imported(path)[0])
		if sibling != nil && sibling.Root.Body() == nil {
			c.item.uses.foreign = append(c.item.uses.foreign, at)
		}
	}
}

// isGeneric reports whether a name is a type parameter of the item or of its impl.
func (i *Item) isGeneric(name string) bool {
	declarations := []*syntax.Node{i.Node}
	if owner := i.Owner(); owner != nil {
		declarations = append(declarations, owner.Node)
	}
	for _, declaration := range declarations {
		for parameter := range declaration.Get("type_parameters").All("type_identifier") {
			if parameter.Text() == name {
				return true
			}
		}
	}
	return i.Caller != nil && i.Caller.isGeneric(name)
}
