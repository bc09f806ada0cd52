package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

var (
	ordinaryValues = rules.Lazy[map[model.Type]model.Value]("audit/samples.yaml")
	bodyKnowledge  = rules.Lazy[struct {
		NullError string `yaml:"null_error"`
	}]("audit/body.yaml")
)

// asSparkTakes returns a call in the types of one of Spark's signatures, if one
// takes it. A call is let through as it is if the signatures are unestablished.
func asSparkTakes(spark *model.SparkFunction, call model.Trigger) (model.Trigger, bool) {
	for _, signature := range spark.Signatures {
		fitted, fits := call, signature.Takes(len(call.Arguments))
		fitted.Arguments = slices.Clone(call.Arguments)
		for position := 0; fits && position < len(call.Arguments); position++ {
			parameter, _ := signature.Parameter(position)
			fitted.Arguments[position], fits = fitArgument(call.Arguments[position], parameter, spark)
		}
		if fits {
			return fitted, true
		}
	}
	return call, len(spark.Signatures) == 0
}

func fitArgument(argument model.Argument, parameter model.Parameter, spark *model.SparkFunction) (model.Argument, bool) {
	casts := spark.ImplicitCasts == model.Yes
	switch {
	case parameter.Constant && argument.Column:
		return argument, false
	case argument.Type == "void":
		return argument, (casts || len(parameter.Types) == 0) && !mayRefuseNull(spark)
	case len(parameter.Types) == 0 || slices.Contains(parameter.Types, argument.Type.Base()):
		return argument, true
	case argument.Type == "bigint" && slices.Contains(parameter.Types, "int"):
		// The engine widens Spark's int, so the hazard counts only if an int can set it off.
		argument.Type = "int"
		if len(argument.Values) > 0 {
			argument.Values = []model.Value{sql.Convert(argument.Values[0], "int")}
		}
		return argument, !slices.ContainsFunc(argument.Values, isOpaque)
	}
	return argument, casts && slices.ContainsFunc(parameter.Types, func(to model.Type) bool {
		return sql.Numeric(argument.Type) && sql.Floating(to)
	})
}

// witness completes a call with valid values, from one of Spark's own tests where it can.
func (s *Subject) witness(call model.Trigger) *model.Case {
	made := &model.Case{Function: s.Name, ANSI: call.ANSI, Arguments: slices.Clone(call.Arguments)}
	if made.ANSI == model.Unestablished && s.Spark().ANSISensitive != model.No {
		made.ANSI = model.No
	}
	example := s.exampleLike(call.Arguments)
	for position := range made.Arguments {
		argument := &made.Arguments[position]
		sample, found := (*ordinaryValues())[argument.Type.Base()]
		// A string that is made up may not be a word of the function's own language.
		found = found && (argument.Type != "string" || neverRaises(s.Spark()))
		sample.Type = argument.Type
		if example != nil && canStandFor(example[position], *argument) {
			sample, found = example[position].Values[0], true
		}
		if len(argument.Values) > 0 {
			given := argument.Values[0]
			given.Text = strings.ReplaceAll(given.Text, model.SamplePlaceholder, sample.Text)
			sample, found = given, true
		}
		if !found {
			return nil
		}
		argument.Values = []model.Value{sample}
		if argument.Column {
			// An engine may turn a column of one row into a constant.
			argument.Values = append(argument.Values, sample)
		}
	}
	return made
}

func canStandFor(example, wanted model.Argument) bool {
	return example.Type.Base() == wanted.Type.Base() && len(example.Values) > 0 && !example.Values[0].Null && sql.Known(example.Values[0])
}

// exampleLike returns the arguments of the test of Spark's that has a plain
// answer and shares the most types with a call, a documented example if there is a tie.
func (s *Subject) exampleLike(arguments []model.Argument) (best []model.Argument) {
	bestScore := 0
	for _, test := range s.Baseline.Tests().Cases {
		if len(test.Arguments) != len(arguments) || !test.Whole || len(test.Outcome.Values) == 0 || test.Outcome.Values[0].Null ||
			len(decisiveBesidesZone(test.Settings)) > 0 {
			continue
		}
		score := 0
		if test.Origin.Kind == model.FromExample {
			score++
		}
		for position, argument := range arguments {
			if canStandFor(test.Arguments[position], argument) {
				score += 2
			}
		}
		if score > bestScore {
			best, bestScore = test.Arguments, score
		}
	}
	return best
}
