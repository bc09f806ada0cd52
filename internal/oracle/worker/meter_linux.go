package worker

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// The positions in /proc/PID/stat after the command's name, and the unit of its times.
const (
	userField, systemField, residentField = 11, 12, 21
	clockTick                             = 10 * time.Millisecond
)

// meter measures a process group.
type meter struct {
	group   int
	members []string
	listed  time.Time
}

func (m *meter) read() usage {
	if time.Since(m.listed) > 500*time.Millisecond {
		m.list()
	}
	var total usage
	for _, pid := range m.members {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat") // it may have ended
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= residentField {
			continue
		}
		number := func(field int) int64 {
			n, _ := strconv.ParseInt(fields[field], 10, 64)
			return n
		}
		total.cpu += time.Duration(number(userField)+number(systemField)) * clockTick
		total.resident += number(residentField) * int64(os.Getpagesize())
	}
	return total
}

func (m *meter) list() {
	m.members, m.listed = nil, time.Now()
	entries, _ := os.ReadDir("/proc") // without it, only the time limit holds
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if group, err := syscall.Getpgid(pid); err == nil && group == m.group {
				m.members = append(m.members, entry.Name())
			}
		}
	}
}
