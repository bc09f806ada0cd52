package change

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Answer is one call to which two releases' tests record different outcomes, in the same mode and settings.
type Answer struct {
	Kind          model.ChangeKind
	Before, After model.Case
}

// answers gives one change for each way in which outcomes changed, with every such call as evidence.
func (c *comparison) answers(answers []Answer) {
	if c.from.TestsLost || c.to.TestsLost {
		c.doubt(model.FactTests, "some of Spark's tests were not found")
	}
	groups := map[string][]Answer{}
	var order []string
	for _, answer := range answers {
		before, after := answer.Before.Outcome, answer.After.Outcome
		key := fmt.Sprint(answer.Kind, before.Error, after.Error, before.ErrorClass, " ", after.ErrorClass)
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], answer)
	}
	for _, key := range order {
		first := groups[key][0]
		query, _ := sql.Call(first.After)
		change := model.Change{
			Kind: first.Kind, Fact: model.FactTests, SQL: query, ANSI: first.After.ANSI,
			Summary: fmt.Sprintf("a call that gave %s gives %s", outcome(first.Before.Outcome), outcome(first.After.Outcome)),
		}
		if others := len(groups[key]) - 1; others > 0 {
			change.Summary += fmt.Sprintf(", and %d more changed likewise", others)
		}
		for _, answer := range groups[key] {
			change.Before, change.After = append(change.Before, answer.Before.Origin.Location), append(change.After, answer.After.Origin.Location)
		}
		c.add(change)
	}
}

func outcome(o model.Outcome) string {
	if o.Error {
		return strings.TrimSpace("the error " + o.ErrorClass)
	}
	values := make([]string, len(o.Values))
	for i, value := range o.Values {
		values[i] = value.String()
	}
	text := cmp.Or(listed(values), "a value")
	if o.Type != "" {
		text += " (" + string(o.Type) + ")"
	}
	return text
}

// Answers digests the whole calls among a function's cases, for SparkFunction.Answers.
func Answers(cases []model.Case) (digests []uint64) {
	for _, c := range cases {
		if query, known := sql.Call(c); c.Whole && known {
			outcome, _ := json.Marshal(c.Outcome) // plain data
			call := model.Digest(fmt.Sprint(c.Origin.Kind, c.ANSI, query))
			digests = append(digests, uint64(call)<<outcomeBits|uint64(model.Digest(string(outcome))))
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// outcomeBits is how much of a digest stands for the outcome. The rest stands for the call.
const outcomeBits = 32

// MayAnswerOtherwise is false if no call that both releases test has another
// outcome, so that their tests need not be read.
func MayAnswerOtherwise(before, after *model.SparkFunction) bool {
	return slices.ContainsFunc(after.Answers, func(digest uint64) bool {
		call := digest >> outcomeBits
		at, _ := slices.BinarySearch(before.Answers, call<<outcomeBits)
		for ; at < len(before.Answers) && before.Answers[at]>>outcomeBits == call; at++ {
			if before.Answers[at] != digest {
				return true
			}
		}
		return false
	})
}
