// Package worker supervises the child processes of live engines. A child may crash, hang or
// exhaust memory on any request, and none outlives sparkaudit, however that ends.
package worker

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Spec says how to start a child.
type Spec struct {
	// Name is what errors call the child.
	Name string
	// Argv is the program and its arguments. Others can read these, so secrets go in a request.
	Argv []string
	// Env is added to this process's environment, less the variables named in Unset.
	Env, Unset []string
	// Dir is where the child runs. If it is empty, that is a scratch directory which holds Files.
	Dir   string
	Files map[string]string
	Limits
}

// Limits bound the wait for one response. A zero field sets no limit.
type Limits struct {
	Time time.Duration
	// Memory is in bytes, resident in the child and all its descendants.
	Memory int64
}

// guardScript leads the child's process group. Its input ends when sparkaudit does, even by SIGKILL.
const guardScript = `trap '' HUP INT TERM; read -r _; rm -rf -- "$1"; kill -s KILL 0`

// process is a running child and its descendants.
type process struct {
	spec           Spec
	scratch        string
	guard, command *exec.Cmd
	stdin, stdout  *os.File
	reader         *bufio.Reader
	stderr         tail
	meter          meter
	// exited is closed once command.ProcessState is set.
	exited     chan struct{}
	kill, stop func()
}

func start(spec Spec) (*process, error) {
	p := &process{spec: spec, exited: make(chan struct{})}
	p.kill = sync.OnceFunc(func() {
		if p.guard != nil {
			killGroup(p.guard.Process.Pid)
			_ = p.guard.Wait() // it was killed
		}
	})
	p.stop = sync.OnceFunc(p.release)
	if err := p.launch(); err != nil {
		p.stop()
		return nil, fmt.Errorf("cannot start %s: %w", spec.Name, err)
	}
	return p, nil
}

func (p *process) launch() error {
	program, err := exec.LookPath(p.spec.Argv[0])
	if err != nil {
		return err
	}
	if program, err = filepath.Abs(program); err != nil {
		return err
	}
	if err := p.prepare(); err != nil {
		return err
	}
	command := exec.Command(program, p.spec.Argv[1:]...)
	command.Dir = cmp.Or(p.spec.Dir, p.scratch)
	inherited := slices.DeleteFunc(command.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(p.spec.Unset, name)
	})
	command.Env = slices.Concat(inherited, []string{"TMPDIR=" + p.scratch}, p.spec.Env)
	command.SysProcAttr = inGroup(p.guard.Process.Pid)
	command.Stderr = &p.stderr
	command.WaitDelay = 200 * time.Millisecond // a descendant may hold stderr open

	// These are not Cmd's own pipes, which Wait would close before the last lines are read.
	var input, output *os.File
	if input, p.stdin, err = os.Pipe(); err != nil {
		return err
	}
	defer input.Close()
	if p.stdout, output, err = os.Pipe(); err != nil {
		return err
	}
	defer output.Close()
	command.Stdin, command.Stdout = input, output
	if err := command.Start(); err != nil {
		return err
	}
	p.command, p.reader = command, bufio.NewReaderSize(p.stdout, 1<<16)
	go func() {
		_ = command.Wait() // ProcessState says how it ended
		p.kill()
		close(p.exited)
	}()
	return nil
}

// prepare makes the scratch directory and starts the guard.
func (p *process) prepare() (err error) {
	if p.scratch, err = os.MkdirTemp("", "sparkaudit-"); err != nil {
		return err
	}
	for name, content := range p.spec.Files {
		path := filepath.Join(p.scratch, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return err
		}
	}
	guard := exec.Command("/bin/sh", "-c", guardScript, "sparkaudit-guard", p.scratch)
	guard.SysProcAttr = inGroup(0)
	if _, err := guard.StdinPipe(); err != nil {
		return err
	}
	if err := guard.Start(); err != nil {
		return err
	}
	p.guard, p.meter.group = guard, guard.Process.Pid
	return nil
}

func (p *process) release() {
	p.kill()
	if p.command != nil {
		_ = p.command.Process.Kill() // in case it left the group
		<-p.exited
	}
	_, _ = p.stdin.Close(), p.stdout.Close()
	_ = os.RemoveAll(p.scratch) // what remains is the system's to clear
}

// Result is how a program that ran to its end did.
type Result struct {
	Stdout []byte
	// Files are those of the Spec, as the program left them.
	Files map[string]string
	// Stderr is the end of what it wrote there.
	Stderr   string
	ExitCode int
}

// Run runs a program to its end. The error is a *Death if a signal or a limit ended it.
func Run(ctx context.Context, spec Spec) (Result, error) {
	p, err := start(spec)
	if err != nil {
		return Result{}, err
	}
	defer p.stop()
	_ = p.stdin.Close()
	var result Result
	err = p.watch(ctx, spec.Limits, nil, func() (err error) {
		if result.Stdout, err = io.ReadAll(io.LimitReader(p.reader, maxResponse+1)); len(result.Stdout) > maxResponse {
			return errTooLong
		}
		<-p.exited
		if result.ExitCode = p.command.ProcessState.ExitCode(); result.ExitCode < 0 {
			return io.EOF
		}
		return err
	})
	result.Stderr, result.Files = p.stderr.String(), map[string]string{}
	for name := range spec.Files {
		data, _ := os.ReadFile(filepath.Join(p.scratch, name)) // The program may have removed it.
		result.Files[name] = string(data)
	}
	return result, err
}

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	data  []byte
}

const tailSize = 16 << 10

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.data = append(t.data, data...); len(t.data) > 2*tailSize {
		t.data = append(t.data[:0], t.data[len(t.data)-tailSize:]...)
	}
	return len(data), nil
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.ToValidUTF8(string(t.data), "")
}

func (t *tail) reset() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.data = t.data[:0]
}
