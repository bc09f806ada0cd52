package pyapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi/python"
	"sparkaudit/internal/source"
)

// LookAlike is a package that imitates PySpark.
type LookAlike struct {
	code *python.Package
	// roots are the packages in which PySpark's modules and classes are looked for.
	roots   []string
	classes map[string]counterpart
}

// counterpart is what stands for one of PySpark's classes.
type counterpart struct {
	value python.Value
	// detour, if not empty, says how it was found, since it cannot be imported by PySpark's name.
	detour string
}

// Open reads a look-alike, and never runs it.
func Open(tree source.Tree, home Home) (*LookAlike, error) {
	code, err := python.Open(tree, home.Dir, home.Package)
	if err != nil {
		return nil, err
	}
	l := &LookAlike{code: code, roots: []string{home.Facade}, classes: map[string]counterpart{}}
	if parent, isSQL := strings.CutSuffix(home.Facade, ".sql"); isSQL {
		l.roots = append(l.roots, parent)
	}
	for _, g := range known().Groups { // One module may add to another's classes, so all are loaded first.
		l.module(g.Module)
	}
	return l, nil
}

// first returns the first value that is followed, or else the first that is unknown.
func (l *LookAlike) first(candidates []python.Value) python.Value {
	var best python.Value = python.Absent{}
	for _, candidate := range candidates {
		description := l.code.Describe(candidate)
		if !description.Absent && description.Doubt == "" {
			return candidate
		}
		if best == (python.Absent{}) {
			best = candidate
		}
	}
	return best
}

// module finds what stands for a module under pyspark.sql.
func (l *LookAlike) module(name string) python.Value {
	if parent, child, nested := strings.Cut(name, "."); nested {
		return l.submodule(l.module(parent), child)
	}
	var candidates []python.Value
	for _, root := range l.roots {
		value := l.code.Import(root + "." + name)
		if value == (python.Absent{}) {
			value = l.submodule(l.code.Import(root), name)
		}
		if python.IsModule(value) {
			return value
		}
		candidates = append(candidates, value)
	}
	return l.first(candidates)
}

// submodule does not take a function for the module of its name, as window may be.
func (l *LookAlike) submodule(parent python.Value, name string) python.Value {
	value := l.code.Attribute(parent, name)
	if l.code.Describe(value).Callable {
		return python.Absent{}
	}
	return value
}

// exportedClass looks for a class in its usual module, and where packages re-export it.
func (l *LookAlike) exportedClass(module, name string) python.Value {
	own := l.code.Attribute(l.module(module), name)
	if own != (python.Absent{}) && python.IsModule(l.module(module)) {
		return own
	}
	candidates := []python.Value{own}
	for _, root := range l.roots {
		candidates = append(candidates, l.code.Attribute(l.code.Import(root), name))
	}
	return l.first(candidates)
}

func (l *LookAlike) class(g group) counterpart {
	found, seen := l.classes[g.Name]
	if seen {
		return found
	}
	found.value = l.exportedClass(g.Module, g.className())
	if g.Nested != "" {
		found.value = l.code.Attribute(l.class(groupNamed(g.className())).value, g.Nested)
	} else if found.value == (python.Absent{}) {
		found = l.prefixedClass(g)
	}
	if owner, member, _ := strings.Cut(g.ReachedBy, "."); owner != "" && !python.IsClass(found.value) {
		class := l.class(groupNamed(owner)).value
		if accessor := l.code.Member(class, member, groupNamed(owner).Columns); accessor.Doubt != "" {
			found = counterpart{value: python.Unknown{Reason: accessor.Doubt}}
		} else if !accessor.Absent && accessor.Effort == python.Works {
			found = counterpart{l.code.Result(class, member), fmt.Sprintf("is reached through %s, but cannot be imported by this name", g.ReachedBy)}
		}
	}
	l.classes[g.Name] = found
	return found
}

// prefixedClass finds the one class, such as AcmeDataFrame, that the usual module defines under a longer name.
func (l *LookAlike) prefixedClass(g group) counterpart {
	module := l.module(g.Module)
	names, _ := l.code.Names(module, false)
	names = slices.DeleteFunc(names, func(name string) bool {
		if strings.HasPrefix(name, "_") || !strings.HasSuffix(name, cmp.Or(g.Suffix, g.className())) {
			return true
		}
		description := l.code.Describe(l.code.Attribute(module, name))
		return description.Kind != model.DeclaredClass || description.Module != l.roots[0]+"."+g.Module
	})
	if len(names) != 1 {
		return counterpart{value: python.Absent{}}
	}
	return counterpart{l.code.Attribute(module, names[0]), "is named " + names[0]}
}

// describe says what the package has for one of PySpark's names.
func (l *LookAlike) describe(entry Entry) (description python.Description, detour string) {
	g := groupNamed(entry.Group)
	switch name, member, nested := strings.Cut(entry.Member, "."); {
	case g.Class && name == "":
		class := l.class(g)
		return l.code.Describe(class.value), class.detour
	case g.Class:
		return l.code.Member(l.class(g).value, name, g.Columns), ""
	case nested:
		return l.code.Member(l.exportedClass(g.Module, name), member, g.Columns), ""
	case g.Constructed:
		return l.code.DescribeConstructor(l.exportedClass(g.Module, name)), ""
	}
	return l.code.Describe(l.code.Attribute(l.module(g.Module), entry.Member)), ""
}
