// Package logic brings a Scala or Java member to a normal form and hashes it, so
// that two releases can be compared by what their code does.
//
// The form has no layout, types, qualifiers, names of variables or wording of
// errors. Values that are named once stand where they are used, and the two
// languages' conditionals, switches and operators are spelled alike.
package logic

import (
	"cmp"
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/rules"
)

type logicRules struct {
	Transparent   []string          `yaml:"transparent"`
	Ignored       []string          `yaml:"ignored"`
	Failures      []string          `yaml:"failures"`
	FailureSuffix string            `yaml:"failure_suffix"`
	Synonyms      map[string]string `yaml:"synonyms"`
	TypeFamilies  []string          `yaml:"type_families"`
	Invocations   map[string]struct {
		Name      int `yaml:"name"`
		Arguments int `yaml:"arguments"`
	} `yaml:"invocations"`
	CodeInterpolators []string `yaml:"code_interpolators"`
}

var knowledge = rules.Lazy[logicRules]("spark/scala-logic.yaml")

// role is what a form is.
type role uint8

const (
	operation role = iota
	constant
	label
	failing
	call
	name
	control
	generated
	// These give no term.
	structure
	variable
	parameter
)

// form is a node of the normal form. A named value is one node with several parents, and nil is code without effect.
type form struct {
	role role
	text string
	// position orders a member's parameters.
	position int
	parts    []*form
	// asResult is kept so that a value with many parents is rewritten once.
	asResult *form
}

func node(r role, text string, parts ...*form) *form {
	return &form{role: r, text: text, parts: slices.DeleteFunc(parts, func(part *form) bool { return part == nil })}
}

func (f *form) is(r role, text string) bool { return f != nil && f.role == r && f.text == text }

func failure() *form { return node(failing, "throw") }

func nothing() *form { return node(structure, "nothing") }

// sequence is statements in order.
func sequence(statements ...*form) *form {
	var flat []*form
	for _, statement := range statements {
		if statement.is(structure, "sequence") {
			flat = append(flat, statement.parts...)
		} else if statement != nil {
			flat = append(flat, statement)
		}
	}
	switch len(flat) {
	case 0:
		return nil
	case 1:
		return flat[0]
	}
	return node(structure, "sequence", flat...)
}

func conditional(condition, then, otherwise *form) *form {
	if then == nil && otherwise == nil {
		return nil
	}
	if condition.is(control, "!") && len(condition.parts) == 1 {
		condition, then, otherwise = condition.parts[0], otherwise, then
	}
	return node(control, "if", cmp.Or(condition, nothing()), cmp.Or(then, nothing()), cmp.Or(otherwise, nothing()))
}

// leaves reports whether control never passes beyond a statement.
func leaves(f *form) bool {
	if f.is(structure, "sequence") {
		return leaves(f.parts[len(f.parts)-1])
	}
	return f.is(structure, "return") || f.is(failing, "throw")
}

// result rewrites a body so that an early return and an else branch are alike.
func result(f *form) *form {
	if f == nil {
		return nil
	}
	if f.asResult == nil {
		f.asResult = withoutReturns(f)
	}
	return f.asResult
}

func withoutReturns(f *form) *form {
	switch {
	case f.is(structure, "return") && len(f.parts) == 1:
		return result(f.parts[0])
	case f.is(control, "if"):
		return conditional(f.parts[0], result(f.parts[1]), result(f.parts[2]))
	case f.is(control, "cases"), f.is(structure, "case"), f.is(control, "try"):
		parts := make([]*form, len(f.parts))
		for i, part := range f.parts {
			parts[i] = result(part)
		}
		return node(f.role, f.text, parts...)
	case !f.is(structure, "sequence"):
		return f
	}
	last := len(f.parts) - 1
	tail := []*form{result(f.parts[last])} // in reverse
	for _, statement := range slices.Backward(f.parts[:last]) {
		exit := -1
		if statement.is(control, "if") && slices.ContainsFunc(statement.parts[1:], func(p *form) bool { return p.is(structure, "nothing") }) {
			exit = slices.IndexFunc(statement.parts, leaves)
		}
		if exit < 1 {
			tail = append(tail, statement)
			continue
		}
		slices.Reverse(tail)
		branches := [2]*form{sequence(tail...), sequence(tail...)}
		branches[exit-1] = result(statement.parts[exit])
		tail = []*form{conditional(statement.parts[0], branches[0], branches[1])}
	}
	slices.Reverse(tail)
	return sequence(tail...)
}

