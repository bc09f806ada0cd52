package audit

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
)

// nullabilities are those that can be compared, narrowest first.
var nullabilities = []model.Nullability{model.NullableNever, model.NullableFromInputs, model.NullableAlways}

var nullabilityText = []string{"never nullable", "nullable only when its arguments are", "always nullable"}

// declaredNullability compares what the two sides declare of the result's nullability.
func declaredNullability(s *Subject) []model.Finding {
	spark, engine := slices.Index(nullabilities, s.Spark().Nullable), slices.Index(nullabilities, s.Implementation().Nullable)
	if engine < 0 || !s.alike() {
		return nil
	}
	if spark < 0 {
		return s.alwaysForSometimes()
	}
	words := details{"spark": nullabilityText[spark], "engine": nullabilityText[engine]}
	switch {
	case engine > spark:
		return []model.Finding{s.finding(s.declared("nullable-too-wide", model.FactNullable, words, s.schemaCall()))}
	case engine < spark:
		return []model.Finding{s.finding(s.declared("nullable-too-narrow", model.FactNullable, words, s.callGivingNull()))}
	}
	return s.ignoredArguments()
}

// alwaysForSometimes finds a result that is always nullable where Spark's is
// so only for some types or values. If the mode decides, the rule on the mode comes first.
func (s *Subject) alwaysForSometimes() []model.Finding {
	if s.Spark().Nullable != model.NullableConditional || s.Spark().ANSISensitive != model.No || s.Implementation().Nullable != model.NullableAlways {
		return nil
	}
	words := details{"spark": "nullable only for some arguments", "engine": "always nullable"}
	return []model.Finding{s.finding(s.declared("nullable-too-wide", model.FactNullable, words, s.schemaCall()))}
}

// callGivingNull prefers a call that Spark answers with NULL though no argument is.
func (s *Subject) callGivingNull() *model.Case {
	call := s.sparkCall(func(c model.Case) bool {
		return len(c.Outcome.Values) == 1 && c.Outcome.Values[0].Null && admits(s.Implementation().Signatures, c.Arguments) &&
			!slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Values[0].Null })
	})
	if call == nil {
		return s.schemaCall()
	}
	return call
}

// schemaCall is a call on constants whose nullability is the function's own.
func (s *Subject) schemaCall() *model.Case {
	if call := s.uncastCall(-1); call != nil {
		return call
	}
	return s.sampleCall(s.Spark().Signatures, -1)
}

func (s *Subject) ignoredArguments() (findings []model.Finding) {
	if s.Spark().NullIntolerant != model.Yes {
		return nil
	}
	for _, position := range s.Implementation().NullableIgnores {
		for _, signature := range s.Spark().Signatures {
			arity := len(signature.Parameters)
			if position >= arity || signature.Parameters[position].Constant || !takesArity(s.Implementation().Signatures, arity) {
				continue
			}
			words := details{"position": strconv.Itoa(position + 1)}
			seen := s.declared("nullable-ignores-argument", model.FactNullable, words, withType(s.commonCall(arity), position, "void"))
			seen.subject = "argument " + words["position"]
			findings = append(findings, s.finding(seen))
			break
		}
	}
	return findings
}

// sameResultType does not tell timestamps apart, since an engine's may take its zone from the session.
func sameResultType(spark, engine model.Type) bool {
	return strings.TrimSuffix(string(spark.Base()), "_ntz") == strings.TrimSuffix(string(engine.Base()), "_ntz")
}

// declaredResultType compares the engine's result types with Spark's.
func declaredResultType(s *Subject) []model.Finding {
	spark, engine := s.Spark().ResultType, s.Implementation()
	if !s.alike() {
		return nil
	}
	if spark == nil {
		return s.testedResultType()
	}
	words := details{"spark": string(*spark), "when": ""}
	if engine.ResultType != nil && !sameResultType(*spark, *engine.ResultType) {
		words["engine"] = string(*engine.ResultType)
		return []model.Finding{s.finding(s.declared("result-type", model.FactResultType, words, s.commonCall(-1)))}
	}
	for _, sample := range engine.Results {
		if sameResultType(*spark, sample.Result) || !s.sparkTakes(sample.Arguments) {
			continue
		}
		call := s.commonCall(len(sample.Arguments))
		for position, name := range sample.Arguments {
			call = withType(call, position, name)
		}
		words["engine"], words["when"] = string(sample.Result), forTypes(sample.Arguments)
		return []model.Finding{s.finding(s.declared("result-type", model.FactResultType, words, call))}
	}
	return nil
}

// testedResultType is for a result that follows the arguments. Its type is taken
// from one of Spark's queries, on arguments that Spark takes without a cast.
func (s *Subject) testedResultType() []model.Finding {
	engine := s.Implementation()
	if len(engine.Signatures) == 0 || len(s.Spark().Signatures) == 0 {
		return nil
	}
	var words details
	var origin model.Location
	call := s.sparkCall(func(c model.Case) bool {
		if words != nil || c.Origin.Kind == model.FromExample || c.Outcome.Type == "" || !s.bothAdmit(c.Arguments) {
			return false
		}
		types := make([]model.Type, len(c.Arguments))
		for position, argument := range c.Arguments {
			types[position] = argument.Type.Base()
		}
		result := engine.ResultType
		if at := slices.IndexFunc(engine.Results, func(sample model.TypedCall) bool { return slices.Equal(sample.Arguments, types) }); at >= 0 {
			result = &engine.Results[at].Result
		}
		if result == nil || slices.Contains(types, "void") || sameResultType(c.Outcome.Type, *result) {
			return false
		}
		words, origin = details{"spark": string(c.Outcome.Type.Base()), "engine": string(*result), "when": forTypes(types)}, c.Origin.Location
		return true
	})
	if call == nil {
		return nil
	}
	seen := s.declared("result-type", model.FactResultType, words, call)
	seen.spark = append(seen.spark, s.cite(origin)...)
	return []model.Finding{s.finding(seen)}
}

// sparkTakes reports whether Spark is known to take the base types, as they are or by a cast.
func (s *Subject) sparkTakes(types []model.Type) bool {
	return slices.ContainsFunc(s.Spark().Signatures, func(signature model.Signature) bool {
		for position, name := range types {
			parameter, _ := signature.Parameter(position)
			cast := s.Spark().ImplicitCasts == model.Yes && slices.Contains(castTo(parameter.Types), name)
			if !parameter.AnyType && !slices.Contains(parameter.Types, name) && !cast {
				return false
			}
		}
		return signature.Takes(len(types))
	})
}
