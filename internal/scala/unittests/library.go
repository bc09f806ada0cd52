package unittests

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
)

// definitions are classes (with traits) and objects, by their simple names.
type definitions struct {
	classes, objects map[string]*syntax.Node
}

// add indexes a file's definitions. The first of a name stays.
func (d *definitions) add(root *syntax.Node) {
	if d.classes == nil {
		d.classes, d.objects = map[string]*syntax.Node{}, map[string]*syntax.Node{}
	}
	for _, node := range topLevel(root) {
		index := d.classes
		if node.Is("object_definition") {
			index = d.objects
		}
		if name := node.Get("name").Text(); index[name] == nil {
			index[name] = node
		}
	}
}

func topLevel(root *syntax.Node) (nodes []*syntax.Node) {
	root.Walk(func(node *syntax.Node) bool {
		if node.Is("class_definition", "trait_definition", "object_definition") {
			nodes = append(nodes, node)
			return false
		}
		return node == root || node.Is("package_clause", "package_object", "template_body")
	})
	return nodes
}

// library is all of a release that the suites can refer to. It does not change once built.
type library struct {
	tree   source.Tree
	parsed *syntax.Shared
	// prelude hides main, which is Spark's own source.
	preludeRoot   *syntax.Node
	prelude, main definitions
	mainFiles     map[*syntax.File]bool
	// helpers are the paths of test files by the name of what they define.
	helpers map[string]string
	// claims lists the functions that build each class, and rewrites those whose
	// replacement holds it. Both have one name for each group of aliases.
	claims, rewrites map[string][]*model.SparkFunction
	entries          map[string]entry
	problems         []model.Problem
}

func newLibrary(tree source.Tree, parsed *syntax.Shared, functions []model.SparkFunction, suites string) (*library, error) {
	prelude, err := parsed.Parse(syntax.Scala, "rules/unittests/spark.yaml", words().Prelude)
	if err != nil {
		return nil, err
	}
	lib := &library{tree: tree, parsed: parsed, preludeRoot: prelude.Root, helpers: map[string]string{}, mainFiles: map[*syntax.File]bool{}}
	lib.prelude.add(prelude.Root)
	for _, file := range append(lib.claim(lib.withSpecialForms(functions)), lib.find(words().DSL)) {
		if root := lib.parse(file); root != nil {
			lib.main.add(root)
			lib.mainFiles[root.File] = true
		}
	}
	if file := lib.find(words().Configuration); file != "" {
		text, err := tree.Read(file)
		if err != nil {
			return nil, err
		}
		lib.entries = readEntries(text)
	}
	// Shared test utilities sit in packages beside the suites' and their parent's.
	nearby, err := source.ListSuffix(tree, path.Dir(path.Dir(suites)), words().Suites.Suffix)
	for _, file := range nearby {
		if !slices.Contains(strings.Split(file, "/"), "main") {
			lib.helpers[strings.TrimSuffix(path.Base(file), words().Suites.Suffix)] = file
		}
	}
	return lib, err
}

// claim fills claims, and returns the files that define the classes, those of expressions first.
func (lib *library) claim(functions []model.SparkFunction) []string {
	lib.claims, lib.rewrites = map[string][]*model.SparkFunction{}, map[string][]*model.SparkFunction{}
	plain, lines := map[string]bool{}, map[string][]string{}
	for _, function := range functions {
		plain[function.Name] = lib.registeredPlainly(function, lines)
	}
	var own, inherited []string
	for i := range functions {
		function := &functions[i]
		if !plain[function.Name] || slices.ContainsFunc(function.Aliases, func(alias string) bool { return plain[alias] && alias < function.Name }) {
			continue
		}
		for _, class := range function.Classes {
			index := lib.claims
			if class.Role == "replacement" {
				index = lib.rewrites
			}
			switch {
			case class.Role == "parent":
				inherited = append(inherited, class.File)
			case class.Role != "helper" && lib.prelude.objects[class.Name] == nil && !slices.Contains(index[class.Name], function):
				index[class.Name] = append(index[class.Name], function)
				own = append(own, class.File)
			}
		}
	}
	slices.Sort(own)
	slices.Sort(inherited)
	return append(slices.Compact(own), slices.Compact(inherited)...)
}

// registeredPlainly reports whether a function's entry names its class. If it
// does not, the parser builds the call and may add to it, as it negates an equality for !=.
func (lib *library) registeredPlainly(function model.SparkFunction, lines map[string][]string) bool {
	if slices.ContainsFunc(function.Classes, func(class model.Class) bool { return class.Role == "builder" }) {
		return true
	}
	at := function.Registered
	if lines[at.File] == nil {
		text, _ := lib.tree.Read(at.File) // the index has just read it
		lines[at.File] = strings.Split(text, "\n")
	}
	return 0 < at.Line && at.Line <= len(lines[at.File]) && strings.Contains(lines[at.File][at.Line-1], function.Class)
}

// withSpecialForms adds the special forms that the registry lacks, each modelled on one that it has.
func (lib *library) withSpecialForms(functions []model.SparkFunction) []model.SparkFunction {
	var registered model.SparkFunction
	var missing []string
	for form := range lib.prelude.objects[specialForms].All("function_definition") {
		name := form.Get("name").Text()
		if at := slices.IndexFunc(functions, func(f model.SparkFunction) bool { return f.Name == name }); at >= 0 {
			registered = functions[at]
		} else {
			missing = append(missing, name)
		}
	}
	for _, name := range missing {
		registered.Name, registered.Aliases = name, nil
		functions = append(slices.Clip(functions), registered)
	}
	return functions
}

func (lib *library) find(hint source.Hint) string {
	file, problem := source.FindFile(lib.tree, hint)
	if problem != nil {
		lib.problems = append(lib.problems, *problem)
	}
	return file
}

// parse returns nil for a file that cannot be read: what it defines is then
// unknown, and the checks that need it are counted as unread.
func (lib *library) parse(file string) *syntax.Node {
	if !strings.HasSuffix(file, words().Suites.Suffix) {
		return nil
	}
	text, err := lib.tree.Read(file)
	if err != nil {
		return nil
	}
	parsed, err := lib.parsed.Parse(syntax.Scala, file, text)
	if err != nil {
		return nil
	}
	return parsed.Root
}

// owners are the functions that a class is most likely tested for: those that
// register it if there are any, and otherwise all that build it.
func (lib *library) owners(class string) []*model.SparkFunction {
	registered := slices.DeleteFunc(slices.Clone(lib.claims[class]), func(f *model.SparkFunction) bool { return f.Class != class })
	if len(registered) > 0 {
		return registered
	}
	return lib.claims[class]
}

func (lib *library) functionsNamedIn(text string) []string {
	var names []string
	seen := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if lib.claims[word] != nil && !seen[word] {
			seen[word] = true
			for _, function := range lib.owners(word) {
				names = append(names, function.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// unread blames the functions whose classes are named at a site, or failing
// that in the first context that names any. It is empty if none does.
func (lib *library) unread(reason string, site *syntax.Node, contexts ...*syntax.Node) []model.Unread {
	for _, node := range append([]*syntax.Node{site}, contexts...) {
		if names := lib.functionsNamedIn(node.Text()); len(names) > 0 {
			return []model.Unread{{Location: site.Location(), Reason: reason, Functions: names}}
		}
	}
	return nil
}
