package spark

import (
	"runtime/debug"
	"sync"

	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

const (
	// Indexing makes gigabytes of short-lived values, so the collector runs as seldom as this much memory allows.
	indexingMemory    = 500 << 20
	indexingGCPercent = 400
)

// Indexer indexes several releases, and parses what they have in common once.
// Its zero value is ready to use, by several goroutines.
type Indexer struct {
	series syntax.Series
	// parsing is held while a release's syntax trees are alive, since they take most of the memory.
	parsing sync.Mutex
}

// Index is BuildIndex, within the bounds on memory.
func (ix *Indexer) Index(tree source.Tree) (*Index, error) {
	defer collector.tune()()
	ix.parsing.Lock()
	defer ix.parsing.Unlock()
	return BuildIndex(tree, ix.series.Next())
}

// collector counts those who need the garbage collector's settings changed, which are the whole process's.
var collector tuning

type tuning struct {
	sync.Mutex
	users, percent int
	limit          int64
}

func (t *tuning) tune() (restore func()) {
	t.Lock()
	defer t.Unlock()
	if t.users++; t.users == 1 {
		t.percent, t.limit = debug.SetGCPercent(indexingGCPercent), debug.SetMemoryLimit(-1)
		debug.SetMemoryLimit(min(t.limit, indexingMemory))
	}
	return func() {
		t.Lock()
		defer t.Unlock()
		if t.users--; t.users == 0 {
			debug.SetGCPercent(t.percent)
			debug.SetMemoryLimit(t.limit)
		}
	}
}
