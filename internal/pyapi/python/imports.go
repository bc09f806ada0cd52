package python

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/syntax"
)

// absolute resolves the module that an import statement names.
func (m *module) absolute(name string) string {
	relative := strings.TrimLeft(name, ".")
	if relative == name {
		return name
	}
	base := m.packageName()
	for range len(name) - len(relative) - 1 {
		base = parentOf(base)
	}
	return strings.Trim(base+"."+relative, ".")
}

func (f *frame) importStatement(node *syntax.Node) {
	origin := node.Get("module_name")
	from := f.scope.module.absolute(tokens(origin))
	for _, item := range parts(node) {
		name, alias := tokens(cmp.Or(item.Get("name"), item)), item.Get("alias").Text()
		switch {
		case item == origin:
		case item.Is("wildcard_import"):
			f.importAll(f.require(from), item)
		case origin != nil:
			f.bind(cmp.Or(alias, name), f.imported(from, name))
		case alias != "":
			f.bind(alias, f.imported(name, ""))
		default:
			f.imported(name, "")
			top, _, _ := strings.Cut(name, ".")
			f.bind(top, f.imported(top, ""))
		}
	}
}

func (f *frame) imported(from, name string) Value {
	ref := &reference{module: from, name: name}
	if f.Lazy || f.scope.module.isStub { // A stub's imports never run.
		return ref
	}
	// In a circular import, the name may be bound later.
	if m, ours := f.require(from).(*module); ours && m.loading && m.names[name] == nil && f.files[from+"."+name] == nil {
		return ref
	}
	return f.force(ref)
}

func (f *frame) importAll(from Value, at *syntax.Node) {
	m, ours := from.(*module)
	if !ours {
		if name, outside := from.(external); !outside || !slices.Contains(known().InertModules, string(name)) {
			f.scope.leaveOpen(unknownAt(at, "imports *, and %s", unknownFrom(from, at).Reason).Reason)
		}
		return
	}
	names, complete := f.exported(m)
	if m.names["__all__"] == nil || !complete {
		f.scope.leaveOpen(cmp.Or(m.open, m.incomplete))
		if m.isStub && !f.scope.module.isStub {
			f.scope.module.mirrors = append(f.scope.module.mirrors, m)
		}
		for name := range m.names {
			if !strings.HasPrefix(name, "_") && m.names["__all__"] == nil {
				names = append(names, name)
			}
		}
	}
	if !complete {
		f.scope.leaveOpen(unknownAt(at, "imports * from a module whose __all__ cannot be evaluated").Reason)
	}
	slices.Sort(names)
	for _, name := range names {
		f.bind(name, f.imported(m.name, name))
	}
}

// exported returns the names in a module's __all__, and whether they are all that it has.
func (p *Package) exported(m *module) (names []string, complete bool) {
	if m.names["__all__"] == nil {
		return nil, true
	}
	items, complete := p.items(p.force(m.names["__all__"]))
	for _, item := range items {
		name, ok := item.(text)
		if complete = complete && ok; ok {
			names = append(names, string(name))
		}
	}
	return names, complete
}
