// Package eval runs the parts of Spark's Scala that build and describe an
// expression, on arguments whose types, values and nullability are left open.
//
// Whenever the code tests something that is open, the run makes a choice, and
// Explore replays it until every combination has been taken. An answer on which
// all runs agree is a fact. Code that the evaluator does not understand gives an
// Unknown, which is open in the same way but marks the run as a guess.
package eval

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Limits on one run, far above what Spark needs.
const (
	maxSteps        = 50_000
	maxDepth        = 400
	maxPassiveSteps = 1000
)

// Machine evaluates one program. It is not safe for concurrent use.
type Machine struct {
	program      *program.Program
	rules        *evaluationRules
	types        *typeRules
	allTypes     TypeSet
	placeholders map[*syntax.Node][]*syntax.Node
	settings     map[*program.Member]*Setting
	intrinsics   map[*program.Member]string
}

// New returns a Machine for a program.
func New(p *program.Program) *Machine {
	m := &Machine{
		program: p, rules: knowledge(), types: typeKnowledge(),
		placeholders: map[*syntax.Node][]*syntax.Node{},
		settings:     map[*program.Member]*Setting{},
		intrinsics:   map[*program.Member]string{},
	}
	for i, concrete := range m.types.Concrete {
		if m.Named(concrete.Class).Found() {
			m.allTypes |= 1 << i
		}
	}
	return m
}

// Named finds one of Spark SQL's own classes or objects.
func (m *Machine) Named(name string) program.Symbol { return m.program.Named(m.rules.Package, name) }

// Run is one way through the code.
type Run struct {
	*Machine
	// Mode is whether ANSI mode is on. It is chosen when first read, unless set before.
	Mode model.Flag
	// NullableInputs is whether all arguments are nullable or none is, once that has been read.
	NullableInputs model.Flag
	// Guess is why the last choice that rests on something not understood was made.
	Guess *Unknown
	// Defaults makes every switch but the mode have its default value.
	Defaults bool
	// Settings are those read so far.
	Settings []*Setting

	choices []bool
	next    int
	cut     int
	// passive runs make no choice: what is open stays unknown, and settings have their defaults.
	passive     bool
	assumptions int

	steps, depth int
	objects      map[*program.Template]*Instance
	// special is set once an argument has been chosen to be of a particular class.
	special       bool
	settingValues map[*Setting]*Unknown
}

// thrown unwinds a run whose code throws.
type thrown struct{}

func (r *Run) throw() { panic(thrown{}) }

// attempt runs a function, and reports false if the code that it evaluates throws.
func (r *Run) attempt(work func()) (completed bool) {
	depth := r.depth
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case thrown, returned:
			r.depth = depth
		default:
			panic(cause)
		}
	}()
	work()
	return true
}

// Explore calls visit once for each combination of the choices that it makes, until
// it returns false. A run whose code throws counts as true. The result is
// false if there were more combinations than the limit.
func (m *Machine) Explore(limit int, visit func(*Run) bool) bool {
	var choices []bool
	for range limit {
		r := &Run{Machine: m, choices: choices, cut: -1, objects: map[*program.Template]*Instance{}}
		more := true
		r.attempt(func() { more = visit(r) })
		choices = r.choices[:r.next]
		if r.cut >= 0 {
			choices = choices[:r.cut]
		}
		for len(choices) > 0 && !choices[len(choices)-1] {
			choices = choices[:len(choices)-1]
		}
		if !more || len(choices) == 0 {
			return true
		}
		choices[len(choices)-1] = false
	}
	return false
}

// Once calls visit with a run that makes no choices.
func (m *Machine) Once(visit func(*Run)) {
	m.Explore(1, func(r *Run) bool {
		r.passive = true
		visit(r)
		return false
	})
}

// Possible reports whether a condition holds in this run. If it does, Explore
// does not try the other choices that were made while testing it.
func (r *Run) Possible(condition func() bool) bool {
	before := r.next
	holds := condition()
	if holds {
		r.cut = before
	}
	return holds
}

// Passively evaluates without making choices. What it finds unknown stays so for the rest of the run.
// The value is certain if it does not rest on a setting's default.
func (r *Run) Passively(work func() Value) (value Value, certain bool) {
	passive, before, steps := r.passive, r.assumptions, r.steps
	r.passive, r.steps = true, maxSteps-maxPassiveSteps
	if !r.attempt(func() { value = r.Force(work()) }) {
		value = unknown("code that throws", nil)
	}
	r.passive, r.steps = passive, steps+1
	return value, r.assumptions == before
}

func (r *Run) choose() bool {
	if r.next == len(r.choices) {
		r.choices = append(r.choices, true)
	}
	r.next++
	return r.choices[r.next-1]
}

// settle returns a flag's value, choosing it first if it is open.
func (r *Run) settle(flag *model.Flag) Value {
	if *flag == model.Unestablished {
		if r.passive {
			return varying()
		}
		*flag = model.FlagOf(r.choose())
	}
	return *flag == model.Yes
}

// Decide turns a condition into a bool. Only in a passive run can it stay an Unknown.
func (r *Run) Decide(condition Value) Value {
	switch value := r.Force(condition).(type) {
	case bool:
		return value
	case *Unknown:
		if r.passive && value.truth == model.Unestablished {
			return value
		}
		if !value.Varies && !r.passive {
			r.Guess = value
		}
		return r.settle(&value.truth)
	default:
		return r.Decide(unknown("a condition that is not a Boolean", nil))
	}
}

// Package is the one that every Spark SQL class is in or below.
func Package() string { return knowledge().Package }
