package probe

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// trial is a case with both answers.
type trial struct {
	model.Case
	spark, engine model.Answer
	differences   []Difference
	// asked is set once the engine has answered.
	asked bool
	// twin is the same call in the other mode, if Spark answered that.
	twin *trial
	// assembled marks columns whose expected rows are Spark's answers to calls on constants.
	assembled bool
}

func (t *trial) settle(engine model.Answer) {
	t.engine, t.asked = engine, true
	t.differences = Compare(t.Case, t.spark, engine)
	if t.assembled {
		t.differences = slices.DeleteFunc(t.differences, func(d Difference) bool { return !d.Aspect.ofResult() })
	}
}

// ofResult tells the aspects of what a query gives from those of how it is declared or worded.
func (a Aspect) ofResult() bool { return a != Type && a != Nullability && a != ErrorText }

// compared reports whether both answers are evidence.
func (t *trial) compared() bool { return t.asked && Binding(t.spark) && Exercised(t.engine) }

// aspect is the worst way in which the answers differ, or empty.
func (t *trial) aspect() Aspect {
	if len(t.differences) == 0 {
		return ""
	}
	return t.differences[0].Aspect
}

func (t *trial) has(aspect Aspect) bool {
	return slices.ContainsFunc(t.differences, func(d Difference) bool { return d.Aspect == aspect })
}

// wrong reports whether the engine's result is not Spark's.
func (t *trial) wrong() bool { return t.aspect() != "" && t.aspect().ofResult() }

func (t *trial) right() bool { return t.compared() && !t.wrong() }

// onlyInThisMode reports whether the engine has the same call right in the other mode.
func (t *trial) onlyInThisMode() bool { return t.twin != nil && t.twin.right() }

// modeMatters reports whether Spark's result depends on the mode.
func (t *trial) modeMatters() bool {
	return t.twin != nil && !sameResult(t.Function, t.spark, t.twin.spark)
}

func sameResult(function string, a, b model.Answer) bool {
	return (a.Failure == nil) == (b.Failure == nil) && sameItems(function, a.Values, b.Values)
}

func raisesAt(answer model.Answer, phase model.Stage) bool {
	return answer.Failure != nil && answer.Failure.Phase == phase
}

// rowWise reports whether each row's result depends on that row alone.
func rowWise(c model.Case) bool { return c.Kind == "" || c.Kind == model.Scalar }

func hasColumns(c model.Case) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Column })
}

func rowCount(c model.Case) int {
	rows := 1
	for _, a := range c.Arguments {
		rows = max(rows, len(a.Values))
	}
	return rows
}

// shapeOf has "c" for each column and "s" for each scalar.
func shapeOf(c model.Case) string {
	shape := []byte(strings.Repeat("s", len(c.Arguments)))
	for i, a := range c.Arguments {
		if a.Column {
			shape[i] = 'c'
		}
	}
	return string(shape)
}

// typeOf drops the parameters of decimals, which a signature does not tell apart.
func typeOf(a model.Argument) model.Type {
	t := a.Type
	if t == "" && len(a.Values) > 0 {
		t = a.Values[0].Type
	}
	if strings.Contains(string(t), "decimal(") {
		return model.Type(decimalParameters().ReplaceAllString(string(t), "decimal"))
	}
	return t
}

// signatureOf lists the arguments' types, and a cast's target.
func signatureOf(c model.Case) string {
	types := make([]string, len(c.Arguments))
	for i, a := range c.Arguments {
		types[i] = string(typeOf(a))
	}
	text := "(" + strings.Join(types, ", ") + ")"
	if c.Target != "" {
		text += " to " + string(typeOf(model.Argument{Type: c.Target}))
	}
	return text
}

func settingsKey(c model.Case) string {
	if len(c.Settings) == 0 {
		return ""
	}
	return fmt.Sprint(c.Settings)
}

func where(trials []*trial, keep func(*trial) bool) []*trial {
	var kept []*trial
	for _, t := range trials {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// firstOfEach keeps the first few trials of each key.
func firstOfEach(trials []*trial, most int, key func(*trial) string) []*trial {
	var kept []*trial
	for _, group := range model.GroupBy(trials, key) {
		kept = append(kept, first(group, most)...)
	}
	return kept
}

func casesOf(trials []*trial) []model.Case {
	cases := make([]model.Case, len(trials))
	for i, t := range trials {
		cases[i] = t.Case
	}
	return cases
}
