package spark

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/gitrepo"
)

var errDamagedMirror = errors.New("the cached Spark repository is damaged")

// Library finds the catalogs of releases.
type Library struct {
	CacheDir string
	Store    *cache.Store
	// Origin is a URL or a directory. If it is set, the built-in catalog is never used.
	Origin string
	// Offline, if not empty, is why no host may be reached.
	Offline  string
	Progress io.Writer
}

// Open returns the catalog of each release, in the order given. It fetches and
// indexes those that are neither built in nor cached.
func (l *Library) Open(ctx context.Context, names []string) ([]*Catalog, error) {
	return l.openOrHeal(ctx, names, false)
}

// Sync is Open, but asks the origin about every release, and makes its copies
// the ones that later runs use.
func (l *Library) Sync(ctx context.Context, names []string) ([]*Catalog, error) {
	return l.openOrHeal(ctx, names, true)
}

func (l *Library) mirror() mirror { return mirror{dir: filepath.Join(l.CacheDir, "spark.git")} }

func (l *Library) openOrHeal(ctx context.Context, names []string, syncing bool) ([]*Catalog, error) {
	catalogs, err := l.open(ctx, names, syncing)
	if !errors.Is(err, errDamagedMirror) {
		return catalogs, err
	}
	fmt.Fprintf(l.Progress, "Starting afresh, since %v\n", err)
	if err := l.mirror().discard(ctx); err != nil {
		return nil, err
	}
	return l.open(ctx, names, syncing)
}

func (l *Library) open(ctx context.Context, names []string, syncing bool) ([]*Catalog, error) {
	copies, err := l.locate(ctx, names, syncing)
	if err != nil {
		return nil, err
	}
	catalogs := make([]*Catalog, len(names))
	indexer := new(Indexer)
	var announce sync.Mutex
	var group errgroup.Group
	for i, name := range names {
		group.Go(func() (err error) {
			entry, isFetched := copies[name]
			if !isFetched {
				catalogs[i], err = Builtin(name)
				return err
			}
			// Nothing is stored of an index that came out as the built-in one, which is quicker to open.
			var index *Index
			builtin := builtinIndex(entry.Name)
			if key := "spark/" + entry.Name + "/" + entry.Commit; !l.Store.Get(key, &index) {
				announce.Lock()
				fmt.Fprintf(l.Progress, "Indexing Spark %s\n", entry.Name)
				announce.Unlock()
				if index, err = l.index(entry, indexer); err != nil {
					return err
				}
				if builtin != nil && bytes.Equal(cache.Encode(index), cache.Encode(builtin)) {
					index = nil
				}
				l.Store.Put(key, index)
			} else if syncing {
				err = l.checkMirror(entry)
			}
			catalogs[i] = newCatalog(entry.release(), cmp.Or(index, builtin), l.mirror().dir)
			return err
		})
	}
	return catalogs, group.Wait()
}

func (l *Library) checkMirror(entry fetched) error {
	tree, err := gitrepo.OpenTree(l.mirror().dir, entry.Commit)
	if err != nil {
		return fmt.Errorf("%w: %w", errDamagedMirror, err)
	}
	return tree.Close()
}

func (l *Library) index(entry fetched, indexer *Indexer) (*Index, error) {
	tree, err := gitrepo.OpenTree(l.mirror().dir, entry.Commit)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedMirror, err)
	}
	defer tree.Close()
	index, err := indexer.Index(tree)
	if damage := tree.Damage(); damage != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedMirror, damage)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot index Spark %s: %w", entry.Name, err)
	}
	return index, nil
}

// locate returns the mirror's copy of each release, fetching where it must. A
// release for which the built-in catalog serves is left out.
func (l *Library) locate(ctx context.Context, names []string, syncing bool) (map[string]fetched, error) {
	origin := cmp.Or(l.Origin, Known().Origin)
	_, local := gitrepo.LocalPath(origin)
	var entries []fetched
	if l.CacheDir != "" {
		entries = l.mirror().manifest()
	}
	copies := map[string]fetched{}
	var unknown []string
	for _, name := range names {
		if err := checkSupported(name); err != nil {
			return nil, err
		}
		entry, found := l.lookup(entries, name)
		switch {
		case syncing || local: // Asking a directory costs nothing, and its tags may have moved.
			unknown = append(unknown, name)
		case found:
			copies[name] = entry
		case l.Origin != "" || !slices.Contains(Known().Defaults, name):
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == 0 {
		return copies, nil
	}
	if l.CacheDir == "" {
		return nil, errors.New("there is no cache directory to fetch Spark into; pass --cache-dir")
	}
	shown := gitrepo.PublicName(origin)
	if l.Offline != "" && !local {
		return nil, fmt.Errorf("release %s must be fetched from %s, but %s", unknown[0], shown, l.Offline)
	}
	refs, err := gitrepo.ListRefs(ctx, origin)
	if err != nil {
		return nil, fmt.Errorf("cannot read the Spark repository %s: %w", shown, err)
	}
	wanted := make([]fetched, len(unknown))
	for i, name := range unknown {
		wanted[i] = fetched{Origin: shown, Synced: syncing}
		if wanted[i].Name, wanted[i].Ref, err = resolve(name, shown, refs); err != nil {
			return nil, err
		}
	}
	if err := l.mirror().obtain(ctx, origin, wanted, l.Progress); err != nil {
		return nil, err
	}
	for i, name := range unknown {
		copies[name] = wanted[i]
	}
	return copies, nil
}

// lookup finds the copy of a release that came from the named origin, or, if none is named, the synced one.
func (l *Library) lookup(entries []fetched, name string) (fetched, bool) {
	origin := gitrepo.PublicName(cmp.Or(l.Origin, Known().Origin))
	var best fetched
	for _, entry := range entries {
		usable := entry.Origin == origin || entry.Synced && l.Origin == ""
		if !usable || entry.Name != name && !inLine(entry.Name, name) {
			continue
		}
		if best.Name == "" || CompareReleases(entry.Name, best.Name) > 0 || entry.Name == best.Name && entry.Synced {
			best = entry
		}
	}
	return best, best.Name != ""
}
