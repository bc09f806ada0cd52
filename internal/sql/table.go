package sql

import (
	"slices"

	"sparkaudit/internal/model"
)

// maxRows and maxColumns bound what is remembered of a table, as every call on a column holds its values.
const (
	maxRows    = 100
	maxColumns = 500
)

type column struct {
	qualifier, name string
	model.Argument
}

// table is what is known of a relation. A column has a value for each row, or none at all.
type table struct {
	columns []column
	// open means that there may be other columns.
	open bool
	// rows is 0 when the number is unknown.
	rows int
	// filled means that rows may have been added, even if their number is unknown.
	filled    bool
	reordered bool
	// stored means that later statements can change the rows.
	stored bool
}

func unknownTable() table { return table{open: true, filled: true} }

// withoutRows keeps only the names and types.
func (t table) withoutRows() table {
	t.columns = slices.Clone(t.columns)
	for i := range t.columns {
		t.columns[i].Values = nil
	}
	t.rows, t.filled = 0, true
	return t
}

// plain reports whether reading the table cannot fail, since every value is spelled out.
func (t table) plain() bool {
	return !t.open && t.rows > 0 && !slices.ContainsFunc(t.columns, func(c column) bool { return !knownArgument(c.Argument) })
}

func (t table) renamed(qualifier string, names []string) table {
	if max(len(t.columns), len(names)) > maxColumns {
		return unknownTable()
	}
	t.columns = slices.Clone(t.columns)
	if len(names) > 0 && (t.open || len(names) != len(t.columns)) {
		t = table{filled: true, columns: make([]column, len(names))}
	}
	for i := range t.columns {
		t.columns[i].qualifier, t.columns[i].Column = qualifier, true
		if len(names) > 0 {
			t.columns[i].name = names[i]
		}
	}
	return t
}

// product pairs each row of one table with each row of another.
func product(left, right table) table {
	if len(left.columns)+len(right.columns) > maxColumns {
		return unknownTable()
	}
	joined := table{
		columns: slices.Concat(left.columns, right.columns), rows: left.rows * right.rows, filled: true,
		open: left.open || right.open, stored: left.stored || right.stored, reordered: true,
	}
	if joined.rows == 0 || joined.rows > maxRows {
		return joined.withoutRows()
	}
	for i, c := range joined.columns {
		if len(c.Values) == 0 {
			continue
		}
		values := make([]model.Value, joined.rows)
		for row := range values {
			if i < len(left.columns) {
				values[row] = c.Values[row/right.rows]
			} else {
				values[row] = c.Values[row%right.rows]
			}
		}
		joined.columns[i].Values = values
	}
	return joined
}

// stack puts the rows of tables below one another, under the first one's names.
func stack(parts []table) table {
	whole := parts[0].withoutRows()
	counted := true
	for _, part := range parts {
		if part.open || len(part.columns) != len(whole.columns) || len(part.columns) > maxColumns {
			return unknownTable()
		}
		whole.rows += part.rows
		whole.stored = whole.stored || part.stored
		whole.reordered = whole.reordered || part.reordered
		counted = counted && part.rows > 0
	}
	if !counted || whole.rows > maxRows {
		whole.rows = 0
	}
	for i := range whole.columns {
		whole.columns[i].Argument = stackColumn(parts, i, whole.rows)
	}
	return whole
}

func stackColumn(parts []table, position, rows int) model.Argument {
	stacked := model.Argument{Type: "void", Column: true, Bare: true}
	var values []model.Value
	for _, part := range parts {
		c := part.columns[position]
		stacked.Type = commonType(stacked.Type, c.Type)
		stacked.Bare = stacked.Bare && (c.Bare || c.Type == "void")
		if c.Encoding != "" {
			stacked.Encoding = c.Encoding
		}
		values = append(values, c.Values...)
	}
	stacked.Bare = stacked.Bare && stacked.Type != "void"
	if rows > 0 && len(values) == rows {
		_, stacked.Values = unify(values)
	}
	return stacked
}

// inserted adds rows to a stored table. The names are the columns that the rows fill, if not all.
func (t table) inserted(rows table, names []string) table {
	if len(t.columns) > maxColumns {
		return unknownTable()
	}
	if t.open || rows.open || len(rows.columns) != len(t.columns) {
		return t.withoutRows()
	}
	rows.columns = slices.Clone(rows.columns)
	for i, c := range t.columns {
		if names != nil && (len(names) != len(t.columns) || names[i] != c.name) {
			return t.withoutRows()
		}
		rows.columns[i] = column{name: c.name, Argument: castArgument(rows.columns[i].Argument, c.Type)}
	}
	if rows.stored, rows.filled = true, true; !t.filled {
		return rows
	}
	rows.reordered = true
	return stack([]table{t, rows})
}

func mapValues(a model.Argument, t model.Type, change func(model.Value) model.Value) model.Argument {
	changed := model.Argument{Type: t, Column: a.Column}
	for _, v := range a.Values {
		changed.Values = append(changed.Values, change(v))
	}
	return changed
}
