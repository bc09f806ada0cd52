package syntax

import (
	"iter"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Node is one node of a syntax tree. Comments are kept apart, in File.Comments.
// The accessors accept a nil node, so lookups can be chained.
type Node struct {
	// Kind is the grammar's name for the node, or the token itself if it is not Named.
	Kind string
	// Field is the node's role in its parent, if the grammar names one.
	Field    string
	Named    bool
	Parent   *Node
	Children []*Node
	File     *File
	// Start and End are byte offsets into File.Text.
	Start, End int32
}

// Text is the source that the node spans.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.File.Text[n.Start:n.End]
}

// Is reports whether the node has one of the kinds.
func (n *Node) Is(kinds ...string) bool {
	return n != nil && slices.Contains(kinds, n.Kind)
}

// Get returns the first child in a field, or nil.
func (n *Node) Get(field string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Field == field {
			return child
		}
	}
	return nil
}

// First returns the first child with one of the kinds, or nil.
func (n *Node) First(kinds ...string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Is(kinds...) {
			return child
		}
	}
	return nil
}

// FirstNamed returns the first of NamedChildren, or nil.
func (n *Node) FirstNamed() *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Named {
				return child
			}
		}
	}
	return nil
}

// LastNamed returns the last of NamedChildren, or nil.
func (n *Node) LastNamed() *Node {
	if n != nil {
		for _, child := range slices.Backward(n.Children) {
			if child.Named {
				return child
			}
		}
	}
	return nil
}

// NamedChildren returns the children that are not punctuation or keywords.
func (n *Node) NamedChildren() []*Node {
	if n == nil {
		return nil
	}
	return n.AppendNamed(make([]*Node, 0, len(n.Children)))
}

// AppendNamed is NamedChildren into a slice of the caller's.
func (n *Node) AppendNamed(named []*Node) []*Node {
	if n == nil {
		return named
	}
	for _, child := range n.Children {
		if child.Named {
			named = append(named, child)
		}
	}
	return named
}

// Enclosing returns the nearest ancestor with one of the kinds, or nil.
func (n *Node) Enclosing(kinds ...string) *Node {
	for n != nil {
		if n = n.Parent; n.Is(kinds...) {
			return n
		}
	}
	return nil
}

// Walk visits the node and its descendants in source order, and skips the
// children of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// All yields the node and its descendants that have one of the kinds, in source order.
func (n *Node) All(kinds ...string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		more := true
		n.Walk(func(node *Node) bool {
			if more && node.Is(kinds...) {
				more = yield(node)
			}
			return more
		})
	}
}

// Location is the line on which the node starts.
func (n *Node) Location() model.Location {
	if n == nil {
		return model.Location{}
	}
	return model.Location{File: n.File.Path, Line: n.File.LineAt(int(n.Start))}
}

// Span is the node's location with its last line.
func (n *Node) Span() model.Location {
	span := n.Location()
	if n != nil {
		// Some Scala nodes own the line break and indentation that follow them.
		text := strings.TrimRight(n.Text(), " \t\n")
		span.EndLine = n.File.LineAt(int(n.Start) + max(len(text)-1, 0))
	}
	return span
}
