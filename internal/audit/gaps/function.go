package gaps

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// function is what the matrix needs to know of Spark's side.
type function struct {
	*model.SparkFunction
	known *knowledge
	// parameters merges the signatures by position.
	parameters []model.Parameter
	variadic   bool
	changes    []model.Change
	compared   bool
	// validity says of an argument's value whether tests show it to be accepted.
	validity map[placedValue]bool
}

type placedValue struct {
	position int
	text     string
}

func newFunction(in Input) *function {
	f := &function{
		SparkFunction: in.Spark, known: known(), compared: in.ReleasesCompared, validity: map[placedValue]bool{},
	}
	for _, change := range in.Changes {
		if change.Kind != model.ChangeRefactor && change.Kind != model.ChangeAdded {
			f.changes = append(f.changes, change)
		}
	}
	for _, signature := range in.Spark.Signatures {
		f.variadic = f.variadic || signature.Variadic
		for position, parameter := range signature.Parameters {
			f.merge(position, parameter)
		}
	}
	f.learnTypes(in.SparkTests.Cases)
	f.learnValidity(in.SparkTests.Cases)
	if in.Engine != nil {
		f.learnValidity(in.Engine.Tests.Cases)
	}
	return f
}

func (f *function) merge(position int, parameter model.Parameter) {
	if position == len(f.parameters) {
		parameter.Types = slices.Clone(parameter.Types)
		f.parameters = append(f.parameters, parameter)
		return
	}
	merged := &f.parameters[position]
	merged.AnyType = merged.AnyType || parameter.AnyType
	merged.Constant = merged.Constant && parameter.Constant
	for _, accepted := range parameter.Types {
		if !slices.Contains(merged.Types, accepted) {
			merged.Types = append(merged.Types, accepted)
		}
	}
}

// learnTypes fills in, where the source did not establish a parameter's types,
// those that Spark's own tests pass to it with success.
func (f *function) learnTypes(cases []model.Case) {
	for position, parameter := range f.parameters {
		if parameter.AnyType || len(parameter.Types) > 0 {
			continue
		}
		var seen []model.Type
		for i := range cases {
			if call := &cases[i]; !call.Outcome.Error && position < len(call.Arguments) {
				seen = append(seen, call.Arguments[position].Type.Base())
			}
		}
		slices.Sort(seen)
		f.parameters[position].Types = slices.DeleteFunc(slices.Compact(seen), func(t model.Type) bool {
			return t == "" || t == "void"
		})
	}
}

// learnValidity marks a value as invalid if every call that has it fails or gives NULL.
func (f *function) learnValidity(cases []model.Case) {
	for i := range cases {
		call := &cases[i]
		if !call.Whole || call.Outcome.Rejected {
			continue
		}
		for row := range rowCount(call) {
			values := rowValues(call, row)
			answered := row < len(call.Outcome.Values)
			if !answered && !call.Outcome.Error || slices.ContainsFunc(values, isNullOrOpaque) {
				continue
			}
			for position, value := range values {
				key := placedValue{position, value.Text}
				f.validity[key] = f.validity[key] || answered && !call.Outcome.Values[row].Null
			}
		}
	}
}

func isNullOrOpaque(value model.Value) bool { return value.Null || value.Opaque }

func rowCount(call *model.Case) int {
	rows := 1
	for _, argument := range call.Arguments {
		rows = max(rows, len(argument.Values))
	}
	return rows
}

// rowValues returns each argument's value in one row; one that is unknown is opaque.
func rowValues(call *model.Case, row int) []model.Value {
	values := make([]model.Value, len(call.Arguments))
	for position, argument := range call.Arguments {
		switch {
		case !argument.Column && len(argument.Values) > 0:
			values[position] = argument.Values[0]
		case row < len(argument.Values):
			values[position] = argument.Values[row]
		default:
			values[position] = model.Value{Type: argument.Type, Opaque: true}
		}
	}
	return values
}

// parameter returns the parameter that receives the argument at a position.
func (f *function) parameter(position int) model.Parameter {
	parameter, _ := model.Signature{Parameters: f.parameters, Variadic: f.variadic}.Parameter(position)
	return parameter
}

func isLambda(parameter model.Parameter) bool { return slices.Contains(parameter.Types, "function") }

// mayBeColumn is false for a lambda and for a parameter that must be a constant.
func mayBeColumn(parameter model.Parameter) bool { return !parameter.Constant && !isLambda(parameter) }

// takes says whether a parameter accepts one of the types.
func takes(parameter model.Parameter, types []model.Type) model.Flag {
	if !parameter.AnyType && len(parameter.Types) == 0 {
		return model.Unestablished
	}
	return model.FlagOf(parameter.AnyType || slices.ContainsFunc(parameter.Types, func(t model.Type) bool {
		return slices.Contains(types, t)
	}))
}

// indexPosition is the first parameter that indexes the first argument, or -1.
func (f *function) indexPosition() int {
	if len(f.parameters) == 0 || takes(f.parameters[0], []model.Type{"string", "binary", "array"}) != model.Yes {
		return -1
	}
	for position, parameter := range f.parameters {
		if position > 0 && takes(parameter, f.known.Families["integer"]) != model.No &&
			slices.Contains(f.known.IndexParameters, parameter.Name) {
			return position
		}
	}
	return -1
}

func (f *function) speaksOfOverflow(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(f.known.OverflowMarkers, func(marker string) bool { return strings.Contains(text, marker) })
}
