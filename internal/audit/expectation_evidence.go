package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type comparisonRules struct {
	NeutralSettings     []string          `yaml:"neutral_settings"`
	TemporalSettings    []string          `yaml:"temporal_settings"`
	Defaults            map[string]string `yaml:"defaults"`
	CastableWithStrings []model.Type      `yaml:"castable_with_strings"`
	WrongTypeError      string            `yaml:"wrong_type_error"`
	NotConstantError    string            `yaml:"not_constant_error"`
	SignatureErrors     []string          `yaml:"signature_errors"`
	DuplicateKeys       struct {
		Error   string `yaml:"error"`
		Setting string `yaml:"setting"`
	} `yaml:"duplicate_keys"`
}

var comparison = rules.Lazy[comparisonRules]("sql/comparison.yaml")

// evidence is what one release says of a function's answers.
type evidence struct {
	release     string
	function    *model.SparkFunction
	recorded    func(model.Case) (model.Answer, bool)
	answersNull func(position int) bool
	trials      []trial
	byValues    map[string][]*trial
	// refuted says, by rule, whether it fires on one of Spark's own trials.
	refuted map[string]bool
}

func gather(release Release) *evidence {
	e := &evidence{release: release.Name, function: release.Function, recorded: release.Recorded, answersNull: release.AnswersNull, byValues: map[string][]*trial{}, refuted: map[string]bool{}}
	e.trials = trialsOf(release.Function, release.Tests().Cases)
	for i := range e.trials {
		if key := valueKey(e.trials[i].Arguments); key != "" {
			e.byValues[key] = append(e.byValues[key], &e.trials[i])
		}
	}
	return e
}

// otherEvidence reads the releases besides the baseline only if a finding needs them.
func otherEvidence(s *Subject) func() []*evidence {
	return sync.OnceValue(func() []*evidence {
		var others []*evidence
		for _, release := range s.Releases {
			if release.Name != s.Baseline.Name && release.Function != nil {
				others = append(others, gather(release))
			}
		}
		return others
	})
}

func (e *evidence) cite(at ...model.Location) []model.Citation { return citations(e.release, at) }

// sameCalls gives Spark's trials of a test's call, under the test's settings.
func (e *evidence) sameCalls(test trial) []*trial {
	// A call with no argument can only read the clock or the environment, or be a constant.
	if e.function.Deterministic == model.No || len(test.Arguments) == 0 {
		return nil
	}
	var same []*trial
	for _, answer := range e.byValues[valueKey(test.Arguments)] {
		if answer.Target == test.Target && e.sameTypes(test, *answer) && e.sameSettings(test, *answer) {
			same = append(same, answer)
		}
	}
	if same == nil {
		return e.recordedCalls(test)
	}
	return same
}

// recordedCalls gives a real run's answer to exactly a test's call. A number without a cast makes that call uncertain.
func (e *evidence) recordedCalls(test trial) (same []*trial) {
	if e.recorded == nil || e.function.Kind != model.Scalar || test.ANSI == model.Unestablished || anyWithin(test.values(), isOpaque) ||
		test.Settings[model.TimeZoneSetting] != "UTC" || len(decisiveBesidesZone(test.Settings)) > 0 ||
		slices.ContainsFunc(test.Arguments, func(a model.Argument) bool { return a.Bare || a.Column && test.outcome.Error }) {
		return nil
	}
	c := model.Case{Function: e.function.Name, Target: test.Target, ANSI: test.ANSI, Arguments: slices.Clone(test.Arguments)}
	for i := range c.Arguments {
		c.Arguments[i].Column = false
	}
	answer, found := e.recorded(c)
	if !found {
		return nil
	}
	c.Whole, c.Settings, c.Origin.Kind, c.Outcome = true, test.Settings, model.FromRun, answer.Outcome()
	for _, t := range trialsOf(e.function, []model.Case{c}) {
		same = append(same, &t)
	}
	return same
}

// answers gives the first of Spark's trials that bears a test out, and the first that contradicts it.
func (e *evidence) answers(test trial) (agreeing, contradicting *trial) {
	for _, answer := range e.sameCalls(test) {
		switch compareOutcomes(answer.outcome, test.outcome, e.function.Kind == model.Scalar) {
		case model.Yes:
			agreeing = cmp.Or(agreeing, answer)
		case model.No:
			contradicting = cmp.Or(contradicting, answer)
		}
	}
	return agreeing, contradicting
}

func (e *evidence) sameTypes(test, answer trial) bool {
	failing := test.outcome.Error || answer.outcome.Error
	for i, ours := range test.Arguments {
		theirs := answer.Arguments[i]
		switch {
		// Spark refuses a column in some places where it takes a constant, and an aggregate of a constant counts rows.
		case ours.Column != theirs.Column && (answer.outcome.Rejected || test.outcome.Rejected || e.function.Kind != model.Scalar):
			return false
		case ours.Type == theirs.Type && (ours.Type != "" || anyWithin(ours.Values, isOpaque)):
		case ours.Type == "void" && !failing:
		case !ours.Bare || !e.widthIsIrrelevant(test, answer, i):
			return false
		}
	}
	return true
}

