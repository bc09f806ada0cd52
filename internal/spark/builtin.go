package spark

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
)

// builtinData encodes what IndexDefaults gave.
//
//go:embed builtin.catalog
var builtinData []byte

var builtinIndexes = sync.OnceValue(func() (indexes map[string]*Index) {
	_ = cache.Decode(builtinData, &indexes) // It fails only while `make catalog` changes the format.
	return indexes
})

// builtinIndex is nil for a release that is not built in.
func builtinIndex(release string) *Index { return builtinIndexes()[release] }

// Builtin returns the catalog of a default release.
func Builtin(release string) (*Catalog, error) {
	if builtinIndex(release) == nil {
		return nil, fmt.Errorf("release %s is not built in", release)
	}
	return newCatalog(model.Release{Name: release, LinkBase: linkBase("", "v"+release)}, builtinIndex(release), ""), nil
}

// IndexDefaults indexes the default releases of a repository on disk, and refuses one that is incomplete.
func IndexDefaults(repository string) (map[string]*Index, error) {
	indexer, indexes := new(Indexer), map[string]*Index{}
	var group errgroup.Group
	for _, release := range Known().Defaults {
		index := new(Index)
		indexes[release] = index
		group.Go(func() error { return indexWhole(repository, release, indexer, index) })
	}
	return indexes, group.Wait()
}

func indexWhole(repository, release string, indexer *Indexer, into *Index) error {
	tree, err := gitrepo.OpenTree(repository, "v"+release)
	if err != nil {
		return err
	}
	defer tree.Close()
	index, err := indexer.Index(tree)
	if err = errors.Join(err, tree.Damage()); err != nil {
		return err
	}
	if problems := slices.Concat(index.Problems, index.Python.Unpack().Problems); slices.ContainsFunc(problems, model.Problem.Lost) {
		return fmt.Errorf("release %s is incomplete: %v", release, problems)
	}
	*into = *index
	return nil
}
