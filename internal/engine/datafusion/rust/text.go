package rust

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/syntax"
)

// Hash covers a node's tokens, and not its layout, comments or trailing commas.
func Hash(node *syntax.Node) string {
	digest := xxhash.New()
	node.Walk(func(part *syntax.Node) bool {
		if len(part.Children) == 0 && !part.Is(",") {
			_, _ = digest.WriteString(part.Text() + " ") // A hash takes every write.
		}
		return true
	})
	return fmt.Sprintf("%016x", digest.Sum64())
}

// Attributes returns the attributes that stand before an item.
func Attributes(item *syntax.Node) []*syntax.Node {
	if item == nil || item.Parent == nil {
		return nil
	}
	siblings := item.Parent.Children
	end, _ := slices.BinarySearchFunc(siblings, item.Start, func(n *syntax.Node, start int32) int { return int(n.Start - start) })
	start := end
	for start > 0 && siblings[start-1].Is("attribute_item") {
		start--
	}
	return siblings[start:end]
}

// Excluded reports whether an item, statement or element is left out of a default build.
func Excluded(node *syntax.Node) bool {
	return slices.ContainsFunc(Attributes(node), func(attribute *syntax.Node) bool {
		text := strings.Join(strings.Fields(attribute.Text()), "")
		return text == "#[cfg(test)]" || text == "#[cfg(any())]" || text == "#[cfg(false)]" || strings.HasPrefix(text, "#[cfg(not(feature")
	})
}

// Comment is a run of line comments on consecutive lines, or one block comment.
type Comment struct {
	// Lines have no comment markers, and keep their indentation beyond the first space.
	Lines []string
	// Line is the number of the first.
	Line int
	// Doc is set for /// and //! comments.
	Doc bool
	// Start and End are byte offsets.
	Start, End int32
}

// Comments returns a file's comments in source order.
func Comments(file *syntax.File) []Comment {
	var all []Comment
	for _, node := range file.Comments {
		text, line := strings.TrimRight(node.Text(), "\n"), node.Location().Line
		doc := strings.HasPrefix(text, "///") || strings.HasPrefix(text, "//!")
		var lines []string
		for part := range strings.SplitSeq(strings.TrimSuffix(text, "*/"), "\n") {
			lines = append(lines, strings.TrimPrefix(strings.TrimLeft(strings.TrimSpace(part), "/*!"), " "))
		}
		if count := len(all); count > 0 {
			last := &all[count-1]
			if last.Doc == doc && last.Line+len(last.Lines) == line && last.End <= node.Start && strings.TrimSpace(file.Text[last.End:node.Start]) == "" {
				last.Lines, last.End = append(last.Lines, lines...), node.End
				continue
			}
		}
		all = append(all, Comment{Lines: lines, Line: line, Doc: doc, Start: node.Start, End: node.End})
	}
	return all
}
