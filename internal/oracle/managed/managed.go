// Package managed sets up the Python environments that live engines need, in the cache.
package managed

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"sparkaudit/internal/oracle/worker"
)

// readyMark is written last, so that an environment without it is known to be unfinished.
const readyMark = "sparkaudit-ready"

// Environment is a virtual environment with one package.
type Environment struct {
	// Dir holds all managed environments.
	Dir              string
	Package, Version string
}

func (e Environment) home() string { return filepath.Join(e.Dir, e.Package+"-"+e.Version) }

// Python is its interpreter, which need not be there yet.
func (e Environment) Python() string { return filepath.Join(e.home(), "bin", "python") }

// Ready reports whether it can be used without a download.
func (e Environment) Ready() bool {
	_, marked := os.Stat(filepath.Join(e.home(), readyMark))
	_, linked := os.Stat(e.Python())
	return marked == nil && linked == nil
}

// Install makes the environment with uv, or else with venv and pip, unless it is ready.
func (e Environment) Install(ctx context.Context) error {
	if err := os.MkdirAll(e.Dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(e.home() + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if e.Ready() {
		return nil
	}
	if err := os.RemoveAll(e.home()); err != nil {
		return err
	}
	requirement := e.Package + "==" + e.Version
	steps := [][]string{{"uv", "venv", "--quiet", e.home()}, {"uv", "pip", "install", "--quiet", "--python", e.Python(), requirement}}
	if _, err := exec.LookPath("uv"); err != nil {
		steps = [][]string{{"python3", "-m", "venv", e.home()}, {e.Python(), "-m", "pip", "install", "--quiet", requirement}}
	}
	for _, argv := range steps {
		result, err := worker.Run(ctx, worker.Spec{Name: argv[0], Argv: argv})
		if err == nil && result.ExitCode != 0 {
			err = errors.New(worker.LastLines(result.Stderr, 5))
		}
		if err != nil {
			return fmt.Errorf("cannot install %s: %w", requirement, err)
		}
	}
	return os.WriteFile(filepath.Join(e.home(), readyMark), nil, 0o644)
}