// widthIsIrrelevant reports whether a literal without a cast, which the dialects
// type differently, cannot be the reason for a difference in outcome.
func (e *evidence) widthIsIrrelevant(test, answer trial, position int) bool {
	const shortNumber = 4
	ours, theirs := test.Arguments[position], answer.Arguments[position]
	switch {
	case sql.Integral(ours.Type) && sql.Integral(theirs.Type):
		return test.result().Null != answer.result().Null && !test.outcome.Error && !answer.outcome.Error &&
			!anyWithin(test.values(), func(v model.Value) bool { return sql.Numeric(v.Type) && len(v.Text) > shortNumber })
	case strings.ReplaceAll(string(ours.Type), "bigint", "int") == string(theirs.Type):
		// A number that is computed from a container, such as a hash, may depend on its items' width.
		return !answer.outcome.Rejected && (e.function.ResultType == nil || !sql.Numeric(*e.function.ResultType))
	}
	return false
}

func (e *evidence) sameSettings(test, answer trial) bool {
	if (e.modeMatters(test) || e.modeMatters(answer)) && (test.ANSI != answer.ANSI || test.ANSI == model.Unestablished) {
		return false
	}
	zoned := e.zoneMatters(test, answer)
	if zoned && test.Settings[model.TimeZoneSetting] == "" {
		return false
	}
	ours, theirs := decisiveSettings(test.Settings), decisiveSettings(answer.Settings)
	for _, settings := range []map[string]string{ours, theirs} {
		maps.DeleteFunc(settings, func(key, _ string) bool {
			if key == model.TimeZoneSetting {
				return !zoned
			}
			return slices.Contains(comparison().TemporalSettings, key) && !zoned && !e.reads(key) && !mentionsType("interval", test, answer)
		})
	}
	return maps.Equal(ours, theirs)
}

// decisiveSettings leaves out those that are at their default, or cannot change an answer.
func decisiveSettings(settings map[string]string) map[string]string {
	decisive := map[string]string{}
	for key, value := range settings {
		if !strings.EqualFold(value, comparison().Defaults[key]) && !startsWithAny(key, comparison().NeutralSettings) {
			decisive[key] = strings.ToLower(value)
		}
	}
	return decisive
}

func startsWithAny(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func (e *evidence) reads(key string) bool {
	return slices.ContainsFunc(e.function.Settings, func(setting model.Setting) bool { return setting.Key == key })
}

func (e *evidence) modeMatters(t trial) bool {
	return e.function.ANSISensitive != model.No || anyWithin(t.values(), isOpaque) || e.mayNeedCast(t)
}

// mayNeedCast reports whether an argument may be cast to its parameter's type, or to another argument's.
func (e *evidence) mayNeedCast(t trial) bool {
	var free []model.Type
	for i, a := range t.Arguments {
		types := parameterTypes(e.function, len(t.Arguments), i)
		switch {
		case a.Type == "void":
		case types != nil && !slices.Contains(types, a.Type.Base()), types == nil && a.Type == "string" && !e.takesAnyType(t, i):
			return true
		case types == nil || len(a.Values) > 0 && len(a.Values[0].Items) > 0:
			free = append(free, a.Type)
		}
	}
	return len(slices.Compact(free)) > 1
}

func (e *evidence) takesAnyType(t trial, position int) bool {
	return slices.ContainsFunc(e.function.Signatures, func(signature model.Signature) bool {
		parameter, _ := signature.Parameter(position)
		return signature.Takes(len(t.Arguments)) && parameter.AnyType
	})
}

func (e *evidence) zoneMatters(test, answer trial) bool {
	return e.function.TimeZone != model.No || mentionsType("timestamp", test, answer) || anyWithin(test.values(), isOpaque) ||
		e.function.ResultType != nil && *e.function.ResultType == "timestamp"
}

func mentionsType(name string, trials ...trial) bool {
	return slices.ContainsFunc(trials, func(t trial) bool {
		types := append([]model.Type{t.Target, t.outcome.Type, t.result().Type}, t.outcome.Admits...)
		for _, a := range t.Arguments {
			types = append(types, a.Type)
		}
		return slices.ContainsFunc(types, func(t model.Type) bool { return strings.Contains(string(t), name) })
	})
}

// withSameTypes gives Spark's trials whose arguments have exactly a test's types, whatever their values.
func (e *evidence) withSameTypes(test trial) []trial {
	var same []trial
	settings, anyMode := decisiveBesidesZone(test.Settings), !e.mayNeedCast(test)
	for _, answer := range e.trials {
		if answer.Target == test.Target && slices.EqualFunc(test.written, answer.written, func(ours, theirs model.Argument) bool {
			return ours.Type == theirs.Type && ours.Type != "" && !ours.Bare
		}) && (test.ANSI == answer.ANSI || anyMode) && maps.Equal(settings, decisiveBesidesZone(answer.Settings)) {
			same = append(same, answer)
		}
	}
	return same
}

func decisiveBesidesZone(settings map[string]string) map[string]string {
	decisive := decisiveSettings(settings)
	delete(decisive, model.TimeZoneSetting)
	return decisive
}
