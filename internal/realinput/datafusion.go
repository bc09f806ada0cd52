package realinput

import "testing"

// Runner is DataFusion's sqllogictest runner.
func Runner(t testing.TB) string { return require(t, "REAL_DATAFUSION_RUNNER") }

// DataFusionPython is a Python interpreter that has the datafusion package.
func DataFusionPython(t testing.TB) string { return require(t, "REAL_DATAFUSION_PYTHON") }
