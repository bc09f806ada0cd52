package tables

import (
	"regexp"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// IsSyntax reports whether Spark registers the name for a form of SQL that needs no table's entry.
func IsSyntax(name string) bool { return known().Syntax[name] != "" }

// ReadSyntax finds the forms that Sail's SQL analyser has, as a table of their own.
func ReadSyntax(tree source.Tree) *Tables {
	t := &Tables{Entries: map[string][]Entry{}}
	path, problem := source.FindFile(tree, known().Analyser)
	if problem != nil {
		t.Problems = append(t.Problems, *problem)
	}
	text, _ := tree.Read(path) // It has just been read, or is among the problems.
	for name, node := range known().Syntax {
		if at := regexp.MustCompile(`(?m)^\s*(?:\| )?(` + regexp.QuoteMeta(node) + `)\b`).FindStringSubmatchIndex(text); at != nil {
			line := 1 + strings.Count(text[:at[2]], "\n")
			t.Entries[name] = []Entry{{Kind: model.Scalar, Builder: node, Location: model.Location{File: path, Line: line}}}
		}
	}
	return t
}
