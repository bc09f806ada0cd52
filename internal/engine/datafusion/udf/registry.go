package udf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
)

// registered evaluates the crate's registry.
func (c *Crate) registered(root *rust.Module) []*function {
	var functions []*function
	registries := 0
	for _, item := range root.Items() {
		if item.Kind != rust.Fn || !strings.HasPrefix(item.Name, conventions().RegistryPrefix) {
			continue
		}
		registries++
		entries, _ := eval.Result(library{}, item).(*eval.List)
		if entries == nil {
			entries = &eval.List{Open: true}
		}
		if entries.Open {
			c.unread(item.Node.Location(), fmt.Sprintf("not all that %s lists could be followed", item.Name))
		}
		for _, entry := range entries.Items {
			switch f, err := newFunction(entry); {
			case err != nil:
				c.unread(item.Node.Location(), fmt.Sprintf("in %s, %v", item.Name, err))
			case !slices.ContainsFunc(functions, func(other *function) bool { return other.Name == f.Name && other.trait == f.trait }):
				functions = append(functions, f)
			}
		}
	}
	if registries == 0 {
		c.unread(root.Body().Location(), fmt.Sprintf("no function named %s... lists the crate's functions", conventions().RegistryPrefix))
	}
	return functions
}

// newFunction identifies an entry of the registry.
func newFunction(entry eval.Value) (*function, error) {
	made, ok := asRegistration(entry)
	instance := eval.AsTerm(made.instance)
	if !ok || instance == nil || instance.Type == nil {
		if ok {
			entry = made.instance
		}
		if term := eval.AsTerm(entry); term != nil {
			return nil, fmt.Errorf("the definition of %s was not found", strings.TrimPrefix(term.Owner+"::"+term.Name, "::"))
		}
		if made.accessor != nil {
			return nil, fmt.Errorf("what %s makes could not be evaluated", made.accessor.Name)
		}
		return nil, errors.New("an entry could not be evaluated")
	}
	f := &function{self: instance, accessor: made.accessor}
	for _, impl := range instance.Type.Impls() {
		if trait := traitNamed(impl.Trait); trait != nil {
			f.impl, f.trait = impl, trait
		}
	}
	if f.impl == nil {
		return nil, fmt.Errorf("%s implements no function's trait in its own module", instance.Type.Name)
	}
	f.Symbol, f.Kind, f.Defined = instance.Type.Name, f.trait.Kind, f.impl.Node.Location()
	if invocation := instance.Type.Invocation; invocation != nil {
		f.Defined = invocation.Location()
	}
	if made.name == nil {
		made.name = f.result("name")
	}
	name, _ := made.name.(string)
	if f.Name = strings.ToLower(name); name == "" {
		return nil, fmt.Errorf("the name of %s could not be evaluated", f.Symbol)
	}
	lists := []eval.Value{made.aliases}
	if f.impl.Member("aliases") != nil {
		lists = append(lists, f.result("aliases"))
	}
	for _, list := range lists {
		aliases, complete := eval.Items(list)
		for _, alias := range aliases {
			name, named := alias.(string)
			complete = complete && named
			f.addAlias(strings.ToLower(name))
		}
		if !complete {
			return nil, fmt.Errorf("the aliases of %s could not be evaluated", f.Symbol)
		}
	}
	return f, nil
}

func (f *function) answersTo(name string) bool {
	return name == f.Name || slices.Contains(f.Aliases, name)
}

func (f *function) addAlias(name string) {
	if !f.answersTo(name) {
		f.Aliases = append(f.Aliases, name)
	}
}

// addPlannedSyntax gives a function the keywords of the special forms that the crate's planners lead to it.
func addPlannedSyntax(functions []*function, modules []*rust.Module) {
	for _, module := range modules {
		for _, impl := range module.Impls() {
			if impl.Trait != conventions().PlannerTrait {
				continue
			}
			for _, method := range impl.Members {
				for call := range method.Body().All("call_expression") {
					callee := method.Resolve(rust.Path(call.Get("function")))
					if at := slices.IndexFunc(functions, func(f *function) bool { return f.accessor == callee }); at >= 0 && callee != nil {
						functions[at].plannedBy(method, functions)
					}
				}
			}
		}
	}
}

func (f *function) plannedBy(method *rust.Item, functions []*function) {
	if slices.Contains(conventions().RearrangingSyntax, method.Name) {
		f.Doubt(model.FactSignature, fmt.Sprintf("%s rearranges the arguments of a call (%s)", method.Qualified(), method.Node.Location()))
	}
	for _, keyword := range conventions().PlannedSyntax[method.Name] {
		if !slices.ContainsFunc(functions, func(other *function) bool { return other.answersTo(keyword) }) {
			f.addAlias(keyword)
			f.Syntax = append(f.Syntax, keyword)
		}
	}
}

// addUnregistered lists the functions that are defined and that the registry lacks.
func (c *Crate) addUnregistered(functions []*function, modules []*rust.Module) {
	if len(c.Unread) > 0 {
		return // They may be in the part of the registry that was not read.
	}
	for _, module := range modules {
		for _, impl := range module.Impls() {
			definition := module.Resolve(impl.Type)
			if traitNamed(impl.Trait) == nil || definition == nil || slices.ContainsFunc(functions, func(f *function) bool { return f.impl == impl }) {
				continue
			}
			instance := eval.Result(library{}, definition.Member("new"))
			if eval.AsTerm(instance) == nil {
				instance = &eval.Term{Name: impl.Type, Type: definition}
			}
			// One without a name is not callable either, and there is no name to call a stub.
			f, err := newFunction(registration{instance: instance, aliases: eval.ListOf()}.term())
			if err == nil && !slices.ContainsFunc(functions, func(other *function) bool { return other.answersTo(f.Name) }) {
				c.addStub(f, Stub{Reason: impl.Type + " is defined, and never registered"})
			}
		}
	}
}

// addIfUnimplemented lists a function as a stub if all that its evaluation does is say so.
func (c *Crate) addIfUnimplemented(f *function) bool {
	methods := f.methods(f.trait.Evaluates...)
	if len(methods) == 0 || f.impl.Member(conventions().Rewrites) != nil {
		return false
	}
	statements := methods[0].Body().NamedChildren()
	if len(statements) != 1 {
		return false
	}
	only := statements[0]
	for only.Is("expression_statement", "return_expression") && len(only.NamedChildren()) == 1 {
		only = only.NamedChildren()[0]
	}
	name := rust.MacroName(only)
	if !slices.Contains(conventions().Errors.Unimplemented, name) {
		return false
	}
	c.addStub(f, Stub{Reason: fmt.Sprintf("%s is only %s!", methods[0].Qualified(), name), Registered: true})
	return true
}

func (c *Crate) addStub(f *function, stub Stub) {
	stub.Location = f.Defined
	for _, stub.Name = range slices.Concat([]string{f.Name}, f.Aliases) {
		c.Stubs = append(c.Stubs, stub)
	}
}
