package syntax

import (
	"slices"
	"sync"
)

// piece is a run of whole statements, which the grammar reads alone as it does in its file.
// Most files change between releases, and most of their pieces do not.
type piece struct {
	start, end int
	// members are cut out of the body of the piece's class, and follow each other.
	members []piece
}

// The nesting of brackets at which a cutter cuts.
const (
	topLevel = 1
	inClass  = 2
)

// cutter finds the pieces of a Scala file, as it is told of the statements.
type cutter struct {
	pieces []piece
	// annotated is set, for each nesting, while the last statement may be only an annotation of the next.
	annotated [inClass + 1]bool
}

func (c *cutter) statement(nesting int, token string, at int) {
	if nesting > inClass {
		return
	}
	joined := c.annotated[nesting] || token != "@" && !isScalaLetter(token[0])
	c.annotated[nesting] = false
	last := &c.pieces[len(c.pieces)-1]
	switch members := last.members; {
	case joined:
	case nesting == topLevel:
		last.end = at
		c.pieces = append(c.pieces, piece{start: at})
	case len(members) == 0 || members[len(members)-1].end == 0:
		c.closing(nesting, at)
		last.members = append(members, piece{start: at})
	}
}

func (c *cutter) annotation(nesting int) {
	if nesting <= inClass {
		c.annotated[nesting] = true
	}
}

// closing ends the member that is open.
func (c *cutter) closing(nesting, at int) {
	if members := c.pieces[len(c.pieces)-1].members; nesting == inClass && len(members) > 0 && members[len(members)-1].end == 0 {
		members[len(members)-1].end = at
	}
}

func (c *cutter) finish(length int) []piece {
	c.closing(inClass, length)
	c.pieces[len(c.pieces)-1].end = length
	return c.pieces
}

// assembler builds one file's tree from its pieces.
type assembler struct {
	language *Language
	file     *File
	input    []byte
}

// parseInPieces gives the tree that Parse does, but for the rare text that the grammar reads in two ways.
// It is nil if any piece has an error, since how the grammar recovers from one depends on what is around it.
func (l *Language) parseInPieces(path, text string, known *sync.Map) *File {
	input, pieces := l.normalise([]byte(text))
	a := assembler{language: l, file: l.newFile(path, text, known), input: input}
	if a.file.Root = a.tree(pieces[0]); a.file.Root == nil || !a.adopt(a.file.Root, len(a.file.Root.Children), pieces[1:]) {
		return nil
	}
	a.file.Root.End = int32(len(text))
	return a.file
}

// tree returns the root of a piece, or nil if it is not sound.
func (a *assembler) tree(p piece) *Node {
	gapStart, gapEnd := p.end, p.end
	if len(p.members) > 0 {
		gapStart, gapEnd = p.members[0].start, p.members[len(p.members)-1].end
	}
	flat := a.flat(slices.Concat(a.input[p.start:gapStart], a.input[gapEnd:p.end]))
	if flat == nil {
		return nil
	}
	nodes := a.language.link(a.file, flat, func(offset int32) int32 {
		if offset += int32(p.start); offset > int32(gapStart) {
			offset += int32(gapEnd - gapStart)
		}
		return offset
	})
	if len(p.members) == 0 {
		return &nodes[0]
	}
	for i := range nodes {
		if brace := &nodes[i]; brace.Kind == "}" && brace.End == int32(gapEnd+1) && brace.Parent.Is("template_body") {
			if brace.Start = int32(gapEnd); a.adopt(brace.Parent, len(brace.Parent.Children)-1, p.members) {
				return &nodes[0]
			}
		}
	}
	return nil
}

// adopt inserts the statements of pieces among a node's children, and reports whether all are sound.
func (a *assembler) adopt(parent *Node, at int, pieces []piece) bool {
	var statements []*Node
	for _, p := range pieces {
		root := a.tree(p)
		if root == nil {
			return false
		}
		statements = append(statements, root.Children...)
	}
	for _, statement := range statements {
		statement.Parent = parent
	}
	parent.Children = slices.Concat(parent.Children[:at], statements, parent.Children[at:])
	return true
}

func (a *assembler) flat(text []byte) []flatNode {
	flat, err := a.language.parseOnce(text, a.file.known)
	if err != nil || slices.ContainsFunc(flat, func(n flatNode) bool { return n.broken || n.depth > MaxDepth/2 }) {
		return nil
	}
	return flat
}
