//go:build measure

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/realinput"
)

// TestBenchEveryCommand shows the slowest format of each command, on each engine that needs no server.
func TestBenchEveryCommand(t *testing.T) {
	dir := t.TempDir()
	binary, _ := filepath.Abs("../../bin/sparkaudit")
	row := func(engine, command, formats string, more ...string) {
		var slowest string
		var cold, warm cost
		argv := slices.Concat([]string{binary, "--offline", "--cache-dir", dir + "/cache"}, strings.Fields(command), more)
		for format := range strings.FieldsSeq(formats) {
			if c := median(t, 3, func() {}, append(argv, "--format", format)...); c.seconds > warm.seconds {
				slowest, warm = format, c
			}
		}
		cold = median(t, 1, func() { _ = os.RemoveAll(dir + "/cache") }, append(argv, "--format", slowest)...)
		fmt.Printf("| %s | %s | %s | %.2f s, %.0f MB | %.2f s, %.0f MB |\n", command, engine, slowest, warm.seconds, warm.megabytes, cold.seconds, cold.megabytes)
	}
	const common = "text markdown json"
	fmt.Println("| Command | Engine | Slowest format | Warm | Empty cache |\n|---|---|---|---|---|")
	for _, command := range []string{"audit +", "diff 3.5 4.2", "diff 4.1 4.2 round", "api", "explain", "cache"} {
		row("none", command, common)
	}
	sparkless, _ := filepath.Glob(filepath.Dir(realinput.LookAlikePython(t, "SPARKLESS")) + "/../lib/*/site-packages/sparkless")
	row("sparkless", "api", common+" csv", "--impl", sparkless[0])
	row("DataFusion", "probe round", common, "--engine", "datafusion:"+realinput.DataFusionPython(t))
	row("sparkless", "probe round", common, "--engine", "dataframe:"+realinput.LookAlikePython(t, "SPARKLESS")+":sparkless")
	for _, engine := range [][2]string{
		{"DataFusion", realinput.DataFusion(t, "55.0.0")}, {"Comet", realinput.Checkout(t, "COMET")}, {"Sail", realinput.Checkout(t, "SAIL")},
	} {
		on := []string{"--impl", engine[1], "--baseline", dir + "/" + engine[0] + ".yaml"}
		median(t, 1, func() {}, slices.Concat([]string{binary, "gate", "--update", "--offline", "--cache-dir", dir + "/cache"}, on)...)
		for _, command := range []string{"audit soundex", "audit +", "diff 3.5 4.2", "verify", "suggest round"} {
			if !slices.Contains([]string{"Comet verify", "Sail suggest round"}, engine[0]+" "+command) { // These are refused.
				row(engine[0], command, common, on...)
			}
		}
		row(engine[0], "differences", "markdown", on...)
		row(engine[0], "matrix", common+" csv html", on...)
		row(engine[0], "gate", common+" github sarif", on...)
	}
}
