package realinput

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// SparkCommand runs a release's Python with nothing inherited that could select
// another Spark, and with the driver bound to loopback.
func SparkCommand(ctx context.Context, t testing.TB, release string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, PySpark(t, release), args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "SPARK_") || strings.HasPrefix(entry, "PYSPARK_")
	})
	command.Env = append(command.Env, "SPARK_LOCAL_IP=127.0.0.1", "TZ=UTC")
	command.Dir = t.TempDir() // Spark leaves a warehouse directory where it runs.
	return command
}
