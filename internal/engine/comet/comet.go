// Package comet reads Apache DataFusion Comet: the classes of Spark's that it
// converts, the limits that it states, and its SQL-file tests.
package comet

import (
	"slices"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/comet/serde"
	"sparkaudit/internal/engine/comet/sqltests"
	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

const displayName = "Comet"

// Kind describes Comet.
var Kind = engine.Kind{
	Name:      displayName,
	Signs:     "the QueryPlanSerde object or its SQL-file tests",
	IsRoot:    isRoot,
	Recognise: func(tree source.Tree) bool { return isRoot(tree) || engine.Anywhere(tree, serde.Hint()) },
	Open:      open,
}

func isRoot(tree source.Tree) bool { return engine.AtUsualPlace(tree, serde.Hint(), sqltests.Hint()) }

type reader struct {
	spark   engine.Catalog
	release string
	tree    source.Tree
	table   func() *serde.Table
	tests   func() *suite.Suite
}

func open(in engine.Input) engine.Reader {
	return &reader{
		spark: in.Spark, release: in.Release, tree: in.Tree,
		tests: suite.Part(in, sqltests.Hint(), sqltests.Format(in.Release)),
		table: engine.Part(in, "serde for "+in.Release, func(tree source.Tree) *serde.Table { return serde.Read(tree, in.Release) }),
	}
}

// Function implements engine.Reader.
func (r *reader) Function(name string) model.EngineFunction {
	return r.tests().Complete(r.resolve(name), name)
}

// Names implements engine.Reader. Comet has no names but Spark's.
func (r *reader) Names() []string {
	return slices.DeleteFunc(r.spark.Names(), func(name string) bool { return r.resolve(name).Status != model.Implemented })
}

// Author implements engine.Authored.
func (r *reader) Author() engine.Author {
	return sqltests.Author{Dir: r.tests().Dir, Release: r.release, Tree: r.tree}
}

// Summary implements engine.Reader.
func (r *reader) Summary() (model.Engine, []model.Problem) {
	return r.tests().Describe(displayName, r.table().Unread), slices.Concat(r.table().Problems, r.tests().Problems)
}
