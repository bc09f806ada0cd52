package scala

import (
	"strings"

	"sparkaudit/internal/model"
)

const (
	examplePrompt   = "> "
	namePlaceholder = "_FUNC_"
)

// examplesOf splits a function's documented examples. Each is a prompt, a
// statement up to a line that ends in a semicolon, and the lines of its output.
func examplesOf(e *entry) []model.Example {
	var examples []model.Example
	node := e.info.Node
	searched, inStatement := 0, false
	for line := range strings.Lines(e.info.Examples) {
		line = strings.TrimSpace(line)
		statement, prompted := strings.CutPrefix(line, examplePrompt)
		if prompted && !inStatement {
			// An example that is computed is not in the text, and gets the place of the one before it.
			if at := strings.Index(node.Text()[searched:], line); at >= 0 {
				searched += at + 1
			}
			examples = append(examples, model.Example{
				Location: model.Location{File: node.File.Path, Line: node.File.LineAt(int(node.Start) + searched)},
			})
			line, inStatement = statement, true
		}
		if len(examples) == 0 {
			continue
		}
		example := &examples[len(examples)-1]
		if line += "\n"; inStatement {
			example.SQL += strings.ReplaceAll(line, namePlaceholder, e.name)
			inStatement = !strings.HasSuffix(line, ";\n")
		} else {
			example.Output += strings.ReplaceAll(line, namePlaceholder, e.name)
		}
	}
	for i, example := range examples {
		examples[i].SQL = strings.TrimSuffix(strings.TrimSpace(example.SQL), ";")
		examples[i].Output = strings.TrimSpace(example.Output)
	}
	return examples
}
