package wire

import _ "embed"

//go:embed arrow_values.py
var arrowValues string

// PythonFiles are a worker, as worker.py, and the module that it may import.
func PythonFiles(worker string) map[string]string {
	return map[string]string{"worker.py": worker, "arrow_values.py": arrowValues}
}
