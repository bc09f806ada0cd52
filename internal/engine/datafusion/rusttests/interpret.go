package rusttests

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
)

const (
	maxSteps = 50_000
	maxCalls = 8
	// maxRepeat caps [x; n]: more rows of one value show nothing new.
	maxRepeat = 16
)

type scope map[string]*value

// interpreter runs one test. A nil *value is anything that it cannot compute.
type interpreter struct {
	items  map[string]item
	ansiAt map[string]int
	// ansi is the mode in the configuration that the test has built so far.
	ansi         model.Flag
	steps, calls int
	cases        []model.Case
	unreadable   bool
}

func (in *interpreter) block(tokens []token, outer scope) (result *value) {
	local := maps.Clone(outer)
	for len(tokens) > 0 && in.steps >= 0 {
		end := ";"
		if slices.Contains([]string{"for", "if", "else", "match", "while", "fn", "{"}, tokens[0].text) {
			end = "{"
		}
		statement, rest := cut(tokens, end)
		if end == "{" {
			statement = tokens[:len(tokens)-len(rest)]
		}
		result, tokens = in.statement(statement, local), rest
	}
	return result
}

func (in *interpreter) statement(tokens []token, local scope) *value {
	target, assigned := cut(tokens, "=")
	switch first := textAt(tokens, 0); {
	case first == "fn" || first == "use":
	case first == "let" || first == "const":
		pattern, _ := cut(target[1:], ":")
		bind(pattern, in.expression(assigned, local), local)
	case first == "for":
		pattern, rest := cut(tokens[1:], "in")
		if body := index(rest, "{"); body >= 0 {
			for _, element := range in.expression(rest[:body], local).elements() {
				inner := maps.Clone(local)
				bind(pattern, element, inner)
				in.block(rest[body].inside, inner)
			}
		}
	case len(assigned) > 0 && namesMode(textAt(target, len(target)-1)):
		in.ansi = in.expression(assigned, local).flag()
	default:
		return in.expression(tokens, local)
	}
	return nil
}

func bind(pattern []token, bound *value, local scope) {
	for _, t := range pattern {
		if t.isName() {
			local[t.text] = bound
		}
		for i, part := range split(t.inside, ",") {
			bind(part, bound.at(i), local)
		}
	}
}

// expression evaluates every operand, for the calls in it, and knows the result only if there is one.
func (in *interpreter) expression(tokens []token, local scope) *value {
	for slices.Contains([]string{"&", "*", "mut", "return"}, textAt(tokens, 0)) {
		tokens = tokens[1:]
	}
	negative := textAt(tokens, 0) == "-"
	if negative {
		tokens = tokens[1:]
	}
	result, rest := in.operand(tokens, local)
	if textAt(rest, 0) == "as" && len(rest) == 2 && !result.is(scalar) {
		return result
	}
	for len(rest) > 0 {
		_, rest = in.operand(rest, local)
		result = nil
	}
	if negative {
		return result.negated()
	}
	return result
}

// operand evaluates a primary with its method calls, and returns the tokens after them.
func (in *interpreter) operand(tokens []token, local scope) (result *value, rest []token) {
	if in.steps--; len(tokens) == 0 || in.steps < 0 {
		return nil, nil
	}
	switch first := tokens[0]; {
	case first.isName():
		result, rest = in.named(tokens, local)
	case first.text == "{":
		result, rest = in.block(first.inside, local), tokens[1:]
	case first.text == "(" && index(first.inside, ",") < 0:
		result, rest = in.expression(first.inside, local), tokens[1:]
	case first.text == "(" || first.text == "[":
		result, rest = in.list(first.inside, local), tokens[1:]
	default:
		result, rest = literal(first), tokens[1:]
	}
	for {
		switch {
		case textAt(rest, 0) == "?":
			rest = rest[1:]
		case textAt(rest, 0) == "." && textAt(rest, 2) == "(":
			result, rest = in.method(result, rest[1].text, in.list(rest[2].inside, local)), rest[3:]
		default:
			return result, rest
		}
	}
}

