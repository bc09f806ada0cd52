package unittests

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

const (
	// maxSteps bounds the work on one test.
	maxSteps = 120_000
	// maxCalls bounds the depth of calls.
	maxCalls = 64
	// maxRecursion bounds how often one method is within itself.
	maxRecursion = 3
)

// interpreter runs the suites of one file.
type interpreter struct {
	lib            *library
	root           *scope
	local          definitions
	loaded         map[string]bool
	objects        map[symbol]*scope
	fallbacks      map[string]value
	constructorsOf map[*syntax.Node][]method
	parameters     map[*syntax.Node][][]parameter

	settings     settings
	steps, calls int
	running      map[*syntax.Node]int
	// doubt counts the enclosing constructs that may not run their body, or may change what it means.
	doubt int
	// loops counts the enclosing loops, some of whose rounds may be left out.
	loops int
	// escaped says that the current method may already have returned or thrown.
	escaped bool
	// statement is the suite's member that is running, and site the innermost call outside the prelude.
	statement, site *syntax.Node
	// caller is the outermost call of a suite's own helper that is running.
	caller *syntax.Node

	findings
}

func newInterpreter(lib *library) *interpreter {
	in := &interpreter{
		lib: lib, root: &scope{}, loaded: map[string]bool{}, objects: map[symbol]*scope{},
		fallbacks: map[string]value{}, findings: findings{reached: map[place]bool{}}, running: map[*syntax.Node]int{},
		constructorsOf: map[*syntax.Node][]method{}, parameters: map[*syntax.Node][][]parameter{},
	}
	in.declareMembers(in.root, lib.preludeRoot)
	return in
}

func (in *interpreter) spend() bool {
	in.steps--
	return in.steps >= 0
}

func (in *interpreter) certain() bool { return in.doubt == 0 && !in.escaped && in.steps >= 0 }

func (in *interpreter) doubtfully(run func()) {
	in.doubt++
	run()
	in.doubt--
}

// nested runs a body one call deeper.
func (in *interpreter) nested(body func() value) value {
	if in.calls == maxCalls {
		in.steps = -1
		return nil
	}
	in.calls++
	result := body()
	in.calls--
	return result
}

// expression evaluates a node at which Scala would close a function over placeholders.
func (in *interpreter) expression(node *syntax.Node, s *scope) value {
	if holes := placeholders(node, nil); len(holes) > 0 && holes[0] != node {
		return &closure{node: node, scope: s, holes: holes}
	}
	return in.evaluate(node, s)
}

func placeholders(node *syntax.Node, found []*syntax.Node) []*syntax.Node {
	switch {
	case node.Is("wildcard"):
		return append(found, node)
	case node.Is("field_expression", "infix_expression", "prefix_expression", "call_expression", "generic_function", "instance_expression"):
		for _, child := range node.Children {
			found = placeholders(child, found)
		}
	case node.Is("arguments"):
		for _, child := range node.Children {
			if child.Is("wildcard") {
				found = append(found, child)
			}
		}
	}
	return found
}

func holeName(node *syntax.Node) string { return "_" + strconv.Itoa(int(node.Start)) }

func (in *interpreter) evaluate(node *syntax.Node, s *scope) value {
	if node == nil || !in.spend() {
		return nil
	}
	switch node.Kind {
	case "identifier":
		return in.callBare(in.reference(node.Text(), s))
	case "wildcard":
		return in.force(in.lookup(holeName(node), s))
	case "integer_literal", "floating_point_literal", "boolean_literal", "null_literal", "string", "character_literal":
		return literal(node)
	case "interpolated_string_expression":
		return in.interpolate(node, s)
	case "quote_expression":
		return &operand{Value: opaque(""), column: true}
	case "parenthesized_expression":
		return in.expression(node.FirstNamed(), s)
	case "ascription_expression":
		return in.coerce(in.evaluate(node.Children[0], s), node.Children[len(node.Children)-1])
	case "tuple_expression":
		result := tuple()
		for _, item := range node.NamedChildren() {
			result.items = append(result.items, in.expression(item, s))
		}
		return result
	case "call_expression", "field_expression", "generic_function":
		return in.call(node, s)
	case "instance_expression":
		return in.instantiate(node, s)
	case "infix_expression":
		return in.infix(node, s)
	case "prefix_expression":
		return in.send(in.evaluate(node.FirstNamed(), s), "unary_"+node.Children[0].Text(), nil, node)
	case "lambda_expression", "case_block":
		return &closure{node: node, scope: s}
	case "block", "indented_block":
		return in.block(node.NamedChildren(), s)
	}
	return in.control(node, s)
}

// reference is what a name stands for, with a method not yet called.
func (in *interpreter) reference(name string, s *scope) value {
	if b := in.lookup(name, s); b != nil {
		return in.force(b)
	}
	if program.Capitalised(name) || strings.HasPrefix(name, intrinsicPrefix) || words().Collections[name] != "" || in.lib.prelude.objects[name] != nil {
		return symbol(name)
	}
	return nil
}

// callBare calls a method that takes no arguments, since naming it does.
func (in *interpreter) callBare(v value) value {
	methods, ok := v.([]method)
	if ok && slices.ContainsFunc(methods, func(m method) bool { return len(in.parametersOf(m.node)) == 0 }) {
		return in.invoke(methods, nil)
	}
	return v
}

func (in *interpreter) block(statements []*syntax.Node, outer *scope) (result value) {
	s := outer.child()
	for _, statement := range statements {
		in.declare(s, statement)
	}
	for _, statement := range statements {
		result = in.expression(statement, s)
	}
	return result
}

func (in *interpreter) initialValue(definition *syntax.Node, s *scope) value {
	return in.coerce(in.expression(definition.Get("value"), s), definition.Get("type"))
}

// infix applies Scala's precedence, which the grammar leaves out: it nests every chain to the left.
func (in *interpreter) infix(node *syntax.Node, s *scope) value {
	var operators, operands []*syntax.Node
	for ; node.Is("infix_expression"); node = node.Get("left") {
		operators, operands = append(operators, node.Get("operator")), append(operands, node.Get("right"))
	}
	operands = append(operands, node)
	slices.Reverse(operators)
	slices.Reverse(operands)
	if name := operators[0].Text(); program.Precedence(name) == 0 {
		in.assign(operands[0], nil, s)
		return nil
	}
	next := 0
	var climb func(least int) value
	climb = func(least int) value {
		left := in.evaluate(operands[next], s)
		for next < len(operators) && program.Precedence(operators[next].Text()) >= least {
			operator := operators[next]
			name := operator.Text()
			next++
			if strings.HasSuffix(name, ":") {
				left = in.send(climb(program.Precedence(name)), name, [][]argument{{{value: left}}}, operator)
			} else {
				left = in.send(left, name, [][]argument{{{value: climb(program.Precedence(name) + 1)}}}, operator)
			}
		}
		return left
	}
	return climb(0)
}
