package cases

import (
	"math/rand/v2"
	"slices"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/model"
)

// Ask gives Spark's answer to each case.
type Ask func([]model.Case) ([]model.Answer, error)

// leastCalls is the number that mutations bring a function's calls up to.
const leastCalls = 260

// generator makes one function's calls in rounds. Spark's answers to one round say
// which types, shapes and values are worth the next, so no list of them is kept.
type generator struct {
	function *model.SparkFunction
	ask      Ask
	random   *rand.Rand
	// mild is set for a function that gets ordinary values only.
	mild bool

	calls   []model.Case
	answers map[string]outcome
	// spoken holds the pools of the languages that were needed so far.
	spoken map[string]*pool
	// ruinous are the values, by position, on which Spark ran out of time or memory.
	ruinous map[placedValue]bool
	err     error
}

// outcome is Spark's answer with ANSI on, and off.
type outcome [2]model.Answer

func (o outcome) any(test func(model.Answer) bool) bool { return test(o[0]) || test(o[1]) }

// accepted reports whether a call got as far as running.
func (o outcome) accepted() bool {
	return o.any(func(a model.Answer) bool {
		return a.Failure == nil && a.Type != "" || a.Failure != nil && a.Failure.Phase == model.Execution
	})
}

func (o outcome) hasValue() bool {
	return o.any(func(a model.Answer) bool { return len(a.Values) > 0 && !a.Values[0].Null })
}

// Generate makes a function's calls, plain ones first and without a mode. Tests are Spark's own for it.
// The same function, tests, seed and answers give the same calls.
func Generate(function *model.SparkFunction, tests []model.Case, seed uint64, ask Ask) ([]model.Case, error) {
	if Omission(function.Name) != "" {
		return nil, nil
	}
	g := &generator{
		function: function, ask: ask, random: randomFor(function.Name, seed), mild: slices.Contains(functions().Costly, function.Name),
		answers: map[string]outcome{}, spoken: map[string]*pool{}, ruinous: map[placedValue]bool{},
	}
	tested := g.testedCalls(tests)
	own := g.ownForms(tested)
	g.vary(own)
	g.otherTypes(own)
	g.try(sample(tested, mostTested, g.random)...)
	g.nullBesideInvalid()
	g.shapes(own)
	g.settings()
	var mutated []model.Case
	for c := range Mutations(g.fruitful(), seed) {
		if mutated = append(mutated, c); len(mutated) >= max(leastCalls-len(g.calls), leastCalls/5) {
			break
		}
	}
	g.try(mutated...)
	return g.calls, g.err
}

func randomFor(function string, seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, xxhash.Sum64String(function)))
}

// try adds the calls that are new, and has Spark answer them.
func (g *generator) try(calls ...model.Case) {
	var fresh []model.Case
	var keys []string
	for _, c := range calls {
		key := Key(c)
		if _, seen := g.answers[key]; !seen && key != "" && !g.ruins(c) && !g.readsClock(c) {
			g.answers[key], fresh, keys = outcome{}, append(fresh, c), append(keys, key)
		}
	}
	if g.err != nil || len(fresh) == 0 {
		return
	}
	answers, err := g.ask(InBothModes(fresh))
	if g.err = err; err != nil {
		return
	}
	for i, key := range keys {
		g.answers[key] = outcome(answers[2*i:])
	}
	g.calls = append(g.calls, fresh...)
}

func (g *generator) outcome(c model.Case) outcome { return g.answers[Key(c)] }

func (g *generator) readsClock(c model.Case) bool {
	return g.function.TimeZone != model.No && slices.ContainsFunc(c.Arguments, func(a model.Argument) bool {
		return slices.ContainsFunc(a.Values, func(v model.Value) bool { return v.Type == "string" && types().ClockTexts.MatchString(v.Text) })
	})
}

// fruitful are the calls to which Spark gave a value.
func (g *generator) fruitful() []model.Case {
	return slices.DeleteFunc(slices.Clone(g.calls), func(c model.Case) bool { return !g.outcome(c).hasValue() })
}

// sample keeps that many items, in their order.
func sample[T any](items []T, most int, random *rand.Rand) []T {
	if len(items) <= most {
		return items
	}
	positions := random.Perm(len(items))[:most]
	slices.Sort(positions)
	kept := make([]T, most)
	for i, position := range positions {
		kept[i] = items[position]
	}
	return kept
}
