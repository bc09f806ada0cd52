package rust

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// Problem says where the module's file has moved, or that it is lost. It is nil if the file is in place.
func (m *Module) Problem() *model.Problem {
	if m.load(); m.err == nil {
		return nil
	}
	problem := &model.Problem{Step: "engine source", Path: m.candidates[0], MovedTo: m.movedTo}
	if m.movedTo != "" {
		problem.Message = fmt.Sprintf("not at %s; found by content at %s", problem.Path, m.movedTo)
	} else {
		problem.Message = fmt.Sprintf("cannot be read: %v", m.err)
	}
	if m.declared != nil {
		problem.Message = fmt.Sprintf("module %s, declared at %s: %s", m.Name, m.declared.Location(), problem.Message)
	}
	return problem
}

// Lost is the module's Problem if its file was not found anywhere.
func (m *Module) Lost() *model.Problem {
	if m.Body() != nil {
		return nil
	}
	return m.Problem()
}

// relocate searches the crate for a missing file, among those that no module
// declares. It takes the only one that defines a type which the parent expects
// of it, or else the only one that kept its name, or else the only one that
// declares a module which the parent expects of it.
func (m *Module) relocate() {
	if m.declared == nil {
		return
	}
	var expected []string
	for _, use := range strings.Split(m.declared.File.Text, m.Name+"::")[1:] {
		if end := strings.IndexAny(use, ":,;) \n"); end > 0 {
			expected = append(expected, use[:end])
		}
	}
	texts := m.Crate.Texts()
	var byType, byName, byChild []string
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		name, declared := declaration(texts, file)
		if declared {
			continue
		}
		defines := func(form string) bool {
			return slices.ContainsFunc(expected, func(name string) bool { return strings.Contains(texts[file], fmt.Sprintf(form, name)) })
		}
		if defines("struct %s ") {
			byType = append(byType, file)
		}
		if defines("mod %s;") {
			byChild = append(byChild, file)
		}
		if name == m.Name {
			byName = append(byName, file)
		}
	}
	for _, matches := range [][]string{byType, byName, byChild} {
		if len(matches) != 1 {
			continue
		}
		if file, err := m.Crate.parse(matches[0]); err == nil {
			m.body, m.movedTo, m.dir = file.Root, file.Path, moduleDir(file.Path)
			return
		}
	}
}

// moduleDir is where the files of a module's children are.
func moduleDir(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/mod")
}

// declaration returns the name of a file's module, and whether the file above declares it.
func declaration(texts map[string]string, file string) (name string, declared bool) {
	dir, name := path.Split(moduleDir(file))
	above := texts[dir+"mod.rs"] + texts[dir+"lib.rs"] + texts[path.Clean(dir)+".rs"]
	return name, name == "lib" || strings.Contains(above, "mod "+name+";") || strings.Contains(above, "mod r#"+name+";")
}
