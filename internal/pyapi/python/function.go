package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// arguments are those of a call. They are partial if an unknown value was unpacked into them.
type arguments struct {
	positional []Value
	keywords   mapping
	partial    bool
	at         *syntax.Node
}

func (a arguments) get(index int) Value {
	if index < len(a.positional) {
		return a.positional[index]
	}
	return unfollowed(a.at)
}

func (a arguments) after(first Value) arguments {
	a.positional = append([]Value{first}, a.positional...)
	return a
}

func (f *frame) arguments(list *syntax.Node) arguments {
	args := arguments{at: list}
	if list.Is("generator_expression") {
		return args.after(f.evaluate(list))
	}
	var positional []*syntax.Node
	for _, argument := range parts(list) {
		switch argument.Kind {
		case "keyword_argument":
			args.keywords.set(text(argument.Get("name").Text()), f.evaluate(argument.Get("value")))
		case "dictionary_splat":
			f.update(&args.keywords, f.evaluate(part(argument, 0)), argument)
		default:
			positional = append(positional, argument)
		}
	}
	values := f.sequenceLiteral(positional)
	if args.partial = values.partial; !args.partial {
		args.positional = values.items
	}
	return args
}

// define runs a def or a class statement, with its decorators.
func (f *frame) define(node *syntax.Node) {
	definition := cmp.Or(node.Get("definition"), node)
	name := definition.Get("name").Text()
	var value Value
	if definition.Is("class_definition") {
		value = f.defineClass(definition)
	} else {
		value = f.function(definition)
	}
	for _, decorator := range slices.Backward(parts(node)) {
		if decorator.Is("decorator") {
			value = f.decorate(f.evaluate(part(decorator, 0)), value, decorator)
		}
	}
	if next, ok := value.(*function); ok && next.overloads != nil {
		if earlier, ok := f.scope.names[name].(*function); ok {
			next.overloads = append(slices.Clip(earlier.overloads), next.overloads...)
		}
	}
	f.bind(name, value)
}

func (p *Package) decorate(decorator, value Value, at *syntax.Node) Value {
	result := p.call(decorator, arguments{positional: []Value{value}, at: at})
	if !isOpaque(result) {
		return result
	}
	reason := unknownAt(at, "its decorator cannot be followed (%s)", unknownFrom(result, at).Reason)
	if decorated, isClass := value.(*class); isClass {
		decorated.leaveOpen(reason.Reason)
		return decorated
	}
	return reason
}

// function makes the value of a def or a lambda.
func (f *frame) function(node *syntax.Node) *function {
	fn := &function{node: node, closure: f.scope, defaults: map[string]Value{}, attributes: map[string]Value{}}
	if f.class != nil {
		fn.closure = f.scope.parent // A method does not see its class's names.
	}
	kind := model.PositionalOrKeyword
	for _, declared := range parts(node.Get("parameters")) {
		name := cmp.Or(declared.Get("name"), declared)
		if declared.Is("typed_parameter") {
			name = part(declared, 0)
		}
		parameter := model.PythonParameter{Name: name.Text(), Kind: kind}
		switch name.Kind {
		case "positional_separator":
			for i := range fn.parameters {
				fn.parameters[i].Kind = model.PositionalOnly
			}
			continue
		case "keyword_separator":
			kind = model.KeywordOnly
			continue
		case "list_splat_pattern":
			parameter.Name, parameter.Kind, kind = part(name, 0).Text(), model.VarPositional, model.KeywordOnly
		case "dictionary_splat_pattern":
			parameter.Name, parameter.Kind = part(name, 0).Text(), model.VarKeyword
		}
		if annotation := declared.Get("type"); annotation != nil {
			parameter.Annotated = strings.FieldsFunc(annotation.Text(), func(r rune) bool { return !unicode.IsLetter(r) })
		}
		if expression := declared.Get("value"); expression != nil {
			fn.defaults[parameter.Name] = f.evaluate(expression)
			setDefault(&parameter, fn.defaults[parameter.Name], expression)
		}
		fn.parameters = append(fn.parameters, parameter)
	}
	return fn
}

