// Package syntax is the one door to tree-sitter. It copies each tree into plain
// Go values, which any goroutine may read and which need no closing.
package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/scala"
)

// MaxDepth is the deepest nesting that Parse accepts. It bounds every recursive reader.
const MaxDepth = 2000

// A tree takes some hundred times the memory of its text, and so these are lower than a Tree's own limit.
const (
	maxSize  = 4 << 20
	maxNodes = 1_000_000
)

// Language is a grammar.
type Language struct {
	grammar *sitter.Language
	names   func() names
	// parsers are used again, since each keeps the memory of the nodes that it has freed.
	parsers sync.Pool
	// normalise rewrites what the grammar misreads, keeping every byte offset, and cuts the text into pieces.
	normalise func([]byte) ([]byte, []piece)
}

// names are a grammar's symbols and fields, by their numbers.
type names struct {
	symbols []symbol
	fields  []string
}

type symbol struct {
	name    string
	named   bool
	comment bool
}

// The grammars.
var (
	Scala  = newLanguage(scala.GetLanguage(), normaliseScala)
	Java   = newLanguage(java.GetLanguage(), nil)
	Rust   = newLanguage(rust.GetLanguage(), nil)
	Python = newLanguage(python.GetLanguage(), nil)
)

func newLanguage(grammar *sitter.Language, normalise func([]byte) ([]byte, []piece)) *Language {
	read := sync.OnceValue(func() names {
		table := make([]symbol, grammar.SymbolCount())
		for i := range table {
			name := grammar.SymbolName(sitter.Symbol(i))
			table[i] = symbol{
				name:    name,
				named:   grammar.SymbolType(sitter.Symbol(i)) == sitter.SymbolTypeRegular,
				comment: name == "comment" || name == "line_comment" || name == "block_comment",
			}
		}
		fields := []string{""}
		for grammar.FieldName(len(fields)) != "" {
			fields = append(fields, grammar.FieldName(len(fields)))
		}
		return names{table, fields}
	})
	return &Language{grammar: grammar, names: read, normalise: normalise}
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
	// linesBefore is not zero for a text that stands in the middle of its file.
	linesBefore int
	language    *Language
	known       *sync.Map
}

// LineAt returns the line, counted from 1, that holds a byte offset.
func (f *File) LineAt(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return f.linesBefore + line
}

// Parse reads a file. Syntax errors do not fail it: they are listed in File.Errors.
func (l *Language) Parse(path, text string) (*File, error) { return l.parse(path, 1, text, nil) }

// ParseWithin reads a text as if it began on a line of this file.
func (f *File) ParseWithin(line int, text string) (*File, error) {
	return f.language.parse(f.Path, line, text, f.known)
}

func (l *Language) parse(path string, line int, text string, known *sync.Map) (*File, error) {
	input := []byte(text)
	if l.normalise != nil {
		input, _ = l.normalise(input)
	}
	flat, err := l.parseOnce(input, known)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file := l.newFile(path, text, known)
	file.linesBefore = line - 1
	nodes := l.link(file, flat, func(offset int32) int32 { return offset })
	if at := slices.IndexFunc(flat, func(n flatNode) bool { return n.depth == MaxDepth }); at >= 0 {
		return nil, fmt.Errorf("%s: nested more than %d levels deep", nodes[at].Location(), MaxDepth)
	}
	file.Root = &nodes[0]
	return file, nil
}

func (l *Language) newFile(path, text string, known *sync.Map) *File {
	file := &File{language: l, known: known, Path: path, Text: text, lineStarts: make([]int, 0, strings.Count(text, "\n")+1)}
	start := 0
	for line := range strings.SplitAfterSeq(text, "\n") {
		file.lineStarts = append(file.lineStarts, start)
		start += len(line)
	}
	return file
}

// link turns a flat tree into nodes of a file, in the same order, with each offset placed in the file's text.
func (l *Language) link(file *File, flat []flatNode, place func(int32) int32) []Node {
	names := l.names()
	nodes, slots := make([]Node, len(flat)), make([]*Node, len(flat)-1)
	var parent *Node
	depth := 0 // that of parent's children
	for i, raw := range flat {
		for ; depth > int(raw.depth); depth-- {
			parent = parent.Parent
		}
		kind := symbol{name: "ERROR", named: true}
		if int(raw.symbol) < len(names.symbols) {
			kind = names.symbols[raw.symbol]
		}
		node := &nodes[i]
		node.Kind, node.Named, node.Field = kind.name, kind.named, names.fields[raw.field]
		node.Parent, node.File, node.Start, node.End = parent, file, place(int32(raw.start)), place(int32(raw.end))
		if raw.children > 0 {
			node.Children, slots = slots[:0:raw.children], slots[raw.children:]
		}
		if kind.comment {
			file.Comments = append(file.Comments, node) // its parts stay below it
		} else if parent != nil {
			parent.Children = append(parent.Children, node)
		}
		if raw.broken {
			file.Errors = append(file.Errors, node)
		}
		parent, depth = node, depth+1
	}
	return nodes
}
