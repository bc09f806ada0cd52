package probe

import (
	"slices"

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

// unasked is a copy that the engine has yet to answer.
func (t *trial) unasked() *trial {
	v := &trial{Case: t.Case, spark: t.spark, assembled: t.assembled}
	v.Arguments = slices.Clone(t.Arguments)
	return v
}

// variant is an unasked trial of an edited case, with the same answer from Spark.
func (t *trial) variant(edit func(*model.Case)) *trial {
	v := t.unasked()
	edit(&v.Case)
	return v
}

// mode is "on" or "off".
func (t *trial) mode() string {
	return map[model.Flag]string{model.Yes: "on", model.No: "off"}[t.ANSI]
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
