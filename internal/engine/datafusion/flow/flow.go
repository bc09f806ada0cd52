// Package flow reads what the body of one of DataFusion's scalar functions does.
//
// It evaluates the body once for each admitted list of argument types and each
// combination of scalars and arrays, with the arguments' values unknown. A call
// on which every path ends in an error shows a missing arm. The operations that
// an argument's value goes through are matched against the patterns of
// rules/datafusion/hazards.yaml. Code of other crates is taken to succeed.
package flow

import (
	"cmp"
	"maps"
	"slices"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// Function is a scalar function, as its declarations describe it.
type Function struct {
	// Self is what its constructor returns.
	Self eval.Value
	// Invoke evaluates a call, after Simplify, which may be nil, has had the chance to rewrite it.
	Invoke, Simplify *rust.Item
	Overloads        []Overload
}

// Overload is a list of argument types that reaches evaluation, coercion done.
type Overload struct {
	// Arguments and Result are DataTypes. Result may be unknown.
	Arguments []eval.Value
	Result    eval.Value
}

// analysis is what all runs of one function share.
type analysis struct {
	function Function
	self     *value

	targets      map[*syntax.Node]target
	searched     map[*syntax.Node]bool
	blindResults map[*rust.Item]*value

	arms        map[string]bool
	hazards     []model.Hazard
	validations []model.Location
	// partial is set if a run that succeeds went through code that was not followed.
	partial bool
}

// call is what one run is given.
type call struct {
	types    []*arrowType
	declared *arrowType
	columns  []bool
	// null is the position of a scalar that is NULL, or -1.
	null int
	ansi bool
}

// outcome is how a call ends, in every mode.
type outcome struct {
	call *call
	// failure is set if the call cannot succeed.
	failure *value
	// followed is set if all code that tells scalars from arrays was read.
	followed bool
	// uniform is set if nothing tells them apart, so that every shape ends alike, with NULLs or without.
	uniform bool
}

// Analyse fills an implementation's shapes, type arms, order of NULL tests and hazards.
func Analyse(function Function, into *model.Implementation) {
	a := &analysis{
		function: function, self: imported(function.Self, 4),
		targets: map[*syntax.Node]target{}, searched: map[*syntax.Node]bool{},
		blindResults: map[*rust.Item]*value{}, arms: map[string]bool{},
	}
	byArity := overloadsByArity(function.Overloads)
	if function.Invoke == nil || len(byArity) == 0 {
		reason := "the Arrow types that reach evaluation are not known"
		if function.Invoke == nil {
			reason = "only the bodies of scalar functions are read"
		}
		for _, fact := range []model.Fact{model.FactShapes, model.FactNullOrder, model.FactHazards} {
			into.Doubt(fact, reason)
		}
		return
	}
	arities := slices.Sorted(maps.Keys(byArity))
	for _, arity := range arities {
		a.judge(a.tabulate(byArity[arity]), into)
	}
	a.judgeNullOrder(slices.Max(arities), into)
	if into.Cite(model.FactHazards, function.Invoke.Node.Location()); a.partial || len(into.Shapes) == 0 {
		into.Doubt(model.FactHazards, "part of the evaluation is in code that was not followed")
	}
	into.TypeArms = slices.Sorted(maps.Keys(a.arms))
	slices.SortFunc(a.hazards, func(x, y model.Hazard) int {
		return cmp.Or(cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject))
	})
	into.Hazards = append(into.Hazards, a.hazards...)
}

// overloadsByArity keeps the overloads in whose types Spark's values can arrive, the most usual first.
func overloadsByArity(overloads []Overload) map[int][]call {
	byArity := map[int][]call{}
	for _, overload := range overloads {
		made := call{declared: knowledge().described(imported(overload.Result, 2)), null: -1}
		for _, argument := range overload.Arguments {
			if arrow := knowledge().described(imported(argument, 2)); arrow != nil && arrow.Spark != "" {
				made.types = append(made.types, arrow)
			}
		}
		arity := len(overload.Arguments)
		if len(made.types) == arity && arity > 0 && arity <= maxArity &&
			!slices.ContainsFunc(byArity[arity], func(other call) bool { return slices.Equal(other.types, made.types) }) {
			byArity[arity] = append(byArity[arity], made)
		}
	}
	for _, calls := range byArity {
		slices.SortFunc(calls, func(x, y call) int {
			return cmp.Or(cmp.Compare(x.oddity(), y.oddity()), slices.CompareFunc(x.types, y.types, func(a, b *arrowType) int {
				return cmp.Compare(slices.Index(knowledge().Types, a), slices.Index(knowledge().Types, b))
			}))
		})
	}
	return byArity
}

