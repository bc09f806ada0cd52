package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/yamlfile"
)

const header = `# What 'sparkaudit gate' holds this engine to. 'sparkaudit gate --update' rewrites it,
# and keeps comments, reviews and accepted differences. To accept one, add:
#
#   accepted:
#     - function: NAME
#       rule: RULE
#       category: intended, deferred, stub or out of scope
#       reason: why the engine differs`

// Text returns the file's text, and those comments of the earlier file that went with an entry that is gone.
func (b *Baseline) Text() (text string, dropped []string, err error) {
	document := &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{b.node()}, HeadComment: header}
	if b.document != nil {
		keepComments(b.document, document)
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err = encoder.Encode(document); err == nil {
		_, err = Parse(b.Path, out.String())
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s was left as it is, since it would not be valid once rewritten: %w", b.Path, err)
	}
	for _, comment := range commentsIn(b.document) {
		if !strings.Contains(out.String(), comment) {
			dropped = append(dropped, comment)
		}
	}
	return out.String(), dropped, nil
}

func (b *Baseline) node() *yaml.Node {
	root := mapping(0)
	put(root, "format", number(Format))
	b.putHead(root)
	if b.document != nil {
		_, accepted := yamlfile.Entry(b.document.Content[0], "accepted")
		put(root, "accepted", accepted)
	}
	put(root, "reviews", table(b.Reviews, Review.node))
	b.putEntries(root)
	put(root, "profiles", table(b.Profiles, Snapshot.node))
	put(root, "unread", number(b.Unread))
	return root
}

func (s Snapshot) node() *yaml.Node {
	node := mapping(0)
	s.Profile = "" // Its key tells.
	s.putHead(node)
	s.putEntries(node)
	put(node, "unread", number(s.Unread))
	return node
}

func (s Snapshot) putHead(node *yaml.Node) {
	s.put(node)
	if s.Profile != "" {
		put(node, "profile", scalar(s.Profile))
	}
}

func (s Snapshot) putEntries(node *yaml.Node) {
	put(node, "functions", cmp.Or(table(s.Functions, Function.node), mapping(yaml.FlowStyle)))
	put(node, "api", table(s.API, func(standing Standing) *yaml.Node { return scalar(string(standing)) }))
	put(node, "proven", table(s.Proven, Run.node))
}

func (e Edition) put(node *yaml.Node) {
	put(node, "rule_set", number(e.RuleSet))
	put(node, "spark", scalar(e.Spark))
	put(node, "catalog", scalar(e.Catalog))
}

func (r Run) node() *yaml.Node {
	node := mapping(0)
	r.put(node)
	put(node, "functions", cmp.Or(table(r.Functions, func(findings []string) *yaml.Node {
		return cmp.Or(sequence(0, findings), &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle})
	}), mapping(yaml.FlowStyle)))
	return node
}

func (f Function) node() *yaml.Node {
	node := mapping(0)
	put(node, "status", scalar(string(f.Status)))
	put(node, "tests", f.Tests.node())
	put(node, "covers", inline(f.Covers))
	put(node, "variants", table(f.Variants, inline))
	put(node, "findings", sequence(0, f.Findings))
	put(node, "unestablished", inline(f.Unestablished))
	put(node, "unread", positive(f.Unread))
	return node
}

func (t Tests) node() *yaml.Node {
	if t == (Tests{}) {
		return nil
	}
	node := mapping(yaml.FlowStyle)
	put(node, "distinct", positive(t.Distinct))
	put(node, "checked", positive(t.Checked))
	put(node, "ansi", positive(t.ANSI))
	put(node, "columns", positive(t.Columns))
	put(node, "edge_values", positive(t.EdgeValues))
	put(node, "exact_errors", positive(t.ExactErrors))
	put(node, "any_errors", positive(t.AnyErrors))
	return node
}

func (r Review) node() *yaml.Node {
	node := mapping(0)
	put(node, "date", scalar(r.Date))
	put(node, "spark", scalar(r.Spark))
	put(node, "engine", scalar(r.Engine))
	if r.Note != "" {
		put(node, "note", scalar(r.Note))
	}
	return node
}

func mapping(style yaml.Style) *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode, Style: style} }

// put leaves out a nil value, which the builders below give for an empty one.
func put(parent *yaml.Node, key string, value *yaml.Node) {
	if value != nil {
		parent.Content = append(parent.Content, scalar(key), value)
	}
}

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// The library would write a shift operator as YAML's merge key, and several lines as a block.
	if text == "<<" || text == "=" || strings.Contains(text, "\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func number(n int) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(n)} }

func positive(n int) *yaml.Node {
	if n == 0 {
		return nil
	}
	return number(n)
}

func inline(items []string) *yaml.Node { return sequence(yaml.FlowStyle, items) }

func sequence(style yaml.Style, items []string) *yaml.Node {
	if len(items) == 0 {
		return nil
	}
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: style}
	for _, item := range items {
		node.Content = append(node.Content, scalar(item))
	}
	return node
}

func table[K ~string, T any](entries map[K]T, build func(T) *yaml.Node) *yaml.Node {
	if len(entries) == 0 {
		return nil
	}
	node := mapping(0)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		put(node, string(name), build(entries[name]))
	}
	return node
}
