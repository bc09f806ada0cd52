package spark

import (
	"bytes"
	"cmp"
	"slices"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi"
)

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
	Functions  cache.Shelf[*model.SparkFunction]
	Digests    cache.Shelf[digests]
	Tests      cache.Shelf[*model.SparkTests]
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
}

func newCatalog(release model.Release, index *Index, mirror string) *Catalog {
	release.ANSIDefault, release.Functions = index.ANSIDefault, len(index.Functions.Names)
	release.GoldenRecords, release.GoldenUnread = index.GoldenRecords, index.GoldenUnread
	release.Unread = index.Unread
	return &Catalog{Release: release, index: index, mirror: mirror}
}

// Names returns every SQL name that the release registers, sorted.
func (c *Catalog) Names() []string { return slices.Clone(c.index.Functions.Names) }

// RegistryRead is false if the function registry was lost, so that no name is known to be absent.
func (c *Catalog) RegistryRead() bool { return len(c.index.Functions.Names) > 0 }

// Has reports whether the release registers a name.
func (c *Catalog) Has(name string) bool { return c.index.Functions.Packed(name) != nil }

// IsBuiltin reports whether the facts are the ones in the binary.
func (c *Catalog) IsBuiltin() bool { return c.index == builtinIndex(c.Release.Name) }

// AsReleased reports whether a function's facts are those of the default release with this name, as a fork's or a branch's need not be.
func (c *Catalog) AsReleased(name string) bool {
	released := builtinIndex(c.Release.Name)
	return released != nil && c.Has(name) && bytes.Equal(released.Functions.Packed(name), c.index.Functions.Packed(name)) &&
		bytes.Equal(released.Digests.Packed(name), c.index.Digests.Packed(name))
}

// Function returns a name's facts, or nil if the release does not register it. Side adds its Logic and Answers.
func (c *Catalog) Function(name string) *model.SparkFunction { return c.index.Functions.Get(name) }

// Tests returns Spark's tests of the names.
func (c *Catalog) Tests(names ...string) model.SparkTests {
	all := model.SparkTests{Lost: c.index.LostTests}
	for _, name := range names {
		tests := cmp.Or(c.index.Tests.Get(name), &model.SparkTests{})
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
