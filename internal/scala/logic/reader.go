package logic

import (
	"strconv"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// reader brings one member to its normal form.
type reader struct {
	owner *program.Template
	// generates is set where strings hold Java.
	generates bool
	// untaken are the branches to leave out.
	untaken map[*syntax.Node]bool
	// assigned are the Java variables that change after they are declared.
	assigned map[string]bool
	// resolving is set while a constant's definition is read, which must not lead to another's.
	resolving bool
}

// scope binds a local name. A nil scope is empty.
type scope struct {
	name  string
	value *form
	outer *scope
	// variables counts the enclosing names that stand for no known value.
	variables int
}

func (s *scope) bind(name string, value *form) *scope {
	inner := &scope{name: name, value: value, outer: s}
	if s != nil {
		inner.variables = s.variables
	}
	return inner
}

// declare binds a name to a new variable, which is known by how many enclose it.
func (s *scope) declare(name string) *scope {
	inner := s.bind(name, nil)
	inner.variables++
	inner.value = node(variable, strconv.Itoa(inner.variables))
	return inner
}

func (s *scope) lookup(name string) (*form, bool) {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value, true
		}
	}
	return nil, false
}

// member reads a body, with the parameters that are in scope in it.
func (r *reader) member(body *syntax.Node, lists [][]program.Parameter) *form {
	var s *scope
	position := 0
	// A class's own parameters come first, so that they too can be renamed.
	for _, list := range append(r.owner.Constructors[0].Lists[:1:1], lists...) {
		for _, declared := range list {
			position++
			s = s.bind(declared.Name, &form{role: parameter, position: position})
		}
	}
	if !r.owner.Java {
		return result(r.scala(body, s))
	}
	r.assigned = map[string]bool{}
	for change := range body.All("assignment_expression", "update_expression") {
		r.assigned[change.First("identifier").Text()] = true
	}
	return result(r.java(body, s))
}

// unboundHead is what a dotted path starts with, or nil if that is a local name.
func unboundHead(n *syntax.Node, s *scope) *syntax.Node {
	for n.Is("field_expression", "field_access") {
		n = n.Children[0]
	}
	if _, local := s.lookup(n.Text()); local {
		return nil
	}
	return n
}

// static reports whether an expression only names a package, a class or an object.
func static(n *syntax.Node, s *scope) bool {
	last := program.SimpleName(n.Text())
	return unboundHead(n, s).Is("identifier", "this") && (last == "this" || last == "math" || last == "mutable" || program.Capitalised(last) && strings.ToUpper(last) != last)
}

// selection reads a member of what a qualifier gives, which may be nil, and applies it.
func (r *reader) selection(qualifier *syntax.Node, member string, s *scope, read func(*syntax.Node, *scope) *form, arguments ...*form) *form {
	switch {
	case qualifier == nil:
		if value, local := s.lookup(member); local && len(arguments) == 0 {
			return value
		} else if local {
			return node(structure, "apply", append([]*form{value}, arguments...)...)
		}
	case strings.HasSuffix(qualifier.Text(), knowledge().FailureSuffix):
		return failure()
	case !static(qualifier, s) && (!program.Capitalised(member) || !unboundHead(qualifier, s).Is("identifier")): // else a package is in front of a class
		return invoke(member, read(qualifier, s), arguments...)
	}
	if len(arguments) == 0 {
		if value := r.constantNamed(qualifier.Text(), member); value != nil {
			return value
		}
	}
	return invoke(member, nil, arguments...)
}

// constantNamed gives the literal that a name in capitals stands for, or nil.
func (r *reader) constantNamed(qualifier, member string) *form {
	if r.resolving || !program.Capitalised(member) || strings.ToUpper(member) != member {
		return nil
	}
	holder := r.owner
	switch {
	case qualifier != "":
		holder = r.owner.Resolve(qualifier).Static()
	case definitionOf(holder, member) == nil:
		holder, _ = r.owner.File.ImportedOwner(member)
	}
	definition := definitionOf(holder, member)
	if definition == nil {
		return nil
	}
	if value := (&reader{owner: holder, resolving: true}).member(definition, nil); value != nil && value.role == constant {
		return value
	}
	return nil
}

func definitionOf(holder *program.Template, member string) *syntax.Node {
	if holder == nil {
		return nil
	}
	if found := holder.Lookup(member); len(found) == 1 && found[0].Kind == program.Value {
		return found[0].Body
	}
	for _, field := range holder.Node.Get("body").NamedChildren() {
		if declarator := field.Get("declarator"); declarator.Get("name").Text() == member && field.First("modifiers").First("final") != nil {
			return declarator.Get("value")
		}
	}
	return nil
}

// number spells a numeric literal by its value, and by whether it is a whole number's.
func number(literal string) string {
	literal = strings.ReplaceAll(literal, "_", "")
	if whole, err := strconv.ParseInt(strings.TrimRight(literal, "lL"), 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if fraction, err := strconv.ParseFloat(strings.TrimRight(literal, "dDfF"), 64); err == nil {
		return strconv.FormatFloat(fraction, 'e', -1, 64)
	}
	return literal
}

// each reads several nodes in one scope.
func each(nodes []*syntax.Node, s *scope, read func(*syntax.Node, *scope) *form) []*form {
	forms := make([]*form, len(nodes))
	for i, n := range nodes {
		forms[i] = read(n, s)
	}
	return forms
}

// other keeps a construct that needs no normalising, or that the grammar could not read.
func other(n *syntax.Node, s *scope, read func(*syntax.Node, *scope) *form) *form {
	if len(n.Children) == 0 {
		return node(constant, n.Text())
	}
	return node(structure, n.Kind, each(n.NamedChildren(), s, read)...)
}

// labelled turns a constant or a name that a branch is chosen by into a label.
func labelled(value *form) *form {
	if value == nil || len(value.parts) > 0 || value.role != constant && value.role != name {
		return value
	}
	return node(label, value.text)
}

// either is a choice of labels, in any order.
func either(labels ...*form) *form {
	var flat []*form
	for _, choice := range labels {
		if choice.is(structure, "either") {
			flat = append(flat, choice.parts...)
		} else {
			flat = append(flat, choice)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return node(structure, "either", flat...)
}

// handling marks the labels of a catch clause's cases as exceptions.
func handling(cases *form) *form {
	if cases == nil {
		return nil
	}
	for _, handler := range cases.parts[1:] {
		handler.parts[0].walk(map[*form]bool{}, func(tested *form) {
			if tested.role == label {
				tested.role = failing
			}
		})
	}
	return cases
}
