// Package audit compares what is known of a Spark function with what is known
// of an engine's, and gives a gap matrix and findings. It does no I/O and knows
// no engine by name.
package audit

import (
	"slices"

	"sparkaudit/internal/model"
)

// Release is one Spark release's side of a function.
type Release struct {
	Name string
	// Function is nil if the release does not register the name.
	Function *model.SparkFunction
	// Tests loads the function's cases and its aliases' on first use.
	Tests func() model.SparkTests
	// Recorded gives a real run's answer to a call on constants. It may be nil.
	Recorded func(model.Case) (model.Answer, bool)
	// AnswersNull reports whether a real run gave a value for NULL in a position, whatever the function declares. It may be nil.
	AnswersNull func(position int) bool
}

// Subject is everything that is known of one SQL name.
type Subject struct {
	Name string
	// Baseline alone sets expectations.
	Baseline Release
	// Releases are all that were read, the baseline among them, oldest first.
	Releases []Release
	// Changes are the differences between successive releases.
	Changes []model.Change
	// Uncompared are the facts for which a difference is neither shown nor ruled out.
	Uncompared []model.Uncompared
	// Engine is nil when only Spark is read.
	Engine *model.EngineFunction
	// Incomplete is set when a source that bears on this function was lost.
	Incomplete bool
}

// Spark is the baseline's facts. It is never nil in a check.
func (s *Subject) Spark() *model.SparkFunction { return s.Baseline.Function }

// Implementation is the engine's facts. It is nil unless the engine has the function.
func (s *Subject) Implementation() *model.Implementation { return s.Engine.Implementation }

// cite turns locations in the baseline release into citations.
func (s *Subject) cite(at ...model.Location) []model.Citation {
	return citations(s.Baseline.Name, at)
}

func citations(release string, at []model.Location) []model.Citation {
	var cited []model.Citation
	for _, location := range at {
		citation := model.Citation{Release: release, Location: location}
		if location.File != "" && !slices.Contains(cited, citation) {
			cited = append(cited, citation)
		}
	}
	return cited
}
