package survey

import (
	"sync"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/cache"
)

// memo keeps one result for each function between runs, so that a survey of all functions
// works only on those that changed. The store binds it to this build, and its key to the releases' commits.
type memo[T any] struct {
	store *cache.Store
	key   string

	mutex  sync.Mutex
	byName map[string]remembered[T]
	grown  bool
}

type remembered[T any] struct {
	Input  uint64
	Result cache.Packed[T]
}

// openMemo keeps nothing if the store is nil.
func openMemo[T any](s *Sources, store *cache.Store, key string) *memo[T] {
	m := &memo[T]{store: store, key: key}
	for _, catalog := range s.Catalogs {
		m.key += "\x00" + catalog.Release.Name + "\x00" + catalog.Release.Commit
	}
	if !store.Get(m.key, &m.byName) {
		m.byName = map[string]remembered[T]{}
	}
	return m
}

// get returns compute(). The input is everything besides the releases on which that depends.
func (m *memo[T]) get(name string, input any, compute func() T) T {
	if m.store == nil {
		return compute()
	}
	hash := xxhash.Sum64(cache.Encode(input))
	m.mutex.Lock()
	stored, known := m.byName[name]
	m.mutex.Unlock()
	if known && stored.Input == hash {
		return stored.Result.Unpack()
	}
	result := compute()
	stored = remembered[T]{hash, cache.Pack(result)}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.byName[name], m.grown = stored, true
	return result
}

func (m *memo[T]) save() {
	if m.grown {
		m.store.Put(m.key, m.byName)
	}
}
