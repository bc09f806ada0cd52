// Package program is a symbol table over Scala and Java sources. It learns which
// file defines a name from a scan of the text, and parses a file only when one
// of its names is wanted. A Program is not safe for concurrent use.
package program

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// Program is a set of source files.
type Program struct {
	parsed   *syntax.Shared
	files    []*File
	defining map[string][]*File
}

// File is one source file.
type File struct {
	Path    string
	Package string
	text    string
	names   []string
	// failure is why the file could not be read or parsed.
	failure error

	program   *Program
	loaded    bool
	syntax    *syntax.File
	templates []*Template
	imports   []Import
	resolved  map[string]Symbol
	owners    map[string]importedMember
}

// Symbol is what a name stands for: a class or trait, an object, or both.
type Symbol struct {
	Class, Object *Template
}

// Found reports whether the name stands for anything.
func (s Symbol) Found() bool { return s.Class != nil || s.Object != nil }

func (s *Symbol) add(template *Template) {
	if template.Object {
		s.Object = template
	} else {
		s.Class = template
	}
}

// Load scans files for the names that they define, and keeps those that are wanted.
func Load(tree source.Tree, paths []string, parsed *syntax.Shared, wanted func(*File) bool) *Program {
	p := &Program{parsed: parsed, files: make([]*File, len(paths)), defining: map[string][]*File{}}
	parallel.Each(len(paths), func(i int) {
		file := &File{Path: paths[i], program: p}
		file.text, file.failure = tree.Read(file.Path)
		file.Package, file.names = scan(file.text)
		if wanted(file) {
			p.files[i] = file
		}
	})
	p.files = slices.DeleteFunc(p.files, func(file *File) bool { return file == nil })
	for _, file := range p.files {
		for _, name := range file.names {
			p.defining[name] = append(p.defining[name], file)
		}
	}
	return p
}

// scan finds a file's package and its top-level definitions, which start their lines.
// The members of a package object count as top-level definitions of that package.
func scan(text string) (pkg string, names []string) {
	indent := " " // a stray space, which no member is indented by
	for line := range strings.Lines(text) {
		line = strings.TrimPrefix(line, indent)
		if line == "" || line[0] < 'a' || line[0] > 'z' || strings.HasPrefix(line, "import ") {
			continue
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n([<{;", r) })
		at := slices.IndexFunc(words, func(word string) bool {
			return slices.Contains([]string{"class", "trait", "object", "interface", "enum"}, word)
		})
		switch defines := at >= 0 && at+1 < len(words); {
		case words[0] == "package" && defines:
			pkg, indent = pkg+"."+words[at+1], "  "
		case words[0] == "package" && len(words) > 1:
			pkg = strings.TrimPrefix(pkg+"."+words[1], ".")
		case defines:
			names = append(names, words[at+1])
		}
	}
	slices.Sort(names)
	return pkg, slices.Compact(names)
}

// Prefetch parses, on all cores, the Scala files that define the names.
func (p *Program) Prefetch(names []string) {
	var files []*File
	for _, name := range names {
		for _, file := range p.defining[name] {
			if !file.java() && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	parallel.Each(len(files), func(i int) { files[i].load() })
}

// Files returns every file, in the order given to Load.
func (p *Program) Files() []*File { return p.files }

// Named returns the first definition of a name in a package that starts with a prefix.
func (p *Program) Named(packagePrefix, name string) Symbol {
	for _, file := range p.defining[name] {
		if strings.HasPrefix(file.Package, packagePrefix) {
			return p.inPackage(file.Package, name)
		}
	}
	return Symbol{}
}

func (p *Program) inPackage(pkg, name string) Symbol {
	var symbol Symbol
	for _, file := range p.defining[name] {
		if file.Package != pkg {
			continue
		}
		for _, template := range file.Templates() {
			if template.Name == name {
				symbol.add(template)
			}
		}
	}
	return symbol
}

// Unread lists the files that could not be read, and what the grammar could not read in the others.
func (p *Program) Unread() []model.Unread {
	var unread []model.Unread
	for _, file := range p.files {
		if file.failure != nil {
			unread = append(unread, model.Unread{Location: model.Location{File: file.Path}, Reason: file.failure.Error()})
		} else if file.syntax != nil {
			for _, node := range file.syntax.Errors {
				unread = append(unread, model.Unread{Location: node.Span(), Reason: "the grammar cannot read this"})
			}
		}
	}
	return unread
}

func (f *File) java() bool { return strings.HasSuffix(f.Path, ".java") }

// Templates returns the file's top-level classes, traits and objects.
func (f *File) Templates() []*Template {
	f.load()
	return f.templates
}

func (f *File) load() {
	if f.loaded || f.failure != nil {
		return
	}
	f.loaded, f.resolved, f.owners = true, map[string]Symbol{}, map[string]importedMember{}
	language := syntax.Scala
	if f.java() {
		language = syntax.Java
	}
	if f.syntax, f.failure = f.program.parsed.Parse(language, f.Path, f.text); f.failure != nil {
		return
	}
	root := regroup(f.syntax.Root)
	for _, node := range slices.Concat(root.Children, root.First("package_object").Get("body").NamedChildren()) {
		if template := newTemplate(node, f, nil); template != nil {
			f.templates = append(f.templates, template)
		}
	}
	for node := range f.syntax.Root.All("import_declaration") {
		f.imports = append(f.imports, readImports(node)...)
	}
}

// Mentions reports whether any file holds a text.
func (p *Program) Mentions(text string) bool {
	return slices.ContainsFunc(p.files, func(file *File) bool { return strings.Contains(file.text, text) })
}

// Names returns the names of all top-level definitions, sorted.
func (p *Program) Names() []string { return slices.Sorted(maps.Keys(p.defining)) }
