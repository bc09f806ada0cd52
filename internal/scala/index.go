// Package scala reads what a Spark release's source says of each SQL function.
//
// It evaluates each entry of the function registry on arguments that are left
// open, and asks the expression that comes out what Spark would ask it. So it
// knows no function by name, and no release by number.
package scala

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/logic"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/scala/reach"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// Release is what one Spark tree says of its functions.
type Release struct {
	// Functions are sorted by name. There are none if the registry is lost.
	Functions []model.SparkFunction
	// Examples are by SQL name and in order, SET statements included.
	Examples    map[string][]model.Example
	ANSIDefault model.Flag
	// Settings gives the default of each setting that a function reads; it is empty where that is computed.
	Settings map[string]string
	// Vocabulary lists every error class and the key of every setting, whether a function uses it or not.
	Vocabulary []string
	Problems   []model.Problem
	Unread     []model.Unread
}

// Index reads a Spark tree. Several calls may share parsed, and run at once.
func Index(tree source.Tree, parsed *syntax.Shared) (*Release, error) {
	registry, problem := source.FindFile(tree, sources().Registry)
	var problems []model.Problem
	if problem != nil {
		problems = append(problems, *problem)
	}
	if registry == "" {
		return &Release{Problems: problems}, nil
	}
	errors, problem := readErrorClasses(tree)
	if problem != nil {
		problems = append(problems, *problem)
	}
	var release *Release
	// The whole tree is read only if something is not in the usual directories.
	for _, directories := range [][]string{sources().Directories, {"."}} {
		paths, err := sourceFiles(tree, directories, registry)
		if err != nil {
			return nil, fmt.Errorf("listing Spark's sources: %w", err)
		}
		p := program.Load(tree, paths, parsed, func(file *program.File) bool {
			return file.Path == registry || isUsual(file.Path) || strings.HasPrefix(file.Package, eval.Package())
		})
		release = newReader(p, parsed, registry, errors).read()
		release.Vocabulary = vocabulary(tree, paths, errors)
		if !release.lostSomething() {
			break
		}
	}
	release.Problems = append(problems, release.Problems...)
	return release, nil
}

func readErrorClasses(tree source.Tree) (reach.Catalog, *model.Problem) {
	file, problem := source.FindFile(tree, sources().Errors)
	if file == "" {
		return nil, problem
	}
	text, err := tree.Read(file)
	if err == nil {
		var catalog reach.Catalog
		if catalog, err = reach.ParseCatalog(text); err == nil {
			return catalog, problem
		}
	}
	return nil, &model.Problem{Step: sources().Errors.Step, Path: file, Message: fmt.Sprintf("cannot be read: %v", err)}
}

func isUsual(file string) bool {
	return slices.ContainsFunc(sources().Directories, func(directory string) bool { return strings.HasPrefix(file, directory+"/") })
}

func sourceFiles(tree source.Tree, directories []string, registry string) ([]string, error) {
	paths := []string{registry}
	for _, directory := range directories {
		all, err := tree.List(directory)
		if err != nil {
			return nil, err
		}
		for _, file := range all {
			excepted := slices.ContainsFunc(sources().Except, func(name string) bool {
				return strings.Contains("/"+file, "/"+name+"/")
			})
			if extension := path.Ext(file); (extension == ".scala" || extension == ".java") && !excepted && file != registry {
				paths = append(paths, file)
			}
		}
	}
	return paths, nil
}

func (r *Release) lostSomething() bool {
	return slices.ContainsFunc(r.Problems, model.Problem.Lost) || slices.ContainsFunc(r.Functions, func(f model.SparkFunction) bool {
		return slices.ContainsFunc(f.Problems, model.Problem.Lost)
	})
}

// reader holds what the functions of one release share.
type reader struct {
	*eval.Machine
	program    *program.Program
	parsed     *syntax.Shared
	registry   *program.File
	release    *Release
	tracer     *reach.Tracer
	errorsLost bool
	// mode is the setting of ANSI mode, or nil if it is lost.
	mode *eval.Setting
	// coerced and rewritten are the classes that the analyser's rules match.
	coerced, rewritten []string
	coercionLost       bool
}

func newReader(p *program.Program, parsed *syntax.Shared, registry string, errors reach.Catalog) *reader {
	at := slices.IndexFunc(p.Files(), func(file *program.File) bool { return file.Path == registry })
	return &reader{
		program: p, parsed: parsed, registry: p.Files()[at], tracer: reach.NewTracer(p, errors), errorsLost: errors == nil,
		release: &Release{Examples: map[string][]model.Example{}, Settings: map[string]string{}},
	}
}

func (rd *reader) read() *Release {
	rd.prefetch()
	rd.Machine = eval.New(rd.program)
	rd.readAnalyserRules()
	rd.readModeDefault()
	release := rd.release
	aliases := map[string][]string{}
	var descriptions []*description
	for _, entry := range rd.entries() {
		d := rd.describe(entry)
		descriptions = append(descriptions, d)
		key := d.aliasKey()
		aliases[key] = append(aliases[key], entry.name)
		if examples := examplesOf(entry); len(examples) > 0 {
			release.Examples[entry.name] = examples
		}
	}
	for _, d := range descriptions {
		for _, name := range aliases[d.aliasKey()] {
			if name != d.Name && len(d.shapes) > 0 {
				d.Aliases = append(d.Aliases, name)
			}
		}
		for _, setting := range d.Settings {
			release.Settings[setting.Key] = setting.Default
		}
		release.Functions = append(release.Functions, d.SparkFunction)
	}
	logic.MarkShared(release.Functions)
	release.Unread = append(release.Unread, rd.program.Unread()...)
	slices.SortStableFunc(release.Unread, func(a, b model.Unread) int {
		return cmp.Or(a.Compare(b.Location), cmp.Compare(a.Reason, b.Reason))
	})
	return release
}

func (rd *reader) readModeDefault() {
	step := "setting " + eval.ModeKey()
	if rd.mode = rd.ModeSetting(); rd.mode == nil {
		rd.release.Problems = append(rd.release.Problems, lost(step, "Spark's settings should hold it"))
		return
	}
	if !isUsual(rd.mode.File) {
		rd.release.Problems = append(rd.release.Problems, moved(step, rd.mode.File))
	}
	if on, err := strconv.ParseBool(rd.mode.Default); err == nil {
		rd.release.ANSIDefault = model.FlagOf(on)
	}
}

// prefetch parses the files of the classes that the registry names, on all cores.
func (rd *reader) prefetch() {
	var names []string
	for _, template := range rd.registry.Templates() {
		for node := range template.Node.All("type_identifier", "identifier") {
			if program.Capitalised(node.Text()) {
				names = append(names, node.Text())
			}
		}
	}
	rd.program.Prefetch(names)
}
