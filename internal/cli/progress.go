package cli

import (
	"fmt"
	"time"
)

// progressEvery keeps a short run silent, and a long one's log short.
const progressEvery = 10 * time.Second

// progress returns a function that tells, now and then, how much is done and how long the rest may take.
func (a *app) progress(things string) func(done, total int) {
	start := time.Now()
	last := start
	return func(done, total int) {
		if done == 0 || done == total || time.Since(last) < progressEvery {
			return
		}
		last = time.Now()
		left := time.Since(start) / time.Duration(done) * time.Duration(total-done)
		a.tell("progress", fmt.Sprintf("%d of %d %s, about %s left", done, total, things, left.Round(time.Second)))
	}
}
