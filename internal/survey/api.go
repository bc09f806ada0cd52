package survey

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/spark/change"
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
	known := openMemo[change.Result](s, s.Store, "changes")
	defer known.save()
	results := make([]change.Result, len(names))
	parallel.Each(len(names), func(i int) {
		results[i] = known.get(names[i], nil, func() change.Result { return s.compareSuccessive(s.subject(names[i])) })
	})

	changes := map[string][]model.Change{}
	for i, name := range names {
		if changes[name] = results[i].Changes; len(results[i].Uncompared) > 0 {
			record.API.Uncompared = append(record.API.Uncompared, name)
		}
	}
	for _, catalog := range s.Catalogs {
		addProblems(record, catalog.Release.Name, catalog.Problems())
	}
	return changes
}
