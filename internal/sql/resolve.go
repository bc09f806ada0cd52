package sql

import (
	"slices"
	"strconv"

	"sparkaudit/internal/model"
)

// scope resolves the names in an expression.
type scope struct {
	table
	// parameters are those of the enclosing lambdas.
	parameters []string
	// sourced is false where no FROM clause is in reach, so that a name cannot be a column.
	sourced bool
}

func (s *scope) mayHave(name string) bool {
	return slices.Contains(s.parameters, name) || slices.ContainsFunc(s.columns, func(c column) bool { return c.name == name })
}

func (s *scope) resolve(path []string) model.Argument {
	name := path[len(path)-1]
	var found []column
	for _, c := range s.columns {
		if c.name == name && (len(path) == 1 || len(path) == 2 && c.qualifier == path[0]) {
			found = append(found, c)
		}
	}
	switch parameter := slices.Contains(s.parameters, path[0]); {
	case len(found) == 1 && !parameter:
		return found[0].Argument
	case s.sourced || parameter:
		return model.Argument{Column: true}
	}
	return constant(opaque(""))
}

// commonTable is one of the tables that WITH clauses have put in reach, innermost first.
type commonTable struct {
	name  string
	table table
	outer *commonTable
}

func (ev *evaluator) relation(r relation, input *scope) table {
	t := unknownTable()
	switch {
	case r.query != nil:
		t = ev.query(r.query, input.sourced, false)
	case r.function != nil:
		ev.expression(r.function, input)
	default:
		if named, found := ev.session.tables[r.name]; found {
			t = named
		}
		for common, n := ev.common, 0; common != nil; common, n = common.outer, n+1 {
			if n > maxColumns {
				t = unknownTable()
				break
			}
			if common.name == r.name {
				t = common.table
				break
			}
		}
	}
	if t = t.renamed(r.alias, r.columns); r.altered {
		t = t.withoutRows()
		t.open = true
	}
	return t
}

// query records the calls in a query and gives its output. The outermost one also says which calls make its columns.
func (ev *evaluator) query(q *query, correlated, outermost bool) table {
	defer func(outer *commonTable) { ev.common = outer }(ev.common)
	for _, common := range q.with {
		if common.altered {
			ev.common = &commonTable{common.alias, unknownTable(), ev.common}
		}
		ev.common = &commonTable{common.alias, ev.relation(common, &scope{sourced: correlated}), ev.common}
	}
	input := &scope{table: table{rows: 1}, sourced: correlated}
	var parts []table
	for _, operand := range q.operands {
		parts = append(parts, ev.query(operand, correlated, outermost && len(q.operands) == 1 && len(q.keys) == 0))
	}
	for _, row := range q.rows {
		parts = append(parts, ev.valuesRow(row, input))
	}
	if len(parts) > 0 {
		input.table, input.sourced = stack(parts), true
	}
	for i, r := range q.from {
		if t := ev.relation(r, input); i == 0 {
			input.table = t
		} else {
			input.table = product(input.table, t)
		}
		input.sourced = true
	}
	for _, condition := range q.conditions {
		ev.expression(condition, input)
	}
	if q.filtered {
		input.table = input.withoutRows()
	}
	output := input.table
	if len(parts) == 0 {
		output = ev.project(q, input, outermost)
	}
	for _, key := range q.keys {
		ev.expression(key, input)
	}
	if output.reordered = output.reordered || q.reordered; q.reshaped {
		return output.withoutRows()
	}
	return output
}

func (ev *evaluator) valuesRow(row []*expr, input *scope) table {
	t := table{rows: 1, filled: true}
	for i, cell := range row {
		name := ev.session.Dialect.FirstColumn + strconv.Itoa(i+1)
		t.columns = append(t.columns, column{name: name, Argument: ev.expression(cell, input)})
	}
	return t
}

// project evaluates a select list.
func (ev *evaluator) project(q *query, input *scope, outermost bool) table {
	output := input.table
	output.columns, output.open, output.filled = nil, false, true
	var makers []*expr
	// Any call may be an aggregate or a generator, which changes the number of rows.
	rowForRow := true
	for _, item := range q.items {
		if len(output.columns) > maxColumns {
			output.open, output.columns, makers = true, nil, nil
		}
		if e := item.expr; e.kind == starExpr {
			output.open = output.open || input.open || e.modified || len(e.path) > 1
			before := len(output.columns)
			for _, c := range input.columns {
				if !e.modified && (e.path == nil || c.qualifier == e.path[0]) {
					output.columns, makers = append(output.columns, c), append(makers, e)
				}
			}
			output.open = output.open || len(output.columns) == before
			continue
		}
		before := ev.computed
		value := ev.expression(item.expr, input)
		rowForRow = rowForRow && ev.computed == before
		if !value.Column {
			value.Values = slices.Repeat(value.Values, input.rows)
		}
		output.columns, makers = append(output.columns, column{name: item.alias, Argument: value}), append(makers, item.expr)
	}
	if outermost && !output.open {
		ev.describe(q, input.table, output, makers)
	}
	if !rowForRow {
		return output.withoutRows()
	}
	return output
}
