// Package syntax is the one door to tree-sitter. It copies each tree into plain
// Go values, which any goroutine may read and which need no closing.
package syntax

import (
	"context"
	"fmt"
	"slices"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/scala"
)

// MaxDepth is the deepest nesting that Parse accepts. It bounds every recursive reader.
const MaxDepth = 2000

// Language is a grammar.
type Language struct {
	grammar *sitter.Language
	symbols func() []symbol
	// normalise rewrites what the grammar misreads, keeping every byte offset.
	normalise func([]byte) []byte
}

type symbol struct {
	name    string
	named   bool
	comment bool
}

// The grammars.
var (
	Scala = newLanguage(scala.GetLanguage(), normaliseScala)
	Java  = newLanguage(java.GetLanguage(), nil)
	Rust  = newLanguage(rust.GetLanguage(), nil)
)

func newLanguage(grammar *sitter.Language, normalise func([]byte) []byte) *Language {
	symbols := sync.OnceValue(func() []symbol {
		table := make([]symbol, grammar.SymbolCount())
		for i := range table {
			name := grammar.SymbolName(sitter.Symbol(i))
			table[i] = symbol{
				name:    name,
				named:   grammar.SymbolType(sitter.Symbol(i)) == sitter.SymbolTypeRegular,
				comment: name == "comment" || name == "line_comment" || name == "block_comment",
			}
		}
		return table
	})
	return &Language{grammar: grammar, symbols: symbols, normalise: normalise}
}

// File is a parsed source file.
type File struct {
	Path string
	// Text is the source as given, before any normalising.
	Text     string
	Root     *Node
	Comments []*Node
	// Errors are the nodes that the grammar could not read, or had to invent.
	Errors     []*Node
	lineStarts []int
}

// LineAt returns the line, counted from 1, that holds a byte offset.
func (f *File) LineAt(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// Parse reads a file. Syntax errors do not fail it: they are listed in File.Errors.
func (l *Language) Parse(path, text string) (*File, error) {
	input := []byte(text)
	if l.normalise != nil {
		input = l.normalise(input)
	}
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(l.grammar)
	tree, err := parser.ParseCtx(context.Background(), nil, input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer tree.Close()

	file := &File{Path: path, Text: text, lineStarts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			file.lineStarts = append(file.lineStarts, i+1)
		}
	}
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	copier := treeCopier{cursor: cursor, file: file, symbols: l.symbols()}
	file.Root = copier.copy(nil, 0)
	if copier.tooDeep != nil {
		return nil, fmt.Errorf("%s: nested more than %d levels deep", copier.tooDeep.Location(), MaxDepth)
	}
	return file, nil
}

type treeCopier struct {
	cursor  *sitter.TreeCursor
	file    *File
	symbols []symbol
	free    []Node
	pending []*Node
	tooDeep *Node
}

// copy returns the node under the cursor, or nil for a comment.
func (c *treeCopier) copy(parent *Node, depth int) *Node {
	current := c.cursor.CurrentNode()
	kind := symbol{name: "ERROR", named: true}
	if id := int(current.Symbol()); id < len(c.symbols) {
		kind = c.symbols[id]
	}
	if len(c.free) == 0 {
		c.free = make([]Node, 256)
	}
	node := &c.free[0]
	c.free = c.free[1:]
	*node = Node{
		Kind: kind.name, Named: kind.named, Field: c.cursor.CurrentFieldName(), Parent: parent, File: c.file,
		Start: int32(current.StartByte()), End: int32(current.EndByte()),
	}
	switch {
	case kind.comment:
		c.file.Comments = append(c.file.Comments, node)
		return nil
	case kind.name == "ERROR" || node.Start == node.End && current.IsMissing():
		c.file.Errors = append(c.file.Errors, node)
	}
	if depth == MaxDepth {
		c.tooDeep = node
	} else if kind.named && c.cursor.GoToFirstChild() {
		c.copyChildren(node, depth+1)
		c.cursor.GoToParent()
	}
	return node
}

func (c *treeCopier) copyChildren(parent *Node, depth int) {
	first := len(c.pending)
	for more := true; more; more = c.cursor.GoToNextSibling() {
		if child := c.copy(parent, depth); child != nil {
			c.pending = append(c.pending, child)
		}
	}
	parent.Children = slices.Clone(c.pending[first:])
	c.pending = c.pending[:first]
}
