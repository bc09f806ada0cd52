// Package serde reads which of Spark's expression classes Comet converts, and
// the limits that its handlers state. It knows nothing of SQL names.
package serde

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

type serdeRules struct {
	Table             source.Hint       `yaml:"table"`
	Sources           string            `yaml:"sources"`
	Markers           []string          `yaml:"markers"`
	HandlerType       string            `yaml:"handler_type"`
	Converters        []string          `yaml:"converters"`
	Shim              string            `yaml:"shim"`
	WindowConverter   string            `yaml:"window_converter"`
	GeneratorOperator string            `yaml:"generator_operator"`
	Dispatcher        string            `yaml:"dispatcher"`
	LevelMethod       string            `yaml:"level_method"`
	Refusal           string            `yaml:"refusal"`
	Levels            map[string]string `yaml:"levels"`
	ReasonMethods     map[string]string `yaml:"reason_methods"`
	Wrappers          []string          `yaml:"wrappers"`
}

var known = rules.Lazy[serdeRules]("comet/serde.yaml")

// Hint says where the maps usually are.
func Hint() source.Hint { return known().Table }

// Conversion is a place where Comet takes one of Spark's classes, or a method that Spark invokes.
type Conversion struct {
	// Handler is the object or the method that converts it.
	Handler string
	// Location is the entry's or the case's.
	model.Location
	// Only is set if the conversion is for one kind of function.
	Only model.FunctionKind
	// Dispatched is set if the handler runs Spark's own generated code, and Refused if it takes no call.
	Dispatched, Refused bool
	Limits              []model.Remark
	Code                []model.Code
}

// Table is all that Comet converts when it is built for one release of Spark.
type Table struct {
	// Conversions are by the lower-case name of a class, or of "class.method".
	Conversions map[string][]Conversion
	// Elsewhere names, by the same key, a shim for another release that has a conversion.
	Elsewhere map[string]string
	Unread    []model.Unread
	Problems  []model.Problem
}

// Find returns the conversions of a class or a method for a kind of function.
func (t *Table) Find(name string, kind model.FunctionKind) []Conversion {
	return slices.DeleteFunc(slices.Clone(t.Conversions[strings.ToLower(name)]), func(c Conversion) bool {
		return c.Only != "" && c.Only != kind
	})
}

// Read reads the sources that are compiled for a release. What moved or cannot be read is among the problems.
func Read(tree source.Tree, release string) *Table {
	t := &Table{Conversions: map[string][]Conversion{}, Elsewhere: map[string]string{}}
	main, problem := source.FindFile(tree, Hint())
	if problem != nil {
		t.Problems = append(t.Problems, *problem)
	}
	if main == "" {
		return t
	}
	files := t.parse(tree, sourceRoots(main))
	compiled := compiledFor(release, files)
	program := newProgram(slices.DeleteFunc(slices.Clone(files), func(file *syntax.File) bool { return !compiled(file.Path) }))
	for _, file := range files {
		if !compiled(file.Path) {
			program.scan(file, func(name string, _ Conversion) { t.Elsewhere[strings.ToLower(name)] = shimOf(file.Path) })
			continue
		}
		program.scan(file, func(name string, found Conversion) {
			t.Conversions[strings.ToLower(name)] = append(t.Conversions[strings.ToLower(name)], found)
		})
		t.check(file, program)
	}
	if len(t.Conversions) == 0 && !slices.ContainsFunc(t.Problems, model.Problem.Lost) {
		t.lose(main, errors.New("it converts no class in a form that is known"))
	}
	return t
}

func (t *Table) lose(path string, cause error) {
	t.Problems = append(t.Problems, engine.Unreadable(Hint().Step, path, cause))
}

// sourceRoots adds to the usual directory the one that the maps have moved to.
func sourceRoots(main string) []string {
	usual := known().Sources
	_, layout, _ := strings.Cut(usual, "/")
	if module, _, found := strings.Cut(main, layout+"/"); found {
		return []string{usual, module + layout}
	}
	return []string{usual, path.Dir(main)}
}

func (t *Table) parse(tree source.Tree, roots []string) []*syntax.File {
	var paths []string
	for _, root := range slices.Compact(roots) {
		found, err := source.ListSuffix(tree, root, Hint().Suffix)
		if paths = append(paths, found...); err != nil {
			t.lose(root, err)
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	files, failures := make([]*syntax.File, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		text, err := tree.Read(paths[i])
		marked := func(marker string) bool { return strings.Contains(text, marker) }
		if failures[i] = err; marked(Hint().Marker) || slices.ContainsFunc(known().Markers, marked) {
			files[i], failures[i] = syntax.Scala.Parse(paths[i], text)
		}
	})
	for i, err := range failures {
		if err != nil {
			t.lose(paths[i], err)
		}
	}
	return slices.DeleteFunc(files, func(file *syntax.File) bool { return file == nil })
}

// check notes whatever could hide an entry: broken syntax, a map that is defined nowhere, an entry of an unknown form.
func (t *Table) check(file *syntax.File, program *program) {
	holdsMaps := strings.Contains(file.Text, Hint().Marker) || strings.Contains(path.Base(file.Path), known().Shim)
	for _, broken := range file.Errors {
		// A small error inside a method's body hides no entry.
		if contained := broken.Enclosing("function_definition") != nil && !strings.Contains(broken.Text(), "\n"); holdsMaps && !contained {
			t.lose(file.Path, fmt.Errorf("line %d is not Scala that can be parsed", broken.Location().Line))
			return
		}
	}
	for definition := range file.Root.All(definitionKinds...) {
		declared := definition.Get("type").Text() + definition.Get("return_type").Text()
		if strings.HasPrefix(declared, "Map[") && strings.Contains(declared, known().HandlerType) {
			t.checkMap(valueOf(definition), program)
		}
	}
}

func (t *Table) checkMap(value *syntax.Node, program *program) {
	parts := value.NamedChildren()
	switch {
	case value == nil, value.Text() == "Map.empty":
	case value.Is("infix_expression") && value.Get("operator").Text() == "++":
		t.checkMap(value.Get("left"), program)
		t.checkMap(value.Get("right"), program)
	case value.Is("block", "indented_block", "parenthesized_expression") && len(parts) > 0:
		t.checkMap(parts[len(parts)-1], program)
	case value.Is("identifier", "field_expression"):
		if name := lastName(value); len(program.members[name]) == 0 {
			t.Problems = append(t.Problems, model.Problem{
				Step: Hint().Step, Path: value.File.Path,
				Message: fmt.Sprintf("line %d adds the map %s, which no file that was read defines", value.Location().Line, name),
			})
		}
	case value.Is("call_expression") && lastName(value.Get("function")) == "Map":
		for _, entry := range value.Get("arguments").NamedChildren() {
			if keys, _ := readEntry(entry); len(keys) == 0 {
				t.Unread = append(t.Unread, model.Unread{Location: entry.Location(), Reason: "an entry names no class"})
			}
		}
	case !strings.Contains(value.Text(), "classOf"):
		t.Unread = append(t.Unread, model.Unread{Location: value.Location(), Reason: "a map of handlers is computed"})
	}
}
