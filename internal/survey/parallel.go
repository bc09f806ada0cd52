package survey

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel does the work for each position below count, on all cores. Each core keeps one goroutine, whose stack grows only once.
func inParallel(count int, work func(position int)) {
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
