package spark

import (
	"bytes"
	"embed"
	"fmt"
	"maps"
	"slices"
	"sync"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
)

//go:embed builtin/*.catalog
var builtinFiles embed.FS

// Index is all that the indexer read from one release. It holds facts, and none
// of Spark's text. The built-in catalog and the cache both store it.
type Index struct {
	ANSIDefault   model.Flag
	GoldenRecords int
	GoldenUnread  int
	Problems      []model.Problem
	Unread        []model.Unread
	// LostTests lists the kinds of test whose files could not be found.
	LostTests []model.OriginKind
	// Vocabulary digests the error classes and settings that the release defines.
	Vocabulary []uint32
	Functions  map[string]cache.Packed[*model.SparkFunction]
	Digests    map[string]cache.Packed[digests]
	Tests      map[string]cache.Packed[model.SparkTests]
	// Python keeps its own problems, since only the api command needs it.
	Python cache.Packed[pyapi.Surface]
}

// digests are the bulk of a function's facts, which only a comparison of releases needs.
type digests struct {
	Logic   []model.Logic
	Answers []uint64
}

// Catalog is one release's Index, with where it came from.
type Catalog struct {
	Release model.Release
	index   *Index
	// mirror is the repository that holds the release's text; empty if it is built in.
	mirror string

	loadReleased sync.Once
	released     *Catalog
}

func newCatalog(release model.Release, index *Index, mirror string) *Catalog {
	release.ANSIDefault, release.Functions = index.ANSIDefault, len(index.Functions)
	release.GoldenRecords, release.GoldenUnread = index.GoldenRecords, index.GoldenUnread
	release.Unread = index.Unread
	return &Catalog{Release: release, index: index, mirror: mirror}
}

// BuiltinFile is the name of a default release's catalog in the builtin directory.
func BuiltinFile(release string) string { return release + ".catalog" }

// Builtin returns the catalog of a default release.
func Builtin(release string) (*Catalog, error) {
	var index Index
	data, err := builtinFiles.ReadFile("builtin/" + BuiltinFile(release))
	if err == nil {
		err = cache.Decode(data, &index)
	}
	if err != nil {
		return nil, fmt.Errorf("built-in catalog of Spark %s: %w", release, err)
	}
	return newCatalog(model.Release{Name: release, LinkBase: linkBase("", "v"+release)}, &index, ""), nil
}

// Names returns every SQL name that the release registers, sorted.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.index.Functions)) }

// RegistryRead is false if the function registry was lost, so that no name is known to be absent.
func (c *Catalog) RegistryRead() bool { return len(c.index.Functions) > 0 }

// Has reports whether the release registers a name.
func (c *Catalog) Has(name string) bool { return c.index.Functions[name] != nil }

// AsReleased reports whether a function's facts are those of the default release with this name, as a fork's or a branch's need not be.
func (c *Catalog) AsReleased(name string) bool {
	if c.mirror == "" {
		return c.Has(name)
	}
	c.loadReleased.Do(func() { c.released, _ = Builtin(c.Release.Name) }) // Any other release has none.
	return c.released != nil && c.Has(name) && bytes.Equal(c.released.index.Functions[name], c.index.Functions[name]) &&
		bytes.Equal(c.released.index.Digests[name], c.index.Digests[name])
}

// Function returns a name's facts, or nil if the release does not register it. Side adds its Logic and Answers.
func (c *Catalog) Function(name string) *model.SparkFunction { return c.index.Functions[name].Unpack() }

// Tests returns Spark's tests of the names.
func (c *Catalog) Tests(names ...string) model.SparkTests {
	all := model.SparkTests{Lost: c.index.LostTests}
	for _, name := range names {
		tests := c.index.Tests[name].Unpack()
		if all.Cases == nil {
			all.Cases = tests.Cases // Copying the first name's would double the memory of the largest.
		} else {
			all.Cases = append(all.Cases, tests.Cases...)
		}
		all.Unread = append(all.Unread, tests.Unread...)
	}
	return all
}

// Python returns the release's Python API.
func (c *Catalog) Python() pyapi.Release {
	return pyapi.Release{Name: c.Release.Name, Surface: c.index.Python.Unpack()}
}

// Problems returns the sources of the whole release that had moved or were lost.
func (c *Catalog) Problems() []model.Problem { return slices.Clone(c.index.Problems) }
