// Package udf reads what a DataFusion crate declares of its SQL functions:
// names, signatures, result types, nullability, documentation and tests.
//
// It evaluates the crate's own registry and each function's own methods, so a
// function is read the same way whether a macro, a constant or a constructor names it.
package udf

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// Crate is what one crate gives to SQL.
type Crate struct {
	Package string
	// Functions are registered, so callable from SQL. They are sorted by name, then by
	// kind: an aggregate and a window function may share one.
	Functions []model.Implementation
	Stubs     []Stub
	// Unread are constructs that may hide a function, so that no name is known to be missing.
	Unread   []model.Unread
	Problems []model.Problem
}

// Stub is a function that is defined and cannot run.
type Stub struct {
	Name     string
	Reason   string
	Location model.Location
	// Registered is set if SQL reaches it, so that it hides core's function of that name.
	Registered bool
}

// ReadCrate reads the crate in a directory: the functions that choose picks by any of their names,
// and of the others only the names. It fails only if there is no readable src/lib.rs.
func ReadCrate(tree source.Tree, parsed *syntax.Shared, dir string, choose func(names []string) []string) (*Crate, error) {
	crate := &Crate{Package: packageName(tree, dir)}
	_, core := conventions().CoreCrates[strings.ReplaceAll(crate.Package, "-", "_")]
	index := rust.Open(tree, parsed, dir, options(dir, core))
	if lost := index.Root.Lost(); lost != nil {
		return nil, fmt.Errorf("%s %s", lost.Path, lost.Message)
	}
	modules := index.Modules(func(m *rust.Module) bool { return slices.Contains(conventions().WrapperModules, m.Name) })
	crate.checkModules(modules)

	functions := crate.registered(index.Root)
	addPlannedSyntax(functions, modules)
	crate.addUnregistered(functions, modules)
	if !core {
		// Core's own planner replaces those of its functions that cannot be evaluated.
		functions = slices.DeleteFunc(functions, crate.addIfUnimplemented)
	}

	var names []string
	for _, f := range functions {
		names = append(append(names, f.Name), f.Aliases...)
	}
	picked := slices.Sorted(slices.Values(choose(names)))
	chosen := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return !f.namedIn(picked) })
	files := newFileIndex(functions, !core)
	// What a file says is shared out by what each of its functions reaches.
	reaching := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool {
		return !slices.ContainsFunc(files.residents[f.home()], func(resident *function) bool { return resident.namedIn(picked) })
	})
	parallel.Each(len(reaching), func(i int) { reaching[i].reach() })
	parallel.Each(len(chosen), func(i int) { chosen[i].describe(files) })
	for _, f := range functions {
		f.Package = crate.Package
		crate.Functions = append(crate.Functions, f.Implementation)
	}
	slices.SortStableFunc(crate.Functions, func(a, b model.Implementation) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	slices.SortStableFunc(crate.Stubs, func(a, b Stub) int { return cmp.Compare(a.Name, b.Name) })
	return crate, nil
}

func options(dir string, core bool) rust.Options {
	siblings := maps.Clone(conventions().CoreCrates)
	for name, sibling := range siblings {
		siblings[name] = path.Join(path.Dir(dir), sibling)
	}
	dispatched := []string{"Default"}
	for _, trait := range conventions().Traits {
		dispatched = append(dispatched, trait.Name)
	}
	return rust.Options{Siblings: siblings, Prelude: conventions().Prelude, KeepTests: !core, Dispatched: dispatched}
}

// packageName is the manifest's, or else the one that DataFusion would give the directory.
func packageName(tree source.Tree, dir string) string {
	manifest, _ := tree.Read(path.Join(dir, "Cargo.toml")) // A copy of the sources may have none.
	_, section, _ := strings.Cut(manifest, "[package]")
	section, _, _ = strings.Cut(section, "\n[")
	for line := range strings.Lines(section) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "name" {
			return strings.Trim(value, " \t\n\"'")
		}
	}
	return "datafusion-" + strings.TrimPrefix(path.Base(dir), "datafusion-")
}

func (c *Crate) checkModules(modules []*rust.Module) {
	for _, module := range modules {
		if problem := module.Problem(); problem != nil {
			c.Problems = append(c.Problems, *problem)
		}
		if body := module.Body(); body != nil && !module.Inline() && len(body.File.Errors) > 0 {
			c.unread(body.File.Errors[0].Location(), "a syntax error")
		}
	}
}

func (c *Crate) unread(at model.Location, reason string) {
	c.Unread = append(c.Unread, model.Unread{Location: at, Reason: reason})
}
