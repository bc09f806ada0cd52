package realinput

import "testing"

// LookAlikePython is a Python interpreter that has a PySpark look-alike, such as "SPARKLESS".
func LookAlikePython(t testing.TB, name string) string { return require(t, "REAL_"+name+"_PYTHON") }
