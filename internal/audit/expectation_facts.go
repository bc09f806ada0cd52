package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

func (e *evidence) citeFact(facts ...model.Fact) []model.Citation {
	var at []model.Location
	for _, fact := range facts {
		at = append(at, e.function.Evidence[fact]...)
	}
	return e.cite(at...)
}

func ansiOnlyError(e *evidence, test trial) *observation {
	if !test.outcome.Error || test.ANSI != model.No || e.mayNeedCast(test) {
		return nil
	}
	for _, answer := range e.sameCalls(test.inOtherMode()) {
		thrown := e.errorsWhere(func(thrown model.ThrownError) bool { return thrown.Class == answer.outcome.ErrorClass })
		if len(thrown) > 0 && !slices.ContainsFunc(thrown, func(thrown model.ThrownError) bool { return !thrown.ANSIOnly }) {
			return &observation{
				rule: "expectation-ansi-error", details: details{"error": thrown[0].Class},
				spark: e.cite(answer.Origin.Location, thrown[0].Location),
			}
		}
	}
	return nil
}

func (e *evidence) errorsWhere(test func(model.ThrownError) bool) []model.ThrownError {
	return slices.DeleteFunc(slices.Clone(e.function.Errors), func(thrown model.ThrownError) bool { return !test(thrown) })
}

// takes is true also where the arities are unestablished.
func (e *evidence) takes(arity int) bool {
	return len(e.function.Signatures) == 0 || takesArity(e.function.Signatures, arity)
}

func refusedArity(e *evidence, test trial) *observation {
	arity := len(test.Arguments)
	// Spark's parser has forms of its own under some names, which only its tests show.
	if test.outcome.Error || e.takes(arity) ||
		slices.ContainsFunc(e.trials, func(t trial) bool { return len(t.Arguments) == arity && !t.outcome.Error }) {
		return nil
	}
	count := fmt.Sprintf("%d arguments", arity)
	if arity == 1 {
		count = "one argument"
	}
	return &observation{rule: "expectation-refused-arity", details: details{"arity": count}, spark: e.citeFact(model.FactSignature)}
}

func refusedTypes(e *evidence, test trial) *observation {
	same := e.withSameTypes(test)
	// An engine's timestamp may stand for either of Spark's two.
	if test.outcome.Error || len(same) == 0 || mentionsType("timestamp", test) || slices.ContainsFunc(same, func(t trial) bool {
		return t.outcome.ErrorClass != comparison().WrongTypeError
	}) {
		return nil
	}
	return &observation{
		rule: "expectation-refused-types", details: details{"source": originNames[same[0].Origin.Kind]},
		spark: e.cite(same[0].Origin.Location),
	}
}

func nullArgument(e *evidence, test trial) *observation {
	if e.function.NullIntolerant != model.Yes || e.function.Kind != model.Scalar || !slices.ContainsFunc(test.Arguments, func(a model.Argument) bool {
		return len(a.Values) > 0 && !slices.ContainsFunc(a.Values, func(v model.Value) bool { return !v.Null })
	}) {
		return nil
	}
	if accepted, _ := e.accepts(test); !test.answersWithValue() && (!test.outcome.Error || !accepted) {
		return nil
	}
	for position, a := range test.Arguments {
		if e.answersNull != nil && anyWithin(a.Values, isNull) && e.answersNull(position) {
			return nil
		}
	}
	return &observation{rule: "expectation-null-argument", details: details{}, spark: e.citeFact(model.FactNullIntolerant)}
}

