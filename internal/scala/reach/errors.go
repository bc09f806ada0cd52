package reach

import (
	"encoding/json"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Catalog is a release's error classes, by name.
type Catalog map[string]errorClass

type errorClass struct {
	Message  []string `json:"message"`
	SQLState string   `json:"sqlState"`
	SubClass Catalog  `json:"subClass"`
}

// ParseCatalog reads Spark's file of error classes.
func ParseCatalog(text string) (Catalog, error) {
	var catalog Catalog
	err := json.Unmarshal([]byte(text), &catalog)
	return catalog, err
}

func (c Catalog) has(class string) bool {
	main, sub, qualified := strings.Cut(class, ".")
	entry, known := c[main]
	return known && (!qualified || entry.SubClass.has(sub))
}

func (c Catalog) describe(class string) model.ThrownError {
	thrown := model.ThrownError{Class: class}
	if c.has(class) {
		main, sub, _ := strings.Cut(class, ".")
		words := strings.Join(c[main].Message, " ") + " " + strings.Join(c[main].SubClass[sub].Message, " ")
		thrown.SQLState, thrown.MessageHash = c[main].SQLState, model.HashMessage(words)
	}
	return thrown
}

// classOf finds the error class that some code names, itself or in the methods
// that it calls. Failing that it gives the name of the exception, or "".
func (c Catalog) classOf(code *syntax.Node, owner *program.Template, hops int) string {
	for literal := range code.All("string", "string_literal", "interpolated_string") {
		class := program.Unquote(literal.Text())
		if main, _, computed := strings.Cut(class, ".$"); computed {
			class = main
		}
		if c.has(class) {
			return class
		}
	}
	switch result := resultOf(code); {
	case result.Is("instance_expression", "object_creation_expression"):
		return program.SimpleName(program.TypeName(result.First("type_identifier", "stable_type_identifier", "scoped_type_identifier")))
	case hops > 0:
		if method := calledBy(result, owner); method != nil {
			return c.classOf(method.Body, method.Owner, hops-1)
		}
	}
	return ""
}

// resultOf is the expression that gives a body's value, or that a statement throws.
func resultOf(code *syntax.Node) *syntax.Node {
	for code.Is("block", "throw_expression", "throw_statement", "return_statement", "cast_expression", "parenthesized_expression") {
		code = code.LastNamed()
	}
	return code
}

func calledBy(call *syntax.Node, from *program.Template) *program.Member {
	qualifier, name := call.Get("object").Text(), call.Get("name").Text()
	if !call.Is("method_invocation") {
		function := call
		if call.Is("call_expression") {
			function = call.Get("function")
		}
		if qualifier, name = function.Get("value").Text(), function.Get("field").Text(); function.Is("identifier") {
			name = function.Text()
		}
	}
	owner := staticOwner(qualifier, name, from)
	if owner == nil {
		return nil
	}
	var found *program.Member
	for _, method := range owner.Lookup(name) {
		if found == nil || len(method.Parameters()) == len(call.Get("arguments").NamedChildren()) && len(found.Parameters()) != len(method.Parameters()) {
			found = method
		}
	}
	return found
}
