// Command gencatalog writes the built-in catalog. `make catalog` runs it.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: gencatalog SPARK_REPOSITORY OUTPUT_DIRECTORY")
		os.Exit(2)
	}
	indexer := new(spark.Indexer)
	var group errgroup.Group
	for _, release := range spark.Known().Defaults {
		group.Go(func() error { return write(os.Args[1], os.Args[2], release, indexer) })
	}
	if err := group.Wait(); err != nil {
		fmt.Fprintln(os.Stderr, "gencatalog:", err)
		os.Exit(1)
	}
}

func write(repository, dir, release string, indexer *spark.Indexer) error {
	tree, err := gitrepo.OpenTree(repository, "v"+release)
	if err != nil {
		return err
	}
	defer tree.Close()
	index, err := indexer.Index(tree)
	if err != nil {
		return err
	}
	if err := tree.Damage(); err != nil {
		return err
	}
	if problems := slices.Concat(index.Problems, index.Python.Unpack().Problems); slices.ContainsFunc(problems, model.Problem.Lost) {
		return fmt.Errorf("release %s is incomplete: %v", release, problems)
	}
	return os.WriteFile(filepath.Join(dir, spark.BuiltinFile(release)), cache.Encode(index), 0o644)
}
