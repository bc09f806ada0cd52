package audit

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// A hazardCondition says whether Spark's facts make a construct a defect, for one call that reaches it.
type hazardCondition func(spark *model.SparkFunction, call model.Trigger) bool

// hazardConditions has an entry for each rule about a function's body.
var hazardConditions = map[string]hazardCondition{
	"shape-without-arm":         takesColumns,
	"column-refused":            takesColumns,
	"type-without-arm":          hasSignatures,
	"type-without-arm-in-shape": hasSignatures,
	"untyped-null-without-arm":  answersForNull,
	"null-refused":              answersForNull,
	"null-after-validation":     isNullIntolerant,
	"null-row-read":             isNullIntolerant,
	"value-refused":             answersWithNull,
	"overflow-raises":           wrapsAround,

	"zero-test-misses-negative-zero": testsForZero,
	"float-zero-divisor":             testsForZero,
	"float-zero-divisor-ansi": func(spark *model.SparkFunction, call model.Trigger) bool {
		return spark.ANSISensitive == model.Yes && testsForZero(spark, call)
	},

	"logarithm-of-zero": func(spark *model.SparkFunction, _ model.Trigger) bool { return spark.Nullable == model.NullableAlways },
	"like-escape":       func(spark *model.SparkFunction, _ model.Trigger) bool { return len(spark.Errors) > 0 },

	"strftime-pattern":       inAnyCase,
	"regex-dialect":          inAnyCase,
	"url-dialect":            inAnyCase,
	"seeded-generator":       inAnyCase,
	"type-panics":            inAnyCase,
	"result-not-as-declared": inAnyCase,
	"unchecked-arithmetic":   inAnyCase,
	"narrow-bit-count":       inAnyCase,
	"negative-as-size":       inAnyCase,
	"division-panics":        inAnyCase,
	"unwrap-on-value":        inAnyCase,
	"power-of-one":           inAnyCase,
	"binary-rounding":        inAnyCase,
	"float-text":             inAnyCase,
	"date-range-panics":      inAnyCase,
	"date-range-narrow":      inAnyCase,
	"nanosecond-range":       inAnyCase,
	"truncates-before-epoch": inAnyCase,
	"unicode-trim":           inAnyCase,
	"copies-missing-element": inAnyCase,
	"slice-offset-ignored":   inAnyCase,
}

// bodyHazards reports the constructs in the engine's body that a call which Spark accepts can reach.
func bodyHazards(s *Subject) []model.Finding {
	var observed []observation
	for _, hazard := range s.Implementation().Hazards {
		applies, known := hazardConditions[hazard.Rule]
		if !known {
			continue
		}
		seen := observation{rule: hazard.Rule, subject: hazard.Subject, at: hazard.Location, details: hazard.Detail, spark: s.citeEvaluation()}
		// The operation is left out, since a library may rename it.
		if hazard.Detail["operation"] != "" {
			seen.subject = hazard.Detail["argument"]
		}
		found := len(hazard.Triggers) == 0 && applies(s.Spark(), model.Trigger{})
		for _, trigger := range hazard.Triggers {
			if call, accepted := asSparkTakes(s.Spark(), trigger); accepted && applies(s.Spark(), call) {
				found, seen.witness = true, s.witness(call)
				break
			}
		}
		if found {
			observed = append(observed, seen)
		}
	}
	var findings []model.Finding
	for _, seen := range foldTypes(observed) {
		findings = append(findings, s.finding(seen))
	}
	return findings
}

// maxTypesApart is how many types may each have a finding of one rule. More have one cause.
const maxTypesApart = 2

func foldTypes(observed []observation) (folded []observation) {
	types := map[string][]string{}
	for _, seen := range observed {
		if name := seen.details["type"]; name != "" {
			types[seen.rule] = append(types[seen.rule], name)
		}
	}
	for _, seen := range observed {
		switch names := types[seen.rule]; {
		case len(names) <= maxTypesApart:
			folded = append(folded, seen)
		case seen.details["type"] == names[0]:
			seen.parts = names
			seen.subject, seen.details = "several types", maps.Clone(seen.details)
			seen.details["type"] = strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
			folded = append(folded, seen)
		}
	}
	return folded
}

func (s *Subject) citeEvaluation() []model.Citation {
	if code := s.Spark().Evaluation; len(code) > 0 {
		return s.cite(code[0].Location)
	}
	return s.cite(s.Spark().Registered)
}

func inAnyCase(*model.SparkFunction, model.Trigger) bool { return true }

func hasSignatures(spark *model.SparkFunction, call model.Trigger) bool {
	return len(spark.Signatures) > 0 && !slices.ContainsFunc(call.Positions, func(position int) bool {
		// Code that was not read as a signature may still refuse a type.
		return parameterTypes(spark, len(call.Arguments), position) == nil && slices.ContainsFunc(spark.Errors, isAnalysisError)
	})
}

func isAnalysisError(thrown model.ThrownError) bool { return thrown.Analysis }

// takesColumns does not trust a parameter without types: a constructor may unpack such an argument itself.
func takesColumns(spark *model.SparkFunction, call model.Trigger) bool {
	return slices.ContainsFunc(spark.Signatures, func(signature model.Signature) bool {
		return signature.Takes(len(call.Arguments)) && !slices.ContainsFunc(call.Positions, func(position int) bool {
			parameter, _ := signature.Parameter(position)
			return parameter.Constant || len(parameter.Types) == 0
		})
	})
}

func isNullIntolerant(spark *model.SparkFunction, _ model.Trigger) bool {
	return spark.PropagatesNull == model.Yes
}

// answersForNull leaves out constants, which Spark checks in analysis.
func answersForNull(spark *model.SparkFunction, call model.Trigger) bool {
	for _, signature := range spark.Signatures {
		for _, position := range call.Positions {
			if parameter, _ := signature.Parameter(position); parameter.Constant || len(parameter.Types) == 0 && spark.PropagatesNull != model.Yes {
				return false
			}
		}
	}
	return len(spark.Signatures) > 0 && !mayRefuseNull(spark)
}

func mayRefuseNull(spark *model.SparkFunction) bool {
	_, doubted := spark.Unestablished[model.FactErrors]
	return doubted && spark.PropagatesNull != model.Yes || slices.ContainsFunc(spark.Errors, func(thrown model.ThrownError) bool {
		return strings.Contains(thrown.Class, bodyKnowledge().NullError)
	})
}

// neverRaises reports whether evaluation is known to have no error with ANSI off.
func neverRaises(spark *model.SparkFunction) bool {
	_, doubted := spark.Unestablished[model.FactErrors]
	return !doubted && len(spark.Evaluation) > 0 &&
		!slices.ContainsFunc(spark.Errors, func(thrown model.ThrownError) bool { return !thrown.Analysis && !thrown.ANSIOnly })
}

func answersWithNull(spark *model.SparkFunction, call model.Trigger) bool {
	return call.ANSI != model.Yes && neverRaises(spark) && answersForNull(spark, call) &&
		(spark.Nullable == model.NullableAlways || spark.Nullable == model.NullableConditional)
}

func wrapsAround(spark *model.SparkFunction, _ model.Trigger) bool {
	return neverRaises(spark) && (spark.ANSISensitive == model.Yes || !hasGuard(spark, "overflow"))
}

func testsForZero(spark *model.SparkFunction, _ model.Trigger) bool { return hasGuard(spark, "zero") }

func hasGuard(spark *model.SparkFunction, kind string) bool {
	return slices.ContainsFunc(spark.Guards, func(guard model.Guard) bool { return guard.Kind == kind })
}
