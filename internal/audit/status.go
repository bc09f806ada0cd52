package audit

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
)

// engineStatus keeps a function that the engine lacks from looking clean, and says when another was audited in its place.
func engineStatus(s *Subject) []model.Finding {
	seen := observation{spark: s.cite(s.Spark().Registered)}
	switch engine := s.Engine; {
	case engine.Status == model.Missing:
		seen.rule = "function-missing"
	case engine.Status == model.Stub && engine.Stub.File == "" && len(engine.Tests.Placeholders) > 0:
		seen.rule, seen.at = "function-placeholder", engine.Tests.Placeholders[0]
	case engine.Status == model.Stub:
		seen.rule, seen.at, seen.details = "function-stub", engine.Stub, details{"reason": strings.TrimSuffix(engine.Reason, ".")}
	case engine.Status == model.Fallthrough:
		seen.rule, seen.at = "function-fallthrough", engine.Implementation.Defined
		seen.details = details{"package": engine.Implementation.Package, "symbol": engine.Implementation.Name, "extent": "which is what was audited"}
		if len(engine.Implementation.Code) == 0 {
			seen.details["extent"] = "whose code is not read, so only the tests were audited"
		}
	default:
		return nil
	}
	return []model.Finding{s.finding(seen)}
}

// todos gives a finding for each TODO. One is known by its words, and by its turn among those with the same.
func todos(s *Subject) (findings []model.Finding) {
	turns := map[string]int{}
	for _, todo := range s.Implementation().TODOs {
		words := model.HashMessage(todo.Text)
		turns[words]++
		findings = append(findings, s.finding(observation{
			rule: "todo", subject: fmt.Sprintf("%s %d", words, turns[words]), at: todo.Location, details: details{"text": todo.Text},
		}))
	}
	return findings
}
