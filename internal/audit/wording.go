package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// errorWording finds a function that words its own errors about values, and none of them as Spark does.
func errorWording(s *Subject) []model.Finding {
	engine := s.Implementation()
	if _, partial := engine.Unestablished[model.FactErrors]; partial || !s.alike() {
		return nil
	}
	own := slices.IndexFunc(engine.Errors, func(e model.EngineError) bool { return e.Builder == "function" && !e.Misuse })
	var classes []string
	var thrownAt []model.Location
	for _, thrown := range s.Spark().Errors {
		if thrown.Analysis || thrown.MessageHash == "" {
			continue
		}
		if slices.ContainsFunc(engine.Errors, func(e model.EngineError) bool { return model.HashMessage(bareMessage(e.Text)) == thrown.MessageHash }) {
			return nil
		}
		if !slices.Contains(classes, thrown.Class) {
			classes, thrownAt = append(classes, thrown.Class), append(thrownAt, thrown.Location)
		}
	}
	if own < 0 || classes == nil {
		return nil
	}
	witness := s.sparkCall(func(c model.Case) bool {
		return slices.Contains(classes, c.Outcome.ErrorClass) && admits(engine.Signatures, c.Arguments)
	})
	return []model.Finding{s.finding(observation{
		rule: "error-text", at: engine.Errors[own].Location, spark: s.cite(thrownAt...), witness: witness,
		details: details{"classes": strings.Join(classes, ", "), "text": shorten(engine.Errors[own].Text)},
	})}
}

// bareMessage drops the error class and the SQLSTATE that Spark prints around a message.
func bareMessage(text string) string {
	if _, rest, found := strings.Cut(text, "] "); found && strings.HasPrefix(text, "[") {
		text = rest
	}
	text, _, _ = strings.Cut(text, " SQLSTATE:")
	return text
}
