package rust

import (
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/syntax"
)

const maxMacroDepth = 12

// MacroName is the bare name of the macro that a macro_invocation uses.
func MacroName(invocation *syntax.Node) string { return TypeName(invocation.Get("macro")) }

// Expand returns what a use of a macro_rules macro in the item's code stands
// for, or nil if the macro is a library's or no rule fits. The expansion's
// locations are in the macro's rule.
func (i *Item) Expand(invocation *syntax.Node) *Item {
	if i.depth >= maxMacroDepth {
		return nil
	}
	return remember(&i.Module.Crate.workspace.expansions, invocation, func() *Item {
		i.Module.index()
		file := i.Module.expand(invocation, i, false)
		if file == nil {
			return nil
		}
		origin := invocation
		if i.Kind == Expansion {
			origin = i.Invocation
		}
		return &Item{
			Kind: Expansion, Name: MacroName(invocation), Node: file.Root.First("function_item"),
			Module: i.Module, Caller: i, Invocation: origin, depth: i.depth + 1,
		}
	})
}

// Arguments parses the token tree of a macro use in the item's code as a list
// of expressions, with true locations. The pattern of matches! becomes a
// match_arm, and vec![x; n] gives x and n. It is nil if they do not parse.
func (i *Item) Arguments(invocation *syntax.Node) []*syntax.Node {
	return remember(&i.Module.Crate.workspace.arguments, invocation, func() []*syntax.Node {
		tree := invocation.First("token_tree")
		// The grammar invents the closing bracket of a tree that has none.
		if tree == nil || len(tree.Text()) < 2 || !strings.ContainsAny(tree.Text()[len(tree.Text())-1:], ")]}") {
			return nil
		}
		if nesting(tree) > mostNestedBrackets {
			return nil
		}
		inner := tree.Text()[1 : len(tree.Text())-1]
		if comma := tree.First(","); MacroName(invocation) == "matches" && comma != nil {
			cut := int(comma.Start - tree.Start - 1)
			pattern := strings.TrimSuffix(strings.TrimSpace(inner[cut+1:]), ",")
			gap := inner[cut+1 : cut+1+strings.Index(inner[cut+1:], pattern)]
			file := parseAt(tree, "fn f(){match "+inner[:cut]+"\t{"+gap+pattern+"=>true}}")
			if file == nil {
				return nil
			}
			for match := range file.Root.All("match_expression") {
				return []*syntax.Node{match.Get("value"), match.Get("body").First("match_arm")}
			}
			return nil
		}
		file := parseAt(tree, "const A:T=["+inner+"];")
		if file == nil {
			return nil
		}
		return file.Root.First("const_item").Get("value").NamedChildren()
	})
}

// mostNestedBrackets bounds how often one text is parsed anew, once for each macro around it.
const mostNestedBrackets = 64

func nesting(tree *syntax.Node) (depth int) {
	for _, child := range tree.Children {
		if child.Is("token_tree") {
			depth = max(depth, nesting(child))
		}
	}
	return depth + 1
}

func remember[T any](memo *sync.Map, key *syntax.Node, compute func() T) T {
	once, known := memo.Load(key)
	if !known {
		once, _ = memo.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() T)()
}

// parseAt parses text as if it began on a node's line. It is nil on a syntax error.
func parseAt(at *syntax.Node, text string) *syntax.File {
	file, err := at.File.ParseWithin(at.Location().Line, text)
	if err != nil || len(file.Errors) > 0 {
		return nil
	}
	return file
}

// expand parses an expansion: as a function's body if it has a caller, and otherwise as items.
func (m *Module) expand(invocation *syntax.Node, caller *Item, inImpl bool) *syntax.File {
	arguments := invocation.First("token_tree")
	if arguments == nil {
		return nil
	}
	var text string
	at := arguments
	if MacroName(invocation) == "paste" {
		text = paste(arguments)
	} else {
		definition, crate := m.macro(invocation, caller)
		var ok bool
		if text, at, ok = transcribe(definition, arguments, crate); !ok {
			return nil
		}
		if at.File.Path == "" {
			// The prelude has no place in the tree.
			text, at = strings.ReplaceAll(text, "\n", " "), invocation
		}
	}
	switch {
	case caller != nil:
		text = "fn f(){" + text + "}"
	case inImpl:
		text = "impl T{" + text + "}"
	}
	return parseAt(at, text)
}

// macro finds a macro's definition, and the path by which its $crate is known here.
func (m *Module) macro(invocation *syntax.Node, caller *Item) (definition *syntax.Node, crate string) {
	path := Path(invocation.Get("macro"))
	if len(path) == 0 {
		return nil, ""
	}
	name := path[len(path)-1]
	named := func(node *syntax.Node) bool { return node.Is("macro_definition") && node.Get("name").Text() == name }
	within := func(list *syntax.Node) *syntax.Node {
		if list != nil {
			if at := slices.IndexFunc(list.Children, named); at >= 0 {
				return list.Children[at]
			}
		}
		return nil
	}
	for scope := caller; scope != nil; scope = scope.Caller {
		// The nearest block that defines the name wins.
		for block := invocation.Enclosing("block"); block != nil; block = block.Enclosing("block") {
			if found := within(block); found != nil {
				return found, "crate"
			}
		}
		if at := slices.IndexFunc(scope.locals().macros, named); at >= 0 {
			return scope.locals().macros[at], "crate"
		}
	}
	for scope := m; scope != nil; scope = scope.Parent {
		if found := within(scope.Body()); found != nil {
			return found, "crate"
		}
	}
	workspace := m.Crate.workspace
	if prelude := workspace.prelude(); prelude != nil && m.Crate.macroFiles()[name] == "" {
		if found := within(prelude.Root); found != nil {
			return found, "crate"
		}
	}
	if targets := m.imports.named[path[0]]; targets != nil {
		path = targets[0]
	}
	home, crate := m.Crate, "crate"
	if sibling := workspace.sibling(path[0]); sibling != nil {
		home, crate = sibling, path[0]
	}
	if path := home.macroFiles()[name]; path != "" {
		if file, err := home.parse(path); err == nil {
			return within(file.Root), crate
		}
	}
	return nil, ""
}

// paste returns the contents of a paste! with each [<a b>] joined into one identifier.
func paste(tree *syntax.Node) string {
	var out strings.Builder
	done := tree.Start + 1
	tree.Walk(func(node *syntax.Node) bool {
		text := node.Text()
		if node == tree || !node.Is("token_tree") || !strings.HasPrefix(text, "[<") || !strings.HasSuffix(text, ">]") || len(text) < 4 {
			return true
		}
		out.WriteString(tree.File.Text[done:node.Start])
		for _, part := range strings.Fields(strings.ReplaceAll(text[2:len(text)-2], ":", " :")) {
			// A change of case only matters where two names would otherwise clash.
			if !strings.HasPrefix(part, ":") {
				out.WriteString(strings.Trim(part, `"`))
			}
		}
		done = node.End
		return false
	})
	out.WriteString(tree.File.Text[done:max(done, tree.End-1)])
	return out.String()
}
