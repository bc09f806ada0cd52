package probe

import (
	"context"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// shrunkOfKind is how many divergent column queries that look alike are shrunk.
const shrunkOfKind = 2

// shrinkSteps bounds the work on one witness.
const shrinkSteps = 12

// isolateColumns shrinks the divergent queries on columns or encodings, and
// keeps those that still need a column or an encoding to go wrong.
func (p *functionProbe) isolateColumns(ctx context.Context, assembled []*trial) ([]*trial, error) {
	recorded := where(p.trials, func(t *trial) bool { return rowWise(t.Case) && hasColumns(t.Case) && t.spark.Failure == nil })
	alike := func(t *trial) string {
		key := string(t.aspect()) + shapeOf(t.Case) + encodingOf(t.Case)
		if t.engine.Failure != nil {
			return key + template(t)
		}
		return key + t.ANSI.String() + signatureOf(t.Case)
	}
	shapes := p.acceptedShapes()
	var isolated []*trial
	for _, t := range firstOfEach(where(slices.Concat(recorded, assembled), (*trial).wrong), shrunkOfKind, alike) {
		t, err := p.shrink(ctx, t, func(t *trial) ([]*trial, error) { return p.plainerColumns(t, shapes), nil }, (*trial).wrong)
		if err != nil {
			return nil, err
		}
		if hasColumns(t.Case) && (rowWise(t.Case) || t.Sliced) || encodingOf(t.Case) != "" {
			isolated = append(isolated, t)
		}
	}
	return isolated, nil
}

// shrink takes the first simpler trial that still goes wrong, until there is none.
func (p *functionProbe) shrink(ctx context.Context, t *trial, simpler func(*trial) ([]*trial, error), still func(*trial) bool) (*trial, error) {
	for range shrinkSteps {
		candidates, err := simpler(t)
		if err != nil {
			return nil, err
		}
		found := -1
		for batch := range slices.Chunk(candidates, 4) {
			if err := p.askEngine(ctx, where(batch, func(t *trial) bool { return !t.asked })); err != nil {
				return nil, err
			}
			if found = slices.IndexFunc(batch, still); found >= 0 {
				t = batch[found]
				break
			}
		}
		if found < 0 {
			break
		}
	}
	return t, nil
}

// plainerColumns needs no answer from Spark, since it only drops rows and changes their form.
func (p *functionProbe) plainerColumns(t *trial, shapes []string) (plainer []*trial) {
	if t.Sliced {
		plainer = append(plainer, t.variant(func(c *model.Case) { c.Sliced = false }))
	}
	for i, a := range t.Arguments {
		if a.Encoding != "" {
			plainer = append(plainer, t.variant(func(c *model.Case) { c.Arguments[i].Encoding = "" }))
		}
	}
	rows := rowCount(t.Case)
	switch {
	case !rowWise(t.Case) || !hasColumns(t.Case) || p.seeded(t) && rows > 1 && t.engine.Failure == nil:
	case rows == 1:
		for _, shape := range append([]string{strings.Repeat("s", len(t.Arguments))}, shapes...) {
			if fewerColumns(shape, shapeOf(t.Case)) {
				plainer = append(plainer, t.reshaped(shape))
			}
		}
	default:
		if t.engine.Failure == nil && t.differences[0].Row < rows {
			plainer = append(plainer, t.keeping(func(row int) bool { return row == t.differences[0].Row }))
		}
		plainer = append(plainer,
			t.keeping(func(row int) bool { return row == 0 }),
			t.keeping(func(row int) bool { return row < rows/2 }), t.keeping(func(row int) bool { return row >= rows/2 }))
		for dropped := range rows {
			plainer = append(plainer, t.keeping(func(row int) bool { return row != dropped }))
		}
	}
	return plainer
}

func fewerColumns(shape, than string) bool {
	if len(shape) != len(than) || shape == than {
		return false
	}
	for i := range len(shape) {
		if shape[i] == 'c' && than[i] == 's' {
			return false
		}
	}
	return true
}

func (t *trial) reshaped(shape string) *trial {
	v := t.variant(func(c *model.Case) {
		for i := range c.Arguments {
			c.Arguments[i].Column = shape[i] == 'c'
		}
	})
	v.assembled, v.spark.Nullable = true, model.Unestablished
	return v
}

func (t *trial) keeping(keep func(row int) bool) *trial {
	rows := func(values []model.Value) (kept []model.Value) {
		for row, value := range values {
			if keep(row) {
				kept = append(kept, value)
			}
		}
		return kept
	}
	v := t.reshaped(shapeOf(t.Case))
	for i, a := range v.Arguments {
		if a.Column {
			v.Arguments[i].Values = rows(a.Values)
		}
	}
	v.spark.Values = rows(v.spark.Values)
	return v
}

// smallerValues asks a live Spark about the call with fewer rows or items.
func (p *functionProbe) smallerValues(ctx context.Context, t *trial) ([]*trial, error) {
	var smaller []*trial
	if rows := rowCount(t.Case); rows > 1 {
		for dropped := range rows {
			smaller = append(smaller, t.keeping(func(row int) bool { return row != dropped }))
		}
	}
	for i, a := range t.Arguments {
		if len(a.Values) != 1 {
			continue
		}
		for _, part := range partsOf(a.Values[0]) {
			smaller = append(smaller, t.variant(func(c *model.Case) { c.Arguments[i].Values = []model.Value{part} }))
		}
	}
	answers, err := p.run.Oracle.Ask(ctx, casesOf(smaller))
	for i, answer := range answers {
		smaller[i].spark, smaller[i].assembled = answer, false
	}
	return smaller, err
}

// partsOf halves a container, and takes one item off either end. A text keeps
// its characters, since a part of a pattern or a URL tends to fail for another cause.
func partsOf(v model.Value) (parts []model.Value) {
	width := map[model.Type]int{"array": 1, "map": 2}[v.Type.Base()]
	if width == 0 || len(v.Items) <= width || !sql.Known(v) {
		return nil
	}
	half := len(v.Items) / width / 2 * width
	for _, items := range [][]model.Value{v.Items[:half], v.Items[half:], v.Items[width:], v.Items[:len(v.Items)-width]} {
		parts = append(parts, model.Value{Type: v.Type, Items: items})
	}
	return parts
}
