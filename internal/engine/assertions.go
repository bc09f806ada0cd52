package engine

import "sparkaudit/internal/model"

// Asserter is a Reader whose tests store their expected results, so that Spark can be asked about them.
type Asserter interface {
	// Assertions returns every record that asserts something, in the order of files and lines.
	// One that was not understood is among them, as unchecked. What was lost is in the reader's Summary.
	Assertions() []model.Assertion
}
