//go:build unix

package worker

import "syscall"

// inGroup puts a child in the process group of a leader, or in a new one if that is 0.
func inGroup(leader int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: leader}
}

func killGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // it fails only if none is left
}
