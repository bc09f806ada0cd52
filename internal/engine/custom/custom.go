package custom

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/model"
)

// Kind describes any engine that describes itself.
var Kind = engine.Kind{
	Name:      "any other",
	Signs:     "a " + ConfigName + " with a " + Section + " section, which 'sparkaudit init' writes",
	IsRoot:    describesEngine,
	Recognise: describesEngine,
	Open:      open,
}

// codeFacts are what a list of names cannot tell.
var codeFacts = []model.Fact{
	model.FactSignature, model.FactResultType, model.FactNullable, model.FactANSI, model.FactErrors,
	model.FactShapes, model.FactNullOrder, model.FactHazards, model.FactUnitTests,
}

type reader struct {
	engine.Input
	read func() *contents
}

// contents is all that the tree says.
type contents struct {
	project *Project
	list    *list
	tests   *slttests.Suite
}

func open(input engine.Input) engine.Reader {
	return &reader{Input: input, read: sync.OnceValue(func() *contents {
		project, err := readProject(input.Tree)
		if project == nil || err != nil {
			problems := []model.Problem{lost("engine description", ConfigName, fmt.Sprint(cmp.Or(err, errNoSection)))}
			return &contents{&Project{Name: "the engine"}, &list{problems: problems}, &slttests.Suite{}}
		}
		return &contents{project, readList(input.Tree, project), readTests(input.Tree, project, project.runner())}
	})}
}

var errNoSection = fmt.Errorf("it has no %s section", Section)

// Names implements engine.Reader.
func (r *reader) Names() []string { return slices.Sorted(maps.Keys(r.read().list.functions)) }

// Summary implements engine.Reader.
func (r *reader) Summary() (model.Engine, []model.Problem) {
	c := r.read()
	return model.Engine{
		Name: c.project.Name, Tests: c.tests.Dir, TestRecords: c.tests.Records, Unread: slices.Concat(c.list.unread, c.tests.Unread),
	}, slices.Concat(c.list.problems, c.tests.Problems)
}

// Function implements engine.Reader.
func (r *reader) Function(name string) model.EngineFunction {
	c := r.read()
	function := c.list.resolve(name)
	function.Tests = c.tests.ByFunction[name]
	function.Tests.Read = c.tests.Dir != "" && len(c.tests.Problems) == 0
	if spark := r.Spark.Function(name); spark != nil && spark.ResultType != nil && *spark.ResultType == "boolean" {
		function.Tests.Cases = withPlainBooleans(function.Tests.Cases)
	}
	return function
}

// resolve calls a name missing only if every line that could hold it was read.
func (l *list) resolve(name string) model.EngineFunction {
	entry, found := l.functions[name]
	doubtful := slices.IndexFunc(l.unread, func(line model.Unread) bool { return slices.Contains(line.Functions, name) })
	switch {
	case found && entry.stub:
		return model.EngineFunction{Status: model.Stub, Stub: entry.at, Reason: cmp.Or(entry.remark, "the list marks it as a stub")}
	case found:
		return model.EngineFunction{Status: model.Implemented, Implementation: entry.implementation(name)}
	case len(l.problems) > 0:
		return engine.Unestablished("the list of functions was not read")
	case doubtful >= 0:
		return engine.Unestablished(l.unread[doubtful].String() + " may list it, and was not understood")
	}
	return model.EngineFunction{Status: model.Missing, Reason: "the list of functions does not have the name"}
}

func (entry listed) implementation(name string) *model.Implementation {
	function := &model.Implementation{Name: name, Symbol: name, Package: entry.at.File, Defined: entry.at, Nullable: model.NullableUnestablished}
	for _, fact := range codeFacts {
		function.Doubt(fact, "only this engine's list of functions is read, and not its code")
	}
	if entry.remark != "" {
		function.Caveats = []model.Remark{{Text: entry.remark, Location: entry.at}}
	}
	return function
}
