// Package datafusion reads Apache DataFusion: its Spark crate, the core crates
// that other names fall through to, and its Spark tests.
package datafusion

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/udf"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// cratesAtOnce lets one crate use the cores that another leaves idle.
const cratesAtOnce = 2

const displayName = "DataFusion"

type layoutRules struct {
	Spark          source.Hint       `yaml:"spark"`
	Core           []source.Hint     `yaml:"core"`
	Roots          []string          `yaml:"roots"`
	Planner        source.Hint       `yaml:"planner"`
	PlannerPackage string            `yaml:"planner_package"`
	Syntax         map[string]string `yaml:"syntax"`
	PlansOnly      []string          `yaml:"plans_only"`
}

var layout = rules.Lazy[layoutRules]("datafusion/layout.yaml")

// Kind describes DataFusion.
var Kind = engine.Kind{
	Name:      displayName,
	Signs:     "the datafusion-spark crate or its sqllogictest files",
	IsRoot:    isRoot,
	Recognise: recognise,
	Open:      open,
}

func isRoot(tree source.Tree) bool {
	return engine.AtUsualPlace(tree, source.Hint{Paths: layout().Roots})
}

func recognise(tree source.Tree) bool {
	found, _ := findRoot(tree, layout().Spark)
	return found != "" || isRoot(tree)
}

type reader struct {
	engine.Input

	// parsing admits few crates at a time, since their syntax trees are most of a run's memory.
	parsing  chan struct{}
	spark    *lazyCrate
	core     []*lazyCrate
	series   syntax.Series
	readCore sync.Once
	tests    func() *suite
	planner  func() *planner

	mutex sync.Mutex
	// consulted are the problems of the parts that some answer leaned on.
	consulted []model.Problem
}

func open(in engine.Input) engine.Reader {
	r := &reader{Input: in, parsing: make(chan struct{}, cratesAtOnce)}
	r.spark = &lazyCrate{reader: r, hint: layout().Spark}
	for _, hint := range layout().Core {
		r.core = append(r.core, &lazyCrate{reader: r, hint: hint, before: r.spark})
	}
	r.tests = engine.Part(in, "tests", readTests)
	r.planner = sync.OnceValue(r.readPlanner)
	return r
}

// Names implements engine.Reader.
func (r *reader) Names() []string { return r.spark.names().sortedNames() }

// Summary implements engine.Reader.
func (r *reader) Summary() (model.Engine, []model.Problem) {
	spark, tests := r.spark.names(), r.tests()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	slices.SortFunc(r.consulted, func(a, b model.Problem) int { return strings.Compare(a.Message, b.Message) })
	return model.Engine{
		Name: displayName, Tests: tests.Dir, TestRecords: tests.Records, Unread: slices.Concat(spark.Unread, tests.Unread),
	}, slices.Concat(spark.Problems, tests.Problems, r.consulted)
}

func (r *reader) consult(problems []model.Problem) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, problem := range problems {
		if !slices.Contains(r.consulted, problem) {
			r.consulted = append(r.consulted, problem)
		}
	}
}

// Function implements engine.Reader.
func (r *reader) Function(name string) model.EngineFunction {
	var tests sync.WaitGroup
	tests.Go(func() { r.tests() })
	function := r.resolve(name)
	tests.Wait()

	names := []string{name}
	if function.Implementation != nil {
		names = r.namesOf(name, function)
	}
	function.Tests = r.tests().of(names)
	if function.Status == model.Missing && len(function.Tests.Placeholders) > 0 {
		function.Status, function.Reason = model.Stub, "it has only commented-out tests, and no crate registers the name"
	}
	return function
}

// namesOf lists the names whose tests reach the same code as a name does.
func (r *reader) namesOf(name string, function model.EngineFunction) []string {
	names := []string{name}
	for _, alias := range append([]string{function.Implementation.Name}, function.Implementation.Aliases...) {
		shadowed := function.Status == model.Fallthrough && r.spark.names().has(alias)
		if !shadowed && !slices.Contains(names, alias) {
			names = append(names, alias)
		}
	}
	return names
}

// resolve finds the code that a name reaches. It calls a name missing only if
// every place that could hold it was read.
func (r *reader) resolve(name string) model.EngineFunction {
	spark := r.spark.about(name)
	if spark.has(name) {
		return model.EngineFunction{Status: model.Implemented, Implementation: spark.function(name)}
	}
	if reason := spark.doubt(name); reason != "" {
		return engine.Unestablished(reason)
	}
	stub, isStub := spark.Stubs[name]
	if isStub && stub.Registered {
		return stubbed(stub)
	}
	function := r.resolveInCore(name)
	if isStub && function.Status == model.Missing {
		return stubbed(stub)
	}
	return function
}

func (r *reader) resolveInCore(name string) model.EngineFunction {
	if node, isSyntax := layout().Syntax[name]; isSyntax {
		r.consult(r.planner().problems)
		if function := r.planner().resolve(name, node); function.Status != model.Missing {
			return function
		}
	}
	if !r.One {
		r.readCore.Do(func() {
			var reading sync.WaitGroup
			for _, lazy := range r.core {
				reading.Go(func() { lazy.names() })
			}
			reading.Wait()
		})
	}
	for _, lazy := range r.core {
		if core := lazy.about(name); core.has(name) {
			r.consult(slices.DeleteFunc(slices.Clone(core.Problems), model.Problem.Lost))
			return model.EngineFunction{
				Status: model.Fallthrough, Implementation: core.function(name),
				Reason: fmt.Sprintf("the Spark crate lacks the name, so SQL reaches %s, which was audited instead", core.Package),
			}
		}
	}
	function := model.EngineFunction{Status: model.Missing, Reason: "neither the Spark crate nor core registers the name"}
	for _, lazy := range r.core {
		core := lazy.about(name)
		r.consult(core.Problems)
		if reason := core.doubt(name); reason != "" {
			function = engine.Unestablished(reason)
		}
	}
	return function
}

func stubbed(stub udf.Stub) model.EngineFunction {
	return model.EngineFunction{Status: model.Stub, Stub: stub.Location, Reason: fmt.Sprintf("%s, at %s", stub.Reason, stub.Location)}
}
