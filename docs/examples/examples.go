// Package examples holds the manual's example files, which 'sparkaudit init' also writes.
package examples

import _ "embed"

// GateWorkflow runs the gate on each pull request.
//
//go:embed gate-workflow.yml
var GateWorkflow string
