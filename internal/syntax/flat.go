package syntax

/*
#include "flat.h"
*/
import "C"

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// flatNode is a node of a tree that is laid out in source order. It mirrors
// flat_node, and holds no pointer, so the garbage collector need not read it.
type flatNode struct {
	start, end, children uint32
	symbol, depth        uint16
	field                uint8
	// broken marks what the grammar could not read, or had to invent.
	broken bool
}

// parseOnce is parseFlat, remembered by the text's hash in known unless that is nil.
func (l *Language) parseOnce(input []byte, known *sync.Map) ([]flatNode, error) {
	if known == nil {
		return l.parseFlat(input)
	}
	type key struct {
		language *Language
		text     [sha256.Size]byte
	}
	at := key{l, sha256.Sum256(input)}
	if flat, found := known.Load(at); found {
		return flat.([]flatNode), nil
	}
	flat, err := l.parseFlat(input)
	if err == nil {
		known.Store(at, flat)
	}
	return flat, err
}

// parseFlat parses a text and walks the tree in C, since a call from Go for each
// node costs more than the parsing. It goes no deeper than MaxDepth.
func (l *Language) parseFlat(input []byte) ([]flatNode, error) {
	if len(input) > maxSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB for source code", maxSize>>20)
	}
	parser, kept := l.parsers.Get().(*sitter.Parser)
	if !kept {
		parser = sitter.NewParser() // Its finalizer closes it.
		parser.SetLanguage(l.grammar)
	}
	defer l.parsers.Put(parser)
	tree, err := parser.ParseCtx(context.Background(), nil, input)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	// The binding's Node starts with the C one, which it does not export.
	root := *(*C.TSNode)(unsafe.Pointer(tree.RootNode()))
	nodes := C.ts_node_descendant_count(root)
	if nodes > maxNodes {
		return nil, fmt.Errorf("its syntax tree is over the limit of %d nodes", maxNodes)
	}
	flat := make([]flatNode, nodes)
	count := C.flatten(root, (*C.flat_node)(unsafe.Pointer(&flat[0])), C.uint32_t(len(flat)), MaxDepth)
	if count == 0 {
		return nil, errors.New("the tree has more nodes than tree-sitter counted")
	}
	return slices.Clip(flat[:count]), nil
}
