package gaps

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Open is the rows that apply to a function, and that the engine's end-to-end tests are not known to cover.
type Open struct {
	f    *function
	rows []row
}

// OpenRows needs an engine in its input.
func OpenRows(in Input) *Open {
	o := &Open{f: newFunction(in)}
	endToEnd, _ := engineSuites(in.Engine)
	for i := range o.f.known.Dimensions {
		d := &o.f.known.Dimensions[i]
		if _, excused := o.f.excuse(d); excused {
			continue
		}
		for _, r := range o.f.rows(d) {
			if cell, _ := o.f.cell(&r, endToEnd); cell.State != model.CellYes {
				o.rows = append(o.rows, r)
			}
		}
	}
	return o
}

// Labels names each row, as in "NULL in each argument (argument 1, array)".
func (o *Open) Labels() []string {
	labels := make([]string, len(o.rows))
	for i, r := range o.rows {
		if labels[i] = r.Label; len(r.variant) > 0 {
			labels[i] += " (" + strings.Join(r.variant, ", ") + ")"
		}
	}
	return labels
}

// Closed gives the positions of the rows that one of the calls surely covers.
func (o *Open) Closed(calls ...model.Case) (positions []int) {
	for i := range o.rows {
		if slices.ContainsFunc(calls, func(call model.Case) bool { return o.f.covers(&o.rows[i], &call) == model.Yes }) {
			positions = append(positions, i)
		}
	}
	return positions
}

// Proved is Closed for a test that is yet to be written. A NULL argument hides
// what the others would do, so a call that has one proves only rows about NULL.
func (o *Open) Proved(calls ...model.Case) (positions []int) {
	nulls := 0
	for i := 0; len(calls) > 0 && i < len(calls[0].Arguments); i++ {
		if !slices.ContainsFunc(calls[0].Arguments[i].Values, func(v model.Value) bool { return !v.Null }) {
			nulls++
		}
	}
	return slices.DeleteFunc(o.Closed(calls...), func(position int) bool {
		r := o.rows[position]
		return nulls > 1 || nulls == 1 && r.Value != "null" && r.Column != "all-null" && r.Call != "null-beside-invalid"
	})
}

// Vouch takes the values with which these calls succeed to be valid, though every test that has them fails.
func (o *Open) Vouch(calls []model.Case) {
	tested := o.f.validity
	o.f.validity = map[placedValue]bool{}
	o.f.learnValidity(calls)
	for value := range tested {
		tested[value] = tested[value] || o.f.validity[value]
	}
	o.f.validity = tested
}
