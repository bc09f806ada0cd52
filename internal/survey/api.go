package survey

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
)

// PythonRecord starts the record of a Python API, which needs none of the Scala sources.
func (s *Sources) PythonRecord() *model.Record {
	record := s.Record()
	record.Problems, record.API = []model.Problem{}, &model.API{}
	return record
}

// SQLChanges returns the changes between successive releases in those of the names that Spark
// registers. It notes in a PythonRecord what could not be read or compared.
func (s *Sources) SQLChanges(names []string, record *model.Record) map[string][]model.Change {
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool {
		return !slices.ContainsFunc(s.Catalogs, func(c *spark.Catalog) bool { return c.Has(name) })
	})
	budgetMemory()
	log := s.openChangeLog(s.Store)
	defer log.save()
	results := make([]audited, len(names))
	inParallel(len(names), func(i int) {
		subject := s.subject(names[i])
		log.fill(subject)
		results[i] = audited{changes: subject.Changes, uncompared: subject.Uncompared}
	})

	changes := map[string][]model.Change{}
	for i, name := range names {
		if changes[name] = results[i].changes; len(results[i].uncompared) > 0 {
			record.API.Uncompared = append(record.API.Uncompared, name)
		}
	}
	for _, catalog := range s.Catalogs {
		addProblems(record, catalog.Release.Name, catalog.Problems())
	}
	return changes
}
