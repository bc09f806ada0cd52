package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/spark"
)

func version() string {
	if info, found := debug.ReadBuildInfo(); found && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// describeBuild names the build and its built-in data.
func describeBuild() string {
	recording := recorded.Builtin()
	return fmt.Sprintf("sparkaudit %s (%s, %s/%s)\nrule set %d\ncatalog of Spark %s\nrecorded answers of Spark %s to %d calls\n",
		version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, audit.RuleSet,
		strings.Join(spark.Known().Defaults, ", "), strings.Join(recording.Releases, ", "), recording.Manifest.Calls)
}
