package gate

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/yamlfile"
)

// keepComments copies each comment to the node that takes the place of its own.
func keepComments(old, fresh *yaml.Node) {
	if old == fresh {
		return
	}
	fresh.HeadComment, fresh.LineComment, fresh.FootComment = old.HeadComment, old.LineComment, old.FootComment
	if old.Kind != fresh.Kind {
		return
	}
	if old.Kind == yaml.DocumentNode {
		keepComments(old.Content[0], fresh.Content[0])
		return
	}
	// A list's items are known by their text, and a mapping's entries by their keys.
	width, name := 1, func(node *yaml.Node) string { return node.Value }
	if old.Kind == yaml.MappingNode {
		width, name = 2, yamlfile.FieldName
	}
	earlier := map[string][][]*yaml.Node{}
	for nodes := range slices.Chunk(old.Content, width) {
		earlier[name(nodes[0])] = append(earlier[name(nodes[0])], nodes)
	}
	for nodes := range slices.Chunk(fresh.Content, width) {
		if queue := earlier[name(nodes[0])]; len(queue) > 0 {
			for i, node := range nodes {
				keepComments(queue[0][i], node)
			}
			earlier[name(nodes[0])] = queue[1:]
			settleComments(fresh, nodes)
		}
	}
}

// settleComments gives an entry a style in which the library can write its comments.
func settleComments(parent *yaml.Node, nodes []*yaml.Node) {
	key, value := nodes[0], nodes[len(nodes)-1]
	if parent.Style == yaml.FlowStyle && len(commentsIn(key))+len(commentsIn(value)) > 0 {
		parent.Style = 0
	}
	if key == value || value.Kind == yaml.ScalarNode {
		return
	}
	if value.Style == yaml.FlowStyle && key.LineComment != "" {
		value.Style = 0
	}
	if value.Style != yaml.FlowStyle && value.LineComment != "" {
		key.LineComment, value.LineComment = strings.TrimSpace(key.LineComment+" "+value.LineComment), ""
	}
}

func commentsIn(node *yaml.Node) (lines []string) {
	if node == nil {
		return nil
	}
	for _, comment := range []string{node.HeadComment, node.LineComment, node.FootComment} {
		for line := range strings.Lines(comment) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
	}
	for _, child := range node.Content {
		lines = append(lines, commentsIn(child)...)
	}
	return lines
}
