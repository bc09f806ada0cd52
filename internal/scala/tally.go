package scala

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
)

// tally collects the answers that runs give to one question.
type tally[T comparable] struct {
	all []T
	// sure are the answers of runs that made no guess.
	sure  []T
	guess *eval.Unknown
	// partial is set if there were too many runs to try.
	partial bool
}

func (t *tally[T]) add(value T, guess *eval.Unknown) {
	t.all = distinct.Append(t.all, value)
	if guess == nil {
		t.sure = distinct.Append(t.sure, value)
	} else if t.guess == nil {
		t.guess = guess
	}
}

// only returns the answer on which all runs agree.
func (t *tally[T]) only() (value T, agreed bool) {
	if len(t.all) == 1 && !t.partial {
		return t.all[0], true
	}
	return value, false
}

// differs reports whether runs that made no guess disagree.
func (t *tally[T]) differs() bool { return len(t.sure) > 1 }

// survey puts a question to every way in which a call can be built, until sure answers
// differ. The question may pass over a run. Whether Spark then accepts a call is
// costly to find, so it is tested only for a run whose answer is news.
func survey[T comparable](d *description, ask func(*call) (value T, counts bool)) *tally[T] {
	t := &tally[T]{}
	for _, arity := range d.arities {
		if t.differs() {
			break
		}
		complete := d.Explore(maxRuns, func(r *eval.Run) bool {
			c := d.build(r, arity)
			if c.root == nil {
				return true
			}
			value, counts := ask(c)
			guess := c.Guess
			news := !slices.Contains(t.sure, value) && (guess == nil || !slices.Contains(t.all, value))
			if counts && news && r.Possible(func() bool { return d.accepts(c) }) {
				t.add(value, guess)
			}
			return !t.differs()
		})
		t.partial = t.partial || !complete
	}
	return t
}

// whyNot gives the reason for which a survey found no one answer.
func whyNot[T comparable](d *description, t *tally[T], otherwise string) string {
	switch {
	case t.guess != nil && !t.differs():
		return d.explain(t.guess)
	case t.partial:
		return "it depends on too many combinations of types and settings"
	}
	return otherwise
}

func flagOf(t *tally[bool]) model.Flag {
	if truth, agreed := t.only(); agreed {
		return model.FlagOf(truth)
	}
	return model.Unestablished
}
