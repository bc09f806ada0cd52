package survey

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/sql"
)

// OtherRecordings are the recorded answers of the releases besides the baseline.
func (s *Sources) OtherRecordings() (others []oracle.Spark) {
	for _, catalog := range s.Catalogs {
		if other, err := recorded.Builtin().Oracle(catalog.Release.Name); err == nil && catalog != s.Baseline {
			others = append(others, other)
		}
	}
	return others
}

// recordedAnswers looks up a call of a function. It finds nothing for a release whose source is not the one that was run.
func recordedAnswers(catalog *spark.Catalog, name string) func(model.Case) (model.Answer, bool) {
	sheet := sync.OnceValue(func() *recorded.Sheet {
		if !catalog.AsReleased(name) {
			return &recorded.Sheet{}
		}
		return recorded.Builtin().Sheet(name)
	})
	return func(c model.Case) (answer model.Answer, found bool) {
		c.Function = name
		position, found := sheet().Find(c)
		if found {
			answer, found = sheet().Answer(catalog.Release.Name, position, c.ANSI)
		}
		return answer, found && probe.Binding(answer)
	}
}

func answersNull(answerTo func(model.Case) (model.Answer, bool), name string, position int) bool {
	return slices.ContainsFunc(recorded.Builtin().Calls(name), func(c model.Case) bool {
		if position >= len(c.Arguments) || !c.Arguments[position].Values[0].Null {
			return false
		}
		answer, found := answerTo(c)
		return found && len(answer.Values) > 0 && !answer.Values[0].Null
	})
}

// changedAnswers shows, for each kind of change, the shortest call on a function's own types that real runs of two releases answered differently.
func changedAnswers(name string, from, to *spark.Catalog) (changes []model.Change) {
	if !from.AsReleased(name) || !to.AsReleased(name) {
		return nil
	}
	sheet, function := recorded.Builtin().Sheet(name), to.Function(name)
	shown, counts := map[model.ChangeKind]model.Change{}, map[model.ChangeKind]int{}
	for position, c := range recorded.Builtin().Calls(name) {
		for _, ansi := range []model.Flag{model.Yes, model.No} {
			if sheet.Which(from.Release.Name, position, ansi) == sheet.Which(to.Release.Name, position, ansi) || probe.Coerced(function, c) {
				continue
			}
			before, _ := sheet.Answer(from.Release.Name, position, ansi)
			after, _ := sheet.Answer(to.Release.Name, position, ansi)
			kind := changeBetween(c, before, after)
			query, _ := sql.Call(c)
			query = model.Witness{SQL: query, Settings: c.Settings}.Script()
			if counts[kind]++; kind != "" && (counts[kind] == 1 || len(query) < len(shown[kind].SQL)) {
				shown[kind] = model.Change{
					Function: name, Kind: kind, Fact: model.FactAnswers, From: from.Release.Name, To: to.Release.Name, SQL: query, ANSI: ansi,
					Summary: fmt.Sprintf("when run, a call that gave %s gives %s", before.Typed(), after.Typed()),
				}
			}
			break
		}
	}
	for kind, change := range shown {
		if counts[kind] > 1 {
			change.Summary += fmt.Sprintf(", and %d more recorded calls changed", counts[kind]-1)
		}
		changes = append(changes, change)
	}
	slices.SortFunc(changes, func(a, b model.Change) int { return cmp.Compare(a.Kind, b.Kind) })
	return changes
}

// changeBetween is empty where only the wording of an error moved, or where a release does not take the call: the signatures tell of that.
func changeBetween(c model.Case, before, after model.Answer) model.ChangeKind {
	ran := func(a model.Answer) bool {
		return probe.Binding(a) && (a.Failure == nil && a.Type != "" || a.Failure != nil && a.Failure.Phase == model.Execution)
	}
	if !ran(before) || !ran(after) {
		return ""
	}
	if before.Failure != nil && after.Failure != nil {
		return map[bool]model.ChangeKind{true: model.ChangeError}[before.Failure.Class != after.Failure.Class]
	}
	for _, difference := range probe.Compare(c, before, after) {
		switch difference.Aspect {
		case probe.Type:
			return model.ChangeTypes
		case probe.Nullability:
		default:
			return model.ChangeBehaviour
		}
	}
	return ""
}