func neverNull(e *evidence, test trial) *observation {
	values := test.values()
	declared := e.function.Nullable == model.NullableNever ||
		e.function.Nullable == model.NullableFromInputs && e.function.Kind == model.Scalar &&
			!anyWithin(values, isNull) && !anyWithin(values, isOpaque) && !e.mayNeedCast(test)
	// A test shows the string 'NULL' as it shows a NULL, and many functions could make that string.
	mayBeText := test.outcome.Type == "string" || slices.Contains(test.outcome.Admits, "string")
	if !declared || !test.result().Null || mayBeText && anyWithin(values, func(v model.Value) bool {
		return v.Null || v.Opaque || strings.Contains(strings.ToUpper(v.Text), "NULL")
	}) {
		return nil
	}
	return &observation{rule: "expectation-never-null", details: details{}, spark: e.citeFact(model.FactNullable)}
}

// accepts reports whether Spark's analysis lets a call through and no implicit
// cast can fail, and whether the call needs such a cast.
func (e *evidence) accepts(test trial) (accepted, cast bool) {
	onColumns := slices.ContainsFunc(test.Arguments, func(a model.Argument) bool { return a.Column })
	if slices.ContainsFunc(test.values(), isOpaque) || len(e.errorsWhere(func(thrown model.ThrownError) bool {
		return thrown.Analysis && !startsWithAny(thrown.Class, comparison().SignatureErrors) &&
			(onColumns || thrown.Class != comparison().NotConstantError)
	})) > 0 {
		return false, false
	}
	for _, signature := range e.function.Signatures {
		accepted, cast = signature.Takes(len(test.Arguments)), false
		var chosen []model.Type
		for i, a := range test.Arguments {
			parameter, _ := signature.Parameter(i)
			// What a container must hold, and which types go together, is checked outside the signature.
			direct := slices.Contains(parameter.Types, a.Type.Base()) && !strings.Contains(string(a.Type), "<") && a.Type.Base() != "interval"
			castable := e.function.ImplicitCasts == model.Yes && (test.ANSI == model.No || a.Type == "void") &&
				slices.ContainsFunc(parameter.Types, func(t model.Type) bool {
					// A number that still needs a cast does not fit the narrower type.
					return implicitlyCastable(a.Type, t) && (!sql.Numeric(a.Type) || t == "double" || t == "string")
				})
			accepted = accepted && (direct || castable) && (!parameter.Constant || !a.Column)
			cast = cast || !direct || a.Type != test.written[i].Type
			if len(parameter.Types) > 1 {
				chosen = append(chosen, a.Type)
			}
		}
		if accepted && len(slices.Compact(chosen)) < 2 {
			return true, cast
		}
	}
	return false, false
}

// needlessError finds an error expected of a call that Spark accepts and has no error for.
func needlessError(e *evidence, test trial) *observation {
	if _, doubted := e.function.Unestablished[model.FactErrors]; doubted || len(e.function.Evaluation) == 0 || !test.outcome.Error {
		return nil
	}
	accepted, cast := e.accepts(test)
	raised := e.errorsWhere(func(thrown model.ThrownError) bool { return !thrown.Analysis })
	mayRaise := slices.ContainsFunc(raised, func(thrown model.ThrownError) bool { return !thrown.ANSIOnly || test.ANSI != model.No })
	// A refusal where Spark casts is about the types, whatever Spark may later make of the values.
	if !accepted || mayRaise && (!test.outcome.Rejected || !cast) {
		return nil
	}
	if test.outcome.Rejected {
		how := ""
		if cast {
			how = ", with an implicit cast"
		}
		return &observation{rule: "expectation-accepted-call", details: details{"how": how}, spark: e.citeFact(model.FactSignature)}
	}
	if len(raised) > 0 {
		return &observation{rule: "expectation-error-not-raised", details: details{"when": " with ANSI off"}, spark: e.cite(raised[0].Location)}
	}
	// A helper or a library may throw on its own, above all when it parses a string.
	if hasGuard(e.function, "overflow") ||
		slices.ContainsFunc(test.Arguments, func(a model.Argument) bool { return !sql.Numeric(a.Type) && a.Type != "date" }) ||
		slices.ContainsFunc(e.function.Classes, func(c model.Class) bool { return c.Role == "helper" || c.Role == "replacement" }) {
		return nil
	}
	return &observation{rule: "expectation-error-not-raised", details: details{"when": ""}, spark: e.cite(e.function.Evaluation[0].Location)}
}

