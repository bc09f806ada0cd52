package slt

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"sparkaudit/internal/source"
)

const (
	// maxIncludes bounds the files that one file draws in, which could otherwise double at each level.
	maxIncludes = 500
	// maxLines and maxBytes hold for a file with its includes, and for all that the files of a suite include.
	maxLines = 200_000
	maxBytes = 8 << 20
)

var errTooLarge = fmt.Errorf("over the limit of %d lines or %d MiB", maxLines, maxBytes>>20)

type amount struct{ lines, bytes atomic.Int64 }

func (a *amount) fits(text string) bool {
	return a.lines.Add(int64(strings.Count(text, "\n"))) <= maxLines && a.bytes.Add(int64(len(text))) <= maxBytes
}

// Loader reads the files of one suite. It is safe for concurrent use.
type Loader struct {
	Tree     source.Tree
	included amount
}

// Load reads a file, with the records of the files that it includes in place. It
// stops at an include that cannot be followed, as a runner does.
func (l *Loader) Load(file string) ([]Record, error) {
	f := loading{Loader: l}
	err := f.load(file)
	return f.records, err
}

// loading is one file with its includes.
type loading struct {
	*Loader
	records  []Record
	open     []string
	includes int
	read     amount
}

func (l *loading) load(file string) error {
	text, err := l.Tree.Read(file)
	switch {
	case err != nil:
		return err
	case !l.read.fits(text):
		return fmt.Errorf("it is %w", errTooLarge)
	case len(l.open) > 0 && !l.included.fits(text):
		return fmt.Errorf("all that the tests include is %w", errTooLarge)
	}
	l.open = append(l.open, file)
	for _, r := range Parse(file, text) {
		if r.Kind != Include {
			l.records = append(l.records, r)
		} else if err := l.include(path.Dir(file), r.Words[0]); err != nil {
			if _, located := errors.AsType[includeError](err); !located {
				err = includeError{fmt.Errorf("%s: cannot include %s: %w", r.Location, r.Words[0], err)}
			}
			return err
		}
	}
	l.open = l.open[:len(l.open)-1]
	return nil
}

// includeError names the innermost include that failed.
type includeError struct{ error }

func (l *loading) include(dir, name string) error {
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
		if l.includes++; l.includes > maxIncludes {
			return fmt.Errorf("there are more than %d includes", maxIncludes)
		}
		if err := l.load(file); err != nil {
			return err
		}
	}
	return nil
}

func (l *loading) matches(pattern string) ([]string, error) {
	wildcard := strings.IndexAny(pattern, "*?[")
	if wildcard < 0 {
		return []string{pattern}, nil
	}
	candidates, err := l.Tree.List(path.Dir(pattern[:wildcard+1]))
	if err != nil {
		return nil, err
	}
	// Braces and backslashes mean nothing in the runner's patterns.
	pattern = strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`).Replace(pattern)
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
