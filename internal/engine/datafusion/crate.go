package datafusion

import (
	"maps"
	"slices"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/datafusion/udf"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// crate is what one crate registers, in the form that is cached.
type crate struct {
	Package string
	// Functions are by primary name, and Primary maps every name and alias to one.
	Functions cache.Shelf[*model.Implementation]
	Primary   map[string]string
	// Described are the names of whose functions more than that was read.
	Described []string
	Stubs     map[string]udf.Stub
	Unread    []model.Unread
	Problems  []model.Problem
}

// findRoot asks for the marker only of a crate that has moved, so that rewording its root file does not lose it.
func findRoot(tree source.Tree, hint source.Hint) (string, *model.Problem) {
	if _, err := tree.Read(hint.Paths[0]); err == nil {
		return hint.Paths[0], nil
	}
	return source.FindFile(tree, hint)
}

func (c *crate) fill(found *udf.Crate) {
	c.Package, c.Unread, c.Problems = found.Package, found.Unread, append(c.Problems, found.Problems...)
	functions := map[string]*model.Implementation{}
	c.Primary = map[string]string{}
	for _, function := range found.Functions {
		if functions[function.Name] == nil { // An aggregate comes before the window function of its name.
			functions[function.Name] = &function
		}
		for _, alias := range function.Aliases {
			c.Primary[alias] = function.Name
		}
	}
	c.Functions = cache.Shelve(functions)
	for name := range functions {
		c.Primary[name] = name
	}
	c.Stubs = map[string]udf.Stub{}
	for _, stub := range found.Stubs {
		c.Stubs[stub.Name] = stub
	}
}

func (c *crate) sortedNames() []string { return slices.Sorted(maps.Keys(c.Primary)) }

func (c *crate) has(name string) bool { return c.Primary[name] != "" }

func (c *crate) serves(name string) bool { return !c.has(name) || slices.Contains(c.Described, name) }

func (c *crate) function(name string) *model.Implementation {
	return c.Functions.Get(c.Primary[name])
}

// doubt says why a name that the crate does not list may be in it all the same.
func (c *crate) doubt(name string) string {
	return engine.Doubt(c.Problems, slices.DeleteFunc(slices.Clone(c.Unread), func(unread model.Unread) bool {
		return len(unread.Functions) > 0 && !slices.Contains(unread.Functions, name)
	}))
}
