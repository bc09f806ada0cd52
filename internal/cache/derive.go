package cache

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
)

// derived is a value with a hash of everything that was read or listed to compute it.
type derived[T any] struct {
	Inputs []input
	Value  T
}

type input struct {
	_      struct{} `cbor:",toarray"`
	Listed bool
	Path   string
	Hash   uint64
}

// Derive returns compute(tree). It reuses an earlier result only if every file
// and listing that went into it has the same content now, whatever its size or time.
// serves, if not nil, may turn an earlier result down.
func Derive[T any](store *Store, key string, tree source.Tree, serves func(T) bool, compute func(source.Tree) (T, error)) (T, error) {
	var entry derived[T]
	if store.Get(key, &entry) && (serves == nil || serves(entry.Value)) && entry.current(tree) {
		return entry.Value, nil
	}
	watched := &watchedTree{tree: tree, reads: map[string]uint64{}, lists: map[string]uint64{}}
	value, err := compute(watched)
	if err == nil && !watched.unstable {
		store.Put(key, derived[T]{Inputs: watched.inputs, Value: value})
	}
	return value, err
}

func (d *derived[T]) current(tree source.Tree) bool {
	var changed atomic.Bool
	parallel.Each(len(d.Inputs), func(i int) {
		if input := d.Inputs[i]; !changed.Load() && input.hashIn(tree) != input.Hash {
			changed.Store(true)
		}
	})
	return !changed.Load()
}

func (i input) hashIn(tree source.Tree) (hash uint64) {
	if i.Listed {
		return hashList(tree.List(i.Path))
	}
	if err := source.View(tree, i.Path, func(text []byte) { hash = xxhash.Sum64(text) }); err != nil {
		return hashText("", err)
	}
	return hash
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
	inputs       []input
	// unstable is set if a file changed while the value was computed.
	unstable bool
}

func (w *watchedTree) List(path string) ([]string, error) {
	paths, err := w.tree.List(path)
	w.note(w.lists, input{Listed: true, Path: path, Hash: hashList(paths, err)})
	return paths, err
}

func (w *watchedTree) Read(path string) (string, error) {
	text, err := w.tree.Read(path)
	w.note(w.reads, input{Path: path, Hash: hashText(text, err)})
	return text, err
}

func (w *watchedTree) note(seen map[string]uint64, read input) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if earlier, found := seen[read.Path]; !found {
		seen[read.Path], w.inputs = read.Hash, append(w.inputs, read)
	} else if earlier != read.Hash {
		w.unstable = true
	}
}