func (in *interpreter) list(tokens []token, local scope) *value {
	result := &value{kind: list}
	if element, count := cut(tokens, ";"); len(count) > 0 {
		times, err := strconv.ParseUint(in.expression(count, local).textOf(scalar), 10, 31)
		if err != nil {
			return nil
		}
		result.items = slices.Repeat([]*value{in.expression(element, local)}, min(int(times), maxRepeat))
		return result
	}
	for _, part := range split(tokens, ",") {
		result.items = append(result.items, in.expression(part, local))
	}
	return result
}

// named evaluates what starts with a path: a variable, a call, a macro or a struct.
func (in *interpreter) named(tokens []token, local scope) (*value, []token) {
	path := []string{tokens[0].text}
	for tokens = tokens[1:]; textAt(tokens, 0) == "::" && len(tokens) > 1; tokens = tokens[2:] {
		path = append(path, tokens[1].text)
	}
	owner, name := "", path[len(path)-1]
	if len(path) > 1 && path[len(path)-2] != "super" {
		owner = path[len(path)-2]
	}
	switch next := textAt(tokens, 0); {
	case next == "!" && len(tokens) > 1 && name == "vec":
		return in.list(tokens[1].inside, local), tokens[2:]
	case next == "!" && len(tokens) > 1:
		return in.call("", name, in.list(tokens[1].inside, local)), tokens[2:]
	case next == "(":
		return in.call(owner, name, in.list(tokens[0].inside, local)), tokens[1:]
	case next == "{" && name == words().ArgumentsStruct:
		in.argumentsStruct(tokens[0].inside, local)
		return nil, tokens[1:]
	case owner != "":
		return constant(owner, name), tokens
	case name == "None":
		return &value{kind: null}, tokens
	}
	if bound, found := local[name]; found || !in.items[name].constant {
		return bound, tokens
	}
	return in.expand(in.items[name], nil), tokens
}

func (in *interpreter) argumentsStruct(fields []token, local scope) {
	var arguments *value
	for _, field := range split(fields, ",") {
		name, given := cut(field, ":")
		if len(given) == 0 {
			given = name
		}
		if computed := in.expression(given, local); textAt(name, 0) == "args" {
			arguments = computed
		}
	}
	in.record(arguments, in.ansi)
}

func (in *interpreter) expand(callee item, arguments *value) *value {
	if in.calls == maxCalls {
		in.unreadable = true
		return nil
	}
	in.calls++
	defer func() { in.calls-- }()
	local := scope{}
	for i, name := range callee.parameters {
		local[name] = arguments.at(i)
	}
	return in.expression(callee.body, local)
}

func (in *interpreter) call(owner, name string, arguments *value) *value {
	if helper, found := in.items[name]; found && owner == "" {
		return in.expand(helper, arguments)
	}
	if built, isConstructor := construct(owner, name, arguments); isConstructor {
		return built
	}
	if owner != "" || strings.HasPrefix(name, "assert") {
		return nil
	}
	// What is left is the code under test, or a macro that calls it.
	for _, candidate := range arguments.elements() {
		if candidate.is(list) && slices.ContainsFunc(candidate.items, func(v *value) bool { return v.is(column) || v.is(single) }) {
			mode := in.ansi
			if at, found := in.ansiAt[name]; found {
				mode = arguments.at(at).flag()
			}
			in.record(candidate, mode)
			break
		}
	}
	return nil
}

func (in *interpreter) method(receiver *value, name string, arguments *value) *value {
	switch {
	case slices.Contains(words().Transparent, name):
		return receiver
	case slices.Contains(words().BatchMethods, name):
		in.record(arguments.at(0), in.ansi)
	case receiver.is(column) && name == "append_null":
		receiver.append(&value{kind: null})
	case receiver.is(column) && strings.HasPrefix(name, "append"):
		receiver.append(arguments.at(0))
	case receiver.is(list) && name == "push":
		receiver.append(arguments.at(0))
	}
	return nil
}

func (in *interpreter) record(arguments *value, ansi model.Flag) {
	if !arguments.is(list) {
		in.unreadable = true
		return
	}
	recorded := model.Case{ANSI: ansi}
	for _, argument := range arguments.items {
		if !argument.is(column) && !argument.is(single) {
			in.unreadable = true
			return
		}
		in.steps -= len(argument.items)
		recorded.Arguments = append(recorded.Arguments, argument.argument())
	}
	in.cases = append(in.cases, recorded)
}
