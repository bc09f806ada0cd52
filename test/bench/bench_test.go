//go:build measure

package bench

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sparkaudit/internal/realinput"
	"sparkaudit/internal/spark"
)

// cost is a process's wall time and peak memory.
type cost struct{ seconds, megabytes float64 }

// median runs a command several times, each after a preparation that is not timed.
func median(t *testing.T, runs int, prepare func(), argv ...string) cost {
	var costs []cost
	for range runs {
		prepare()
		command := exec.Command(argv[0], argv[1:]...)
		var messages strings.Builder
		command.Stderr = &messages
		start := time.Now()
		if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 { // A check that fails has done its work.
			t.Fatalf("%v: %v\n%s", argv, err, &messages)
		}
		peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
		if runtime.GOOS == "linux" {
			peak *= 1024
		}
		costs = append(costs, cost{time.Since(start).Seconds(), peak})
	}
	slices.SortFunc(costs, func(a, b cost) int { return int(1e6 * (a.seconds - b.seconds)) })
	return costs[runs/2]
}

func megabytes(dir string) (total float64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			total += float64(info.Size()) / 1e6
		}
		return nil
	})
	return total
}

const clones = `for release in "${@:3}"; do git clone --quiet --depth 1 --branch "v$release" "file://$1" "$2/$release" 2>/dev/null; done`

const greps = `for clone in "$1"/*; do
  grep -n "\"$3\"" "$clone"/sql/catalyst/src/main/scala/org/apache/spark/sql/catalyst/analysis/FunctionRegistry.scala
  grep -rl "class $4" "$clone"/sql/catalyst/src/main
  grep -rl -- "$3" "$clone"/sql/core/src/test/resources/sql-tests/results
done
grep -rl "$4" "$clone"/sql/catalyst/src/test
grep -rl -- "$3" "$2"/datafusion/spark/src
true`

func TestBenchCommands(t *testing.T) {
	origin, engine, dir := realinput.SparkRepo(t), realinput.DataFusion(t, "55.0.0"), t.TempDir()
	binary, _ := filepath.Abs("../../bin/sparkaudit")
	remove := func(name string) func() { return func() { _ = os.RemoveAll(filepath.Join(dir, name)) } }
	keep, empty := func() {}, remove("cache")
	tool := func(runs int, prepare func(), arguments ...string) cost {
		return median(t, runs, prepare, slices.Concat([]string{binary}, arguments, []string{"--offline", "--cache-dir", dir + "/cache"})...)
	}
	row := func(what string, c cost, manual float64) {
		fmt.Printf("| %s | %.3f s | %.0f MB | %.1f |\n", what, c.seconds, c.megabytes, manual/c.seconds)
	}

	cloning := median(t, 3, remove("clones"), append([]string{"bash", "-ec", clones, "-", origin, dir + "/clones"}, realinput.Releases...)...).seconds
	catalog, _ := spark.Builtin(spark.Known().Baseline)
	names := []string{"next_day", "round", "concat_ws", "sha2", "array_contains", "date_trunc", "parse_url"}
	audits := func() (mean cost) {
		for _, name := range names {
			audit := tool(15, keep, "audit", name, "--impl", engine)
			mean = cost{mean.seconds + audit.seconds/float64(len(names)), max(mean.megabytes, audit.megabytes)}
		}
		return mean
	}
	var grepping float64
	for _, name := range names {
		grepping += median(t, 15, keep, "bash", "-c", greps, "-", dir+"/clones", engine, name, catalog.Function(name).Class).seconds / float64(len(names))
	}
	auditing := audits()
	all := grepping * float64(len(catalog.Names()))
	fmt.Printf("The clones take %.1f s and %.0f MB, and one function's greps %.3f s.\n\n", cloning, megabytes(dir+"/clones"), grepping)
	fmt.Println("| Run | Time | Peak memory | Times as fast |\n|---|---|---|---|")
	// The second falls through to core, so that the most is read.
	for _, name := range []string{names[0], "upper"} {
		row("audit "+name+", empty cache", tool(5, empty, "audit", name, "--impl", engine), cloning+grepping)
	}
	row("audit", auditing, grepping)
	gate := []string{"gate", "--impl", engine, "--baseline", dir + "/baseline.yaml"}
	tool(1, keep, append(gate, "--update")...)
	for _, arguments := range [][]string{{"matrix", "--impl", engine}, gate} {
		row(arguments[0]+", empty cache", tool(5, empty, arguments...), all)
		row(arguments[0], tool(7, keep, arguments...), all)
	}
	row("sync", tool(3, empty, "sync", "--spark-repo", origin), cloning)
	row("sync again", tool(3, keep, "sync", "--spark-repo", origin), cloning)
	synced := megabytes(dir + "/cache")
	row("audit after sync, which quotes Spark", audits(), grepping)
	fmt.Printf("\nAfter sync the cache holds %.0f MB. The binary has %.0f MB.\n", synced, megabytes(binary))
}
