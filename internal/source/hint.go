package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Hint says where a source usually is, and how to know it by its content.
type Hint struct {
	// Step names the source in messages: "function registry".
	Step string `yaml:"step"`
	// Paths are the places, files or directories, where releases have kept it.
	Paths []string `yaml:"paths"`
	// Suffix is how the names of its files end.
	Suffix string `yaml:"suffix"`
	// Marker is text that its files hold, and unrelated files do not.
	Marker string `yaml:"marker"`
	// Except lists directory names that a search by content must not enter.
	Except []string `yaml:"except"`
}

// FindFile returns the file that a hint describes. The problem is nil if the
// file is where it was expected. The path is empty if it is lost.
func FindFile(tree Tree, hint Hint) (string, *model.Problem) {
	for _, candidate := range hint.Paths {
		if text, err := tree.Read(candidate); err == nil && strings.Contains(text, hint.Marker) {
			return candidate, nil
		}
	}
	matches, err := search(tree, hint)
	if err != nil || len(matches) == 0 {
		return "", hint.lost(err)
	}
	// A file that moved most likely kept its name.
	best := max(0, slices.IndexFunc(matches, func(match string) bool {
		return path.Base(match) == path.Base(hint.Paths[0])
	}))
	return matches[best], hint.moved(matches[best])
}

// FindDir returns the directory that a hint describes, and its files that have
// the hint's suffix. The problem is nil if it is where it was expected. There
// are no files if it is lost; a directory without any counts as lost.
func FindDir(tree Tree, hint Hint) (dir string, files []string, problem *model.Problem) {
	for _, candidate := range hint.Paths {
		files, err := ListSuffix(tree, candidate, hint.Suffix)
		if err != nil {
			return "", nil, hint.lost(err)
		}
		if len(files) > 0 {
			return candidate, files, nil
		}
	}
	matches, err := search(tree, hint)
	if err != nil || len(matches) == 0 {
		return "", nil, hint.lost(err)
	}
	dir = densestDir(matches)
	if files, err = ListSuffix(tree, dir, hint.Suffix); err != nil {
		return "", nil, hint.lost(err)
	}
	return dir, files, hint.moved(dir)
}

// ListSuffix returns the files below a directory whose names end in a suffix.
func ListSuffix(tree Tree, dir, suffix string) ([]string, error) {
	all, err := tree.List(dir)
	var files []string
	for _, file := range all {
		if strings.HasSuffix(file, suffix) {
			files = append(files, file)
		}
	}
	return files, err
}

func search(tree Tree, hint Hint) ([]string, error) {
	candidates, err := ListSuffix(tree, ".", hint.Suffix)
	var matches []string
	for _, candidate := range candidates {
		if slices.ContainsFunc(strings.Split(path.Dir(candidate), "/"), func(name string) bool {
			return slices.Contains(hint.Except, name)
		}) {
			continue
		}
		if text, err := tree.Read(candidate); err == nil && strings.Contains(text, hint.Marker) {
			matches = append(matches, candidate)
		}
	}
	return matches, err
}

// densestDir is the deepest directory that holds nine in ten of the files, so
// that a stray match elsewhere does not widen the answer to the whole tree.
func densestDir(files []string) string {
	counts := map[string]int{}
	for _, file := range files {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			counts[dir]++
		}
	}
	best := "."
	for dir, count := range counts {
		if count*10 >= len(files)*9 && (best == "." || len(dir) > len(best)) {
			best = dir
		}
	}
	return best
}

func (h Hint) moved(to string) *model.Problem {
	return &model.Problem{
		Step: h.Step, Path: h.Paths[0], MovedTo: to,
		Message: fmt.Sprintf("not at %s; found by content at %s", h.Paths[0], to),
	}
}

func (h Hint) lost(cause error) *model.Problem {
	message := fmt.Sprintf("not at %s, and no %s file elsewhere contains %q", h.Paths[0], h.Suffix, h.Marker)
	if cause != nil {
		message = fmt.Sprintf("cannot be read: %v", cause)
	}
	return &model.Problem{Step: h.Step, Path: h.Paths[0], Message: message}
}
