//go:build real && runner

package live

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sparkaudit/internal/realinput"
)

func TestRunnerProvesEachKind(t *testing.T) { proveEachKind(t, "runner:"+realinput.Runner(t)) }

func TestRunnerPassesTheSuggestedRecords(t *testing.T) {
	tree := closeGaps(t, "runner:"+realinput.Runner(t))
	runner := exec.Command(realinput.Runner(t), "spark/")
	runner.Dir, runner.Env = filepath.Join(tree, "datafusion/sqllogictest"), append(os.Environ(), "RUST_BACKTRACE=0")
	if out, err := runner.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
