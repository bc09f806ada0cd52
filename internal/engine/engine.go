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

// Asserter is a Reader whose tests store their expected results, so that Spark can be asked about them.
type Asserter interface {
	// Assertions returns every record that asserts something, in the order of files and lines.
	// One that was not understood is among them, as unchecked. What was lost is in the reader's Summary.
	Assertions() []model.Assertion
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
	// Open reads nothing yet.
	Open func(Input) Reader
}

// Input is what a reader is opened on.
type Input struct {
	Tree  source.Tree
	Store *cache.Store
	// Key keeps this tree's cache entries apart from other trees'.
	Key string
	// Release names the baseline release of Spark, and Spark holds its facts.
	Release string
	Spark   Catalog
	// Likely gives, sorted, the names that Function may be asked about, and One says that this run
	// asks about just one. Both may be left out: they only save work.
	Likely func() []string
	One    bool
}

// Catalog is one release of Spark, for an engine that names Spark's classes in place of its functions.
type Catalog interface {
	Names() []string
	// Function is nil if the release does not register the name.
	Function(name string) *model.SparkFunction
}
