package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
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
		words := details{"errors": ""}
		if classes != nil {
			words["errors"] = " (under it, it raises " + strings.Join(classes, ", ") + ")"
		}
		return []model.Finding{s.finding(s.declared("ansi-ignored", model.FactANSI, words, s.ansiFailure(classes)))}
	}
	return nil
}

// ansiFailure is a call of Spark's tests, on types that the engine takes, that fails under ANSI with one of the classes.
func (s *Subject) ansiFailure(classes []string) *model.Case {
	return s.sparkCall(func(c model.Case) bool {
		raised := slices.ContainsFunc(classes, func(class string) bool { return strings.HasPrefix(c.Outcome.ErrorClass, class) })
		return c.ANSI == model.Yes && raised && admits(s.Implementation().Signatures, c.Arguments)
	})
}
