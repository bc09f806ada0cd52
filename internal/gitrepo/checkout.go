package gitrepo

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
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

// OpenSubtree opens one directory of a revision as a tree of its own. "." is the root.
func OpenSubtree(checkout, revision, dir string) (*Tree, error) {
	repository, storage, err := openLocal(checkout)
	if err != nil {
		return nil, err
	}
	tree := &Tree{dirs: map[plumbing.Hash]map[string]object.TreeEntry{}, storage: storage}
	if err := tree.descend(repository, revision, dir); err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return tree, nil
}

func (t *Tree) descend(repository *git.Repository, revision, dir string) error {
	// go-git parses these forms and then ignores them, which would give another commit.
	if strings.Contains(revision, "@{") || strings.Contains(revision, ":") {
		return &RevisionError{Revision: revision}
	}
	hash, err := repository.ResolveRevision(plumbing.Revision(revision))
	if err != nil {
		boundary, _ := t.storage.Shallow() // Without that file, the history is whole.
		return &RevisionError{Revision: revision, Shallow: len(boundary) > 0}
	}
	commit, err := repository.CommitObject(*hash)
	if err == nil {
		t.root, err = commit.Tree()
	}
	if err != nil {
		return t.damaged(revision, err)
	}
	entry, err := t.find(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && entry.Mode != filemode.Dir {
		return fmt.Errorf("%s has no directory %s", revision, dir)
	}
	if err == nil {
		t.root, err = object.GetTree(t.storage, entry.Hash)
	}
	return err
}
