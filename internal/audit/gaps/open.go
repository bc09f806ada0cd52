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
