package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/comet"
	"sparkaudit/internal/engine/custom"
	"sparkaudit/internal/engine/datafusion"
	"sparkaudit/internal/engine/sail"
	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/source"
	"sparkaudit/internal/survey"
)

// engineKinds are tried in order.
var engineKinds = []engine.Kind{
	custom.Kind,
	comet.Kind,
	sail.Kind,
	datafusion.Kind,
}

// engineTree is a tree whose engine is known.
type engineTree struct {
	kind engine.Kind
	tree source.Tree
	// key names the tree in the cache.
	key string
}

// engineAround returns the root of the known engine at or above a directory, or "".
func engineAround(dir string) string {
	return ancestor(dir, func(dir string) bool {
		tree, err := source.OpenDir(dir)
		if err != nil {
			return false
		}
		defer tree.Close()
		return slices.ContainsFunc(engineKinds, func(kind engine.Kind) bool { return kind.IsRoot(tree) })
	})
}

// openTree opens a directory, with whatever a sparse checkout leaves out of it.
func (a *app) openTree(dir string) (source.Tree, error) {
	disk, err := source.OpenDir(dir)
	if err != nil {
		return nil, err
	}
	a.closers = append(a.closers, disk)
	root, _ := realPath(dir) // It has just been opened.
	checkout, below := checkoutAround(root)
	if checkout == "" {
		return disk, nil
	}
	sparse, err := gitrepo.OpenSparse(disk, checkout, cmp.Or(below, "."))
	if err != nil {
		return nil, incomplete(fmt.Errorf("cannot tell what the sparse checkout leaves out: %w", err))
	}
	if sparse == nil {
		return disk, nil
	}
	a.closers = append(a.closers, sparse)
	return sparse, nil
}

// findEngine opens the directory that a flag names, and tells which engine it holds.
func (a *app) findEngine(flag, dir string) (*engineTree, error) {
	tree, err := a.openTree(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	if found := a.recognise(tree, dir); found != nil {
		return found, nil
	}
	var signs []string
	for _, kind := range engineKinds {
		signs = append(signs, kind.Name+": "+kind.Signs)
	}
	return nil, fmt.Errorf("%s is no known engine; looked for %s", dir, strings.Join(signs, "; "))
}

// recognise returns nil for a tree that is no known engine. Every usual layout
// is tried before any search by content, since one engine may hold a copy of another.
func (a *app) recognise(tree source.Tree, key string) *engineTree {
	at := slices.IndexFunc(engineKinds, func(kind engine.Kind) bool { return kind.IsRoot(tree) })
	if at < 0 {
		at = slices.IndexFunc(engineKinds, func(kind engine.Kind) bool { return kind.Recognise(tree) })
	}
	if at < 0 {
		return nil
	}
	return &engineTree{kind: engineKinds[at], tree: tree, key: key}
}

func (a *app) openReader(found *engineTree, sources *survey.Sources) engine.Reader {
	return found.kind.Open(engine.Input{
		Tree: found.tree, Store: a.store(), Key: found.key, Release: sources.Baseline.Release.Name, Spark: sources.Baseline,
		Likely: sources.Names, One: a.oneFunction,
	})
}
