// Package tables reads the lists in which Sail gives each SQL name a builder.
package tables

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

type tableRules struct {
	Tables source.Hint `yaml:"tables"`
	Kinds  []struct {
		Word string             `yaml:"word"`
		Kind model.FunctionKind `yaml:"kind"`
	} `yaml:"kinds"`
	Placeholder string            `yaml:"placeholder"`
	Analyser    source.Hint       `yaml:"analyser"`
	Syntax      map[string]string `yaml:"syntax"`
}

var known = rules.Lazy[tableRules]("sail/tables.yaml")

// Hint says where the tables usually are.
func Hint() source.Hint { return known().Tables }

// Entry is one name in one table.
type Entry struct {
	Kind model.FunctionKind
	// Builder is the expression that makes the function, without its spacing.
	Builder string
	// Placeholder is set if all that it does is fail.
	Placeholder bool
	model.Location
	Code []model.Code
}

// Tables is all that Sail lists.
type Tables struct {
	Entries  map[string][]Entry
	Unread   []model.Unread
	Problems []model.Problem
}

// Read reads every table. What moved or cannot be read is among the problems.
func Read(tree source.Tree) *Tables {
	t := &Tables{Entries: map[string][]Entry{}}
	dir, paths, problem := source.FindDir(tree, Hint())
	if problem != nil {
		t.Problems = append(t.Problems, *problem)
	}
	r := &reading{Tables: t, tree: tree, defined: map[string]bool{}, called: map[string]bool{}}
	for _, path := range paths {
		r.readFile(path)
	}
	// A table that is called, but is not in the directory, has moved or is lost.
	for _, name := range slices.Sorted(maps.Keys(r.called)) {
		if r.defined[name] {
			continue
		}
		hint := Hint()
		hint.Step, hint.Paths, hint.Marker = "function table "+name, []string{dir}, "fn "+name+"("
		path, problem := source.FindFile(tree, hint)
		if t.Problems = append(t.Problems, *problem); path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
			r.readFile(path)
		}
	}
	if len(t.Entries) == 0 && !slices.ContainsFunc(t.Problems, model.Problem.Lost) {
		t.lose(dir, errors.New("it lists no function in a form that is known"))
	}
	return t
}

func (t *Tables) lose(path string, cause error) {
	t.Problems = append(t.Problems, engine.Unreadable(Hint().Step, path, cause))
}

type reading struct {
	*Tables
	tree source.Tree
	// defined are the tables' names, and called those that some file mentions.
	defined map[string]bool
	called  map[string]bool
}

func (r *reading) readFile(path string) {
	text, err := r.tree.Read(path)
	prefix := strings.TrimPrefix(Hint().Marker, "fn ")
	var file *syntax.File
	if err == nil && strings.Contains(text, prefix) {
		file, err = syntax.Rust.Parse(path, text)
	}
	if err != nil {
		r.lose(path, err)
	}
	if file == nil {
		return
	}
	functions := map[string]*syntax.Node{}
	for _, function := range file.Root.NamedChildren() {
		if function.Is("function_item") {
			functions[function.Get("name").Text()] = function
		}
	}
	for identifier := range file.Root.All("identifier") {
		name := identifier.Text()
		switch table := identifier.Parent; {
		case !strings.HasPrefix(name, prefix):
		case table.Is("function_item") && !broken(table):
			r.defined[name] = true
			r.readTable(table, functions)
		case table.Is("function_item") || identifier.Enclosing("ERROR") != nil:
			r.defined[name] = true
			r.lose(path, fmt.Errorf("%s, at line %d, is not Rust that can be parsed", name, identifier.Location().Line))
		default:
			r.called[name] = true
		}
	}
}

func broken(function *syntax.Node) bool {
	return slices.ContainsFunc(function.File.Errors, func(e *syntax.Node) bool { return e.Start >= function.Start && e.End <= function.End })
}

