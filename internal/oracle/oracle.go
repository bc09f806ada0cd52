// Package oracle puts calls to running engines. Each way to reach one is a sub-package.
package oracle

import (
	"context"

	"sparkaudit/internal/model"
)

// Engine answers calls: real Spark, its recorded answers, or an engine under test.
type Engine interface {
	Runtime() model.Runtime
	// Ask gives one answer for each case, in order, under the case's own mode and settings. The
	// time zone is UTC unless the case sets it. A crash, a hang or a call that cannot be put is an
	// answer. An error means that the engine is of no more use, and is never evidence.
	// A case's Outcome, if set, is Spark's. Knowing which calls fail helps to batch the others.
	Ask(ctx context.Context, cases []model.Case) ([]model.Answer, error)
	// Script is what a person pastes into this engine to repeat a case, settings included.
	Script(c model.Case) string
	Close() error
}

// Query is a whole statement in Spark SQL.
type Query struct {
	// Setup are statements to run first, such as those that make temporary views.
	Setup    []string
	SQL      string
	ANSI     bool
	Settings map[string]string
}

// Spark is real Spark, running or recorded, which also takes whole statements.
type Spark interface {
	Engine
	// Query gives, for each query, an answer for each column, or a single one that has a Failure.
	Query(ctx context.Context, queries []Query) ([][]model.Answer, error)
}
