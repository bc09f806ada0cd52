package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
	"sparkaudit/internal/survey"
)

// surveyCommit audits the engine as a commit has it. The record is complete.
func (r gateRun) surveyCommit(ctx context.Context, revision string) (*model.Record, error) {
	checkout, below := checkoutAround(r.settings.impl)
	if checkout == "" {
		return nil, fmt.Errorf("--base: %s is not in a git repository", r.settings.impl)
	}
	tree, err := gitrepo.OpenSubtree(checkout, revision, cmp.Or(below, "."))
	if missing, unknown := errors.AsType[*gitrepo.RevisionError](err); unknown && missing.Shallow {
		return nil, incomplete(fmt.Errorf("--base: %w, and it is a shallow checkout; run 'git fetch --depth=1 origin BRANCH-OR-COMMIT' "+
			"and pass --base FETCH_HEAD, or set 'fetch-depth: 0' on actions/checkout", err))
	} else if unknown {
		return nil, fmt.Errorf("--base: %w; name a branch, a tag, a commit's hash or a form such as HEAD~1", err)
	}
	if err != nil {
		return nil, incomplete(fmt.Errorf("--base: %w", err))
	}
	defer tree.Close()

	var record *model.Record
	if found := r.recognise(tree, r.settings.impl+"\x00base"); found != nil {
		var sources *survey.Sources
		if sources, err = r.sourcesWith(ctx, found); err == nil {
			record = sources.Survey(sources.Baseline.Names())
		}
	} else if found, absent := pythonPackageIn(tree, filepath.Base(r.settings.impl)); absent == nil {
		record, err = r.surveyAPI(ctx, found)
	}
	switch {
	case err != nil:
		return nil, err
	case tree.Damage() != nil:
		return nil, incomplete(fmt.Errorf("--base %s: %w; a partial clone must fetch that commit's files first", revision, tree.Damage()))
	case record == nil:
		return nil, incomplete(fmt.Errorf("--base %s: that commit holds no known engine", revision))
	case record.Incomplete():
		return nil, fmt.Errorf("--base %s: %w", revision, r.conclude(record))
	}
	return record, nil
}
