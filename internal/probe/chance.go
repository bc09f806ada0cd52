package probe

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Repeatable keeps of an answer what another run would give again: of a value from the clock or chance, only that it is not NULL.
func Repeatable(c model.Case, answer model.Answer) model.Answer {
	if repeatable(c) {
		return answer
	}
	answer.Values = slices.Clone(answer.Values)
	for i, v := range answer.Values {
		answer.Values[i] = model.Value{Type: v.Type, Null: v.Null, Opaque: !v.Null}
	}
	return answer
}

func repeatable(c model.Case) bool {
	known := comparison()
	return !slices.Contains(known.Unrepeatable, c.Function) && len(c.Arguments) >= known.Seeded[c.Function] &&
		(len(c.Arguments) > 0 || !slices.Contains(known.ClockWithoutArguments, c.Function)) &&
		!known.ChanceArguments.match(c)
}

// Varies reports whether a query's call of a function may give another value on another run.
func Varies(function, query string) bool {
	statement, notRead := sql.NewSession(sql.Spark()).Read(query, false)
	if notRead != nil {
		return !repeatable(model.Case{Function: function})
	}
	return slices.ContainsFunc(statement.Cases(model.Case{}, sql.Result{}), func(c model.Case) bool { return c.Function == function && !repeatable(c) })
}

// Seeded reports whether a row's value depends on how many rows came before it.
func Seeded(function string) bool {
	_, seeded := comparison().Seeded[function]
	return seeded
}

// mayQuoteAddress holds for binary, which Spark's messages may show as a Java address.
func mayQuoteAddress(c model.Case) bool { return involves(c, "binary") }

// mayOverflowByChance holds for a draw without a seed, which may or may not fit a decimal.
func mayOverflowByChance(c model.Case) bool {
	return len(c.Arguments) < comparison().Seeded[c.Function] && involves(c, "decimal")
}
