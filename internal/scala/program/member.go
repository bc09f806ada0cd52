package program

import (
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// MemberKind says how a member gets its value.
type MemberKind int

// The kinds of member.
const (
	Method MemberKind = iota
	Value
	// Variable may be assigned, so its initialiser says nothing of its value.
	Variable
	// FieldParameter is a constructor parameter that can be read from outside.
	FieldParameter
	// PlainParameter is a constructor parameter that only its own class can read.
	PlainParameter
)

// Member is a method, a field or a constructor. Abstract ones are left out.
type Member struct {
	Name  string
	Kind  MemberKind
	Owner *Template
	Node  *syntax.Node
	// Lists are a method's parameter lists, the implicit one left out.
	Lists [][]Parameter
	Body  *syntax.Node
	// Pattern is set for a value that is bound by matching Body against it.
	Pattern *syntax.Node
	Private bool

	mayReturn model.Flag
}

// Parameter is one parameter of a method or constructor.
type Parameter struct {
	Name string
	// Type is as written, with its arguments.
	Type     string
	Default  *syntax.Node
	Repeated bool
}

// Parameters is the first parameter list.
func (m *Member) Parameters() []Parameter {
	if len(m.Lists) == 0 {
		return nil
	}
	return m.Lists[0]
}

// MayReturn is false if the body has no return statement.
func (m *Member) MayReturn() bool {
	if m.mayReturn == model.Unestablished {
		m.mayReturn = model.FlagOf(strings.Contains(m.Body.Text(), "return"))
	}
	return m.mayReturn == model.Yes
}

// QualifiedName is Class.member.
func (m *Member) QualifiedName() string { return m.Owner.Name + "." + m.Name }

// NewMethod reads a method's definition, which may be local to a block.
func NewMethod(node *syntax.Node, owner *Template) *Member {
	method := &Member{Name: node.Get("name").Text(), Owner: owner, Node: node, Body: node.Get("body")}
	for _, list := range node.Children {
		if list.Is("parameters", "class_parameters", "formal_parameters") && list.First("implicit") == nil {
			method.Lists = append(method.Lists, readParameters(list))
		}
	}
	return method
}

func readParameters(list *syntax.Node) []Parameter {
	var parameters []Parameter
	for _, node := range list.NamedChildren() {
		written := node.Get("type")
		parameters = append(parameters, Parameter{
			Name: node.Get("name").Text(), Type: written.Text(), Default: node.Get("default_value"),
			Repeated: written.Is("repeated_parameter_type") || node.Is("spread_parameter"),
		})
	}
	return parameters
}

func (t *Template) addPrimaryConstructor() {
	primary := NewMethod(t.Node, t)
	primary.Name, primary.Body = "this", nil
	if len(primary.Lists) == 0 {
		primary.Lists = [][]Parameter{nil}
	}
	t.Constructors = []*Member{primary}
	for _, list := range t.Node.Children {
		if !list.Is("class_parameters") {
			continue
		}
		for _, node := range list.NamedChildren() {
			kind := PlainParameter
			if t.Case || node.First("val", "var") != nil {
				kind = FieldParameter
			}
			t.add(&Member{Name: node.Get("name").Text(), Kind: kind, Node: node})
		}
	}
}

func (t *Template) addMember(node *syntax.Node) {
	switch node.Kind {
	case "function_definition", "method_declaration":
		if method := NewMethod(node, t); method.Name == "this" {
			method.Private = isPrivate(node)
			t.Constructors = append(t.Constructors, method)
		} else if method.Body != nil {
			t.add(method)
		}
	case "val_definition", "var_definition":
		kind, pattern := Value, node.Get("pattern")
		if node.Is("var_definition") {
			kind = Variable
		}
		for name := range pattern.All("identifier") {
			member := &Member{Name: name.Text(), Kind: kind, Node: node, Body: node.Get("value")}
			if !pattern.Is("identifier", "identifiers") {
				member.Pattern = pattern
			}
			t.add(member)
		}
	case "call_expression", "if_expression":
		t.Statements = append(t.Statements, node)
	}
}

func (t *Template) add(member *Member) {
	member.Owner, member.Private = t, isPrivate(member.Node)
	t.declared = append(t.declared, member)
	t.members[member.Name] = append(t.members[member.Name], member)
}

func isPrivate(definition *syntax.Node) bool {
	access := strings.TrimSpace(definition.First("modifiers").First("access_modifier").Text())
	return access == "private" || access == "private[this]"
}
