package gitrepo

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// RevisionError says that a repository has no commit by some name.
type RevisionError struct {
	Revision string
	// Shallow is set if the repository lacks part of its history, where the commit may be.
	Shallow bool
}

func (e *RevisionError) Error() string {
	return fmt.Sprintf("the repository has no commit %q", e.Revision)
}

// OpenSubtree opens one directory of a revision as a tree of its own. "" is the root.
func OpenSubtree(checkout, revision, dir string) (*Tree, error) {
	// go-git would parse these forms and then ignore them, which gives another commit.
	if strings.Contains(revision, "@{") || strings.Contains(revision, ":") {
		return nil, &RevisionError{Revision: revision}
	}
	repository, storage, err := openLocal(checkout)
	if err != nil {
		return nil, err
	}
	boundary, _ := repository.Storer.Shallow() // Without that file, the history is whole.
	_ = storage.Close()                        // It was only read.
	tree, err := OpenTree(checkout, revision)
	if err != nil {
		return nil, &RevisionError{Revision: revision, Shallow: len(boundary) > 0}
	}
	if dir == "" {
		return tree, nil
	}
	entry, err := tree.find(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && entry.Mode != filemode.Dir {
		err = fmt.Errorf("%s has no directory %s", revision, dir)
	}
	if err == nil {
		tree.root, err = object.GetTree(tree.storage, entry.Hash)
		clear(tree.dirs)
	}
	if err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return tree, nil
}
