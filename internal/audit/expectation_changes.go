package audit

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// ChangedAnswer is one call to which two releases' tests record different outcomes.
type ChangedAnswer struct {
	// Kind is ChangeError if both fail, ChangeTypes if the result's type differs
	// or one side refuses the call, and otherwise ChangeBehaviour.
	Kind          model.ChangeKind
	Before, After model.Case
}

// ChangedAnswers finds the calls that two releases make in the same mode and
// settings with another value, type or error class. They come in the later
// release's order, once each, and sql.Call can print every one.
func ChangedAnswers(before, after []model.Case) []ChangedAnswer {
	earlier, _ := steadyCases(before)
	later, keys := steadyCases(after)
	var changed []ChangedAnswer
	for _, key := range keys {
		old, inBoth := earlier[key]
		current, steady := later[key]
		if kind := outcomeChange(old.Outcome, current.Outcome); inBoth && steady && kind != "" {
			changed = append(changed, ChangedAnswer{Kind: kind, Before: old, After: current})
		}
	}
	return changed
}

// steadyCases indexes cases by all that decides their outcome. A call that has
// two outcomes within one release depends on something else, and is left out.
func steadyCases(cases []model.Case) (byCall map[string]model.Case, keys []string) {
	byCall = map[string]model.Case{}
	var unsteady []string
	for _, c := range cases {
		if !c.Whole || c.ANSI == model.Unestablished || len(c.Arguments) == 0 {
			continue
		}
		query, known := sql.Call(c)
		if !known {
			continue
		}
		// Each kind of test shows outcomes in its own way. Maps print in the order of their keys.
		key := fmt.Sprint(c.Origin.Kind, c.ANSI, decisiveSettings(c.Settings), query)
		if first, seen := byCall[key]; !seen {
			byCall[key], keys = c, append(keys, key)
		} else if outcomeChange(first.Outcome, c.Outcome) != "" {
			unsteady = append(unsteady, key)
		}
	}
	for _, key := range unsteady {
		delete(byCall, key)
	}
	return byCall, keys
}

func outcomeChange(before, after model.Outcome) model.ChangeKind {
	switch {
	case before.Error && after.Error:
		if before.ErrorClass != after.ErrorClass && before.ErrorClass != "" && after.ErrorClass != "" {
			return model.ChangeError
		}
	case before.Rejected != after.Rejected, before.Type != after.Type && before.Type != "" && after.Type != "":
		return model.ChangeTypes
	case before.Error != after.Error:
		return model.ChangeBehaviour
	case len(before.Values) == len(after.Values) && !slices.EqualFunc(before.Values, after.Values, mayBeSame):
		return model.ChangeBehaviour
	}
	return ""
}

func mayBeSame(a, b model.Value) bool {
	if a.Opaque || b.Opaque {
		return true
	}
	return a.Null == b.Null && strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text) && slices.EqualFunc(a.Items, b.Items, mayBeSame)
}