func (c *call) hasUntypedNull() bool { return slices.Contains(c.types, knowledge().byName[nullType]) }

// oddity counts the untyped NULLs and alternative encodings among a call's types.
func (c *call) oddity() (count int) {
	for _, arrow := range c.types {
		if arrow.Alternative || arrow.Name == nullType {
			count++
		}
	}
	return count
}

// imported converts a value from the evaluation of declarations.
func imported(v eval.Value, depth int) *value {
	if truth, ok := v.(bool); ok {
		return truthOf(truth)
	}
	term := eval.AsTerm(v)
	if term == nil || term.Opaque || depth == 0 {
		return anything
	}
	made := &value{kind: variant, name: term.Name, item: term.Type}
	for _, argument := range term.Arguments {
		made.items = append(made.items, imported(argument, depth-1))
	}
	if term.Fields != nil {
		made.fields = map[string]*value{}
		for name, field := range term.Fields {
			made.fields[name] = imported(field, depth-1)
		}
	}
	return made
}

// evaluate runs a call with ANSI off and, if the code asks for the mode, with it on.
func (a *analysis) evaluate(c call) outcome {
	m := a.start(&c)
	result := m.outcome()
	if m.readsMode {
		strict := c
		strict.ansi = true
		other := a.start(&strict).outcome()
		if result.uniform = result.uniform && other.uniform; other.failure == nil {
			result.failure = nil
		}
	}
	return result
}

func (a *analysis) start(c *call) *machine {
	m := &machine{analysis: a, call: c, returned: nowhere}
	for position, arrow := range c.types {
		m.arguments = append(m.arguments, &origin{position: position, arrow: arrow, column: c.columns[position]})
	}
	return m
}

func (m *machine) outcome() outcome {
	result, rewritten := anything, no
	if simplify := m.function.Simplify; simplify != nil {
		result = m.enter(simplify, nil, []*value{m.self, m.expressions(), anything})
		if rewritten = anything; result.payload().kind == variant || result.kind == failure {
			rewritten = truthOf(!result.payload().is("Original"))
		}
	}
	if rewritten != yes {
		if result = m.enter(m.function.Invoke, nil, []*value{m.self, m.invocation()}); rewritten == no {
			m.checkResult(result)
		}
	}
	ended := outcome{call: m.call, followed: !m.escaped && m.steps <= maxSteps, uniform: !m.readsShape}
	switch {
	case result.kind != failure:
		// A rewrite hands the work to whatever it is rewritten to.
		m.partial = m.partial || !ended.followed || rewritten == yes
		if m.call.null < 0 && !m.call.hasUntypedNull() {
			m.reportRun()
		}
	case rewritten == anything || m.stale || m.steps > maxSteps || result.node == nil:
		ended.followed = false
	default:
		ended.failure = result
	}
	return ended
}

// invocation is the ScalarFunctionArgs of the call.
func (m *machine) invocation() *value {
	arguments, fields := newSequence(), newSequence()
	for _, from := range m.arguments {
		argument := newVariant("Array", columnOf(from))
		if !from.column {
			argument = newVariant("Scalar", scalarOf(from, from.position != m.call.null))
		}
		arguments.items = append(arguments.items, argument)
		fields.items = append(fields.items, &value{kind: variant, name: "Field", arrow: from.arrow})
	}
	return &value{kind: variant, name: "ScalarFunctionArgs", fields: map[string]*value{
		"args": arguments, "arg_fields": fields, "return_field": {kind: variant, name: "Field", arrow: m.call.declared},
	}}
}

// expressions are the call's arguments as the planner holds them.
func (m *machine) expressions() *value {
	arguments := newSequence()
	for _, from := range m.arguments {
		argument := &value{kind: variant, name: "Column", arrow: from.arrow, lineage: columnOf(from).lineage}
		if !from.column {
			argument.name, argument.items = "Literal", []*value{scalarOf(from, from.position != m.call.null)}
		}
		arguments.items = append(arguments.items, argument)
	}
	return arguments
}

// checkResult compares the type of what evaluation gives with the declared one.
func (m *machine) checkResult(result *value) {
	given := result.payload()
	if given.is("Scalar", "Array") {
		given = given.at(0)
	}
	declared := m.call.declared
	if given.arrow == nil || declared == nil || given.arrow == declared || m.stale || m.call.null >= 0 || m.call.hasUntypedNull() {
		return
	}
	detail := map[string]string{"declared": declared.String(), "actual": given.arrow.String(), "types": typeNames(m.call.types)}
	m.report("result-not-as-declared", declared.String(), m.function.Invoke.Node, detail, m.call.trigger(model.Unestablished, nil))
}
