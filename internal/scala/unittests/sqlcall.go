package unittests

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

const (
	// replacementMember holds the expression that another is rewritten to.
	replacementMember = "replacement"
	typeMember        = "dataType"
	// specialForms is the prelude's object with a method for each special form.
	specialForms = "SpecialForms"
)

// sqlCall is a call that builds the expression that a test built.
type sqlCall struct {
	function  *model.SparkFunction
	arguments []value
	target    model.Type
	ansi      model.Flag
	// exact is false if some field could not be compared.
	exact bool
}

// children lists an instance's child expressions in the order of its fields, and whether that is all of them.
func (in *interpreter) children(made *instance) (children []value, all bool) {
	all = true
	var parameters []parameter
	if made.definition != nil {
		parameters = in.parametersOf(made.definition)
	}
	var collect func(v value, expected bool)
	collect = func(v value, expected bool) {
		switch v := v.(type) {
		case *operand:
			children = append(children, v)
		case *instance:
			if expected || isExpression(v) {
				children = append(children, v)
			}
		case *collection:
			all = all && (!v.inexact || !expected)
			for i := 0; i < len(v.items) && in.spend(); i++ {
				collect(v.items[i], expected)
			}
		default:
			all = all && !expected
		}
	}
	for i, field := range made.fields {
		if parameters == nil {
			collect(field, false)
		} else if declared := parameters[i].declared; made.names[i] != replacementMember {
			// An unknown sequence after the first is derived from it, as names are.
			derived := i > 0 && field == nil && parameters[i].typeName == seqKind && parameters[0].typeName == seqKind
			collect(field, strings.Contains(declared.Text(), "Expression") && !derived)
		}
	}
	return children, all
}

// sqlCalls finds the calls that build an instance. A function that builds it
// itself comes before one that is rewritten to it, and an exact match before a
// likely one, which counts only if no other function is as likely.
func (in *interpreter) sqlCalls(made *instance) []sqlCall {
	children, all := in.children(made)
	if !all {
		return nil
	}
	for _, rewritten := range []bool{false, true} {
		var exact, likely []sqlCall
		candidates := in.lib.claims[made.class]
		if rewritten {
			candidates = in.lib.rewrites[made.class]
		}
		for _, function := range candidates {
			if call, found := in.findCall(function, made, children, rewritten); found && call.exact {
				exact = append(exact, call)
			} else if found {
				likely = append(likely, call)
			}
		}
		switch {
		case exact != nil:
			return exact
		case len(likely) == 1:
			return likely
		case likely != nil:
			return nil
		}
	}
	return nil
}

// findCall tries a function on each likely order of the children, in the mode in force and then in the other.
func (in *interpreter) findCall(function *model.SparkFunction, made *instance, children []value, rewritten bool) (best sqlCall, found bool) {
	outer, site := in.settings, in.site
	defer func() { in.settings, in.site = outer, site }()
	ambient := truth(in.setting(words().ModeSetting))
	modes := []model.Flag{ambient, not(ambient)}
	if ambient == model.Unestablished {
		modes = modes[:1]
	}
	for _, arguments := range argumentOrders(children, made.written) {
		if function.Signatures != nil && !slices.ContainsFunc(function.Signatures, func(s model.Signature) bool { return s.Takes(len(arguments)) }) &&
			in.object(specialForms).own(function.Name) == nil {
			continue
		}
		for _, mode := range modes {
			if in.settings = outer; mode != ambient {
				in.settings = outer.with(words().ModeSetting, fromFlag(mode))
			}
			call := sqlCall{function: function, arguments: arguments, ansi: mode}
			built := in.build(&call, made)
			if rewritten {
				built = in.replacement(built)
			}
			if _, ok := built.(*instance); !ok {
				break
			}
			switch same := in.equal(built, made); {
			case same == model.Yes:
				call.exact = true
				return call, true
			case same == model.Unestablished && !found:
				best, found = call, true
			case same == model.Unestablished && len(arguments) == len(best.arguments):
				best.ansi = model.Unestablished
			}
		}
		if found {
			break
		}
	}
	return best, found
}

// argumentOrders lists the ways in which SQL might pass the children: as many
// as the test wrote, all, fewer (the rest being defaults), or two swapped.
func argumentOrders(children []value, written int) [][]value {
	const mostDefaults = 3
	var orders [][]value
	if 0 < written && written < len(children) && len(children)-written <= mostDefaults {
		orders = append(orders, children[:written])
	}
	for dropped := range min(len(children), mostDefaults) + 1 {
		orders = append(orders, children[:len(children)-dropped])
	}
	if len(children) == 2 {
		orders = append(orders, []value{children[1], children[0]}, children[1:])
	}
	return orders
}

// build makes what Spark's parser or registry makes of a call. A special form takes its target from the tested instance.
func (in *interpreter) build(call *sqlCall, tested *instance) value {
	name, class := call.function.Name, call.function.Class
	all := &collection{kind: seqKind, items: call.arguments}
	if form := in.object(specialForms).own(name); form != nil {
		target, _ := tested.field(typeMember)
		call.target, _ = target.(model.Type)
		return in.invoke(form.methods, positional(append(slices.Clone(call.arguments), target)...))
	}
	if builder := in.object(symbol(class)); builder != nil && builder.own("build") != nil {
		return in.invoke(builder.own("build").methods, positional(text(name), all))
	}
	definition := in.lib.main.classes[class]
	if definition == nil {
		return nil
	}
	// The registry prefers a constructor that takes a sequence, and fills in no defaults.
	var fixed []method
	for _, constructor := range in.constructors(definition) {
		parameters := in.parametersOf(constructor.node)
		if len(parameters) == 1 && parameters[0].declared.Text() == "Seq[Expression]" {
			return in.invoke([]method{constructor}, positional(all))
		}
		if len(parameters) == 1 && parameters[0].repeated {
			return in.invoke([]method{constructor}, positional(call.arguments...))
		}
		if len(parameters) == len(call.arguments) && !slices.ContainsFunc(parameters, func(p parameter) bool { return p.declared.Text() != "Expression" }) {
			fixed = append(fixed, constructor)
		}
	}
	return in.invoke(fixed, positional(call.arguments...))
}

func (in *interpreter) replacement(built value) value {
	made, ok := built.(*instance)
	if !ok || made.definition == nil {
		return nil
	}
	if field, found := made.field(replacementMember); found {
		return field
	}
	s := in.root.child()
	in.declareMembers(s, made.definition.Get("body"))
	for i, name := range made.names {
		s.bind(name, made.fields[i])
	}
	return in.callBare(in.force(s.own(replacementMember)))
}

// typeOf is an expression's data type, where that is plain.
func (in *interpreter) typeOf(v value) model.Type {
	switch v := v.(type) {
	case *operand:
		return v.Type
	case *instance:
		if field, found := v.field(typeMember); found {
			t, _ := field.(model.Type)
			return t
		}
		if owners := in.lib.owners(v.class); len(owners) == 1 && owners[0].Class == v.class && owners[0].ResultType != nil {
			return *owners[0].ResultType
		}
	}
	return ""
}
