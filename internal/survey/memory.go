package survey

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// memoryBudget is what the Go runtime may hold in a run over all functions.
	memoryBudget = 215 << 20
	// heapGrowth, in percent, lets the collector run seldom while the heap is far below the budget.
	heapGrowth = 300
)

// budgetMemory sets the collector for a run over all functions, unless the user has tuned it.
var budgetMemory = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(heapGrowth)
		limitMemory(struct{}{})
	}
})

// limitMemory runs again after each collection. It raises the limit for an engine
// too large for the budget, on which a fixed limit would have the collector run without pause.
func limitMemory(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(memoryBudget, int64(live[0].Value.Uint64())*3/2))
	runtime.AddCleanup(new(*int), limitMemory, struct{}{})
}
