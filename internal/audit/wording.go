package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// errorWording finds the errors that Spark's tests show for types that the
// engine takes, where the engine words errors of its own and none as Spark does.
func errorWording(s *Subject) []model.Finding {
	engine := s.Implementation()
	own := slices.IndexFunc(engine.Errors, func(e model.EngineError) bool { return e.Builder == "function" && !e.Misuse })
	if _, partial := engine.Unestablished[model.FactErrors]; partial || own < 0 || !s.alike() {
		return nil
	}
	showing := func(classes ...string) *model.Case {
		return s.sparkCall(func(c model.Case) bool { return raises(c, classes) && admits(engine.Signatures, c.Arguments) })
	}
	var classes []string
	var thrownAt []model.Location
	for _, thrown := range s.Spark().Errors {
		// One that names the class is meant as Spark's, and may have filled in its placeholders.
		worded := slices.ContainsFunc(engine.Errors, func(e model.EngineError) bool {
			return model.HashMessage(e.Text) == thrown.MessageHash || strings.Contains(e.Text, "["+thrown.Class+"]")
		})
		if !worded && !thrown.Analysis && thrown.MessageHash != "" && !slices.Contains(classes, thrown.Class) && showing(thrown.Class) != nil {
			classes, thrownAt = append(classes, thrown.Class), append(thrownAt, thrown.Location)
		}
	}
	if classes == nil {
		return nil
	}
	return []model.Finding{s.finding(observation{
		rule: "error-text", at: engine.Errors[own].Location, spark: s.cite(thrownAt...), witness: showing(classes...),
		details: details{"classes": strings.Join(classes, ", ")},
	})}
}
