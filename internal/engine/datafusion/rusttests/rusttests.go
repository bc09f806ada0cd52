// Package rusttests reads the unit tests in a Rust file of DataFusion: what each
// mentions, and the arguments that it passes.
//
// The grammar leaves a macro's arguments as bare tokens, and tests are mostly
// macros. So the calls are read from tokens throughout, by a small interpreter.
package rusttests

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// Test is one #[test] function.
type Test struct {
	Name     string
	Location model.Location
	// Mentions are the sorted identifiers that it uses, through local helpers and macros.
	Mentions []string
	// Cases name no function. There are none if its calls could not be read. A
	// test that only asserts facts has one case, without arguments.
	Cases []model.Case
}

type vocabulary struct {
	Types             map[string]model.Type `yaml:"types"`
	Constants         map[string]string     `yaml:"constants"`
	Wrappers          []string              `yaml:"wrappers"`
	Transparent       []string              `yaml:"transparent"`
	ArrayConstructors []string              `yaml:"array_constructors"`
	ArgumentsStruct   string                `yaml:"arguments_struct"`
	BatchMethods      []string              `yaml:"batch_methods"`
	ANSIMarker        string                `yaml:"ansi_marker"`
	Asserts           []struct {
		Fact     model.Fact `yaml:"fact"`
		Mentions []string   `yaml:"mentions"`
	} `yaml:"asserts"`
}

var words = rules.Lazy[vocabulary]("unittests/datafusion.yaml")

// item is a function, macro or constant beside the tests.
type item struct {
	parameters []string
	body       []token
	constant   bool
}

// Read returns a file's tests in source order.
func Read(file *syntax.File) []Test {
	return readModule(file.Root, ansiPositions(file.Root))
}

func readModule(module *syntax.Node, ansiAt map[string]int) []Test {
	var tests []Test
	var items map[string]item
	marked := false
	for _, node := range module.NamedChildren() {
		switch {
		case node.Is("attribute_item"):
			name := node.First("attribute").First("identifier", "scoped_identifier").Text()
			marked = marked || name == "test" || strings.HasSuffix(name, "::test")
			continue
		case node.Is("mod_item"):
			tests = append(tests, readModule(node.Get("body"), ansiAt)...)
		case node.Is("function_item") && marked:
			if items == nil {
				items = itemsOf(module)
			}
			tests = append(tests, readTest(node, items, ansiAt))
		}
		marked = false
	}
	return tests
}

func itemsOf(module *syntax.Node) map[string]item {
	items := map[string]item{}
	for _, node := range module.Children {
		name := node.Get("name").Text()
		switch node.Kind {
		case "function_item":
			items[name] = item{parameters: parameterNames(node), body: tokensOf(node.Get("body"))}
		case "const_item", "static_item":
			items[name] = item{body: tokensOf(node.Get("value")), constant: true}
		case "macro_definition":
			rule := node.First("macro_rule")
			macro := item{body: tokensOf(rule.Get("right"))}
			for parameter := range rule.Get("left").All("metavariable") {
				macro.parameters = append(macro.parameters, parameter.Text())
			}
			items[name] = macro
		}
	}
	return items
}

func parameterNames(function *syntax.Node) []string {
	var names []string
	for _, parameter := range function.Get("parameters").NamedChildren() {
		names = append(names, parameter.Get("pattern").Text())
	}
	return names
}

// ansiPositions says which parameter holds the mode, for each function that takes it.
func ansiPositions(root *syntax.Node) map[string]int {
	positions := map[string]int{}
	for _, node := range root.Children {
		if at := slices.IndexFunc(parameterNames(node), namesMode); at >= 0 {
			positions[node.Get("name").Text()] = at
		}
	}
	return positions
}

func namesMode(name string) bool { return strings.Contains(name, words().ANSIMarker) }

func readTest(function *syntax.Node, items map[string]item, ansiAt map[string]int) Test {
	test := Test{Name: function.Get("name").Text(), Location: function.Location()}
	body := items[test.Name].body
	mentions := map[string]bool{}
	collectMentions(body, items, mentions)
	test.Mentions = slices.Sorted(maps.Keys(mentions))

	run := interpreter{items: items, ansiAt: ansiAt, ansi: model.No, steps: maxSteps}
	run.expression(body, scope{})
	if run.unreadable || run.steps < 0 {
		return test
	}
	var asserts []model.Fact
	for _, rule := range words().Asserts {
		missing := slices.ContainsFunc(rule.Mentions, func(name string) bool { return !mentions[name] })
		if !missing && !slices.Contains(asserts, rule.Fact) {
			asserts = append(asserts, rule.Fact)
		}
	}
	test.Cases = run.cases
	if len(test.Cases) == 0 && len(asserts) > 0 {
		test.Cases = []model.Case{{}}
	}
	for i := range test.Cases {
		test.Cases[i].Asserts = asserts
		test.Cases[i].Origin = model.Origin{Kind: model.FromUnitTest, Location: test.Location}
	}
	return test
}

func collectMentions(tokens []token, items map[string]item, mentions map[string]bool) {
	for _, t := range tokens {
		collectMentions(t.inside, items, mentions)
		if t.isName() && t.text[0] != '$' && !mentions[t.text] {
			mentions[t.text] = true
			collectMentions(items[t.text].body, items, mentions)
		}
	}
}