func setDefault(parameter *model.PythonParameter, value Value, expression *syntax.Node) {
	parameter.Default = spell(value)
	empty := expression.Is("list", "tuple", "dictionary") && len(parts(expression)) == 0
	if parameter.Default == "" || value == ellipsis {
		parameter.Default, parameter.Unevaluated = tokens(expression), !empty
	}
}

func (f *function) copy() *function {
	twin := *f
	twin.attributes = maps.Clone(f.attributes)
	return &twin
}

func (f *function) attribute(name string) Value {
	if value := f.attributes[name]; value != nil {
		return value
	}
	switch name {
	case "__name__":
		return text(cmp.Or(f.declared().node.Get("name").Text(), "<lambda>"))
	case "__code__", "__func__":
		return f
	case "__module__":
		return text(f.declared().closure.module.name)
	}
	return unknownAt(f.node, "its %s cannot be evaluated", name)
}

func (p *Package) call(callee Value, args arguments) Value {
	if slices.ContainsFunc(args.positional, is[Absent]) {
		return Absent{}
	}
	p.nesting++
	defer func() { p.nesting-- }()
	if p.nesting > maxNesting {
		return unfollowed(args.at)
	}
	switch callee := callee.(type) {
	case *function:
		return p.invoke(callee, args)
	case bound:
		return p.invoke(callee.function, args.after(callee.receiver))
	case *native:
		return callee.call(args)
	case *class:
		escape(args)
		return instantiate(callee, args)
	case external:
		if intrinsic := p.intrinsic(callee); intrinsic != nil {
			return intrinsic(args)
		}
	case Absent:
		return callee
	}
	escape(args)
	return unknownFrom(callee, args.at)
}

// escape opens the namespaces that are handed to code that is not followed.
func escape(args arguments) {
	for _, argument := range slices.Concat(args.positional, slices.Collect(maps.Values(args.keywords.values))) {
		if m, isModule := argument.(*module); isModule && m.loading {
			argument = m.scope
		}
		if namespace, ok := argument.(*scope); ok {
			namespace.leaveOpen(unknownAt(args.at, "hands its names to code that cannot be followed").Reason)
		}
	}
}

func (p *Package) invoke(fn *function, args arguments) Value {
	if fn.closure.module.isStub || p.calls >= maxCalls || yields(fn.node) {
		escape(args)
		return unknownAt(fn.node, "its result cannot be evaluated")
	}
	unsure := p.unsure
	p.calls++
	defer func() { p.calls, p.unsure = p.calls-1, unsure }()
	body := &frame{Package: p, scope: fn.bindArguments(args), guarded: true}
	if fn.node.Is("lambda") {
		return body.evaluate(fn.node.Get("body"))
	}
	end := body.block(fn.node.Get("body"))
	switch {
	case end == onward:
		return either(body.result, none, fn.node)
	case body.result == nil:
		return Absent{}
	case end == raised: // It returned on some condition that is unknown.
		return either(body.result, Absent{}, fn.node)
	}
	return body.result
}

func yields(definition *syntax.Node) bool {
	for yield := range definition.All("yield") {
		if yield.Enclosing("function_definition") == definition {
			return true
		}
	}
	return false
}

func (f *function) bindArguments(args arguments) *scope {
	local := newScope(f.closure, f.closure.module)
	rest := args.positional
	for _, parameter := range f.parameters {
		value := args.keywords.values[text(parameter.Name)]
		switch {
		case parameter.Kind == model.VarPositional:
			value, rest = &sequence{items: rest, partial: args.partial}, nil
		case parameter.Kind == model.VarKeyword:
			others := &mapping{partial: args.keywords.partial}
			for _, key := range args.keywords.keys {
				if name, _ := key.(text); local.names[string(name)] == nil {
					others.set(key, args.keywords.values[key])
				}
			}
			value = others
		case len(rest) > 0 && parameter.Kind != model.KeywordOnly:
			value, rest = rest[0], rest[1:]
		case value == nil && !args.partial && !args.keywords.partial:
			value = f.defaults[parameter.Name]
		}
		if value == nil {
			value = unfollowed(f.node)
		}
		local.names[parameter.Name] = value
	}
	return local
}
