package slt

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sparkaudit/internal/source"
)

// maxIncludes bounds the files that one file draws in, which could otherwise double at each level.
const maxIncludes = 500

// Load reads a file, with the records of the files that it includes in place.
// An include that cannot be followed becomes a malformed record.
func Load(tree source.Tree, file string) ([]Record, error) {
	l := loader{tree: tree}
	err := l.load(file)
	return l.records, err
}

type loader struct {
	tree     source.Tree
	records  []Record
	open     []string
	included int
}

func (l *loader) load(file string) error {
	text, err := l.tree.Read(file)
	if err != nil {
		return err
	}
	l.open = append(l.open, file)
	for _, r := range Parse(file, text) {
		if r.Kind == Include {
			err := l.include(path.Dir(file), r.Words[0])
			if err == nil {
				continue
			}
			r.Kind, r.Reason = Malformed, fmt.Sprintf("cannot include %s: %v", r.Words[0], err)
		}
		l.records = append(l.records, r)
	}
	l.open = l.open[:len(l.open)-1]
	return nil
}

func (l *loader) include(dir, name string) error {
	pattern := path.Join(dir, name)
	if path.IsAbs(name) || !fs.ValidPath(pattern) {
		return errors.New("it is outside the tree")
	}
	files, err := l.matches(pattern)
	if err != nil {
		return err
	}
	for _, file := range files {
		if slices.Contains(l.open, file) {
			return fmt.Errorf("%s would include itself", file)
		}
		if l.included++; l.included > maxIncludes {
			return fmt.Errorf("there are more than %d includes", maxIncludes)
		}
		if err := l.load(file); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) matches(pattern string) ([]string, error) {
	wildcard := strings.IndexAny(pattern, "*?[")
	if wildcard < 0 {
		return []string{pattern}, nil
	}
	candidates, err := l.tree.List(path.Dir(pattern[:wildcard+1]))
	if err != nil {
		return nil, err
	}
	var files []string
	for _, candidate := range candidates {
		if doublestar.MatchUnvalidated(pattern, candidate) {
			files = append(files, candidate)
		}
	}
	if files == nil {
		return nil, errors.New("no file matches")
	}
	return files, nil
}
