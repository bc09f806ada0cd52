// Package sail reads LakeSail's Sail: its function tables, its Gherkin tests,
// and what its gold data and support table say.
package sail

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/sail/features"
	"sparkaudit/internal/engine/sail/tables"
	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

const displayName = "Sail"

type layoutRules struct {
	Gold        source.Hint           `yaml:"gold"`
	Support     source.Hint           `yaml:"support"`
	FullSupport string                `yaml:"full_support"`
	Unread      map[model.Fact]string `yaml:"unread"`
}

var layout = rules.Lazy[layoutRules]("sail/sail.yaml")

// Kind describes Sail.
var Kind = engine.Kind{
	Name:      displayName,
	Signs:     "the list_built_in function tables of sail-plan or its Gherkin tests",
	IsRoot:    isRoot,
	Recognise: func(tree source.Tree) bool { return isRoot(tree) || engine.Anywhere(tree, tables.Hint()) },
	Open:      open,
}

func isRoot(tree source.Tree) bool { return engine.AtUsualPlace(tree, tables.Hint(), features.Hint()) }

type reader struct {
	engine.Input
	tables, syntax func() *tables.Tables
	notes          func() *notes
	tests          func() *suite.Suite
	// askedSyntax is set once an answer has leaned on the SQL analyser.
	askedSyntax atomic.Bool
}

func open(in engine.Input) engine.Reader {
	return &reader{
		Input:  in,
		tables: engine.Part(in, "tables", tables.Read),
		syntax: engine.Part(in, "syntax", tables.ReadSyntax),
		notes:  engine.Part(in, "notes", readNotes),
		tests:  suite.Part(in, features.Hint(), features.Format(in.Release)),
	}
}

// Names implements engine.Reader.
func (r *reader) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.tables().Entries)), func(name string) bool {
		return !slices.ContainsFunc(r.tables().Entries[name], works)
	})
}

// Summary implements engine.Reader.
func (r *reader) Summary() (model.Engine, []model.Problem) {
	problems := slices.Concat(r.tables().Problems, r.tests().Problems, r.notes().Problems)
	if r.askedSyntax.Load() {
		problems = append(problems, r.syntax().Problems...)
	}
	return r.tests().Describe(displayName, slices.Concat(r.tables().Unread, r.notes().Unread)), problems
}

// Assertions implements engine.Asserter.
func (r *reader) Assertions() []model.Assertion {
	return suite.Read(r.Tree, features.Hint(), features.Assertions(r.Release)).Assertions
}

// Function implements engine.Reader.
func (r *reader) Function(name string) model.EngineFunction {
	return r.tests().Complete(r.resolve(name), name)
}

func works(entry tables.Entry) bool { return !entry.Placeholder }

func (r *reader) resolve(name string) model.EngineFunction {
	listed, entries := r.tables(), r.tables().Entries[name]
	doubt := engine.Doubt(listed.Problems, listed.Unread)
	if tables.IsSyntax(name) && !slices.ContainsFunc(entries, works) && len(listed.Entries) > 0 {
		r.askedSyntax.Store(true)
		if found := r.syntax().Entries[name]; len(found) > 0 {
			function := r.implemented(name, found[0], nil)
			function.Reason = "its SQL analyser has the form"
			return function
		}
		doubt = cmp.Or(doubt, engine.Doubt(r.syntax().Problems, nil))
	}
	entry, found := r.choose(name, entries)
	switch {
	case found && works(entry):
		return r.implemented(name, entry, entries)
	case doubt != "" && (!found || tables.IsSyntax(name)):
		return engine.Unestablished(doubt)
	case found:
		return model.EngineFunction{
			Status: model.Stub, Stub: entry.Location, Reason: fmt.Sprintf("its entry is a placeholder, at %s", entry.Location),
		}
	}
	return model.EngineFunction{Status: model.Missing, Reason: "no function table lists the name"}
}

// choose prefers the table of the kind that the function has in Spark, and then an entry that works.
func (r *reader) choose(name string, entries []tables.Entry) (entry tables.Entry, found bool) {
	if len(entries) == 0 {
		return entry, false
	}
	at := -1
	if spark := r.Spark.Function(name); spark != nil {
		at = slices.IndexFunc(entries, func(entry tables.Entry) bool { return entry.Kind == spark.Kind })
	}
	if at < 0 {
		at = max(0, slices.IndexFunc(entries, works))
	}
	return entries[at], true
}

func (r *reader) implemented(name string, entry tables.Entry, all []tables.Entry) model.EngineFunction {
	function := engine.Listed(name, layout().Unread)
	function.Kind, function.Symbol, function.Defined, function.Code = entry.Kind, entry.Builder, entry.Location, entry.Code
	function.Package, function.Aliases = crateOf(entry.File), r.aliases(name, entry)
	for _, other := range all {
		if !works(other) {
			function.Caveats = append(function.Caveats, model.Remark{
				Text: fmt.Sprintf("A placeholder in the table of %s functions", other.Kind), Location: other.Location,
			})
		}
	}
	function.Caveats, function.Ran = append(function.Caveats, r.notes().Limits[name]...), r.notes().Ran[name]
	return model.EngineFunction{Status: model.Implemented, Implementation: function}
}

// aliases are Spark's other names for the function that have the very same builder.
func (r *reader) aliases(name string, entry tables.Entry) []string {
	spark := r.Spark.Function(name)
	if spark == nil {
		return nil
	}
	return slices.DeleteFunc(spark.Aliases, func(alias string) bool {
		return !slices.ContainsFunc(r.tables().Entries[alias], func(other tables.Entry) bool {
			return other.Builder == entry.Builder && other.File == entry.File
		})
	})
}

func crateOf(file string) string {
	crate, _, _ := strings.Cut(file, "/src/")
	return path.Base(crate)
}
