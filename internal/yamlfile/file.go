// Package yamlfile reads the YAML files that users write. It is strict about their
// content and lenient about how they were saved, and each error names a file and a line.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"sparkaudit/rules"

	"gopkg.in/yaml.v3"
)

// MaxDepth limits how deeply a file's lists and entries nest.
const MaxDepth = 32

// File is a file that is valid YAML.
type File struct {
	Path string
	// Document holds its nodes and comments. It is nil if the file has nothing but comments.
	Document *yaml.Node
	// budget is what is left of the limit, which also holds with aliases expanded.
	limit, budget int
}

// ErrConflict is the cause when a file holds git's conflict markers.
var ErrConflict = errors.New("a merge conflict is unresolved")

// Parse reads a text of at most limit bytes, which is a whole number of MiB.
func Parse(path, text string, limit int) (*File, error) {
	f := &File{Path: path, limit: limit, budget: limit}
	if len(text) > limit {
		return nil, f.Errorf(1, "the file is over the limit of %d MiB", limit>>20)
	}
	text, err := f.tidy(text)
	if err != nil {
		return nil, err
	}
	stream := yaml.NewDecoder(strings.NewReader(text))
	var document, next yaml.Node
	if err = stream.Decode(&document); errors.Is(err, io.EOF) {
		return f, nil
	}
	for err == nil {
		if err = stream.Decode(&next); err == nil && !IsNull(next.Content[0]) {
			return nil, f.Errorf(next.Line, "a second YAML document starts here")
		}
	}
	if errors.Is(err, io.EOF) {
		f.Document = &document
		return f, f.checkDepth(&document, 0)
	}
	line, message := locate(err, text)
	return nil, f.Errorf(line, "this is not valid YAML: %s", message)
}

var (
	// grammarError matches the errors for which the library counts lines from zero.
	grammarError  = rules.Pattern(`^did not find expected (key|node content|'[-,]'|<document start>)`)
	unknownAnchor = rules.Pattern(`^unknown anchor '(.*)' referenced`)
)

func locate(err error, text string) (line int, message string) {
	line, message = 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, scanErr := fmt.Sscanf(message, "line %d:", &line); scanErr == nil {
		if _, message, _ = strings.Cut(message, ": "); grammarError().MatchString(message) {
			line = min(line+1, strings.Count(strings.TrimRight(text, "\n"), "\n")+1)
		}
	} else if match := unknownAnchor().FindStringSubmatch(message); match != nil {
		before, _, _ := strings.Cut(text, "*"+match[1])
		line += strings.Count(before, "\n")
	}
	return line, message
}

// Root is the file's top node, which is null if the file is empty.
func (f *File) Root() *yaml.Node {
	if f.Document == nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1}
	}
	return f.Document.Content[0]
}

// Errorf makes an error about a line.
func (f *File) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.Path, line, fmt.Errorf(format, args...))
}

// tidy indents with spaces, and refuses what the library would report without a line.
func (f *File) tidy(text string) (string, error) {
	lines := strings.Split(text, "\n")
	spaced := strings.Contains(text, "\n ")
	for i, line := range lines {
		// YAML forbids the tabs that some editors indent with. Beside spaces, their width is a guess.
		rest := strings.TrimLeft(line, "\t")
		if spaced && rest != line && strings.TrimSpace(rest) != "" {
			return "", f.Errorf(i+1, "this line is indented with a tab, and others with spaces")
		}
		lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		if strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>") {
			return "", f.Errorf(i+1, "%w", ErrConflict)
		}
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' }) || !utf8.ValidString(line) {
			return "", f.Errorf(i+1, "this is not UTF-8 text")
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (f *File) checkDepth(node *yaml.Node, depth int) error {
	if depth > MaxDepth {
		return f.Errorf(node.Line, "this is nested more than %d levels deep", MaxDepth)
	}
	for _, child := range node.Content {
		if err := f.checkDepth(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
