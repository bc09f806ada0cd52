package python

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type knowledge struct {
	// InertModules and InertBases add no name that PySpark has.
	InertModules []string `yaml:"inert_modules"`
	InertBases   []string `yaml:"inert_bases"`
	// TransparentDecorators keep a function's signature.
	TransparentDecorators []string          `yaml:"transparent_decorators"`
	Constants             map[string]string `yaml:"constants"`
	// Notices are the calls that a stub may make and still do nothing.
	Notices []string `yaml:"notices"`
}

var known = rules.Lazy[knowledge]("pyapi/python.yaml")

// intrinsic returns the model of a function of Python's own library, or nil.
func (p *Package) intrinsic(name external) func(arguments) Value {
	name = external(strings.Replace(string(name), "typing_extensions.", "typing.", 1))
	if slices.Contains(known().TransparentDecorators, string(name)) {
		return decorator(func(value Value) Value { return value })
	}
	switch name {
	case "staticmethod":
		return marker(func(fn *function) { fn.static = true })
	case "classmethod":
		return marker(func(fn *function) { fn.onClass = true })
	case "abc.abstractmethod":
		return marker(func(fn *function) { fn.abstract = true })
	case "typing.overload":
		return marker(func(fn *function) { fn.overloads = []*function{fn} })
	case "property", "functools.cached_property":
		return func(args arguments) Value { return &attribute{at: args.at, getter: args.get(0)} }
	case "dataclasses.dataclass":
		return decorator(func(value Value) Value {
			if c, ok := value.(*class); ok {
				c.isDataclass = true
			}
			return value
		})
	case "typing.cast":
		return func(args arguments) Value { return args.get(1) }
	case "types.FunctionType":
		return marker(func(*function) {})
	case "functools.wraps":
		return func(outer arguments) Value {
			return &native{func(args arguments) Value { return wrap(args.get(0), outer.get(0)) }}
		}
	case "functools.update_wrapper":
		return func(args arguments) Value { return wrap(args.get(0), args.get(1)) }
	case "int", "float", "len":
		return func(args arguments) Value { return quantity{args.at} }
	case "functools.partial":
		return partial
	case "list", "tuple", "set", "frozenset", "sorted", "dict":
		return func(args arguments) Value { return p.collect(name == "dict", args) }
	}
	return p.reflection(name)
}

// reflection models the functions that reach names by their spelling.
func (p *Package) reflection(name external) func(arguments) Value {
	switch name {
	case "getattr":
		return p.getattr
	case "hasattr":
		return func(args arguments) Value {
			value := p.getattr(args)
			if is[Absent](value) || !isOpaque(value) && !is[*native](value) {
				return boolean(!is[Absent](value))
			}
			return unknownFrom(value, args.at)
		}
	case "setattr":
		return func(args arguments) Value {
			p.setAttribute(args.get(0), args.get(1), args.get(2), args.at)
			return none
		}
	case "dir":
		return func(args arguments) Value {
			if m, ok := args.get(0).(*module); ok {
				return p.listOf(m.scope)
			}
			return unfollowed(args.at)
		}
	case "callable", "inspect.isfunction":
		return func(args arguments) Value {
			if value := args.get(0); is[*function](value) || isConstant(value) || is[*module](value) || is[*sequence](value) {
				return boolean(is[*function](value))
			}
			return unfollowed(args.at)
		}
	case "isinstance":
		return func(args arguments) Value {
			if value, kind := args.get(0), args.get(1); kind == external("property") && !isOpaque(value) && !is[*instance](value) {
				return boolean(is[*attribute](value))
			} else if kind == external("str") && !isOpaque(value) {
				return boolean(is[text](value))
			}
			return unfollowed(args.at)
		}
	case "__import__", "importlib.import_module":
		return func(args arguments) Value { return p.importByName(name == "__import__", args) }
	}
	return nil
}

// decorator makes a decorator that may also be called with options first.
func decorator(apply func(Value) Value) func(arguments) Value {
	return func(args arguments) Value {
		if len(args.positional) == 1 && (is[*function](args.get(0)) || is[*class](args.get(0)) || is[*attribute](args.get(0))) {
			return apply(args.get(0))
		}
		if len(args.positional) > 0 && is[Unknown](args.get(0)) && args.at.Is("decorator") {
			return args.get(0)
		}
		return &native{func(inner arguments) Value { return apply(inner.get(0)) }}
	}
}

