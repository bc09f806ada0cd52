// Package engine is the interface to what a Spark-compatible engine has and
// tests. Each engine's reader is a sub-package.
package engine

import (
	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// Reader reads one engine's tree, no more of it than it is asked about. It is
// safe for concurrent use.
type Reader interface {
	// Function returns all that the tree says of a SQL name.
	Function(name string) model.EngineFunction
	// Names returns, sorted, the SQL names that the engine wrote for Spark.
	Names() []string
	// Summary describes the tree, and what had moved or was lost among the parts read so far.
	Summary() (model.Engine, []model.Problem)
}

// Kind is one engine that sparkaudit can read.
type Kind struct {
	Name string
	// Signs says in words what Recognise looks for.
	Signs string
	// IsRoot cheaply tells whether a directory has the engine's usual layout.
	IsRoot func(source.Tree) bool
	// Recognise also searches by content, so that a tree whose parts have moved is still known.
	Recognise func(source.Tree) bool
	// Open reads nothing yet. The key keeps this tree's cache entries apart from other trees'.
	Open func(tree source.Tree, store *cache.Store, key string) Reader
}
