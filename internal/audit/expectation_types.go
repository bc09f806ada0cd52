package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// resultType finds a stated type that is not Spark's.
func resultType(e *evidence, test trial) *observation {
	stated := statedType(test.outcome)
	if stated == "" || !e.takes(len(test.Arguments)) {
		return nil
	}
	if fixed := e.function.ResultType; fixed != nil {
		if admitsType(test.outcome, *fixed) {
			return nil
		}
		return &observation{
			rule: "expectation-result-type", details: details{"type": string(*fixed), "expected": stated},
			spark: e.citeFact(model.FactResultType),
		}
	}
	typed := slices.DeleteFunc(e.withSameTypes(test), func(t trial) bool {
		return t.outcome.Type == "" || t.outcome.Type == "void" || !slices.EqualFunc(t.written, test.written, sameIfNaming)
	})
	if len(typed) == 0 {
		return keptType(e, test)
	}
	if slices.ContainsFunc(typed, func(t trial) bool {
		return t.outcome.Type.Base() != typed[0].outcome.Type.Base() || admitsType(test.outcome, t.outcome.Type)
	}) {
		return nil
	}
	return &observation{
		rule: "expectation-type-by-example", details: details{"type": string(typed[0].outcome.Type.Base()), "expected": stated},
		spark: e.cite(typed[0].Origin.Location),
	}
}

// keptType applies where Spark's tests show, for several types, that the result has the type that the arguments share.
func keptType(e *evidence, test trial) *observation {
	shared := sharedType(test)
	// Numbers are often widened, and an engine's timestamp may be either of Spark's.
	if shared == "" || sql.Numeric(shared) || mentionsType("timestamp", test) || admitsType(test.outcome, shared) ||
		!slices.Contains(parameterTypes(e.function, len(test.written), 0), shared) {
		return nil
	}
	shown := map[model.Type]bool{}
	var at []model.Location
	for _, answer := range e.trials {
		from, to := sharedType(answer), answer.outcome.Type.Base()
		if from == "" || to == "" || e.mayNeedCast(answer) {
			continue
		}
		if from != to {
			return nil
		}
		if !shown[from] {
			shown[from], at = true, append(at, answer.Origin.Location)
		}
	}
	if len(shown) < 2 {
		return nil
	}
	return &observation{
		rule: "expectation-type-not-kept", details: details{"type": string(shared), "expected": statedType(test.outcome)}, spark: e.cite(at...),
	}
}

// sharedType is the base type of all the arguments, if they have one.
func sharedType(t trial) model.Type {
	if len(t.written) == 0 || slices.ContainsFunc(t.written, func(a model.Argument) bool {
		return a.Type.Base() != t.written[0].Type.Base() || a.Type == "void"
	}) {
		return ""
	}
	return t.written[0].Type.Base()
}

// sameIfNaming requires constant strings to be equal, as one may name the result's type, or the field whose type it is.
func sameIfNaming(a, b model.Argument) bool {
	return a.Type != "string" || a.Column && b.Column || strings.EqualFold(valueKey([]model.Argument{a}), valueKey([]model.Argument{b}))
}

func statedType(outcome model.Outcome) string {
	if outcome.Type != "" {
		return "the type " + string(outcome.Type)
	}
	if len(outcome.Admits) == 0 {
		return ""
	}
	return "the type " + joinTypes(outcome.Admits, " or ")
}

// admitsType reports whether the type that a test states may be Spark's.
func admitsType(outcome model.Outcome, spark model.Type) bool {
	admitted := outcome.Admits
	if outcome.Type != "" {
		admitted = []model.Type{outcome.Type}
	}
	return slices.ContainsFunc(admitted, func(t model.Type) bool { return sameResultType(spark, t) })
}
