package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
	"sparkaudit/internal/source"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/survey"
)

// pythonPackage is a PySpark look-alike in a tree.
type pythonPackage struct {
	tree source.Tree
	home pyapi.Home
	// links becomes model.API.LinkBase.
	links string
}

// pythonPackageIn finds the look-alike in a tree whose root has that name. If
// there is none, the error matches pyapi.ErrNoPackage.
func pythonPackageIn(tree source.Tree, rootName string) (*pythonPackage, error) {
	home, err := pyapi.Locate(tree, ".", rootName)
	if err != nil {
		return nil, err
	}
	return &pythonPackage{tree: tree, home: home}, nil
}

// findPythonPackage is pythonPackageIn for a directory. That of a sub-package
// is read with its top-level package, from which it may import.
func (a *app) findPythonPackage(dir string) (*pythonPackage, error) {
	root := ancestor(dir, func(dir string) bool { return !hasInit(filepath.Dir(dir)) || dir == filepath.Dir(dir) })
	within, _ := filepath.Rel(root, dir) // root is dir or an ancestor of it
	tree, err := a.openTree(root)
	if err != nil {
		return nil, fmt.Errorf("--impl: %w", err)
	}
	home, err := pyapi.Locate(tree, filepath.ToSlash(within), filepath.Base(root))
	if err != nil {
		return nil, fmt.Errorf("%s %w", dir, err)
	}
	return &pythonPackage{tree: tree, home: home, links: gitrepo.CheckoutLinkBase(root)}, nil
}

func hasInit(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "__init__.py"))
	return err == nil
}

// surveyAPI compares a look-alike with the chosen releases of PySpark. With none, it compares the releases.
func (a *app) surveyAPI(ctx context.Context, found *pythonPackage) (*model.Record, error) {
	sources, err := a.openSpark(ctx, (*spark.Library).Open)
	if err != nil {
		return nil, err
	}
	record := sources.PythonRecord()
	history := pythonHistory(sources, record)
	if found == nil {
		record.Symbols = history.Movements(sources.SQLChanges(history.SQLNames(), record))
		return record, nil
	}
	lookAlike, err := pyapi.Open(found.tree, found.home)
	if err != nil {
		return nil, incomplete(err)
	}
	comparison := history.Compare(lookAlike)
	record.Symbols, record.Problems = comparison.Symbols, append(record.Problems, comparison.Problems...)
	record.API = &model.API{Package: found.home.Facade, LinkBase: found.links, Unread: comparison.Unread}
	return record, nil
}

func pythonHistory(sources *survey.Sources, record *model.Record) *pyapi.History {
	var releases []pyapi.Release
	for _, catalog := range sources.Catalogs {
		release := catalog.Python()
		releases = append(releases, release)
		for _, problem := range release.Problems {
			problem.Release = release.Name
			record.Problems = append(record.Problems, problem)
		}
	}
	return pyapi.NewHistory(releases, record.Baseline)
}
