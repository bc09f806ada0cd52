package flow

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// table holds the outcomes of one arity: a row for each shape, a column for each list of types.
type table [][]outcome

// shapesOf lists all scalars, all arrays, and the mixtures: each of them for up
// to three arguments, and beyond that those in which one argument differs.
func shapesOf(arity int) [][]bool {
	shapes := [][]bool{make([]bool, arity), slices.Repeat([]bool{true}, arity)}
	for _, others := range []bool{false, true} {
		for position := range arity {
			shape := slices.Repeat([]bool{others}, arity)
			shape[position] = !others
			if !slices.ContainsFunc(shapes, func(known []bool) bool { return slices.Equal(known, shape) }) {
				shapes = append(shapes, shape)
			}
		}
	}
	return shapes
}

// maxSamples is how many lists of types are tried with a NULL, or with a mixed shape that one of them passes.
const maxSamples = 6

func (a *analysis) tabulate(overloads []call) table {
	var outcomes table
	for at, shape := range shapesOf(len(overloads[0].types)) {
		var row []outcome
		for _, overload := range overloads {
			if at > 1 && len(row) == maxSamples && slices.ContainsFunc(row, succeeds) {
				break
			}
			overload.columns = shape
			if at > 1 && outcomes[0][len(row)].uniform {
				same := outcomes[0][len(row)]
				same.call = &overload
				row = append(row, same)
			} else {
				row = append(row, a.evaluate(overload))
			}
		}
		outcomes = append(outcomes, row)
	}
	return outcomes
}

func succeeds(o outcome) bool { return o.failure == nil }

// typedOnly leaves out the calls with an untyped NULL, which often return before any arm is chosen.
func typedOnly(row []outcome) []outcome {
	return slices.DeleteFunc(slices.Clone(row), func(o outcome) bool { return o.call.hasUntypedNull() })
}

func (a *analysis) judge(outcomes table, into *model.Implementation) {
	var handled, refused table
	for _, row := range outcomes {
		if typed := typedOnly(row); slices.ContainsFunc(typed, succeeds) {
			handled = append(handled, row)
		} else if len(typed) > 0 {
			refused = append(refused, typed)
		}
	}
	if len(handled) == 0 {
		into.Doubt(model.FactShapes, "no call was seen to succeed, so something else must evaluate it")
		return
	}
	entry := a.function.Invoke.Node.Location()
	for _, row := range handled {
		if slices.ContainsFunc(typedOnly(row), func(o outcome) bool { return succeeds(o) && o.followed }) {
			into.Shapes = append(into.Shapes, model.Shape{Columns: row[0].call.columns, Handled: true, Location: entry})
		} else {
			into.Doubt(model.FactShapes, "the arguments are handed to code that was not followed")
		}
		a.judgeTypes(row, handled)
		a.judgeNulls(row)
	}
	for _, row := range refused {
		into.Shapes = append(into.Shapes, model.Shape{Columns: row[0].call.columns, Location: row[0].failure.node.Location()})
		a.reportShape(row, handled)
	}
	if len(into.Shapes) > 0 && into.Evidence[model.FactShapes] == nil {
		into.Cite(model.FactShapes, entry)
	}
}

// reportShape folds the shapes that fail because one argument must be a scalar.
func (a *analysis) reportShape(row []outcome, handled table) {
	shape := row[0].call.columns
	rule, subject := "shape-without-arm", shapeName(shape)
	var positions []int
	for position, isColumn := range shape {
		if !isColumn {
			continue
		}
		if !slices.ContainsFunc(handled, func(other []outcome) bool { return other[0].call.columns[position] }) {
			rule, subject, positions = "column-refused", argumentNames(position), []int{position}
			break
		}
		positions = append(positions, position)
	}
	for _, o := range row {
		a.report(rule, subject, o.failure.node, map[string]string{"argument": subject, "shape": subject}, o.call.trigger(model.Unestablished, positions))
	}
}

func shapeName(columns []bool) string {
	names := make([]string, len(columns))
	for position, isColumn := range columns {
		names[position] = map[bool]string{false: "scalar", true: "array"}[isColumn]
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func typeNames(types []*arrowType) string {
	names := make([]string, len(types))
	for position, arrow := range types {
		names[position] = arrow.String()
	}
	return strings.Join(names, ", ")
}

// judgeTypes reports the calls of one shape that fail for their types.
func (a *analysis) judgeTypes(row []outcome, handled table) {
	for at, o := range row {
		positions := blame(o, row)
		if positions == nil {
			continue
		}
		blamed := o.call.types[positions[0]]
		rule := "type-without-arm"
		switch {
		case o.failure.panics:
			rule = "type-panics"
		case blamed.Name == nullType:
			rule = "untyped-null-without-arm"
		case slices.ContainsFunc(handled, func(other []outcome) bool { return at < len(other) && succeeds(other[at]) && other[at].followed }):
			rule = "type-without-arm-in-shape"
		}
		detail := map[string]string{"argument": argumentNames(positions[0]), "type": blamed.String(), "shape": shapeName(o.call.columns)}
		a.report(rule, blamed.String(), o.failure.node, detail, o.call.trigger(model.Unestablished, positions))
	}
}

// blame returns where a failing call differs from the nearest that succeeds, if it has one type in all those places.
func blame(failing outcome, row []outcome) (positions []int) {
	if succeeds(failing) {
		return nil
	}
	for _, other := range typedOnly(row) {
		if differing := differences(failing.call, other.call); succeeds(other) && (positions == nil || len(differing) < len(positions)) {
			positions = differing
		}
	}
	types := failing.call.types
	if slices.ContainsFunc(positions, func(position int) bool { return types[position] != types[positions[0]] }) {
		return nil
	}
	return positions
}

func differences(a, b *call) (positions []int) {
	for position := range a.types {
		if a.types[position] != b.types[position] {
			positions = append(positions, position)
		}
	}
	return positions
}

// judgeNulls makes each scalar NULL in turn, in the most usual calls that succeed without one.
func (a *analysis) judgeNulls(row []outcome) {
	for _, o := range row[:min(len(row), maxSamples)] {
		for position, isColumn := range o.call.columns {
			if isColumn || o.uniform || !succeeds(o) || o.call.oddity() > 0 || o.call.types[position].Native == "" {
				continue
			}
			withNull := *o.call
			withNull.null = position
			if failure := a.evaluate(withNull).failure; failure != nil {
				subject := argumentNames(position)
				a.report("null-refused", subject, failure.node, map[string]string{"argument": subject}, withNull.trigger(model.Unestablished, []int{position}, "null"))
			}
		}
	}
}

func (a *analysis) judgeNullOrder(arity int, into *model.Implementation) {
	late := slices.IndexFunc(a.hazards, func(h model.Hazard) bool { return h.Rule == ruleNullLate })
	switch {
	case late >= 0:
		into.NullFirst = model.No
		into.Cite(model.FactNullOrder, a.hazards[late].Location)
	case len(a.validations) > 0 && arity > 1:
		into.NullFirst = model.Yes
		slices.SortFunc(a.validations, model.Location.Compare)
		into.Cite(model.FactNullOrder, slices.Compact(a.validations)...)
	case arity > 1:
		into.Doubt(model.FactNullOrder, "no error was traced to one argument's value")
	default:
		into.NullFirst = model.Yes
		into.Cite(model.FactNullOrder, a.function.Invoke.Node.Location())
	}
}
