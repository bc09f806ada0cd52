package gate

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/audit/gaps"
	"sparkaudit/internal/model"
)

// Tests measures a function's end-to-end tests. A test is one evaluation: a call on
// one row of typed values, in one shape and under the same settings. So the
// counts stay as they are when records are moved, merged, repeated or respelled.
type Tests struct {
	Distinct int `yaml:"distinct"`
	// Checked are those that require a result or an error's message.
	Checked int `yaml:"checked"`
	// ANSI are those that run in that mode, and Columns those that pass a column.
	ANSI    int `yaml:"ansi"`
	Columns int `yaml:"columns"`
	// EdgeValues counts the different arguments that some dimension asks for: NULL, NaN, a bound.
	EdgeValues int `yaml:"edge_values"`
	// ExactErrors require a message, and AnyErrors only a failure.
	ExactErrors int `yaml:"exact_errors"`
	AnyErrors   int `yaml:"any_errors"`
}

// demand is how much a test requires of a call, least first.
type demand int

const (
	runs demand = iota
	anyError
	exactError
	result
)

func demandOf(call *model.Case) demand {
	switch outcome := call.Outcome; {
	case outcome.Error && outcome.ErrorClass == "" && outcome.ErrorPattern == "":
		return anyError
	case outcome.Error:
		return exactError
	case len(outcome.Values) > 0 || len(outcome.Admits) > 0 || outcome.Type != "" || len(call.Asserts) > 0:
		return result
	}
	return runs
}

// tally gathers a function's distinct tests.
type tally struct {
	tests map[string]test
	edges map[string]bool
	// turns counts the calls that look alike within one record.
	turns map[turn]int
}

type turn struct {
	record model.Location
	key    string
}

type test struct {
	demand       demand
	ansi, column bool
}

// measure counts the tests among a function's calls. Only a scalar function's rows are tests of their own.
func measure(calls []*model.Case, rowWise bool) Tests {
	t := tally{tests: map[string]test{}, edges: map[string]bool{}, turns: map[turn]int{}}
	for _, call := range calls {
		t.add(call, rowWise)
	}
	tests := Tests{Distinct: len(t.tests), EdgeValues: len(t.edges)}
	count := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	for _, test := range t.tests {
		count(&tests.Checked, test.demand >= exactError)
		count(&tests.ANSI, test.ansi)
		count(&tests.Columns, test.column)
		count(&tests.ExactErrors, test.demand == exactError)
		count(&tests.AnyErrors, test.demand == anyError)
	}
	return tests
}

func (t *tally) add(call *model.Case, rowWise bool) {
	seen, rows := test{demand: demandOf(call), ansi: call.ANSI == model.Yes}, 1
	for position := range call.Arguments {
		argument := &call.Arguments[position]
		if seen.column = seen.column || argument.Column; rowWise {
			rows = max(rows, len(argument.Values))
		}
		for _, value := range argument.Values {
			if gaps.IsEdge(value, argument) {
				var key testKey
				key.add(strconv.Itoa(position), string(argument.Type.Base()))
				key.value(value)
				t.edges[key.String()] = true
			}
		}
	}
	for row := range rows {
		var key testKey
		key.add(call.Function, string(call.Target), call.ANSI.String())
		for _, fact := range call.Asserts {
			key.add(string(fact))
		}
		for _, name := range slices.Sorted(maps.Keys(call.Settings)) {
			key.add(name, call.Settings[name])
		}
		for _, argument := range call.Arguments {
			if rows > 1 && len(argument.Values) == rows {
				argument.Values = argument.Values[row : row+1]
			}
			key.argument(argument)
		}
		// Where a call's values or its surroundings are not known, only the same statement repeats it.
		if key.partial || !call.Whole {
			alike := turn{call.Origin.Location, key.String()}
			t.turns[alike]++
			key.add(strconv.FormatUint(call.Statement, 16), strconv.Itoa(t.turns[alike]))
		}
		if earlier, found := t.tests[key.String()]; !found || earlier.demand < seen.demand {
			t.tests[key.String()] = seen
		}
	}
}

// testKey spells what makes a test the one that it is.
type testKey struct {
	strings.Builder
	partial bool
}

func (k *testKey) add(parts ...string) {
	for _, part := range parts {
		k.WriteString(part)
		k.WriteByte(0xff) // No UTF-8 text holds it.
	}
}

func (k *testKey) argument(argument model.Argument) {
	k.add(string(argument.Type), argument.Encoding, strconv.FormatBool(argument.Column))
	k.partial = k.partial || len(argument.Values) == 0
	for _, value := range argument.Values {
		k.value(value)
	}
}

func (k *testKey) value(value model.Value) {
	k.add("(", value.Text, strconv.FormatBool(value.Null))
	for _, item := range value.Items {
		k.value(item)
	}
	if value.From != nil {
		k.add(value.From.Function, string(value.From.Target))
		for _, argument := range value.From.Arguments {
			k.argument(argument)
		}
	}
	k.partial = k.partial || value.Opaque && value.From == nil && len(value.Items) == 0
	k.add(")")
}
