//go:build !linux

package worker

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// meter measures a process group with ps, which is too slow to run on every poll.
type meter struct {
	group    int
	last     usage
	measured time.Time
}

func (m *meter) read() usage {
	if time.Since(m.measured) < 250*time.Millisecond {
		return m.last
	}
	m.last, m.measured = usage{}, time.Now()
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=").Output() // without it, only the time limit holds
	for line := range strings.Lines(string(table)) {
		var group, kilobytes, minutes int
		var seconds float64
		if _, err := fmt.Sscanf(line, "%d %d %d:%f", &group, &kilobytes, &minutes, &seconds); err == nil && group == m.group {
			m.last.resident += int64(kilobytes) << 10
			m.last.cpu += time.Duration(minutes)*time.Minute + time.Duration(seconds*float64(time.Second))
		}
	}
	return m.last
}
