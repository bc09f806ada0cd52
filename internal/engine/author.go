package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

// Authored is a Reader for whose tests records can be written.
type Authored interface {
	Author() Author
}

// Author writes records in the format of an engine's tests.
type Author interface {
	// Record is whole by itself: it makes the settings that it needs, and restores them.
	// It fails for a draft that the format cannot hold exactly.
	Record(draft model.Draft) (text string, ok bool)
	// Cases reads a record back, as the engine's tests are read.
	Cases(draft model.Draft, record string) []model.Case
	// File is where a draft belongs, given the files that test the function now, most used first.
	// The opening is what that file must start with if it is new.
	File(function *model.SparkFunction, tested []string, draft model.Draft) (path, opening string)
	// Join puts one file's records together.
	Join(records []string) string
	// Comment is what starts a line that the runner ignores.
	Comment() string
}

var word = rules.Pattern(`^\w+$`)

// TestFile is the file that is named for a function, or else the one that tests it most, or else a new one in its group's directory.
func TestFile(tree source.Tree, dir, group, name, suffix string, tested []string) string {
	if !word().MatchString(name) {
		name = fmt.Sprintf("operator_%x", name)
	}
	files, _ := tree.List(dir) // A directory that cannot be read is among the reader's problems.
	if at := slices.IndexFunc(files, func(file string) bool { return path.Base(file) == name+suffix }); at >= 0 {
		return files[at]
	}
	if len(tested) > 0 {
		return tested[0]
	}
	return path.Join(dir, cmp.Or(word().FindString(group), "misc"), name+suffix)
}

// Commented puts the marker before each line of some comments, and of a record that is not to run.
func Commented(marker string, comments []string, record string) string {
	var text strings.Builder
	for _, comment := range comments {
		text.WriteString(marker + " " + strings.Join(strings.Fields(comment), " ") + "\n")
	}
	if record == "" {
		return text.String()
	}
	for line := range strings.SplitSeq(strings.TrimSpace(record), "\n") {
		text.WriteString(strings.TrimSpace(marker+" "+line) + "\n")
	}
	return text.String() + "\n"
}
