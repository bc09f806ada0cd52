package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

const (
	pollInterval = 50 * time.Millisecond
	// maxStretch is how many time limits a child may take if a busy machine starves it.
	maxStretch = 6
	// maxResponse bounds one line, or all the output of Run.
	maxResponse = 256 << 20
)

var (
	errTooLong = errors.New("the response is too long")
	// exhausted matches the last words of Rust, Python, Java, C++ and Go when an allocation fails.
	exhausted = rules.Pattern(`(?i)memory allocation of \d+ bytes failed|MemoryError|bad_alloc|out of memory`)
)

// Death is the loss of a child in the middle of a request.
type Death struct {
	Name string
	// Kind is model.Crashed, model.Hung or model.OutOfMemory.
	Kind   model.FailureKind
	Reason string
	// Stderr is the end of what the child wrote there during the request.
	Stderr string
}

func (d *Death) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s\n%s", d.Name, d.Reason, LastLines(d.Stderr, 8)))
}

// Failure is the death as an answer to the call that caused it.
func (d *Death) Failure() *model.Failure {
	return &model.Failure{Kind: d.Kind, Phase: model.Execution, Message: d.Reason}
}

// LastLines is the end of a child's output without Java's stack frames, short enough to quote in an error.
func LastLines(text string, count int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "\tat ") })
	lines = lines[max(0, len(lines)-count):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.400s", line)
	}
	return strings.Join(lines, "\n")
}

// usage is what a process group holds and has spent.
type usage struct {
	resident int64
	cpu      time.Duration
}

// stopwatch times one response. A busy machine must not make a hang of a slow answer, so a child
// that is still working gets its limit in processor time.
type stopwatch struct {
	started, worked time.Time
	first, last     time.Duration
}

func (s *stopwatch) expired(limit, cpu time.Duration) bool {
	now := time.Now()
	if s.started.IsZero() {
		*s = stopwatch{started: now, first: cpu, last: cpu}
	}
	if cpu > s.last {
		s.worked, s.last = now, cpu
	}
	elapsed := now.Sub(s.started)
	starved := now.Sub(s.worked) < limit/2 && cpu-s.first < limit && elapsed < maxStretch*limit
	return limit > 0 && elapsed >= limit && !starved
}

// watch runs some I/O with the child under the limits, and stops the child if that fails. The time
// limit starts again whenever the I/O sets progress.
func (p *process) watch(ctx context.Context, limits Limits, progress *atomic.Bool, exchange func() error) error {
	done := make(chan error, 1)
	go func() { done <- exchange() }()
	abandon := func(err error) error {
		p.stop()
		<-done
		return err
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var clock stopwatch
	for {
		select {
		case err := <-done:
			return p.explain(err)
		case <-ctx.Done():
			return abandon(context.Cause(ctx))
		case <-ticker.C:
		}
		if progress != nil && progress.Swap(false) {
			clock = stopwatch{}
		}
		used := p.meter.read()
		if limits.Memory > 0 && used.resident > limits.Memory {
			return abandon(p.death(model.OutOfMemory, fmt.Sprintf("used more than %d MB of memory", limits.Memory>>20)))
		}
		if clock.expired(limits.Time, used.cpu) {
			return abandon(p.death(model.Hung, fmt.Sprintf("gave no answer in %s", limits.Time)))
		}
	}
}

// explain turns a failure of the pipes into what happened to the child.
func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	defer p.stop()
	if _, spoke := errors.AsType[protocolError](err); spoke {
		return fmt.Errorf("%s: %w", p.spec.Name, err)
	}
	if errors.Is(err, errTooLong) {
		return p.death(model.OutOfMemory, fmt.Sprintf("gave an answer of more than %d MB", maxResponse>>20))
	}
	reason := "closed its input or output"
	select {
	case <-p.exited:
		reason = fmt.Sprintf("the process ended (%s)", p.command.ProcessState)
	case <-time.After(5 * time.Second):
	}
	if words := exhausted().FindString(LastLines(p.stderr.String(), 8)); words != "" {
		return p.death(model.OutOfMemory, reason+": "+words)
	}
	return p.death(model.Crashed, reason)
}

func (p *process) death(kind model.FailureKind, reason string) *Death {
	return &Death{Name: p.spec.Name, Kind: kind, Reason: reason, Stderr: p.stderr.String()}
}
