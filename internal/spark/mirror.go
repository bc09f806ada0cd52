package spark

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
	"golang.org/x/term"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
)

// fetched is a release that the mirror holds.
type fetched struct {
	Name   string      `json:"name"`
	Origin string      `json:"origin"`
	Ref    gitrepo.Ref `json:"ref"`
	Commit string      `json:"commit"`
	// Synced marks the copy that is used when no origin is named.
	Synced bool `json:"synced"`
}

func (f fetched) release() model.Release {
	// A tag links by name, since a mirror of Spark need not share Apache's commit IDs.
	revision, isTag := strings.CutPrefix(f.Ref.Name, "refs/tags/")
	if !isTag {
		revision = f.Commit
	}
	return model.Release{Name: f.Name, Origin: f.Origin, Commit: f.Commit, LinkBase: linkBase(f.Origin, revision)}
}

// mirror is the one bare repository, with a manifest of what it holds.
type mirror struct {
	dir string
}

func (m mirror) manifestPath() string { return filepath.Join(m.dir, "releases.json") }

// manifest is empty if it is missing or damaged: the releases are then fetched again.
func (m mirror) manifest() []fetched {
	var entries []fetched
	data, err := os.ReadFile(m.manifestPath())
	if err != nil || json.Unmarshal(data, &entries) != nil {
		return nil
	}
	return entries
}

// locked keeps other processes from writing to the mirror while change runs.
func (m mirror) locked(ctx context.Context, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(m.dir), 0o755); err != nil {
		return fmt.Errorf("cannot make the cache directory: %w", err)
	}
	lock := flock.New(m.dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock the cache: %w", err)
	}
	defer lock.Close()
	return change()
}

func (m mirror) discard(ctx context.Context) error {
	return m.locked(ctx, func() error { return os.RemoveAll(m.dir) })
}

// obtain makes sure that the mirror holds each wanted release, and fills in its commit.
func (m mirror) obtain(ctx context.Context, origin string, wanted []fetched, progress io.Writer) error {
	if len(fillCommits(wanted, m.manifest())) == 0 && recorded(wanted, m.manifest()) {
		return nil
	}
	return m.locked(ctx, func() error {
		entries := m.manifest()
		if len(entries) == 0 {
			// Whatever is there was left by a first fetch that did not finish.
			if err := os.RemoveAll(m.dir); err != nil {
				return err
			}
		}
		if err := m.fetch(ctx, origin, fillCommits(wanted, entries), progress); err != nil {
			return err
		}
		data, err := json.MarshalIndent(merge(entries, wanted), "", "  ")
		if err != nil {
			return err
		}
		return renameio.WriteFile(m.manifestPath(), data, 0o644, renameio.WithTempDir(m.dir))
	})
}

func (m mirror) fetch(ctx context.Context, origin string, absent []*fetched, progress io.Writer) error {
	if len(absent) == 0 {
		return nil
	}
	var names []string
	var refs []gitrepo.Ref
	for _, entry := range absent {
		names, refs = append(names, entry.Name), append(refs, entry.Ref)
	}
	fmt.Fprintf(progress, "Fetching Spark %s from %s\n", strings.Join(names, ", "), absent[0].Origin)
	commits, err := gitrepo.Fetch(ctx, m.dir, origin, refs, transferProgress(progress))
	if err != nil {
		return fmt.Errorf("cannot fetch from %s: %w", absent[0].Origin, err)
	}
	for i, entry := range absent {
		entry.Commit = commits[i]
	}
	return nil
}

// transferProgress passes on git's own progress, which rewrites its line, only to a terminal.
func transferProgress(progress io.Writer) io.Writer {
	if file, ok := progress.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// fillCommits copies the commits that the manifest knows, and returns the releases that it does not.
func fillCommits(wanted, entries []fetched) (absent []*fetched) {
	for i := range wanted {
		if at := slices.IndexFunc(entries, func(e fetched) bool { return e.Ref.Hash == wanted[i].Ref.Hash }); at >= 0 {
			wanted[i].Commit = entries[at].Commit
		} else {
			absent = append(absent, &wanted[i])
		}
	}
	return absent
}

func recorded(wanted, entries []fetched) bool {
	return slices.Equal(merge(slices.Clone(entries), wanted), entries)
}

// merge adds releases to a manifest. It holds one entry for each name and
// origin, and at most one synced entry for each name.
func merge(entries, added []fetched) []fetched {
	for _, entry := range added {
		found := false
		for i, old := range entries {
			switch {
			case old.Name == entry.Name && old.Origin == entry.Origin:
				entries[i], found = entry, true
				entries[i].Synced = entry.Synced || old.Synced
			case old.Name == entry.Name && entry.Synced:
				entries[i].Synced = false
			}
		}
		if !found {
			entries = append(entries, entry)
		}
	}
	return entries
}
