package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// Part returns a function that reads one part of a tree on first use, or takes it from
// the cache. What cannot be read is no error: the part lists it among its problems.
func Part[T any](in Input, name string, read func(source.Tree) T) func() T {
	return sync.OnceValue(func() T {
		part, _ := cache.Derive(in.Store, in.Key+"\x00"+name, in.Tree, nil, func(tree source.Tree) (T, error) { return read(tree), nil })
		return part
	})
}

// CodeOf describes a definition by a hash that its layout and comments do not change.
func CodeOf(name string, definition *syntax.Node) model.Code {
	var text strings.Builder
	at := definition.Start
	for _, comment := range definition.File.Comments {
		if comment.Start >= at && comment.End <= definition.End {
			text.WriteString(definition.File.Text[at:comment.Start])
			at = comment.End
		}
	}
	text.WriteString(definition.File.Text[at:definition.End])
	hash := xxhash.Sum64String(strings.Join(strings.Fields(text.String()), ""))
	return model.Code{Name: name, Hash: fmt.Sprintf("%016x", hash), Location: definition.Span()}
}

// Unreadable is the problem of a source that is there, but cannot be read.
func Unreadable(step, path string, cause error) model.Problem {
	return model.Problem{Step: step, Path: path, Message: fmt.Sprintf("cannot be read: %v", cause)}
}

// Doubt says why a name that was not found may be there all the same. It is empty if every source was read.
func Doubt(problems []model.Problem, unread []model.Unread) string {
	if i := slices.IndexFunc(problems, model.Problem.Lost); i >= 0 {
		return fmt.Sprintf("it may be in %s, which was not read", problems[i].Path)
	}
	if len(unread) > 0 {
		return fmt.Sprintf("it may be at %s, which was not understood (%s)", unread[0].Location, unread[0].Reason)
	}
	return ""
}

// AtUsualPlace reports whether a tree has any file where one of the hints expects it.
func AtUsualPlace(tree source.Tree, hints ...source.Hint) bool {
	for _, hint := range hints {
		for _, path := range hint.Paths {
			if files, _ := tree.List(path); len(files) > 0 { // An unreadable directory is no sign.
				return true
			}
		}
	}
	return false
}

// Anywhere also searches by content.
func Anywhere(tree source.Tree, hints ...source.Hint) bool {
	return AtUsualPlace(tree, hints...) || slices.ContainsFunc(hints, func(hint source.Hint) bool {
		path, _ := source.FindFile(tree, hint)
		return path != ""
	})
}

// Listed starts the facts of a function that was found in a table, and whose own code was not read.
func Listed(name string, unread map[model.Fact]string) *model.Implementation {
	function := &model.Implementation{Name: name, Nullable: model.NullableUnestablished}
	for fact, reason := range unread {
		function.Doubt(fact, reason)
	}
	return function
}

// Unestablished is a function that may or may not be there.
func Unestablished(reason string) model.EngineFunction {
	return model.EngineFunction{Status: model.StatusUnestablished, Reason: reason}
}
