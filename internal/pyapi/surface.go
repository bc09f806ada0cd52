// Package pyapi reads PySpark's Python API from a Spark release, shows how it
// moved between releases, and compares a look-alike package with it.
package pyapi

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/pyapi/python"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

// Prefix starts the name of every symbol.
const Prefix = "pyspark.sql."

// knowledge is rules/pyapi/surface.yaml, which explains its keys.
type knowledge struct {
	Source    source.Hint       `yaml:"source"`
	Groups    []group           `yaml:"groups"`
	Plumbing  []string          `yaml:"plumbing"`
	Refusals  []string          `yaml:"refusals"`
	Elsewhere []string          `yaml:"elsewhere"`
	SQLNames  map[string]string `yaml:"sql_names"`
}

type group struct {
	Name        string   `yaml:"name"`
	Module      string   `yaml:"module"`
	Class       bool     `yaml:"class"`
	Nested      string   `yaml:"nested"`
	DefinedIn   []string `yaml:"defined_in"`
	Extends     string   `yaml:"extends"`
	Constructed bool     `yaml:"constructed"`
	Optional    bool     `yaml:"optional"`
	Operators   bool     `yaml:"operators"`
	Columns     bool     `yaml:"columns"`
	Suffix      string   `yaml:"suffix"`
	ReachedBy   string   `yaml:"reached_by"`
}

var known = rules.Lazy[knowledge]("pyapi/surface.yaml")

// Groups returns the modules and classes that are compared, in the order of reports.
func Groups() (names []string) {
	for _, g := range known().Groups {
		names = append(names, g.Name)
	}
	return names
}

func groupNamed(name string) group { return known().Groups[slices.Index(Groups(), name)] }

// className is the name under which the group's module binds the class, or the one that it is nested in.
func (g group) className() string {
	if g.Nested != "" {
		return strings.Split(g.Name, ".")[0]
	}
	return g.Name[strings.LastIndexByte(g.Name, '.')+1:]
}

// Surface is one release's API: names and signatures, and none of Spark's text.
type Surface struct {
	Entries  []Entry
	Problems []model.Problem
	// LostGroups lists the groups that may have names beyond those in Entries.
	LostGroups []string
}

// Functions gives the parameters of each member of pyspark.sql.functions.
func (s Surface) Functions() map[string][]model.PythonParameter {
	functions := map[string][]model.PythonParameter{}
	for _, entry := range s.Entries {
		if entry.Group == "functions" && entry.Callable {
			functions[entry.Member] = entry.Parameters
		}
	}
	return functions
}

// Entry is one name of a Surface.
type Entry struct {
	Group string
	// Member is the path from the group: empty for a class itself, "StructType.add" within a module.
	Member string
	model.Declaration
	// Idle is set if PySpark's own does no work, so that a look-alike's need not.
	Idle bool
	// Unlisted is set for a name that is only imported or inherited. It is a symbol only if another release lists it.
	Unlisted bool
	// Doubt, if not empty, is why the declaration is unestablished.
	Doubt string
}

// Name is the entry's full name.
func (e Entry) Name() string { return strings.TrimSuffix(Prefix+e.Group+"."+e.Member, ".") }

// ReadSurface reads the API of a Spark release.
func ReadSurface(tree source.Tree) Surface {
	var surface Surface
	file, problem := source.FindFile(tree, known().Source)
	if problem != nil {
		surface.Problems = append(surface.Problems, *problem)
	}
	if file == "" {
		surface.LostGroups = Groups()
		return surface
	}
	dir := path.Dir(path.Dir(file))
	pyspark, err := python.Open(tree, dir, "pyspark")
	pyspark.Lazy = true
	for _, g := range known().Groups {
		reader := surfaceReader{Package: pyspark, group: g}
		if reader.read(); err != nil {
			reader.doubt = err.Error()
		}
		surface.Entries = append(surface.Entries, reader.entries...)
		if reader.doubt != "" {
			surface.LostGroups = append(surface.LostGroups, g.Name)
			surface.Problems = append(surface.Problems, model.Problem{
				Step: Prefix + g.Name, Path: path.Join(dir, "sql", strings.ReplaceAll(g.Module, ".", "/")), Message: reader.doubt,
			})
		}
	}
	return surface
}

// surfaceReader reads one group.
type surfaceReader struct {
	*python.Package
	group   group
	entries []Entry
	// doubt, if not empty, is why the entries may not be all.
	doubt string
}

func (r *surfaceReader) read() {
	owner := r.Import(Prefix + r.group.Module)
	if r.group.Class {
		if owner = r.Attribute(owner, r.group.className()); r.Describe(owner).Absent {
			owner = r.Attribute(r.Import(strings.TrimSuffix(Prefix, ".")), r.group.className()) // Its module may have moved.
		}
	}
	if r.group.Nested != "" {
		owner = r.Attribute(owner, r.group.Nested)
	}
	switch description := r.Describe(owner); {
	case description.Absent && !r.group.Optional:
		r.doubt = fmt.Sprintf("%s%s was not found", Prefix, r.group.Name)
	case description.Absent:
	case r.group.Class:
		if r.group.Nested == "" {
			r.add("", description, true)
		}
		r.readClass(owner, "")
	default:
		r.readModule(owner)
	}
}

func (r *surfaceReader) add(member string, description python.Description, listed bool) {
	r.entries = append(r.entries, Entry{
		Group: r.group.Name, Member: member, Declaration: description.Declaration,
		Idle: description.Effort != python.Works || slices.Contains(known().Refusals, member), Unlisted: !listed, Doubt: description.Doubt,
	})
}

func (r *surfaceReader) readModule(module python.Value) {
	var names []string
	names, r.doubt = r.Names(module, false)
	exported := r.Exported(module)
	for _, name := range names {
		if strings.HasPrefix(name, "_") {
			continue
		}
		value := r.Attribute(module, name)
		description := r.Describe(value)
		isOwn := slices.Contains(r.group.DefinedIn, strings.TrimPrefix(description.Module, Prefix))
		listed := isOwn || slices.Contains(exported, name) || python.Extends(value, r.group.Extends)
		switch {
		case python.IsModule(value) || !listed && description.Module == "":
		case r.group.Constructed && python.IsClass(value) && listed:
			r.add(name, r.DescribeConstructor(value), true)
			r.readClass(value, name+".")
		default:
			r.add(name, description, listed)
		}
	}
}

// readClass does not list what the classes of a module inherit, which would repeat for every type.
func (r *surfaceReader) readClass(class python.Value, prefix string) {
	own, _ := r.Names(class, false)
	names, doubt := r.Names(class, true)
	if r.group.Class {
		r.doubt = doubt
	}
	for _, name := range names {
		isOperator := r.group.Operators && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
		if strings.HasPrefix(name, "_") && !isOperator || slices.Contains(known().Plumbing, name) {
			continue
		}
		if description := r.Member(class, name, r.group.Columns); description.Kind != model.DeclaredClass && (!isOperator || description.Callable) {
			r.add(prefix+name, description, r.group.Class || slices.Contains(own, name))
		}
	}
}
