package survey

import (
	_ "embed"
	"sync"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/cache"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/spark/change"
)

// builtinChangesData holds what compare gives for each built-in release and the next. `make catalog` writes it.
//
//go:embed builtin.changes
var builtinChangesData []byte

var builtinChanges = sync.OnceValue(func() (bySteps map[string]cache.Shelf[*change.Result]) {
	_ = cache.Decode(builtinChangesData, &bySteps) // What is not here is worked out.
	return bySteps
})

func stepKey(from, to *spark.Catalog) string { return from.Release.Name + " " + to.Release.Name }

// compareSuccessive compares each of a subject's releases with the next, and notes the result in the subject.
func (s *Sources) compareSuccessive(subject *audit.Subject) change.Result {
	for i := 1; i < len(s.Catalogs); i++ {
		var result *change.Result
		if from, to := s.Catalogs[i-1], s.Catalogs[i]; from.IsBuiltin() && to.IsBuiltin() {
			step := builtinChanges()[stepKey(from, to)]
			result = step.Get(subject.Name)
		}
		if result == nil {
			compared, _ := s.compare(subject, i-1, i)
			result = &compared
		}
		subject.Changes, subject.Uncompared = append(subject.Changes, result.Changes...), append(subject.Uncompared, result.Uncompared...)
	}
	return change.Result{Changes: subject.Changes, Uncompared: subject.Uncompared}
}
