package scala

import (
	"slices"

	"sparkaudit/internal/scala/eval"
)

const tooManyRuns = "it depends on too many combinations of types and settings"

// eachCall asks a question of every way in which a call can be built. What ask
// returns is called if Spark then accepts the call. The result is false if there were too many.
func (d *description) eachCall(ask func(*call) (accept func())) bool {
	complete := true
	for _, arity := range d.arities {
		complete = d.Explore(maxRuns, func(r *eval.Run) bool {
			if c := d.build(r, arity); c.root != nil {
				accept := ask(c)
				if d.parserOnly || r.Possible(c.accepted) {
					accept()
				}
			}
			return true
		}) && complete
	}
	return complete
}

// tally collects the answers that runs give to one question.
type tally[T comparable] struct {
	all []T
	// sure are the answers of runs that made no guess.
	sure  []T
	guess *eval.Unknown
}

func (t *tally[T]) add(answer T, guess *eval.Unknown) {
	t.all = appendNew(t.all, answer)
	if guess == nil {
		t.sure = appendNew(t.sure, answer)
	} else if t.guess == nil {
		t.guess = guess
	}
}

// only returns the answer on which all runs agree.
func (t *tally[T]) only() (answer T, agreed bool) {
	if len(t.all) == 1 {
		return t.all[0], true
	}
	return answer, false
}

func (t *tally[T]) has(answer T) bool { return slices.Contains(t.all, answer) }

// differs reports whether runs that made no guess disagree.
func (t *tally[T]) differs() bool { return len(t.sure) > 1 }
