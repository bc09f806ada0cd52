package realinput

import "testing"

// DataFusionPython is a Python interpreter that has the datafusion package.
func DataFusionPython(t testing.TB) string { return require(t, "REAL_DATAFUSION_PYTHON") }
