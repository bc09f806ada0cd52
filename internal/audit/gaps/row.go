package gaps

import (
	"fmt"
	"slices"
	"strconv"

	"sparkaudit/internal/model"
)

// anywhere is the position, and the arity, of a row that does not fix one.
const anywhere = -1

// row is a dimension narrowed to one argument, shape, type, arity or boundary.
type row struct {
	*Dimension
	variant  []string
	position int
	arity    int
	// columns, if established, requires the argument, or else the call, to have columns or not.
	columns  model.Flag
	accepted model.Type
	// index gives the wanted index for the length of the first argument.
	index func(length int) int
}

func (r row) named(part string) row {
	r.variant = append(slices.Clip(r.variant), part)
	return r
}

func (f *function) rows(d *Dimension) []row {
	rows := []row{{Dimension: d, position: anywhere, arity: anywhere}}
	for _, name := range d.Each {
		var expanded []row
		for _, r := range rows {
			expanded = append(expanded, expansions[name](f, r)...)
		}
		rows = expanded
	}
	return rows
}

var expansions = map[string]func(*function, row) []row{
	"argument": func(f *function, r row) (rows []row) {
		for position, parameter := range f.parameters {
			if r.position = position; !isLambda(parameter) {
				rows = append(rows, r.named(fmt.Sprintf("argument %d", position+1)))
			}
		}
		return rows
	},
	"shape": func(f *function, r row) []row {
		if f.Kind != model.Scalar {
			return []row{r}
		}
		constant, column := r.named("scalar"), r.named("array")
		constant.columns, column.columns = model.No, model.Yes
		if r.position != anywhere && !mayBeColumn(f.parameter(r.position)) || !slices.ContainsFunc(f.parameters, mayBeColumn) {
			return []row{constant}
		}
		return []row{constant, column}
	},
	"type": func(f *function, r row) (rows []row) {
		types := f.parameter(r.position).Types
		if f.parameter(r.position).AnyType {
			types = f.known.AnyTypeSamples
		}
		for _, r.accepted = range types {
			if r.accepted != "void" {
				rows = append(rows, r.named(string(r.accepted)))
			}
		}
		return rows
	},
	"arity": func(f *function, r row) (rows []row) {
		var arities []int
		for _, signature := range f.Signatures {
			arities = append(arities, len(signature.Parameters))
		}
		slices.Sort(arities)
		for _, r.arity = range slices.Compact(arities) {
			label := strconv.Itoa(r.arity)
			if f.variadic && r.arity == len(f.parameters) {
				label += " or more"
			}
			rows = append(rows, r.named(label))
		}
		return rows
	},
	"index": func(f *function, r row) (rows []row) {
		r.position = f.indexPosition()
		for _, boundary := range indexBoundaries {
			r.index = boundary.index
			rows = append(rows, r.named(boundary.name))
		}
		return rows
	},
}

var indexBoundaries = []struct {
	name  string
	index func(length int) int
}{
	{"0", func(int) int { return 0 }},
	{"-1", func(int) int { return -1 }},
	{"length", func(length int) int { return length }},
	{"-(length+1)", func(length int) int { return -length - 1 }},
}
