// Package reach follows the code that evaluates an expression, through its
// ancestors, its replacement and its Scala and Java helpers, and notes what it
// meets. It leaves out the branches that the expression's flags and types rule out.
package reach

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/logic"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Limits that keep a trace to the function's own logic, and end it on any input.
const (
	// maxHops is how many helpers deep a trace goes, and guardHops how deep a test still counts as a guard.
	maxHops      = 3
	guardHops    = 1
	maxCallDepth = 40
	maxMembers   = 3000
	maxTreeDepth = 12
)

// Trace is what evaluating one expression can reach, in one mode.
type Trace struct {
	Code    []model.Code
	Classes []Class
	Errors  []model.ThrownError
	Guards  []model.Guard
	// Flags are the values that the code reads from its constructor's arguments and from settings.
	Flags    []Flag
	Settings []*eval.Setting
	// Markers say where the code first takes a collation or a time zone into account.
	Markers map[model.Fact]model.Location
	// Gaps are the replacements and helpers that could not be followed.
	Gaps []*eval.Unknown
	// Obscure is a flag of an expression whose value was not understood, if there is one.
	Obscure *eval.Unknown
	// Absent are the objects that the code imports and that no file defines.
	Absent []program.Missing
	// ModeOperator is where an aggregate builds an expression that may read the mode, if it does.
	ModeOperator model.Location
	// ReadsMode is false if the trace is sure to be the same in the other mode.
	ReadsMode bool
	// Visits are all the members that it entered, and Branches the ways that it could and could not go in them.
	Visits   []logic.Visit
	Branches logic.Branches
}

// Class is a class that a trace entered, as an expression, a replacement or a helper.
type Class struct {
	*program.Template
	Role string
}

// Flag is one value read in one place.
type Flag struct {
	At    *syntax.Node
	Value eval.Value
}

// Tracer traces the expressions of one release.
type Tracer struct {
	hasher     *logic.Hasher
	rules      *reachRules
	errors     Catalog
	valueClass *program.Template
	traces     map[string]*Trace
	code       map[*syntax.Node]model.Code
	thrown     map[*syntax.Node]string
	guards     map[*syntax.Node][]string
}

// NewTracer returns a Tracer that knows a release's error classes.
func NewTracer(p *program.Program, errors Catalog) *Tracer {
	value := knowledge().ValueClass
	return &Tracer{
		hasher:     logic.NewHasher(),
		valueClass: p.Named(value.Package, value.Name).Class,
		rules:      knowledge(), errors: errors, traces: map[string]*Trace{}, code: map[*syntax.Node]model.Code{},
		thrown: map[*syntax.Node]string{}, guards: map[*syntax.Node][]string{},
	}
}

// phase is when code runs.
type phase int

const (
	running phase = iota
	generating
	analysing
	describing
)

// context is how a walk came to a place.
type context struct {
	phase       phase
	hops, depth int
	// caught is set where an error does not reach the user.
	caught bool
	// declares is set in code that builds an aggregate's expressions.
	declares bool
	// refuted are conditions that are false here, as written.
	refuted []string
	// nested is set below a member that Spark itself calls.
	nested bool
}

type visit struct {
	member *program.Member
	self   *eval.Instance
	flags  string
	phase  phase
	caught bool
}

type walker struct {
	*Tracer
	*Trace
	run     *eval.Run
	visited map[visit]bool
	// throws counts the throw statements that were reached.
	throws int
	// swallows counts the catch clauses that end an error.
	swallows int
	// shaped counts the values that shape has seen.
	shaped int
}

func (t *Tracer) newWalker(r *eval.Run) *walker {
	return &walker{Tracer: t, run: r, visited: map[visit]bool{}, Trace: &Trace{Branches: logic.Branches{}, Markers: map[model.Fact]model.Location{}}}
}

// Expression traces an expression. The run must not be used for anything else afterwards.
func (t *Tracer) Expression(r *eval.Run, root *eval.Instance) *Trace {
	w := t.newWalker(r)
	shape := w.shape(root, 0, true)
	moded := fmt.Sprint(shape, r.Mode)
	for _, key := range []string{shape, moded} {
		if trace := t.traces[key]; trace != nil {
			return trace
		}
	}
	w.expression(root, "expression", true, context{})
	w.Settings, w.ReadsMode = r.Settings, r.ReadMode()
	if w.ReadsMode {
		shape = moded
	}
	t.traces[shape] = w.Trace
	return w.Trace
}

// Builder traces the methods by which an object builds an expression.
func (t *Tracer) Builder(r *eval.Run, object *program.Template, method string) *Trace {
	w := t.newWalker(r)
	w.enterNamed(r.Object(object), method, context{phase: analysing})
	return w.Trace
}

// Shape names the classes in the tree that an expression evaluates.
func (t *Tracer) Shape(r *eval.Run, root *eval.Instance) string {
	return t.newWalker(r).shape(root, 0, false)
}

// shape describes a tree. In detail, it holds all that a trace of it depends on.
func (w *walker) shape(value eval.Value, depth int, detailed bool) string {
	if w.shaped++; depth > maxTreeDepth || w.shaped > maxMembers {
		return ""
	}
	switch v := value.(type) {
	case *eval.Instance:
		parts := []string{v.Class.Name}
		if detailed {
			for _, constructor := range v.Constructors {
				parts = append(parts, fmt.Sprint(constructor.Node.Start))
			}
			for _, field := range w.run.Fields(v) {
				parts = append(parts, w.shape(w.value(field), depth+1, true))
			}
		}
		if v.Class.Is(w.rules.Replaceable.Trait) {
			parts = append(parts, w.shape(w.get(v, w.rules.Replaceable.Member), depth+1, detailed))
		}
		return "(" + strings.Join(parts, " ") + ")"
	case *eval.Argument:
		return w.shape(v.Type, depth, detailed)
	case *eval.List:
		var parts []string
		for _, item := range w.items(v) {
			parts = append(parts, w.shape(item, depth+1, detailed))
		}
		return strings.Join(slices.Compact(parts), ",")
	}
	return flagText(value)
}

// flagText spells a value by which code may branch, and is empty for any other.
func flagText(value eval.Value) string {
	switch v := value.(type) {
	case bool, eval.Enum, string:
		return fmt.Sprint(v)
	case *eval.Type:
		return fmt.Sprint(v.Set())
	case *eval.Class:
		return eval.TemplateOf(v).Name
	}
	return ""
}

func (w *walker) value(value eval.Value) eval.Value {
	value, _ = w.run.Passively(func() eval.Value { return value })
	return value
}

func (w *walker) get(receiver eval.Value, name string) eval.Value {
	value, _ := w.run.Passively(func() eval.Value { return w.run.Get(receiver, name) })
	return value
}

func (w *walker) items(list eval.Value) (items []eval.Value) {
	w.run.Passively(func() eval.Value {
		items, _ = w.run.Items(list)
		return nil
	})
	return items
}
