// Package unittests reads the calls that Spark's expression suites make.
//
// A suite is run by a small, bounded interpreter of Scala, in which anything not
// modelled is unknown. A test builds a class, not a SQL call, so each expression
// that it checks is matched against what the registry's own constructors and
// builders make of the same arguments. Only an exact match, reached by a path
// that is certain, has an outcome that counts as Spark's answer.
package unittests

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/parallel"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// Results are what one release's suites test.
type Results struct {
	// Cases are distinct, and each is under one name of its group of aliases.
	Cases    []model.Case
	Unread   []model.Unread
	Problems []model.Problem
}

type vocabulary struct {
	Suites          source.Hint           `yaml:"suites"`
	Configuration   source.Hint           `yaml:"configuration"`
	DSL             source.Hint           `yaml:"dsl"`
	DSLTrait        string                `yaml:"dsl_trait"`
	Checks          []string              `yaml:"checks"`
	AssertedMembers map[string]model.Fact `yaml:"asserted_members"`
	TypeCheck       string                `yaml:"type_check"`
	Refusals        []string              `yaml:"refusals"`
	ModeSetting     string                `yaml:"mode_setting"`
	ZoneSetting     string                `yaml:"zone_setting"`
	ZoneParameter   string                `yaml:"zone_parameter"`
	DefaultZone     string                `yaml:"default_zone"`
	ArrayClass      string                `yaml:"array_class"`
	Transparent     []string              `yaml:"transparent"`
	Approximate     []string              `yaml:"approximate"`
	TemporalMarkers []string              `yaml:"temporal_markers"`
	Collections     map[string]string     `yaml:"collections"`
	Attributes      map[string]model.Type `yaml:"attributes"`
	Primitives      map[string]model.Type `yaml:"primitives"`
	Kinds           map[string][]string   `yaml:"kinds"`
	Prelude         string                `yaml:"prelude"`
}

var words = rules.Lazy[vocabulary]("unittests/spark.yaml")

// Read returns the calls that a release's suites make of its functions.
func Read(tree source.Tree, parsed *syntax.Shared, functions []model.SparkFunction) (*Results, error) {
	results := &Results{}
	dir, paths, problem := source.FindDir(tree, words().Suites)
	if problem != nil {
		results.Problems = append(results.Problems, *problem)
	}
	if len(paths) == 0 {
		return results, nil
	}
	lib, err := newLibrary(tree, parsed, functions, dir)
	if err != nil {
		return nil, err
	}
	results.Problems = append(results.Problems, lib.problems...)

	runs, failures := make([]findings, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		in := newInterpreter(lib)
		failures[i] = in.readFile(paths[i])
		runs[i] = in.findings
	})
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	results.gather(lib, runs)
	return results, nil
}

func (in *interpreter) readFile(path string) error {
	text, err := in.lib.tree.Read(path)
	if err != nil {
		return err
	}
	if !containsAny(text, words().Checks) {
		return nil
	}
	named := in.lib.functionsNamedIn(text)
	if len(named) == 0 {
		return nil
	}
	file, err := in.lib.parsed.ParseBriefly(syntax.Scala, path, text)
	if err == nil && len(file.Errors) == 0 {
		in.runFile(file)
		return nil
	}
	// A misread statement could pair a call with another's result, so none of the file is used.
	at := model.Location{File: path}
	if file != nil {
		at = file.Errors[0].Location()
	}
	in.unread = append(in.unread, model.Unread{Location: at, Reason: "the suite could not be parsed", Functions: named})
	return nil
}

func (in *interpreter) runFile(file *syntax.File) {
	in.local.add(file.Root)
	var checks []*syntax.Node
	for call := range file.Root.All("call_expression", "instance_expression") {
		callee := cmp.Or(call.Get("function"), call.First("type_identifier"))
		if callee.Is("generic_function") {
			callee = callee.Get("function")
		}
		if slices.Contains(words().Checks, callee.Text()) {
			checks = append(checks, call)
		} else if callee.Is("identifier", "type_identifier") && in.lib.claims[callee.Text()] != nil {
			in.constructions = append(in.constructions, construction{callee.Text(), callee.Location()})
		}
	}
	for _, class := range topLevel(file.Root) {
		if class.Is("class_definition") && class.First("modifiers").First("abstract") == nil {
			in.runSuite(class)
		}
	}
	for _, check := range checks {
		if at := placeOf(check); !in.reached[at] {
			in.missed = append(in.missed, missed{at, in.lib.unread("the path to this check was not followed", check, outermostStatement(check))})
		}
	}
}

func (in *interpreter) runSuite(class *syntax.Node) {
	in.settings, in.steps = nil, maxSteps
	suite := in.template(class, in.root)
	if setUp := suite.own("beforeAll"); setUp != nil {
		in.invoke(setUp.methods, nil)
	}
	for _, ancestor := range in.lineage(class) {
		for _, statement := range ancestor.Get("body").NamedChildren() {
			in.statement, in.steps, in.escaped = statement, maxSteps, false
			if statement.Is("val_definition") {
				// An overriding val is the one that counts, and is computed here, outside any test's settings.
				in.force(suite.own(statement.Get("pattern").Text()))
			} else if !statement.Is("var_definition") {
				in.evaluate(statement, suite)
			}
			if in.steps < 0 {
				in.unread = append(in.unread, in.lib.unread("the test is too long to follow to its end", statement)...)
			}
		}
	}
}

// outermostStatement is the member of a suite that holds a node.
func outermostStatement(node *syntax.Node) *syntax.Node {
	for node.Parent != nil && !node.Parent.Is("template_body") {
		node = node.Parent
	}
	return node
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
