// Package features reads Sail's Gherkin tests.
package features

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

type action string

// What a step does. Those of the runner's steps that bear on no query are "none".
const (
	setConfig      action = "config"
	fillTemplate   action = "template"
	runStatement   action = "statement"
	defineQuery    action = "query"
	expectRows     action = "rows"
	expectSchema   action = "schema"
	expectError    action = "error"
	expectAnswer   action = "run"
	defineFunction action = "function"
	unknownStep    action = ""
)

type runnerRules struct {
	Tests    source.Hint       `yaml:"tests"`
	Defaults map[string]string `yaml:"defaults"`
	Tags     struct {
		KnownBug     string `yaml:"known_bug"`
		OwnBehaviour string `yaml:"own_behaviour"`
		Release      string `yaml:"release"`
	} `yaml:"tags"`
	Steps []struct {
		Action  action         `yaml:"action"`
		Pattern *regexp.Regexp `yaml:"pattern"`
	} `yaml:"steps"`
}

var runner = rules.Lazy[runnerRules]("sail/features.yaml")

// Hint says where the tests usually are.
func Hint() source.Hint { return runner().Tests }

// scenario is a plain scenario, or an outline with one row of its examples, and its background.
type scenario struct {
	name string
	// row is the line of the example, or 0, and line that or else the scenario's.
	row, line              int
	knownBug, ownBehaviour bool
	oldest                 suite.Line
	steps                  []step
}

type step struct {
	action action
	text   string
	// groups are those of the action's pattern.
	groups    []string
	line      int
	docString string
	table     [][]string
}

// maxExpansion limits what the example tables of one file may expand to, in bytes.
const maxExpansion = 2 << 20

func parse(text string) ([]scenario, error) {
	ids := &messages.Incrementing{}
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), ids.NewId)
	if err != nil {
		return nil, errors.New(firstError(err))
	}
	if document.Feature == nil {
		return nil, nil
	}
	index := stepIndex{lines: map[string]int{}}
	for _, child := range document.Feature.Children {
		index.add(child.Background, child.Scenario)
		if child.Rule != nil {
			for _, inner := range child.Rule.Children {
				index.add(inner.Background, inner.Scenario)
			}
		}
	}
	if index.expansion > maxExpansion {
		return nil, fmt.Errorf("its examples expand to more than %d MiB", maxExpansion>>20)
	}
	var scenarios []scenario
	for _, pickle := range gherkin.Pickles(*document, "", ids.NewId) {
		scenarios = append(scenarios, newScenario(pickle, index.lines))
	}
	return scenarios, nil
}

// firstError drops the parser's heading, and the errors that follow from the first.
func firstError(err error) string {
	_, list, _ := strings.Cut(err.Error(), "\n")
	first, _, _ := strings.Cut(cmp.Or(list, err.Error()), "\n")
	return "it is not Gherkin: " + first
}

// stepIndex holds each step's line by its ID, and a bound on the size of the expanded scenarios.
type stepIndex struct {
	lines                 map[string]int
	background, expansion int
}

func (x *stepIndex) add(background *messages.Background, s *messages.Scenario) {
	if background != nil {
		size, _ := x.addSteps(background.Steps)
		x.background += size
	}
	if s == nil {
		return
	}
	size, holes := x.addSteps(s.Steps)
	x.expansion += x.background
	for _, examples := range s.Examples {
		for _, row := range examples.TableBody {
			// A value may itself hold placeholders, which later columns fill.
			widest, nested := 0, holes
			for _, cell := range row.Cells {
				widest = max(widest, len(cell.Value))
				nested = min(nested*max(1, placeholders(cell.Value, examples.TableHeader)), maxExpansion)
			}
			x.expansion = min(x.expansion+x.background+size+nested*widest, 2*maxExpansion)
		}
	}
}

func placeholders(text string, header *messages.TableRow) (n int) {
	if strings.Contains(text, "<") {
		for _, name := range header.Cells {
			n += strings.Count(text, "<"+name.Value+">")
		}
	}
	return n
}

func (x *stepIndex) addSteps(steps []*messages.Step) (size, holes int) {
	const overhead = 100
	count := func(text string) { size, holes = size+overhead+len(text), holes+strings.Count(text, "<") }
	for _, s := range steps {
		x.lines[s.Id] = int(s.Location.Line)
		if count(s.Text); s.DocString != nil {
			count(s.DocString.Content)
		}
		if s.DataTable != nil {
			for _, row := range s.DataTable.Rows {
				for _, cell := range row.Cells {
					count(cell.Value)
				}
			}
		}
	}
	return size, holes
}

func newScenario(pickle *messages.Pickle, lines map[string]int) scenario {
	s := scenario{name: pickle.Name, line: int(pickle.Location.Line)}
	if len(pickle.AstNodeIds) > 1 {
		s.row = s.line
	}
	for _, tag := range pickle.Tags {
		s.knownBug = s.knownBug || tag.Name == runner().Tags.KnownBug
		s.ownBehaviour = s.ownBehaviour || tag.Name == runner().Tags.OwnBehaviour
		if release, limited := strings.CutPrefix(tag.Name, runner().Tags.Release); limited {
			if line, known := suite.LineOf(release); known && line.Compare(s.oldest) > 0 {
				s.oldest = line
			}
		}
	}
	for _, written := range pickle.Steps {
		s.steps = append(s.steps, newStep(written, lines[written.AstNodeIds[0]]))
	}
	return s
}

func newStep(written *messages.PickleStep, line int) step {
	s := step{text: written.Text, line: line}
	for _, form := range runner().Steps {
		if match := form.Pattern.FindStringSubmatch(written.Text); match != nil {
			s.action, s.groups = form.Action, match[1:]
			break
		}
	}
	if written.Argument == nil {
		return s
	}
	if written.Argument.DocString != nil {
		s.docString = written.Argument.DocString.Content
	}
	if written.Argument.DataTable != nil {
		for _, row := range written.Argument.DataTable.Rows {
			cells := make([]string, len(row.Cells))
			for i, cell := range row.Cells {
				cells[i] = cell.Value
			}
			s.table = append(s.table, cells)
		}
	}
	return s
}

// check is a query of a scenario, with what must come before it and what is expected of it.
type check struct {
	// line is the example's row, or else the query's step.
	line int
	sql  string
	// before are the steps that set up the session, since the scenario's start.
	before []step
	// expected are the steps that follow the query.
	expected []step
}

// checks splits a scenario at its queries, and keeps those of which something is expected.
func (s scenario) checks() []check {
	var checks []check
	var before []step
	for _, current := range s.steps {
		switch last := len(checks) - 1; current.action {
		case defineQuery:
			checks = append(checks, check{line: cmp.Or(s.row, current.line), sql: current.docString})
		case expectRows, expectSchema, expectError, expectAnswer:
			if last >= 0 {
				// The query runs when its result is asked for, so a setting made in between counts.
				if len(checks[last].expected) > 0 && len(checks[last].before) < len(before) {
					checks = append(checks, check{line: cmp.Or(s.row, current.line), sql: checks[last].sql})
					last++
				}
				checks[last].before, checks[last].expected = before, append(checks[last].expected, current)
			}
		default:
			before = append(before, current)
		}
	}
	return slices.DeleteFunc(checks, func(c check) bool { return len(c.expected) == 0 })
}
