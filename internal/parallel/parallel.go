// Package parallel spreads independent work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does the work for each position below count. Each core keeps one goroutine, whose stack grows only once.
func Each(count int, work func(position int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for position := int(next.Add(1)) - 1; position < count; position = int(next.Add(1)) - 1 {
				work(position)
			}
		})
	}
	workers.Wait()
}

// Map returns the result for each item, in their order.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = work(items[i]) })
	return results
}
