// Package memory sets the garbage collector to run as seldom as a budget allows.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// What the Go runtime may hold for each kind of work. The binary and tree-sitter come on top.
const (
	FewFunctions = 96 << 20
	AllFunctions = 215 << 20
	Indexing     = 500 << 20
)

// heapGrowth, in percent, applies while the heap is far below the budget. A warm audit then ends before the first collection.
const heapGrowth = 400

var (
	budget atomic.Int64
	start  sync.Once
)

// Allow raises the process's budget to that many bytes. It does nothing if the user has tuned the collector.
func Allow(bytes int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" || bytes <= budget.Load() {
		return
	}
	budget.Store(bytes)
	debug.SetMemoryLimit(bytes)
	start.Do(func() {
		debug.SetGCPercent(heapGrowth)
		runtime.AddCleanup(new(*int), followLiveHeap, struct{}{})
	})
}

// followLiveHeap runs after each collection. It raises the limit for an input too
// large for the budget, on which a fixed limit would have the collector run without pause.
func followLiveHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(budget.Load(), int64(live[0].Value.Uint64())*3/2))
	runtime.AddCleanup(new(*int), followLiveHeap, struct{}{})
}
