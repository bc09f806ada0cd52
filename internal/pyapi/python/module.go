package python

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// The limits on evaluation, far above what real packages need. Past one, the result is unknown.
const (
	maxSteps     = 5_000_000 // for a whole package
	maxCallSteps = 500_000   // for one statement at the top of a module
	maxCalls     = 32
	maxNesting   = 4 * syntax.MaxDepth
	maxItems     = 20_000
	maxText      = 4096
)

// Package evaluates the modules of one top-level package. It is not safe for concurrent use.
type Package struct {
	// Lazy puts off each import until its name is used. That is quicker, but
	// misses what one module does to another's names.
	Lazy bool
	// Unread lists the files that could not be read or parsed.
	Unread []model.Unread

	tree    source.Tree
	name    string
	files   map[string]*moduleFiles
	modules map[string]Value

	steps, statementSteps int
	calls, nesting        int
	// unsure counts the enclosing branches that may or may not run.
	unsure int
}

// moduleFiles are the files that stand for a module. A namespace package has none.
type moduleFiles struct {
	source, stub, compiled string
	isPackage              bool
}

type module struct {
	*scope
	name  string
	files *moduleFiles
	// isStub is set if it was read from a .pyi file, and stub is that of a module that has both.
	isStub  bool
	stub    *module
	loading bool
	// incomplete, if not empty, is the evidence that a stub leaves out names.
	incomplete string
	// mirrors are the stubs that it imports * from.
	mirrors []*module
}

// Open prepares to read the package of that import name, from a directory of a tree.
func Open(tree source.Tree, dir, name string) (*Package, error) {
	paths, err := tree.List(dir)
	p := &Package{tree: tree, name: name, files: map[string]*moduleFiles{name: {isPackage: true}}, modules: map[string]Value{}}
	for _, file := range paths {
		p.index(file, strings.TrimPrefix(file, dir+"/"))
	}
	return p, err
}

func (p *Package) index(file, relative string) {
	extension := path.Ext(file)
	stem, tag, _ := strings.Cut(path.Base(file), ".")
	isText := tag == "py" || tag == "pyi"
	if !isText && !slices.Contains([]string{".so", ".pyd", ".pyx", ".pyc"}, extension) || strings.Contains(file, "__pycache__") {
		return
	}
	entry := func(name string) *moduleFiles {
		p.files[name] = cmp.Or(p.files[name], &moduleFiles{})
		return p.files[name]
	}
	name := p.name
	for dir := range strings.SplitSeq(path.Dir(relative), "/") {
		if dir != "." {
			name += "." + dir
			entry(name)
		}
	}
	files := entry(name)
	if stem == "__init__" {
		files.isPackage = true
	} else {
		files = entry(name + "." + stem)
	}
	switch tag { // The paths are sorted, so a package comes after a module of its name, and wins as in Python.
	case "py":
		files.source = file
	case "pyi":
		files.stub = file
	default:
		files.compiled = file
	}
}

// Import returns a module, after its parents. It is Absent if the package has no such module.
func (p *Package) Import(name string) Value {
	if top, _, _ := strings.Cut(name, "."); top != p.name {
		return external(name)
	}
	parent := parentOf(name)
	if parent != "" && p.modules[name] == nil {
		p.Import(parent)
	}
	if loaded := p.modules[name]; loaded != nil {
		return loaded
	}
	files := p.files[name]
	if files == nil {
		return Absent{}
	}
	m := newModule(name, files, files.source == "" && files.stub != "")
	p.modules[name] = m
	if files.source == "" && files.stub == "" && files.compiled != "" {
		m.leaveOpen(files.compiled + " is compiled, and has no .pyi file")
	} else if file := cmp.Or(files.source, files.stub); file != "" {
		p.run(m, file)
	}
	return p.modules[name]
}

// parentOf cuts a dotted name at its last dot.
func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

func newModule(name string, files *moduleFiles, isStub bool) *module {
	m := &module{name: name, files: files, isStub: isStub}
	m.scope = newScope(nil, m)
	m.names["__name__"], m.names["__package__"] = text(name), text(m.packageName())
	return m
}

func (m *module) packageName() string {
	if m.files.isPackage {
		return m.name
	}
	return parentOf(m.name)
}

