package recorded

import (
	"context"
	"slices"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
)

// NotRecorded is the reason why a call gets no answer.
const NotRecorded = "it needs a live Spark"

// Query implements oracle.Spark. It can answer a query that selects one call on values that it spells.
func (o *Oracle) Query(ctx context.Context, queries []oracle.Query) ([][]model.Answer, error) {
	rows := make([][]model.Case, len(queries))
	rowWise := map[string]bool{}
	for i, query := range queries {
		if rows[i] = callsOf(query); len(rows[i]) < 2 {
			continue
		}
		name := rows[i][0].Function
		if _, known := rowWise[name]; !known {
			rowWise[name] = !slices.ContainsFunc(o.recording.Calls(name), func(c model.Case) bool { return c.Kind != "" && c.Kind != model.Scalar })
		}
		if !rowWise[name] { // The answers of an aggregate or a generator to single rows do not add up to a column.
			rows[i] = nil
		}
	}
	answers, err := o.Ask(ctx, slices.Concat(rows...))
	results := make([][]model.Answer, len(queries))
	for i := range rows {
		results[i], answers = []model.Answer{stacked(answers[:len(rows[i])])}, answers[len(rows[i]):]
	}
	return results, err
}

func callsOf(query oracle.Query) []model.Case {
	session := sql.NewSession(sql.Spark())
	for _, statement := range query.Setup {
		if _, notRead := session.Read(statement, true); notRead != nil {
			return nil
		}
	}
	statement, notRead := session.Read(query.SQL, false)
	if notRead != nil {
		return nil
	}
	// Only a call that is all that the query computes can be blamed for its failure.
	alone := sql.Result{Failure: model.Outcome{Error: true}}
	for _, c := range statement.Cases(model.Case{ANSI: model.FlagOf(query.ANSI), Settings: query.Settings}, alone) {
		// Spark narrows a bare integer beside a decimal, which a recorded call never has.
		narrowed := slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Bare && sql.Integral(a.Type) }) &&
			slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Type.Base() == "decimal" })
		if rows := cases.Rows(c); c.Whole && !narrowed && len(rows) == statement.Rows() {
			return rows
		}
	}
	return nil
}

// stacked makes one column of its rows' answers.
func stacked(rows []model.Answer) model.Answer {
	if len(rows) == 0 || slices.ContainsFunc(rows, func(a model.Answer) bool { return a.Failure != nil && a.Failure.Kind != model.Raised }) {
		return wire.Unasked(NotRecorded)
	}
	column := model.Answer{Type: rows[0].Type}
	for _, row := range rows {
		if row.Failure != nil {
			return row
		}
		column.Values = append(column.Values, row.Values...)
	}
	return column
}
