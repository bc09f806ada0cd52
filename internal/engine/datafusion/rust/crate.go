// Package rust indexes the items of a Rust crate, expands its macro_rules
// macros, and finds the code that a function can reach.
//
// It resolves names and infers no types. Files are parsed when a lookup first
// needs them, and everything is safe for concurrent use.
package rust

import (
	"path"
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// Options say how far a crate is read.
type Options struct {
	// Siblings maps the names under which other crates are imported to their directories.
	// One that the tree lacks is treated like any other library.
	Siblings map[string]string
	// Prelude is Rust source with macros that stand in for those of other crates.
	Prelude string
	// KeepTests parses this crate's files with their trailing test module. Tests are never indexed.
	KeepTests bool
	// Dispatched lists traits of other crates whose methods run only when called by name.
	// Those of any other foreign trait are taken to be called by its library.
	Dispatched []string
}

// Crate is a directory with a src/lib.rs.
type Crate struct {
	Dir string
	// Root is the module of src/lib.rs.
	Root *Module

	workspace *workspace
	keepTests bool
	// Texts returns the crate's Rust files by path, unparsed.
	Texts      func() map[string]string
	macroFiles func() map[string]string
}

type workspace struct {
	tree       source.Tree
	parsed     *syntax.Shared
	options    Options
	crates     sync.Map
	expansions sync.Map
	arguments  sync.Map
	prelude    func() *syntax.File
}

// Open returns the crate in a directory. It reads nothing yet.
func Open(tree source.Tree, parsed *syntax.Shared, dir string, options Options) *Crate {
	w := &workspace{tree: tree, parsed: parsed, options: options}
	w.prelude = sync.OnceValue(func() *syntax.File {
		file, _ := parsed.Parse(syntax.Rust, "", options.Prelude)
		return file
	})
	crate := w.crate(dir)
	crate.keepTests = options.KeepTests
	return crate
}

func (w *workspace) crate(dir string) *Crate {
	if known, ok := w.crates.Load(dir); ok {
		return known.(*Crate)
	}
	crate := &Crate{Dir: dir, workspace: w}
	src := path.Join(dir, "src")
	crate.Root = &Module{Crate: crate, dir: src, candidates: []string{path.Join(src, "lib.rs")}}
	crate.Texts = sync.OnceValue(func() map[string]string {
		texts := map[string]string{}
		// A file that cannot be read is reported by the module that declares it.
		files, _ := source.ListSuffix(w.tree, src, ".rs")
		for _, file := range files {
			if text, err := w.tree.Read(file); err == nil {
				texts[file] = text
			}
		}
		return texts
	})
	crate.macroFiles = sync.OnceValue(crate.scanMacros)
	known, _ := w.crates.LoadOrStore(dir, crate)
	return known.(*Crate)
}

// sibling returns the crate that is imported under a name, or nil.
func (w *workspace) sibling(name string) *Crate {
	dir, ok := w.options.Siblings[name]
	if !ok {
		return nil
	}
	return w.crate(dir)
}

// scanMacros maps the name of each top-level macro to its file.
func (c *Crate) scanMacros() map[string]string {
	files := map[string]string{}
	for file, text := range c.Texts() {
		parts := strings.Split(text, "\nmacro_rules! ")
		first, opens := strings.CutPrefix(parts[0], "macro_rules! ")
		if parts[0] = first; !opens {
			parts = parts[1:]
		}
		for _, rest := range parts {
			name := rest[:max(0, strings.IndexAny(rest, " {(\n"))]
			if other, taken := files[name]; !taken || file < other {
				files[name] = file
			}
		}
	}
	return files
}

func (c *Crate) parse(file string) (*syntax.File, error) {
	text, err := c.workspace.tree.Read(file)
	if err != nil {
		return nil, err
	}
	if !c.keepTests {
		text = withoutTests(text)
	}
	return c.workspace.parsed.Parse(syntax.Rust, file, text)
}

// withoutTests cuts the test module that ends a file, which is often half of it.
func withoutTests(text string) string {
	const attribute = "\n#[cfg(test)]\n"
	for {
		parts := strings.Split(text, attribute) // Much quicker than a search from the end.
		if len(parts) == 1 {
			return text
		}
		tail := parts[len(parts)-1]
		start := len(text) - len(tail) - len(attribute)
		header, _, _ := strings.Cut(tail, "\n")
		_, after, closed := strings.Cut(tail, "\n}")
		if !closed || strings.TrimSpace(after) != "" || !strings.Contains(header, "mod ") || !strings.HasSuffix(header, "{") {
			return text
		}
		text = text[:start+1]
	}
}

// maxModules stops symbolic links from multiplying a crate's modules without end.
const maxModules = 10_000

// Modules returns the crate's modules, parents first, leaving out those for which skip is true.
// It parses each level's files in parallel.
func (c *Crate) Modules(skip func(*Module) bool) []*Module {
	var all []*Module
	for level := []*Module{c.Root}; len(level) > 0 && len(all)+len(level) <= maxModules; {
		all = append(all, level...)
		var wait sync.WaitGroup
		for _, module := range level {
			wait.Go(module.index)
		}
		wait.Wait()
		var next []*Module
		for _, module := range level {
			for _, item := range module.items {
				if item.Kind == Mod {
					next = append(next, item.Inner)
				}
			}
		}
		level = slices.DeleteFunc(next, skip)
	}
	return all
}