// operate applies an operator, in one spelling of each comparison.
func operate(operator string, operands ...*form) *form {
	f := node(operation, operator, operands...)
	if operator == "!" || operator == "&&" || operator == "||" {
		f.role = control
	}
	switch binary := len(f.parts) == 2; {
	case binary && (operator == ">" || operator == ">="):
		return operate(strings.Replace(operator, ">", "<", 1), f.parts[1], f.parts[0])
	case binary && operator == "!=":
		return operate("!", operate("==", f.parts...))
	case binary && operator == "==" && f.parts[1].role == name && strings.HasSuffix(f.parts[1].text, "Type") && program.Capitalised(f.parts[1].text):
		return instanceTest(f.parts[0], f.parts[1].text)
	case len(f.parts) == 1 && operator == "!" && f.parts[0].is(control, "!") && len(f.parts[0].parts) == 1:
		return f.parts[0].parts[0]
	case len(f.parts) == 1 && operator == "-" && f.parts[0].role == constant:
		return node(constant, "-"+f.parts[0].text)
	}
	return f
}

func instanceTest(value *form, class string) *form {
	return node(structure, "is", value, node(label, canonical(class)))
}

// assign also takes the operators that update a variable, such as +=.
func assign(operator string, target, value *form) *form {
	if operator != "=" {
		value = operate(strings.TrimSuffix(operator, "="), target, value)
	}
	return node(structure, "assign", target, value)
}

// canonical is a name without its qualifier and type arguments, in one of its spellings.
func canonical(written string) string {
	if end := strings.IndexAny(written, "[<"); end > 0 && isWord(written) {
		written = written[:end]
	}
	written = strings.TrimSpace(program.SimpleName(written))
	for _, family := range knowledge().TypeFamilies {
		if strings.HasPrefix(written, family) {
			return family
		}
	}
	return cmp.Or(knowledge().Synonyms[written], written)
}

func isWord(text string) bool {
	return text != "" && (text[0] == '_' || text[0] == '$' || text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z')
}

// invoke calls a method or reads a member. The receiver is nil for one's own and for a static one.
func invoke(written string, receiver *form, arguments ...*form) *form {
	method, known := canonical(written), knowledge()
	arguments = slices.DeleteFunc(arguments, func(argument *form) bool { return argument == nil })
	invocation, byName := known.Invocations[method]
	switch {
	case slices.Contains(known.Ignored, method):
		return nil
	case slices.Contains(known.Failures, method):
		return failure()
	case slices.Contains(known.Transparent, method) && receiver != nil:
		return receiver
	case slices.Contains(known.Transparent, method) && len(arguments) > 0:
		return arguments[0]
	case slices.Contains(known.TypeFamilies, method):
		return node(name, method)
	case byName && len(arguments) > invocation.Name:
		target := arguments[invocation.Name]
		if target.role == constant {
			target = node(call, strings.Trim(target.text, `"`))
		}
		return node(structure, "invoke", append([]*form{target}, arguments[min(invocation.Arguments, len(arguments)):min(invocation.Arguments+1, len(arguments))]...)...)
	case !isWord(method):
		return operate(method, append([]*form{receiver}, arguments...)...)
	case len(arguments) == 0 && (receiver == nil || receiver.role == name):
		return node(name, method, receiver)
	}
	return node(call, method, append([]*form{receiver}, arguments...)...)
}
