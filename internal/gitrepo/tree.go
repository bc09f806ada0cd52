package gitrepo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"sparkaudit/internal/source"
)

// Tree is the files of one commit, read from a repository without a checkout.
// It implements source.Tree.
type Tree struct {
	// mutex guards everything below: go-git's storage is not safe for concurrent use.
	mutex   sync.Mutex
	storage *filesystem.Storage
	root    *object.Tree
	dirs    map[string]map[string]object.TreeEntry
	damage  error
}

// OpenTree opens the tree of a revision in a repository on disk.
func OpenTree(dir, revision string) (*Tree, error) { return OpenSubtree(dir, revision, ".") }

// Close releases the repository's files.
func (t *Tree) Close() error { return t.storage.Close() }

// Damage is the first failure to read an object that the commit names. What was
// derived from a damaged tree must be thrown away.
func (t *Tree) Damage() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.damage
}

// List implements source.Tree.
func (t *Tree) List(at string) ([]string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	entry, err := t.find(at)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []string
	if err == nil {
		err = t.collect(at, entry, &files)
	}
	slices.Sort(files)
	return files, err
}

func (t *Tree) collect(at string, entry object.TreeEntry, files *[]string) error {
	if entry.Mode != filemode.Dir {
		if entry.Mode != filemode.Submodule {
			*files = append(*files, at)
		}
		return nil
	}
	dir, err := object.GetTree(t.storage, entry.Hash)
	if err != nil {
		return t.damaged(at, err)
	}
	for _, child := range dir.Entries {
		if child.Mode == filemode.Dir && source.Ignored(child.Name) {
			continue
		}
		if err := t.collect(path.Join(at, child.Name), child, files); err != nil {
			return err
		}
	}
	return nil
}

// Read implements source.Tree.
func (t *Tree) Read(at string) (string, error) {
	data, err := t.blob(at)
	if err != nil {
		return "", err
	}
	return source.Decode(data)
}

func (t *Tree) blob(at string) ([]byte, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	entry, err := t.find(at)
	if err != nil {
		return nil, err
	}
	if entry.Mode != filemode.Regular && entry.Mode != filemode.Executable && entry.Mode != filemode.Deprecated {
		return nil, fmt.Errorf("%s is not a regular file", at)
	}
	blob, err := t.storage.EncodedObject(plumbing.BlobObject, entry.Hash)
	if err != nil {
		return nil, t.damaged(at, err)
	}
	if err := source.CheckSize(at, blob.Size()); err != nil {
		return nil, err
	}
	reader, err := blob.Reader()
	if err != nil {
		return nil, t.damaged(at, err)
	}
	defer reader.Close()
	data := make([]byte, blob.Size())
	if _, err := io.ReadFull(reader, data); err != nil {
		return nil, t.damaged(at, err)
	}
	return data, nil
}

// find walks down by itself, since go-git gives one error for a missing path and a missing object.
func (t *Tree) find(at string) (object.TreeEntry, error) {
	if at == "." {
		return object.TreeEntry{Mode: filemode.Dir, Hash: t.root.Hash}, nil
	}
	missing := &fs.PathError{Op: "open", Path: at, Err: fs.ErrNotExist}
	if !fs.ValidPath(at) {
		return object.TreeEntry{}, missing
	}
	entries, err := t.entries(path.Dir(at))
	if err != nil {
		return object.TreeEntry{}, err
	}
	entry, found := entries[path.Base(at)]
	if !found {
		return entry, missing
	}
	return entry, nil
}

func (t *Tree) entries(dir string) (map[string]object.TreeEntry, error) {
	if entries, found := t.dirs[dir]; found {
		return entries, nil
	}
	entry, err := t.find(dir)
	if err != nil || entry.Mode != filemode.Dir {
		return nil, err
	}
	tree, err := object.GetTree(t.storage, entry.Hash)
	if err != nil {
		return nil, t.damaged(dir, err)
	}
	entries := make(map[string]object.TreeEntry, len(tree.Entries))
	for _, child := range tree.Entries {
		entries[child.Name] = child
	}
	t.dirs[dir] = entries
	return entries, nil
}

func (t *Tree) damaged(at string, cause error) error {
	err := fmt.Errorf("%s cannot be read from the repository: %s", at, cause.Error())
	if t.damage == nil {
		t.damage = err
	}
	return err
}
