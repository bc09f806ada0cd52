package change

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
)

// AffectedTests picks, from an engine's calls of a function, the tests whose expectations a change bears on.
func AffectedTests(change model.Change, functions [2]*model.SparkFunction, answers []Answer, tests []model.Case) []model.AffectedTest {
	changed := map[string][]model.Flag{}
	for _, answer := range answers {
		if slices.Contains(change.After, answer.After.Origin.Location) {
			for _, row := range rows(answer.After) {
				changed[row] = append(changed[row], answer.After.ANSI)
			}
		}
	}
	var affected []model.AffectedTest
	for _, test := range tests {
		// Of a call on several rows, any one may be the row whose answer changed.
		same := slices.ContainsFunc(rows(test), func(row string) bool {
			return changed[row] != nil && (functions[1].ANSISensitive == model.No || slices.Contains(changed[row], test.ANSI))
		})
		if !same && !bearsOn(change, functions, test) {
			continue
		}
		at := slices.IndexFunc(affected, func(known model.AffectedTest) bool { return known.Location == test.Origin.Location })
		if at < 0 {
			at, affected = len(affected), append(affected, model.AffectedTest{Location: test.Origin.Location})
		}
		affected[at].SameCall = affected[at].SameCall || same
	}
	slices.SortStableFunc(affected, func(a, b model.AffectedTest) int { return a.Compare(b.Location) })
	return affected
}

// rows spells the arguments of a call on each row. It leaves out their types, since dialects type a bare number differently.
func rows(call model.Case) (spelled []string) {
	count := 1
	for _, argument := range call.Arguments {
		if len(argument.Values) == 0 || slices.ContainsFunc(argument.Values, func(v model.Value) bool { return v.Opaque }) {
			return nil
		}
		count = max(count, len(argument.Values))
	}
	for row := range count {
		text := string(call.Target)
		for _, argument := range call.Arguments {
			text += fmt.Sprint(" ", argument.Values[min(row, len(argument.Values)-1)])
		}
		spelled = append(spelled, text)
	}
	return spelled
}

// bearsOn reports whether a test expects something of the sort that changed.
func bearsOn(change model.Change, functions [2]*model.SparkFunction, test model.Case) bool {
	switch {
	case change.Kind == model.ChangeRemoved:
		return true
	case change.Fact == model.FactTests:
		return false
	case change.Kind == model.ChangeError:
		return test.Outcome.Error
	case change.Fact == model.FactSignature:
		return admits(functions[0], test) != admits(functions[1], test)
	case change.Kind == model.ChangeNullability:
		return slices.Contains(test.Asserts, model.FactNullable)
	case change.Fact == model.FactResultType:
		return !test.Outcome.Error
	case change.Kind == model.ChangeANSI:
		return test.ANSI == model.Yes
	}
	return change.Kind == model.ChangeBehaviour
}

// admits reports whether a signature takes a call's arguments without a cast, as far as their types are known.
func admits(function *model.SparkFunction, call model.Case) bool {
	return slices.ContainsFunc(function.Signatures, func(signature model.Signature) bool {
		for position, argument := range call.Arguments {
			parameter, _ := signature.Parameter(position)
			if base := argument.Type.Base(); base != "" && base != "void" && len(parameter.Types) > 0 && !slices.Contains(parameter.Types, base) {
				return false
			}
		}
		return signature.Takes(len(call.Arguments))
	})
}