func (r *reading) readTable(table *syntax.Node, functions map[string]*syntax.Node) {
	// Others of the same prefix list only names or statuses.
	if !strings.Contains(table.Get("return_type").Text(), "str,") {
		return
	}
	var kind model.FunctionKind
	for _, candidate := range slices.Backward(known().Kinds) {
		if strings.Contains(table.Get("name").Text()+table.Get("return_type").Text(), candidate.Word) {
			kind = candidate.Kind
		}
	}
	entries := 0
	table.Get("body").Walk(func(node *syntax.Node) bool {
		isList := node.Is("array_expression") || node.Is("token_tree") && node.Parent.Get("macro").Text() == "vec"
		switch {
		case isEntry(node):
			r.add(node, kind, functions)
		case isList:
			r.readList(node, kind, functions)
		default:
			return true
		}
		entries++
		return false
	})
	if gathers := strings.Contains(table.Get("body").Text(), strings.TrimPrefix(Hint().Marker, "fn ")); entries == 0 && !gathers {
		r.Unread = append(r.Unread, model.Unread{Location: table.Location(), Reason: "a table is computed"})
	}
}

// isEntry reports whether a node is ("name", builder). Within a macro it is only tokens.
func isEntry(node *syntax.Node) bool {
	return node.Is("token_tree", "tuple_expression") && len(node.Children) > 4 && node.Children[0].Is("(") &&
		node.Children[1].Is("string_literal") && node.Children[2].Is(",") && !node.Parent.Is("macro_invocation")
}

func (r *reading) readList(list *syntax.Node, kind model.FunctionKind, functions map[string]*syntax.Node) {
	first := true
	for _, token := range list.Children[1:] {
		switch {
		case token.Is(",", "]", ")", "}"):
			first = true
			continue
		case first && isEntry(token):
			r.add(token, kind, functions)
		case first:
			r.Unread = append(r.Unread, model.Unread{Location: token.Location(), Reason: "an entry is not a name and a builder"})
		}
		first = false
	}
}

var (
	// failure matches a closure or a body that only returns an error.
	failure     = rules.Pattern(`^(?:[\w:]+\((?:move)?\|[^|]*\|)?\{?(?:return)?(?:Err\(|(?:todo|unimplemented)!\()`)
	builderCall = rules.Pattern(`^[\w:]*?(\w+)\((\w*)`)
)

func (r *reading) add(tuple *syntax.Node, kind model.FunctionKind, functions map[string]*syntax.Node) {
	name := strings.ToLower(strings.Trim(tuple.Children[1].Text(), `"`))
	written := tuple.File.Text[tuple.Children[3].Start:tuple.Children[len(tuple.Children)-1].Start]
	entry := Entry{
		Kind: kind, Location: tuple.Location(), Code: []model.Code{engine.CodeOf(name, tuple)},
		Builder: strings.TrimSuffix(strings.Join(strings.Fields(written), " "), ","),
	}
	entry.Placeholder = failure().MatchString(unspaced(written))
	if call := builderCall().FindStringSubmatch(entry.Builder); call != nil {
		body := functions[call[2]].Get("body")
		entry.Placeholder = entry.Placeholder || call[1] == known().Placeholder || failure().MatchString(unspaced(body.Text()))
	}
	// The file's own functions that it reaches are part of it.
	for reached := []*syntax.Node{tuple}; len(reached) > 0; reached = reached[1:] {
		for identifier := range reached[0].All("identifier") {
			function := functions[identifier.Text()]
			if function != nil && !slices.ContainsFunc(entry.Code[1:], func(c model.Code) bool { return c.Name == identifier.Text() }) {
				entry.Code, reached = append(entry.Code, engine.CodeOf(identifier.Text(), function)), append(reached, function)
			}
		}
	}
	// Of two entries for one name, the map keeps the later.
	r.Entries[name] = append(slices.DeleteFunc(r.Entries[name], func(earlier Entry) bool { return earlier.Kind == kind }), entry)
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }
