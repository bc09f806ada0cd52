package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sparkaudit/internal/oracle/worker"
)

// Build has cargo compile a checkout's runner, and gives its path. It uses the
// checkout's target directory if there is one, and else the spare one, so that it adds nothing to the tree.
func Build(ctx context.Context, checkout, spareTarget string, offline bool) (string, error) {
	argv := []string{"cargo", "test", "--package", "datafusion-sqllogictest", "--test", "sqllogictests", "--no-run", "--locked", "--message-format", "json"}
	if _, err := os.Stat(filepath.Join(checkout, "target")); err != nil && os.Getenv("CARGO_TARGET_DIR") == "" {
		if spareTarget == "" {
			return "", errors.New("there is no cache directory to build the runner in; pass --cache-dir")
		}
		argv = append(argv, "--target-dir", spareTarget)
	}
	if offline {
		argv = append(argv, "--offline")
	}
	result, err := worker.Run(ctx, worker.Spec{Name: "cargo", Argv: argv, Dir: checkout})
	if err != nil {
		return "", err
	}
	if result.ExitCode != 0 {
		return "", fmt.Errorf("cargo could not build the runner:\n%s", worker.LastLines(result.Stderr, 12))
	}
	for line := range bytes.Lines(result.Stdout) {
		var artifact struct {
			Target     struct{ Name string }
			Executable string
		}
		if json.Unmarshal(line, &artifact) == nil && artifact.Target.Name == "sqllogictests" && artifact.Executable != "" {
			return artifact.Executable, nil
		}
	}
	return "", errors.New("cargo built no executable named sqllogictests")
}
