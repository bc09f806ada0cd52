package cli

import (
	"context"
	"errors"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
)

// auditNamed reads what the gate guards: an engine's functions or a Python package's
// API, and with --engine what that answers. Nil names stand for all functions.
func (r gateRun) auditNamed(ctx context.Context, names []string) (*model.Record, error) {
	found, err := r.findEngine("--impl", r.settings.impl)
	var api *model.Record
	if err != nil {
		python, failure := r.findPythonPackage(r.settings.impl)
		if errors.Is(failure, pyapi.ErrNoPackage) {
			return nil, err
		}
		if failure == nil {
			api, failure = r.surveyAPI(ctx, python)
		}
		if failure != nil || r.settings.engine == "" {
			return api, failure
		}
	}
	sources, err := r.sourcesWith(ctx, found)
	if err != nil {
		return nil, err
	}
	record := sources.Survey(slices.DeleteFunc(sources.Baseline.Names(), func(name string) bool { return names != nil && !slices.Contains(names, name) }))
	if api != nil {
		record.API, record.Symbols, record.Problems = api.API, api.Symbols, append(record.Problems, api.Problems...)
		record.Findings = []model.Finding{} // Spark's side alone says nothing of the package.
	}
	return record, r.prove(ctx, sources, record)
}
