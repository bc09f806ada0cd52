package gitrepo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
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

// OpenSubtree opens one directory of a work tree's revision as a tree of its own. "." is the root.
func OpenSubtree(checkout, revision, dir string) (*Tree, error) {
	own := follow(filepath.Join(checkout, git.GitDirName), checkout, "gitdir:", filepath.Join(checkout, git.GitDirName))
	common := follow(filepath.Join(own, "commondir"), own, "", own)
	tree := &Tree{dirs: map[string]map[string]object.TreeEntry{}, storage: filesystem.NewStorageWithOptions(
		dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(common)), cache.NewObjectLRU(objectCacheSize),
		filesystem.Options{KeepDescriptors: true, AlternatesFS: osfs.New("/")},
	)}
	if err := tree.descend(revision, dir); err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return tree, nil
}

// follow returns the directory that one of git's pointer files names, or else the fallback.
func follow(pointer, from, prefix, fallback string) string {
	text, err := os.ReadFile(pointer)
	if err != nil {
		return fallback
	}
	dir := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(from, dir)
}

// plainConfig hides the extensions of sparse and partial checkouts, which change
// nothing in how objects are read. go-git refuses a repository that has them.
type plainConfig struct{ *filesystem.Storage }

func (s plainConfig) Config() (*config.Config, error) {
	settings, err := s.Storage.Config()
	if err == nil {
		settings.Raw.Section("extensions").RemoveOption("worktreeConfig").RemoveOption("partialClone").RemoveOption("relativeWorktrees")
	}
	return settings, err
}

func (t *Tree) descend(revision, dir string) error {
	repository, err := git.Open(plainConfig{t.storage}, nil)
	if err != nil {
		return err
	}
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
	if clear(t.dirs); err == nil {
		t.root, err = object.GetTree(t.storage, entry.Hash)
	}
	return err
}
