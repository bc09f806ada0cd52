package realinput

import "testing"

// LookAlikePython is a Python interpreter that has a PySpark look-alike, such as "SPARKLESS".
func LookAlikePython(t testing.TB, name string) string { return require(t, "REAL_"+name+"_PYTHON") }

// CometJar is Comet's jar for Spark 4.1.
func CometJar(t testing.TB) string { return require(t, "REAL_COMET_JAR") }

// Checkout is the source tree of another engine, such as "COMET".
func Checkout(t testing.TB, name string) string { return require(t, "REAL_"+name) }
