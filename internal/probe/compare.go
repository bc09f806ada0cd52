// Package probe finds where a running engine answers differently from Spark:
// it compares answers, shrinks each divergence and folds them to their causes.
package probe

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// Aspect is the way in which two answers differ.
type Aspect string

// The aspects, worst first.
const (
	// Panic is a panic, a crash, a hang or a want of memory.
	Panic Aspect = "panic"
	Value Aspect = "value"
	// Null is NULL on one side, and a value on the other.
	Null Aspect = "null"
	// Answers means that the engine answers where Spark raises, and Raises the reverse.
	Answers     Aspect = "answers"
	Raises      Aspect = "raises"
	Type        Aspect = "type"
	Nullability Aspect = "nullability"
	ErrorText   Aspect = "error-text"
)

// Difference is one way in which an engine's answer is not Spark's.
type Difference struct {
	Aspect Aspect
	// Row is the first that shows a Value or a Null.
	Row int
}

type tolerated struct {
	Tolerance map[model.Type]float64 `yaml:"tolerance"`
	Functions []string               `yaml:"functions"`
}

type comparisonRules struct {
	Transcendental        tolerated      `yaml:"transcendental"`
	Accumulated           tolerated      `yaml:"accumulated"`
	Unordered             []string       `yaml:"unordered"`
	Unrepeatable          []string       `yaml:"unrepeatable"`
	Seeded                map[string]int `yaml:"seeded"`
	ClockWithoutArguments []string       `yaml:"clock_without_arguments"`
	ChanceArguments       argumentRules  `yaml:"chance_arguments"`
	OnlyAsConstants       argumentRules  `yaml:"only_as_constants"`
	SparkAccidents        []string       `yaml:"spark_accidents"`
	LibraryErrors         []string       `yaml:"library_errors"`
}

var comparison = rules.Lazy[comparisonRules]("probe/comparison.yaml")

// Binding reports whether Spark's answer is one that an engine can be held to.
func Binding(spark model.Answer) bool {
	failure := spark.Failure
	if failure == nil {
		return true
	}
	class := failure.Class[strings.LastIndex(failure.Class, ".")+1:]
	return failure.Kind == model.Raised && failure.Phase != model.Parsing &&
		!slices.ContainsFunc(comparison().SparkAccidents, func(start string) bool {
			return strings.HasPrefix(failure.Class, start) || strings.HasPrefix(class, start)
		})
}

// Exercised reports whether a call reached the engine's function.
func Exercised(engine model.Answer) bool {
	return engine.Failure == nil || engine.Failure.Kind != model.NotExercised && engine.Failure.Kind != model.NotImplemented
}

// Compare lists how an engine's answer to a case differs from Spark's, worst first.
// It is empty if they agree, or if either is no evidence.
func Compare(c model.Case, spark, engine model.Answer) []Difference {
	switch {
	case !Binding(spark) || !Exercised(engine):
		return nil
	case engine.Failure != nil && engine.Failure.Kind != model.Raised:
		return []Difference{{Aspect: Panic}}
	case mayOverflowByChance(c):
		return nil
	case engine.Failure != nil && spark.Failure != nil:
		if repeatable(c) && !mayQuoteAddress(c) && wordedDifferently(spark.Failure, engine.Failure) {
			return []Difference{{Aspect: ErrorText}}
		}
		return nil
	case engine.Failure != nil:
		return []Difference{{Aspect: Raises}}
	case spark.Failure != nil:
		return []Difference{{Aspect: Answers}}
	}
	differences := compareRows(c, spark.Values, engine.Values)
	if !SameType(spark.Type, engine.Type) {
		differences = append(differences, Difference{Aspect: Type})
	}
	if spark.Nullable != model.Unestablished && engine.Nullable != model.Unestablished && spark.Nullable != engine.Nullable &&
		!slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return sql.NullableInSpark(a) == model.Unestablished }) {
		differences = append(differences, Difference{Aspect: Nullability})
	}
	return differences
}

func compareRows(c model.Case, spark, engine []model.Value) []Difference {
	if len(spark) != len(engine) {
		if !repeatable(c) || len(spark) == 0 && c.Kind != model.Generator && c.Kind != model.Table {
			return nil // Spark's value was not kept.
		}
		return []Difference{{Aspect: Value, Row: min(len(spark), len(engine))}}
	}
	for row := range spark {
		switch {
		case spark[row].Opaque || engine[row].Opaque:
		case spark[row].Null != engine[row].Null:
			return []Difference{{Aspect: Null, Row: row}}
		case repeatable(c) && !SameValue(c.Function, spark[row], engine[row]):
			return []Difference{{Aspect: Value, Row: row}}
		}
	}
	return nil
}

// wordedDifferently is about errors that values cause. Each engine has its own words for a call that it cannot plan.
func wordedDifferently(spark, engine *model.Failure) bool {
	if spark.Phase != model.Execution || engine.Phase != model.Execution || slices.Contains(comparison().LibraryErrors, engine.Class) {
		return false
	}
	sparks, engines := wording(spark), wording(engine)
	return sparks != "" && engines != "" && sparks != engines
}

func wording(failure *model.Failure) string {
	if failure.MessageHash != "" || failure.Message == "" {
		return failure.MessageHash
	}
	return model.HashMessage(failure.Message)
}

// Unordered reports whether Spark leaves the order of a function's array undefined.
func Unordered(function string) bool { return slices.Contains(comparison().Unordered, function) }
