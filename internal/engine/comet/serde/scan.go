package serde

import (
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

var (
	templateKinds   = []string{"object_definition", "class_definition", "trait_definition"}
	definitionKinds = []string{"val_definition", "function_definition"}
)

// program indexes, by name, the definitions of the files that are compiled together.
type program struct {
	templates map[string][]*syntax.Node
	members   map[string][]*syntax.Node
}

func newProgram(files []*syntax.File) *program {
	p := &program{templates: map[string][]*syntax.Node{}, members: map[string][]*syntax.Node{}}
	for _, file := range files {
		for template := range file.Root.All(templateKinds...) {
			p.templates[nameOf(template)] = append(p.templates[nameOf(template)], template)
		}
		for member := range file.Root.All(definitionKinds...) {
			p.members[nameOf(member)] = append(p.members[nameOf(member)], member)
		}
	}
	return p
}

func nameOf(definition *syntax.Node) string {
	return definition.Get("name").Text() + definition.Get("pattern").Text()
}

func valueOf(definition *syntax.Node) *syntax.Node {
	if body := definition.Get("body"); body != nil {
		return body
	}
	return definition.Get("value")
}

// lastName is what a reference names, without its qualifiers and arguments.
func lastName(node *syntax.Node) string {
	parts := node.NamedChildren()
	switch {
	case len(parts) == 0:
		return node.Text()
	case node.Is("field_expression", "stable_type_identifier", "stable_identifier"):
		return lastName(parts[len(parts)-1])
	}
	return lastName(parts[0])
}

// classNamed reads classOf[X] and X.getClass.
func classNamed(node *syntax.Node) string {
	switch {
	case node.Is("generic_function") && lastName(node) == "classOf":
		name := strings.TrimSuffix(strings.Trim(node.Get("type_arguments").Text(), "[] \n"), ".type")
		name, _, _ = strings.Cut(name, "[")
		return name[strings.LastIndexByte(name, '.')+1:]
	case node.Is("field_expression") && lastName(node) == "getClass":
		return lastName(node.Get("value"))
	}
	return ""
}

// readEntry reads `key -> handler` or `(key, handler)`. The key is a class, or a method's name and its class.
func readEntry(entry *syntax.Node) (keys []string, handler *syntax.Node) {
	var key *syntax.Node
	switch parts := entry.NamedChildren(); {
	case entry.Is("infix_expression") && entry.Get("operator").Text() == "->":
		key, handler = entry.Get("left"), entry.Get("right")
	case entry.Is("tuple_expression") && len(parts) == 2 && entry.Parent.Is("arguments"):
		key, handler = parts[0], parts[1]
	}
	if class := classNamed(key); class != "" {
		return []string{class}, handler
	}
	if key.Is("tuple_expression") {
		return invocations(key), handler
	}
	return nil, nil
}

// invocations pairs each class that some code names with each of its plain strings. The
// pairs that are no method are harmless: only the methods that Spark invokes are looked up.
func invocations(code *syntax.Node) (pairs []string) {
	var classes, methods []string
	code.Walk(func(node *syntax.Node) bool {
		switch class := classNamed(node); {
		case class != "":
			classes = append(classes, class)
		case node.Is("type_identifier", "singleton_type"):
			classes = append(classes, lastName(node))
		case node.Is("string") && !strings.ContainsAny(node.Text(), " ."):
			methods = append(methods, strings.Trim(node.Text(), `"`))
		}
		return true
	})
	const most = 32
	for _, class := range classes[:min(len(classes), most)] {
		for _, method := range methods[:min(len(methods), most)] {
			pairs = append(pairs, class+"."+method)
		}
	}
	return pairs
}

// scan reports every conversion in a file.
func (p *program) scan(file *syntax.File, found func(name string, conversion Conversion)) {
	for entry := range file.Root.All("infix_expression", "tuple_expression") {
		keys, handler := readEntry(entry)
		for _, key := range keys {
			found(key, p.handledBy(lastName(handler), entry))
		}
	}
	inShim := strings.Contains(path.Base(file.Path), known().Shim)
	for method := range file.Root.All("function_definition") {
		switch name := nameOf(method); {
		case name == known().WindowConverter:
			scanCases(method, model.Window, found)
		case inShim || slices.Contains(known().Converters, name):
			scanCases(method, "", found)
		}
	}
	for object := range file.Root.All("object_definition") {
		if !strings.Contains(object.First("extends_clause").Text(), "["+known().GeneratorOperator+"]") {
			continue
		}
		for name := range object.All("string", "type_identifier") {
			if !strings.Contains(name.Text(), " ") {
				conversion := p.handledBy(nameOf(object), name)
				conversion.Only = model.Generator
				found(strings.Trim(name.Text(), `"`), conversion)
			}
		}
	}
}

// scanCases reports the classes that a method matches on, unless it only refuses them.
func scanCases(method *syntax.Node, only model.FunctionKind, found func(string, Conversion)) {
	for clause := range method.All("case_clause") {
		if refuses(clause) {
			continue
		}
		conversion := Conversion{
			Handler: nameOf(method), Location: clause.Location(), Only: only, Code: []model.Code{engine.CodeOf(nameOf(method), clause)},
		}
		for _, name := range append(matchedClasses(clause.Get("pattern")), invocations(clause)...) {
			found(name, conversion)
		}
	}
}

func refuses(clause *syntax.Node) bool {
	last := clause
	for last.Is("case_clause", "block", "indented_block") && len(last.NamedChildren()) > 0 {
		for _, part := range last.NamedChildren() {
			if part.Is("if_expression", "match_expression") { // It may return early.
				return false
			}
			last = part
		}
	}
	return slices.Contains([]string{"None", "return None", "false"}, last.Text())
}

// matchedClasses are the outermost classes of a pattern.
func matchedClasses(pattern *syntax.Node) (classes []string) {
	switch {
	case pattern.Is("typed_pattern", "case_class_pattern"):
		return []string{lastName(pattern.Get("type"))}
	case pattern.Is("alternative_pattern", "capture_pattern"):
		for _, part := range pattern.NamedChildren() {
			classes = append(classes, matchedClasses(part)...)
		}
	}
	return classes
}

// handledBy describes the conversion by a handler that an entry names.
func (p *program) handledBy(handler string, entry *syntax.Node) Conversion {
	conversion := Conversion{Handler: handler, Location: entry.Location(), Code: []model.Code{engine.CodeOf(handler, entry)}}
	lineage := p.lineage(handler)
	for _, template := range lineage {
		// The trait that all handlers share says nothing of this one.
		if !strings.HasSuffix(nameOf(template), known().HandlerType) {
			conversion.Code = append(conversion.Code, engine.CodeOf(nameOf(template), template))
		}
	}
	if len(lineage) > 0 {
		own := lineage[0]
		conversion.Dispatched = slices.Contains(parentsOf(own), known().Dispatcher) && memberOf(own, "convert") == nil
	}
	conversion.Limits, conversion.Refused = p.limits(lineage)
	return conversion
}

// lineage lists the definitions of a name and then those of its ancestors, as far as they were read.
func (p *program) lineage(name string) []*syntax.Node {
	all := slices.Clone(p.templates[name])
	for i := 0; i < len(all); i++ {
		for _, parent := range parentsOf(all[i]) {
			for _, template := range p.templates[parent] {
				if !template.Is("object_definition") && !slices.Contains(all, template) {
					all = append(all, template)
				}
			}
		}
	}
	return all
}

func parentsOf(template *syntax.Node) (names []string) {
	for _, parent := range template.First("extends_clause").NamedChildren() {
		if !parent.Is("arguments") {
			names = append(names, lastName(parent))
		}
	}
	return names
}

// memberOf finds a definition directly in a template's body, or in a block.
func memberOf(scope *syntax.Node, name string) *syntax.Node {
	if scope.Is(templateKinds...) {
		scope = scope.Get("body")
	}
	for _, member := range scope.NamedChildren() {
		if member.Is(definitionKinds...) && nameOf(member) == name {
			return member
		}
	}
	return nil
}

func inherited(lineage []*syntax.Node, name string) *syntax.Node {
	for _, template := range lineage {
		if member := memberOf(template, name); member != nil {
			return member
		}
	}
	return nil
}
