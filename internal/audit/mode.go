package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// ansiFlag finds a function that depends on the mode on one side only.
func ansiFlag(s *Subject) []model.Finding {
	switch spark, engine := s.Spark().ANSISensitive, s.Implementation().ReadsANSI; {
	case !s.alike():
	case spark == model.No && engine == model.Yes:
		return []model.Finding{s.finding(s.declared("ansi-needless", model.FactANSI, nil, nil))}
	case spark == model.Yes && engine == model.No:
		var classes []string
		for _, thrown := range s.Spark().Errors {
			if thrown.ANSIOnly && !thrown.Analysis && !slices.Contains(classes, thrown.Class) {
				classes = append(classes, thrown.Class)
			}
		}
		if !s.modeCanMatter(classes) {
			return nil
		}
		words := details{"errors": ""}
		if classes != nil {
			words["errors"] = " (under it, it raises " + strings.Join(classes, ", ") + ")"
		}
		return []model.Finding{s.finding(s.declared("ansi-ignored", model.FactANSI, words, s.callShowingMode(classes)))}
	}
	return nil
}

func raises(c model.Case, classes []string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(c.Outcome.ErrorClass, class) })
}

// modeCanMatter is false where the mode changes only what the engine's function never meets.
func (s *Subject) modeCanMatter(classes []string) bool {
	engine := s.Implementation()
	if strings.HasPrefix(s.Name, sparkCasts().NeverRaisesPrefix) {
		return false
	}
	// An aggregate depends on the mode through its arithmetic, and floats do not overflow.
	if s.Spark().Kind == model.Aggregate && engine.ResultType != nil && sql.Floating(*engine.ResultType) {
		return false
	}
	failing := slices.DeleteFunc(slices.Clone(s.Baseline.Tests().Cases), func(c model.Case) bool { return !raises(c, classes) })
	if len(failing) == 0 {
		// An error of a class that it hands work to may be out of this function's reach.
		return len(classes) == 0 || slices.ContainsFunc(classes, func(class string) bool { return !slices.Contains(s.Spark().Borrowed, class) })
	}
	return slices.ContainsFunc(failing, func(c model.Case) bool {
		return admits(engine.Signatures, s.afterImplicitCasts(c).Arguments)
	})
}

// callShowingMode is one of Spark's calls, in types that both sides take as
// they are, that ends otherwise without ANSI or raises an error that only ANSI does.
func (s *Subject) callShowingMode(classes []string) *model.Case {
	legacy := map[string]string{}
	for _, c := range s.Baseline.Tests().Cases {
		if c.Whole && c.ANSI == model.No && !c.Outcome.Error && len(c.Outcome.Values) == 1 {
			legacy[callText(c)] = DescribeOutcome(c.Outcome)
		}
	}
	call := s.sparkCall(func(c model.Case) bool {
		if c.ANSI != model.Yes || !s.bothAdmit(s.afterImplicitCasts(c).Arguments) {
			return false
		}
		other, tested := legacy[callText(c)]
		return raises(c, classes) || tested && (c.Outcome.Error || len(c.Outcome.Values) == 1) && other != DescribeOutcome(c.Outcome)
	})
	if call == nil {
		return nil
	}
	return new(s.afterImplicitCasts(*call))
}

// afterImplicitCasts gives a call with each constant in the type that Spark casts it to, where
// the cast plainly succeeds. Spark's own tests often write a date or a number as a string.
func (s *Subject) afterImplicitCasts(c model.Case) model.Case {
	at := slices.IndexFunc(s.Spark().Signatures, func(signature model.Signature) bool { return signature.Takes(len(c.Arguments)) })
	if at < 0 || admits(s.Spark().Signatures, c.Arguments) {
		return c
	}
	c.Arguments = slices.Clone(c.Arguments)
	for position, argument := range c.Arguments {
		parameter, _ := s.Spark().Signatures[at].Parameter(position)
		if len(parameter.Types) != 1 || parameter.Types[0] == argument.Type.Base() || argument.Column || len(argument.Values) != 1 {
			continue
		}
		if cast := sql.Convert(argument.Values[0], parameter.Types[0]); sql.Known(cast) {
			c.Arguments[position] = constantArgument(cast)
		}
	}
	return c
}
