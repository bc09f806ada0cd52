package probe

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// The sizes of what is assembled for each function.
const (
	rowsInColumn = 16
	// queriesOfWidest is for the shape with most columns, and queriesOfMixed for each other.
	queriesOfWidest = 60
	queriesOfMixed  = 24
	errorsInShape   = 8
	// encodedSignatures is how many signatures are tried in other encodings.
	encodedSignatures = 5
)

// arrowReader is an engine whose input can be sliced, and given in Arrow's other encodings.
type arrowReader interface{ ReadsArrow() bool }

// assemble makes columns of the constant calls that the engine has right, so
// that whatever it gets wrong in them is down to the shape, the slice or the encoding.
func (p *functionProbe) assemble() []*trial {
	right := where(p.trials, func(t *trial) bool { return t.right() && rowWise(t.Case) && !hasColumns(t.Case) && repeatable(t.Case) })
	right = where(right, p.sameAsColumn)
	values := where(right, func(t *trial) bool { return len(t.spark.Values) == 1 && !p.seeded(t) })
	failures := firstOfEach(where(right, func(t *trial) bool { return raisesAt(t.spark, model.Execution) }), 1,
		func(t *trial) string { return fmt.Sprint(t.ANSI, t.spark.Failure.Class, signatureOf(t.Case)) })
	random := rand.New(rand.NewPCG(p.run.Seed, 0))
	shapes := p.acceptedShapes()
	var columns []*trial
	for _, shape := range shapes {
		fits := func(t *trial) bool { return len(t.Arguments) == len(shape) }
		most := queriesOfWidest
		if slices.ContainsFunc(shapes, func(other string) bool {
			return len(other) == len(shape) && strings.Count(other, "c") > strings.Count(shape, "c")
		}) {
			most = queriesOfMixed
		}
		for _, rows := range deal(where(values, fits), shape, most, random) {
			columns = append(columns, stack(rows, shape))
		}
		for _, t := range first(where(failures, fits), errorsInShape) {
			columns = append(columns, stack([]*trial{t}, shape))
		}
	}
	if reader, ok := p.engine.(arrowReader); !ok || !reader.ReadsArrow() {
		return columns
	}
	// A function of all its rows keeps the columns that Spark answered.
	whole := where(p.trials, func(t *trial) bool {
		return t.right() && !rowWise(t.Case) && hasColumns(t.Case) && t.spark.Failure == nil
	})
	for _, t := range firstOfEach(whole, 2, func(t *trial) string { return signatureOf(t.Case) }) {
		columns = append(columns, t.unasked())
	}
	for _, t := range columns {
		t.Sliced = rowCount(t.Case) > 1 && t.Kind != model.Window // A window's sort makes new arrays.
	}
	return slices.Concat(columns, p.encodings(values), p.encodings(columns))
}

// sameAsColumn reports whether Spark's answer to constants also holds for a row of columns.
func (p *functionProbe) sameAsColumn(t *trial) bool {
	// Spark folds a call with a constant NULL before it casts the other arguments. In a column it may cast first, and raise.
	foldedFirst := hasNull(t.Case) && p.coerced(t.Case)
	// A literal takes on the collation beside it, and a column keeps its own.
	collated := involves(t.Case, "collate") && anyValue(t.Case, func(v model.Value) bool { return v.Type == "string" })
	return !foldedFirst && !collated && !comparison().OnlyAsConstants.match(t.Case)
}

// seeded is Seeded, and also holds for any function that Spark declares nondeterministic.
func (p *functionProbe) seeded(t *trial) bool {
	return Seeded(t.Function) || p.Spark.Deterministic == model.No
}

// acceptedShapes are those in which Spark took a call, with at least one column.
func (p *functionProbe) acceptedShapes() []string {
	var shapes []string
	for _, t := range p.trials {
		if rowWise(t.Case) && hasColumns(t.Case) && t.spark.Failure == nil {
			shapes = append(shapes, shapeOf(t.Case))
		}
	}
	slices.Sort(shapes)
	return slices.Compact(shapes)
}

