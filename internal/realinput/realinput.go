// Package realinput hands real Spark and real DataFusion to the tests that are
// built with the "real" tag. A missing input fails the test; it never skips.
package realinput

import (
	"os"
	"strings"
	"testing"
)

// Releases are the Spark releases that SparkRepo holds.
var Releases = []string{"3.5.8", "4.0.4", "4.1.3", "4.2.0"}

// SparkRepo is a git repository with a tag for each of Releases.
func SparkRepo(t testing.TB) string { return require(t, "REAL_SPARK_REPO") }

// DataFusion is a source tree of a DataFusion release, such as "55.0.0".
func DataFusion(t testing.TB, version string) string {
	return require(t, "REAL_DATAFUSION_"+strings.ReplaceAll(version, ".", "_"))
}

// PySpark is a Python interpreter that has a release of PySpark, such as "4.2.0".
func PySpark(t testing.TB, release string) string {
	return require(t, "REAL_PYSPARK_"+strings.ReplaceAll(release, ".", "_"))
}

func require(t testing.TB, variable string) string {
	t.Helper()
	path := os.Getenv(variable)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s must name a real input (see docs/development.md): %v", variable, err)
	}
	return path
}
