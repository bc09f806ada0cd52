package program

import (
	"strings"

	"sparkaudit/internal/syntax"
)

// Import brings one name, or all of them, out of a package or an object.
// Every import in a file counts for the whole file.
type Import struct {
	From string
	// Name is empty for a wildcard.
	Name  string
	Alias string
}

func readImports(node *syntax.Node) []Import {
	text := strings.TrimPrefix(strings.TrimPrefix(node.Text(), "import"), " static ")
	text = strings.TrimSuffix(strings.Join(strings.Fields(text), ""), ";")
	from, selectors, braced := strings.Cut(strings.TrimSuffix(text, "}"), ".{")
	if !braced {
		from, selectors = splitLast(text)
	}
	var imports []Import
	for selector := range strings.SplitSeq(selectors, ",") {
		name, alias, renamed := strings.Cut(selector, "=>")
		switch {
		case name == "_" || name == "*":
			imports = append(imports, Import{From: from})
		case renamed:
			imports = append(imports, Import{From: from, Name: name, Alias: alias})
		case name != "":
			imports = append(imports, Import{From: from, Name: name, Alias: name})
		}
	}
	return imports
}

func splitLast(path string) (qualifier, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// ImportedFrom returns the package or object from which the file imports a name by name.
func (f *File) ImportedFrom(name string) string {
	for _, imported := range f.imports {
		if imported.Alias == name {
			return imported.From
		}
	}
	return ""
}

// Resolve finds the class, trait or object that a name or a dotted path means in the file.
func (f *File) Resolve(path string) Symbol {
	symbol, known := f.resolved[path]
	if !known {
		f.resolved[path] = Symbol{} // an import may lead back to this name
		if qualifier, name := splitLast(path); qualifier != "" {
			symbol = f.within(qualifier, name)
		} else {
			symbol = f.resolveName(name)
		}
		f.resolved[path] = symbol
	}
	return symbol
}

func (f *File) resolveName(name string) Symbol {
	for _, imported := range f.imports {
		if imported.Alias == name {
			return f.within(imported.From, imported.Name)
		}
	}
	if symbol := f.program.inPackage(f.Package, name); symbol.Found() {
		return symbol
	}
	for _, imported := range f.imports {
		if imported.Name == "" {
			if symbol := f.program.inPackage(imported.From, name); symbol.Found() {
				return symbol
			}
		}
	}
	return Symbol{}
}

// within finds a name in a package, which may be relative to the file's, or in an object.
func (f *File) within(qualifier, name string) Symbol {
	for _, pkg := range []string{qualifier, f.Package + "." + qualifier} {
		if symbol := f.program.inPackage(pkg, name); symbol.Found() {
			return symbol
		}
	}
	if owner := f.Resolve(qualifier).Static(); owner != nil {
		return owner.nested[name]
	}
	return Symbol{}
}

// Static is where a name's static members are: its object, or its Java class.
func (s Symbol) Static() *Template {
	if s.Object == nil && s.Class != nil && s.Class.Java {
		return s.Class
	}
	return s.Object
}

// ImportedOwner finds the object out of which the file imports a member, and the member's own name.
func (f *File) ImportedOwner(name string) (*Template, string) {
	found, known := f.owners[name]
	if !known {
		found.owner, found.name = f.findImportedOwner(name)
		f.owners[name] = found
	}
	return found.owner, found.name
}

type importedMember struct {
	owner *Template
	name  string
}

func (f *File) findImportedOwner(name string) (*Template, string) {
	for _, imported := range f.imports {
		if imported.Name != "" && imported.Alias != name {
			continue
		}
		original := name
		if imported.Name != "" {
			original = imported.Name
		}
		if owner := f.Resolve(imported.From).Static(); owner != nil && owner.Has(original) {
			return owner, original
		}
	}
	return nil, ""
}

// TypeName is a type as written, without its arguments.
func TypeName(node *syntax.Node) string {
	name := node.Text()
	if end := strings.IndexAny(name, "[<"); end >= 0 {
		name = name[:end]
	}
	return strings.TrimSpace(name)
}

// SimpleName is the last part of a dotted path.
func SimpleName(path string) string {
	_, name := splitLast(path)
	return name
}