// deal divides calls into those that can be the rows of one query. If they make
// too many queries, it keeps the longest, some with a NULL scalar, and some by chance.
func deal(calls []*trial, shape string, most int, random *rand.Rand) [][]*trial {
	var queries [][]*trial
	for _, group := range model.GroupBy(calls, func(t *trial) string { return queryKey(t, shape) }) {
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
		queries = slices.AppendSeq(queries, slices.Chunk(group, rowsInColumn))
	}
	if len(queries) <= most {
		return queries
	}
	random.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	slices.SortStableFunc(queries, func(a, b []*trial) int { return cmp.Compare(len(b), len(a)) })
	rest := queries[most/2:]
	random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	front := 0
	for i, rows := range rest {
		if front < most/6 && hasNullScalar(rows[0], shape) {
			rest[front], rest[i] = rest[i], rest[front]
			front++
		}
	}
	return queries[:most]
}

func hasNullScalar(t *trial, shape string) bool {
	for i, a := range t.Arguments {
		if shape[i] == 's' && a.Values[0].Null {
			return true
		}
	}
	return false
}

// queryKey is equal for calls that differ only in the values of the shape's columns.
func queryKey(t *trial, shape string) string {
	parts := []string{t.ANSI.String(), settingsKey(t.Case), string(t.Target), string(t.spark.Type)}
	for i, a := range t.Arguments {
		if parts = append(parts, string(a.Values[0].Type)); shape[i] == 's' {
			literal, _ := sql.Literal(a.Values[0])
			parts = append(parts, literal)
		}
	}
	return strings.Join(parts, "\x00")
}

// stack makes one query of constant calls.
func stack(rows []*trial, shape string) *trial {
	t := rows[0].unasked()
	t.assembled, t.spark.Nullable, t.spark.Values = true, model.Unestablished, nil
	for i := range t.Arguments {
		if a := &t.Arguments[i]; shape[i] == 'c' {
			a.Column, a.Values = true, nil
			for _, row := range rows {
				a.Values = append(a.Values, row.Arguments[i].Values[0])
			}
		}
	}
	for _, row := range rows {
		t.spark.Values = append(t.spark.Values, row.spark.Values...)
	}
	return t
}

// encodings tries a few calls of each shape with one argument in another encoding, and with all in it.
func (p *functionProbe) encodings(trials []*trial) (encoded []*trial) {
	trials = where(trials, func(t *trial) bool {
		return t.spark.Failure == nil && !p.coerced(t.Case) && slices.ContainsFunc(t.spark.Values, func(v model.Value) bool { return !v.Null })
	})
	for _, ofShape := range model.GroupBy(trials, func(t *trial) string { return shapeOf(t.Case) }) {
		samples := firstOfEach(ofShape, 1, func(t *trial) string { return signatureOf(t.Case) })
		for _, t := range first(samples, encodedSignatures) {
			encoded = append(encoded, encodingsOf(t)...)
		}
	}
	return encoded
}

func encodingsOf(t *trial) (encoded []*trial) {
	// A scalar after the first is a literal in practice, which has the usual encoding.
	takers := map[string][]int{}
	var encodings []string
	for i, a := range t.Arguments {
		for _, encoding := range sql.Encodings(a.Values[0].Type) {
			if a.Column || i == 0 && !hasColumns(t.Case) {
				if takers[encoding] = append(takers[encoding], i); len(takers[encoding]) == 1 {
					encodings = append(encodings, encoding)
				}
			}
		}
	}
	for _, encoding := range encodings {
		choices := slices.Collect(slices.Chunk(takers[encoding], 1))
		if len(choices) > 1 {
			choices = append(choices, takers[encoding])
		}
		for _, positions := range choices {
			encoded = append(encoded, t.variant(func(c *model.Case) {
				for _, i := range positions {
					c.Arguments[i].Encoding = encoding
				}
			}))
		}
	}
	return encoded
}
