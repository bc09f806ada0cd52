package change

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
)

func (c *comparison) signatures() {
	if !c.established(model.FactSignature, func(f *model.SparkFunction) bool { return len(f.Signatures) > 0 }) {
		return
	}
	// Two more than the longest signature shows whether a call may go on, singly or in pairs.
	longest := 0
	for _, signature := range slices.Concat(c.before.Signatures, c.after.Signatures) {
		longest = max(longest, len(signature.Parameters)+2)
	}
	before, after := arities(c.before, longest), arities(c.after, longest)
	if !slices.Equal(before, after) {
		c.changed(model.ChangeTypes, model.FactSignature, "takes %s arguments, and took %s", spellArities(after, longest), spellArities(before, longest))
	}
	// Where neither class declares casts, the analyser's rules decide, and those are not compared.
	switch was, is := c.before.ImplicitCasts, c.after.ImplicitCasts; {
	case was == is:
	case was == model.Unestablished || is == model.Unestablished:
		c.doubt(model.FactSignature, "only one release says whether arguments are cast implicitly")
	default:
		c.changed(model.ChangeTypes, model.FactSignature, "%s", either(is == model.Yes, "casts its arguments implicitly, and did not", "no longer casts its arguments implicitly"))
	}
	c.parameters(slices.DeleteFunc(before, func(arity int) bool { return !slices.Contains(after, arity) }))
}

func arities(function *model.SparkFunction, longest int) (taken []int) {
	for arity := range longest + 1 {
		if slices.ContainsFunc(function.Signatures, func(s model.Signature) bool { return s.Takes(arity) }) {
			taken = append(taken, arity)
		}
	}
	return taken
}

func spellArities(taken []int, longest int) string {
	words := make([]string, len(taken))
	for i, arity := range taken {
		words[i] = strconv.Itoa(arity)
	}
	last := len(taken) - 1
	switch {
	case taken[last] < longest-1 && last > 0:
		return strings.Join(words[:last], ", ") + " or " + words[last]
	case taken[last] < longest-1:
		return words[0]
	}
	for last > 0 && taken[last-1] == taken[last]-1 {
		last--
	}
	return strings.Join(words[:last+1], ", ") + " or more"
}

// accepted is all that the signatures of one arity take in one position.
func accepted(function *model.SparkFunction, arity, position int) (all model.Parameter, known bool) {
	all.Constant = true
	for _, signature := range function.Signatures {
		if parameter, _ := signature.Parameter(position); signature.Takes(arity) {
			if !parameter.AnyType && len(parameter.Types) == 0 {
				return all, false
			}
			all.Types = append(all.Types, without(parameter.Types, all.Types, itself)...)
			all.AnyType, all.Constant = all.AnyType || parameter.AnyType, all.Constant && parameter.Constant
		}
	}
	return all, true
}

// parameters compares each position, in the arities that both releases take.
func (c *comparison) parameters(shared []int) {
	positions := map[string][]string{}
	var differences []string
	unknown := false
	for _, arity := range shared {
		for position := range arity {
			before, knownBefore := accepted(c.before, arity, position)
			after, knownAfter := accepted(c.after, arity, position)
			if !knownBefore || !knownAfter {
				unknown = true
				continue
			}
			for _, difference := range parameterDifferences(before, after) {
				if positions[difference] == nil {
					differences = append(differences, difference)
				}
				if number := strconv.Itoa(position + 1); !slices.Contains(positions[difference], number) {
					positions[difference] = append(positions[difference], number)
				}
			}
		}
	}
	for _, difference := range differences {
		c.changed(model.ChangeTypes, model.FactSignature, "%s %s %s", either(len(positions[difference]) > 1, "each of arguments", "argument"), listed(positions[difference]), difference)
	}
	if unknown {
		c.doubt(model.FactSignature, "the types of an argument are unestablished")
	}
}

func parameterDifferences(before, after model.Parameter) (differences []string) {
	switch {
	case before.AnyType && !after.AnyType:
		differences = append(differences, fmt.Sprintf("takes only %s, and took any type", listed(after.Types)))
	case after.AnyType && !before.AnyType:
		differences = append(differences, fmt.Sprintf("takes any type, and took only %s", listed(before.Types)))
	case !after.AnyType:
		if gained := without(after.Types, before.Types, itself); len(gained) > 0 {
			differences = append(differences, "also takes "+listed(gained))
		}
		if lost := without(before.Types, after.Types, itself); len(lost) > 0 {
			differences = append(differences, "no longer takes "+listed(lost))
		}
	}
	if before.Constant != after.Constant {
		differences = append(differences, either(after.Constant, "must be a constant", "need not be a constant"))
	}
	return differences
}

func (c *comparison) resultType() {
	if c.before.Kind != c.after.Kind {
		c.changed(model.ChangeTypes, model.FactClass, "its kind is %s, and was %s", c.after.Kind, c.before.Kind)
	}
	before, after := c.before.ResultType, c.after.ResultType
	switch {
	case !c.undoubted(model.FactResultType), before == nil && after == nil:
	case before == nil || after == nil:
		c.doubt(model.FactResultType, "it is fixed in one release, and follows the call in the other")
	case *before != *after:
		c.changed(model.ChangeTypes, model.FactResultType, "returns %s, and returned %s", *after, *before)
	}
}