func (p *Package) run(m *module, file string) {
	root, unread := p.parse(file)
	if unread != nil {
		p.Unread = append(p.Unread, *unread)
		m.leaveOpen(UnreadReason(*unread))
		return
	}
	unsure, calls, steps := p.unsure, p.calls, p.statementSteps
	p.unsure, p.calls, m.loading = 0, 0, true
	top := &frame{Package: p, scope: m.scope}
	for _, statement := range parts(root) {
		p.statementSteps = 0
		top.execute(statement)
		if p.exhausted() {
			m.leaveOpen(unknownAt(statement, "takes too long to evaluate").Reason)
		}
	}
	p.unsure, p.calls, p.statementSteps, m.loading = unsure, calls, steps, false
}

// UnreadReason is the Reason of the unknown values that come of a file that was not read.
func UnreadReason(unread model.Unread) string {
	return fmt.Sprintf("%s: %s", unread.Location, unread.Reason)
}

func (p *Package) parse(file string) (*syntax.Node, *model.Unread) {
	content, err := p.tree.Read(file)
	var parsed *syntax.File
	if err == nil {
		parsed, err = syntax.Python.Parse(file, content)
	}
	if err != nil {
		return nil, &model.Unread{Location: model.Location{File: file}, Reason: fmt.Sprintf("cannot be read (%v)", err)}
	}
	if len(parsed.Errors) > 0 {
		return nil, &model.Unread{Location: parsed.Errors[0].Location(), Reason: "does not parse as Python"}
	}
	return parsed.Root, nil
}

func (p *Package) exhausted() bool { return p.steps > maxSteps || p.statementSteps > maxCallSteps }

// stubOf returns what the .pyi file beside a module's source declares, or nil.
func (p *Package) stubOf(m *module) *module {
	if m.stub == nil && !m.isStub && m.files.stub != "" {
		m.stub = newModule(m.name, m.files, true)
		p.run(m.stub, m.files.stub)
	}
	return m.stub
}

// require is Import for a module that the source asks for. If there is no file, a build may yet supply it.
func (p *Package) require(name string) Value {
	if imported := p.Import(name); !is[Absent](imported) {
		return imported
	}
	return Unknown{name + " has neither source nor a .pyi file"}
}

// force looks up an imported name.
func (p *Package) force(value Value) Value {
	ref, lazy := value.(*reference)
	if !lazy {
		return value
	}
	if ref.resolving || p.nesting > maxNesting {
		// A package that imports its own submodule by name.
		return p.require(ref.module + "." + ref.name)
	}
	ref.resolving = true
	p.nesting++
	defer func() { ref.resolving = false; p.nesting-- }()
	from := p.require(ref.module)
	if ref.name == "" {
		return from
	}
	found := p.attribute(from, ref.name)
	if is[Absent](found) {
		noteUndeclared(from, ref.name)
		return Unknown{fmt.Sprintf("%s is imported from %s, where it was not found", ref.name, ref.module)}
	}
	return found
}

// noteUndeclared stops trusting a stub to be complete once the package uses a name that it lacks.
func noteUndeclared(owner Value, name string) bool {
	var in *module
	switch owner := owner.(type) {
	case *module:
		in = owner
	case *class:
		in = owner.module
	}
	if in == nil || !in.isStub || in.loading {
		return false
	}
	in.incomplete = cmp.Or(in.incomplete, fmt.Sprintf("%s does not declare it, but is incomplete (it lacks %s, which the package uses)", in.files.stub, name))
	return true
}

func (p *Package) moduleAttribute(m *module, name string) Value {
	value := m.names[name]
	if value != nil {
		value = p.force(value)
	} else {
		value = p.unboundAttribute(m, name)
	}
	if !m.loading && (isOpaque(value) && !is[Absent](value) || passesThrough(value)) {
		if stub := p.stubOf(m); stub != nil && stub.names[name] != nil {
			if declared := p.force(stub.names[name]); !isOpaque(declared) && !p.isRefusal(value, 0) {
				return declared
			}
		}
	}
	return value
}

func (p *Package) unboundAttribute(m *module, name string) Value {
	if name == "__dict__" {
		return m.scope
	}
	if submodule := p.Import(m.name + "." + name); !is[Absent](submodule) {
		return submodule
	}
	if reason := cmp.Or(m.open, m.incomplete); reason != "" {
		return Unknown{reason}
	}
	for _, stub := range m.mirrors {
		if undeclared := p.unboundAttribute(stub, name); is[Unknown](undeclared) {
			return undeclared
		}
	}
	hook := m.names["__getattr__"]
	if hook == nil || strings.HasPrefix(name, "__") {
		return Absent{}
	}
	if m.isStub {
		return Unknown{m.files.stub + " does not declare it, and says that it is incomplete"}
	}
	return p.call(p.force(hook), arguments{positional: []Value{text(name)}})
}

func sortedNames(names map[string]Value) []string { return slices.Sorted(maps.Keys(names)) }
