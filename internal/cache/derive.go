package cache

import (
	"errors"
	"runtime"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/source"
)

// derived is a value with a hash of everything that was read or listed to compute it.
type derived[T any] struct {
	Reads map[string]uint64
	Lists map[string]uint64
	Value T
}

// Derive returns compute(tree). It reuses an earlier result only if every file
// and listing that went into it has the same content now, whatever its size or time.
func Derive[T any](store *Store, key string, tree source.Tree, compute func(source.Tree) (T, error)) (T, error) {
	var entry derived[T]
	if store.Get(key, &entry) && entry.current(tree) {
		return entry.Value, nil
	}
	watched := &watchedTree{tree: tree, reads: map[string]uint64{}, lists: map[string]uint64{}}
	value, err := compute(watched)
	if err == nil && !watched.unstable {
		store.Put(key, derived[T]{Reads: watched.reads, Lists: watched.lists, Value: value})
	}
	return value, err
}

func (d *derived[T]) current(tree source.Tree) bool {
	changed := errors.New("changed")
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	compare := func(want uint64, hash func() uint64) {
		group.Go(func() error {
			if hash() != want {
				return changed
			}
			return nil
		})
	}
	for path, want := range d.Lists {
		compare(want, func() uint64 { return hashList(tree.List(path)) })
	}
	for path, want := range d.Reads {
		compare(want, func() uint64 { return hashText(tree.Read(path)) })
	}
	return group.Wait() == nil
}

func hashText(text string, err error) uint64 {
	if err != nil {
		return ^xxhash.Sum64String(err.Error())
	}
	return xxhash.Sum64String(text)
}

func hashList(paths []string, err error) uint64 {
	return hashText(strings.Join(paths, "\x00"), err)
}

type watchedTree struct {
	tree         source.Tree
	mutex        sync.Mutex
	reads, lists map[string]uint64
	// unstable is set if a file changed while the value was computed.
	unstable bool
}

func (w *watchedTree) List(path string) ([]string, error) {
	paths, err := w.tree.List(path)
	w.note(w.lists, path, hashList(paths, err))
	return paths, err
}

func (w *watchedTree) Read(path string) (string, error) {
	text, err := w.tree.Read(path)
	w.note(w.reads, path, hashText(text, err))
	return text, err
}

func (w *watchedTree) note(seen map[string]uint64, path string, hash uint64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if earlier, found := seen[path]; found && earlier != hash {
		w.unstable = true
	}
	seen[path] = hash
}