// enoughZeroTests is how many different calls it takes to show that a zero alone decides the outcome.
const enoughZeroTests = 3

func zeroArgument(e *evidence, test trial) *observation {
	if !hasGuard(e.function, "zero") || e.function.Kind != model.Scalar || test.outcome.Rejected || !test.outcome.Error && test.result().Opaque {
		return nil
	}
	for position := range test.Arguments {
		if !hasLoneZero(test, position) {
			continue
		}
		var same []trial
		calls := map[string]bool{}
		decisive := true
		for _, answer := range e.trials {
			if len(answer.Arguments) != len(test.Arguments) || !hasLoneZero(answer, position) || answer.outcome.Rejected {
				continue
			}
			decisive = decisive && !answer.answersWithValue()
			if (answer.outcome.Error || answer.result().Null) && (answer.ANSI == test.ANSI || e.function.ANSISensitive == model.No) {
				same, calls[callText(answer.call())] = append(same, answer), true
				decisive = decisive && answer.outcome.Error == same[0].outcome.Error
			}
		}
		if decisive && len(calls) >= enoughZeroTests && compareOutcomes(same[0].outcome, test.outcome, true) == model.No {
			return &observation{rule: "expectation-zero-argument", spark: e.cite(same[0].Origin.Location), details: details{
				"count": strconv.Itoa(len(calls)), "position": strconv.Itoa(position + 1), "answer": DescribeOutcome(same[0].outcome),
			}}
		}
	}
	return nil
}

// hasLoneZero reports whether a call on numbers has a zero in one position, and no NULL that could explain its outcome.
func hasLoneZero(t trial, position int) bool {
	values := t.values()
	return len(values) == len(t.Arguments) && strings.TrimPrefix(values[position].Text, "-") == "0" &&
		!slices.ContainsFunc(values, func(v model.Value) bool { return v.Null || v.Opaque || !sql.Numeric(v.Type) })
}

func duplicateKey(e *evidence, test trial) *observation {
	rule := comparison().DuplicateKeys
	thrown := e.errorsWhere(func(thrown model.ThrownError) bool { return thrown.Class == rule.Error })
	_, changed := decisiveSettings(test.Settings)[rule.Setting]
	if len(thrown) == 0 || changed || len(test.Arguments) == 0 || test.Arguments[0].Type.Base() != "array" || !test.answersWithValue() {
		return nil
	}
	entries := test.values()[0].Items
	keys := map[string]bool{}
	for _, key := range entries {
		if key.Type.Base() == "struct" && len(test.Arguments) == 1 && len(key.Items) > 0 {
			key = key.Items[0]
		}
		literal, known := sql.Literal(key)
		if known && keys[literal] && !key.Null && len(test.result().Items) < 2*len(entries) {
			return &observation{
				rule: "expectation-duplicate-key", details: details{"error": rule.Error, "setting": rule.Setting},
				spark: e.cite(thrown[0].Location),
			}
		}
		keys[literal] = true
	}
	return nil
}

func quotedAnswer(e *evidence, test trial) *observation {
	if test.Quoted == nil || e.function.Deterministic == model.No || len(test.Arguments) == 0 ||
		test.ANSI != model.No && e.modeMatters(test) || mentionsType("timestamp", test) || len(decisiveBesidesZone(test.Settings)) > 0 {
		return nil
	}
	quoted := model.Outcome{Values: []model.Value{test.Quoted.Value}}
	if compareOutcomes(quoted, test.outcome, e.function.Kind == model.Scalar) != model.No {
		return nil
	}
	return &observation{rule: "expectation-quoted-answer", details: details{
		"line": strconv.Itoa(test.Quoted.Line), "quoted_release": test.Quoted.Release, "answer": DescribeOutcome(quoted),
	}}
}
