package gitrepo

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"sparkaudit/internal/source"
)

// Sparse is a sparse checkout made whole: what is not on disk comes from the commit. It implements source.Tree.
type Sparse struct {
	disk   source.Tree
	commit *Tree
	// omitted are the sorted paths of files, and of directories with a final slash.
	omitted []string
}

// OpenSparse completes one directory of a work tree. It gives nil if the checkout omits nothing there.
func OpenSparse(disk source.Tree, checkout, dir string) (*Sparse, error) {
	own := gitDir(checkout)
	if _, err := os.Stat(filepath.Join(own, "info", "sparse-checkout")); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	omitted, err := omittedPaths(filepath.Join(own, "index"), strings.TrimPrefix(dir+"/", "./"))
	if err != nil || len(omitted) == 0 {
		return nil, err
	}
	commit, err := OpenSubtree(checkout, "HEAD", dir)
	if err != nil {
		return nil, err
	}
	return &Sparse{disk, commit, omitted}, nil
}

func omittedPaths(indexFile, prefix string) (omitted []string, err error) {
	file, err := os.Open(indexFile)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var staged index.Index
	// A sparse index has an extension that go-git refuses, but only after it has read the entries.
	if err := index.NewDecoder(bufio.NewReader(file)).Decode(&staged); err != nil && !errors.Is(err, index.ErrUnknownExtension) {
		return nil, err
	}
	for _, entry := range staged.Entries {
		if path, within := strings.CutPrefix(entry.Name, prefix); within && entry.SkipWorktree {
			omitted = append(omitted, path)
		}
	}
	slices.Sort(omitted)
	return omitted, nil
}

func (s *Sparse) omits(path string) bool {
	at, found := slices.BinarySearch(s.omitted, path)
	return found || at > 0 && strings.HasSuffix(s.omitted[at-1], "/") && strings.HasPrefix(path, s.omitted[at-1])
}

// List implements source.Tree.
func (s *Sparse) List(path string) ([]string, error) {
	files, err := s.disk.List(path)
	committed, commitErr := s.commit.List(path)
	files = append(files, slices.DeleteFunc(committed, func(file string) bool { return !s.omits(file) })...)
	slices.Sort(files)
	return slices.Compact(files), cmp.Or(err, commitErr)
}

// Read implements source.Tree. It fails for a file that a partial clone has not fetched.
func (s *Sparse) Read(path string) (string, error) {
	text, err := s.disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) && s.omits(path) {
		return s.commit.Read(path)
	}
	return text, err
}

// Close releases the repository's files.
func (s *Sparse) Close() error { return s.commit.Close() }
