package gitrepo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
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
	dirs    map[plumbing.Hash]map[string]object.TreeEntry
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
func (t *Tree) List(at string) ([]string, error) { return source.ListThroughLinks(t, at) }

// Walk implements source.Linked.
func (t *Tree) Walk(at string) (files, links []string, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	entry, err := t.find(at)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	if err == nil {
		err = t.collect(at, entry, &files, &links)
	}
	return files, links, err
}

// LeadsToDirectory implements source.Linked.
func (t *Tree) LeadsToDirectory(link string) (bool, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	entry, err := t.find(link)
	return entry.Mode == filemode.Dir, err
}

func (t *Tree) collect(at string, entry object.TreeEntry, files, links *[]string) error {
	if entry.Mode != filemode.Dir {
		if entry.Mode == filemode.Symlink {
			*links = append(*links, at)
		} else if entry.Mode != filemode.Submodule {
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
		if err := t.collect(path.Join(at, child.Name), child, files, links); err != nil {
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
	return t.contents(at, entry)
}

func (t *Tree) contents(at string, entry object.TreeEntry) ([]byte, error) {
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

// mostLinks is how many symbolic links one path may pass, as on disk.
const mostLinks = 8

// find walks down by itself, since go-git follows no link, and gives one error for a missing path and a missing object.
func (t *Tree) find(at string) (object.TreeEntry, error) {
	links := 0
	_, entry, err := t.resolve(at, &links)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errLink) {
		err = &fs.PathError{Op: "open", Path: at, Err: err}
	}
	return entry, err
}

var errLink = errors.New("a link leads out of the tree, or in a loop")

// resolve also gives the path without its links.
func (t *Tree) resolve(at string, links *int) (plain string, entry object.TreeEntry, err error) {
	if at == "." {
		return at, object.TreeEntry{Mode: filemode.Dir, Hash: t.root.Hash}, nil
	}
	if !fs.ValidPath(at) {
		return "", entry, fs.ErrNotExist
	}
	dir, parent, err := t.resolve(path.Dir(at), links)
	if err == nil {
		entry, err = t.child(dir, parent, path.Base(at))
	}
	if err != nil || entry.Mode != filemode.Symlink {
		return path.Join(dir, entry.Name), entry, err
	}
	target, err := t.contents(at, entry)
	if err != nil {
		return "", entry, err
	}
	at = path.Join(dir, string(target))
	if *links++; *links > mostLinks || path.IsAbs(string(target)) || !fs.ValidPath(at) {
		return "", entry, errLink
	}
	return t.resolve(at, links)
}

func (t *Tree) child(dir string, parent object.TreeEntry, name string) (object.TreeEntry, error) {
	if t.dirs[parent.Hash] == nil && parent.Mode == filemode.Dir {
		tree, err := object.GetTree(t.storage, parent.Hash)
		if err != nil {
			return object.TreeEntry{}, t.damaged(dir, err)
		}
		t.dirs[parent.Hash] = make(map[string]object.TreeEntry, len(tree.Entries))
		for _, entry := range tree.Entries {
			t.dirs[parent.Hash][entry.Name] = entry
		}
	}
	entry, found := t.dirs[parent.Hash][name]
	if !found {
		return entry, fs.ErrNotExist
	}
	return entry, nil
}

func (t *Tree) damaged(at string, cause error) error {
	err := fmt.Errorf("%s cannot be read from the repository: %s", at, cause.Error())
	if t.damage == nil {
		t.damage = err
	}
	return err
}