// marker makes a decorator that gives a changed copy of a function.
func marker(change func(*function)) func(arguments) Value {
	return func(args arguments) Value {
		fn, ok := args.get(0).(*function)
		if !ok {
			return args.get(0)
		}
		fn = fn.copy()
		change(fn)
		return fn
	}
}

func wrap(wrapper, wrapped Value) Value {
	if fn, ok := wrapper.(*function); ok {
		fn.wrapped = wrapped
	}
	return wrapper
}

// partial changes a signature as inspect shows it: keywords become defaults, and make the rest keyword-only.
func partial(args arguments) Value {
	fn, ok := args.get(0).(*function)
	if !ok || args.keywords.partial {
		return unknownFrom(args.get(0), args.at)
	}
	result := fn.declared().copy()
	result.static, result.parameters = true, nil
	result.closure, result.defaults = newScope(result.closure, result.closure.module), map[string]Value{}
	given, byKeyword := args.positional[1:], false
	for _, parameter := range fn.declared().parameters {
		variadic := parameter.Kind == model.VarPositional || parameter.Kind == model.VarKeyword
		if len(given) > 0 && !variadic {
			result.closure.names[parameter.Name], given = given[0], given[1:]
			continue
		}
		result.defaults[parameter.Name] = fn.declared().defaults[parameter.Name]
		if value := args.keywords.values[text(parameter.Name)]; value != nil {
			byKeyword, result.defaults[parameter.Name] = true, value
			setDefault(&parameter, value, args.at)
		}
		if byKeyword && !variadic {
			parameter.Kind = model.KeywordOnly
		}
		if !byKeyword || parameter.Kind != model.VarPositional {
			result.parameters = append(result.parameters, parameter)
		}
	}
	return result
}

func (p *Package) collect(isDict bool, args arguments) Value {
	if isDict {
		dict := &mapping{}
		p.mappingMethod(dict, "update", args)
		return dict
	}
	if len(args.positional) == 0 {
		return &sequence{partial: args.partial}
	}
	return p.listOf(args.get(0))
}

func (p *Package) getattr(args arguments) Value {
	name, named := args.get(1).(text)
	if !named {
		return unknownFrom(args.get(1), args.at)
	}
	value := p.attribute(args.get(0), string(name))
	if is[Absent](value) && len(args.positional) > 2 {
		return args.get(2)
	}
	return value
}

func (p *Package) importByName(givesTop bool, args arguments) Value {
	spelled, named := args.get(0).(text)
	if !named {
		return unknownFrom(args.get(0), args.at)
	}
	name := string(spelled)
	if strings.HasPrefix(name, ".") {
		anchor, _ := either(args.keywords.values[text("package")], slices.Concat(args.positional, []Value{nil})[1], args.at).(text)
		name = (&module{name: string(anchor), files: &moduleFiles{isPackage: true}}).absolute(name)
	}
	imported := p.require(name)
	if givesTop && len(args.positional) < 4 && args.keywords.values[text("fromlist")] == nil {
		top, _, _ := strings.Cut(name, ".")
		return p.require(top)
	}
	return imported
}

// namespaceBuiltin is globals, locals or vars, which depend on where they are called.
func (f *frame) namespaceBuiltin(name string) Value {
	return &native{func(args arguments) Value {
		switch {
		case len(args.positional) > 0:
			return f.attribute(args.get(0), "__dict__")
		case name == "globals":
			return f.scope.module.scope
		}
		return f.scope
	}}
}

// execBuiltin is exec, whose code may bind anything.
func (f *frame) execBuiltin() Value {
	return &native{func(args arguments) Value {
		result := unknownAt(args.at, "runs generated code")
		if escape(args); len(args.positional) < 2 {
			f.scope.leaveOpen(result.Reason)
		}
		for _, argument := range args.positional {
			if dict, ok := argument.(*mapping); ok {
				dict.partial = true
			}
		}
		return result
	}}
}
