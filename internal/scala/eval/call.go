package eval

import (
	"slices"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Arguments is one argument list.
type Arguments struct {
	values []Value
	// names is nil if none is named; otherwise a positional argument has "".
	names []string
	// spread is set when the last value is a sequence that stands for its items.
	spread bool
	at     *syntax.Node
}

// usualArguments is room for most lists of arguments, which keeps what is made of them off the heap.
const usualArguments = 12

// Positional is an argument list of values.
func Positional(values ...Value) Arguments { return Arguments{values: values} }

// Count is the number of arguments.
func (a Arguments) Count() int { return len(a.values) }

// method is a member that has been named but not yet given all its argument lists.
type method struct {
	Target
	typeArgument Value
	// scope is set for a local method, and after the first argument list.
	scope *Scope
	list  int
}

// closure is a lambda, a block of cases or an expression with placeholders.
type closure struct {
	node  *syntax.Node
	scope *Scope
}

// native is a function of the evaluator's own.
type native struct {
	call func(Arguments) Value
}

// returned unwinds to the method call that a `return` leaves.
type returned struct {
	call  *Scope
	value Value
}

// ArgumentsOf returns the arguments that a call passes, not yet computed.
func (r *Run) ArgumentsOf(call *syntax.Node, s *Scope) Arguments {
	return r.arguments(call.Get("arguments"), s)
}

func (r *Run) arguments(list *syntax.Node, s *Scope) Arguments {
	arguments := Arguments{at: list}
	if list.Is("block", "case_block") {
		if only := list.FirstNamed(); list.Is("block") && only != nil && only == list.LastNamed() {
			list = only
		}
		arguments.values = []Value{r.Deferred(list, s)}
		return arguments
	}
	nodes := list.AppendNamed(make([]*syntax.Node, 0, usualArguments))
	arguments.values = slices.Grow(arguments.values, len(nodes))
	for i, node := range nodes {
		if node.Is("assignment_expression") {
			if arguments.names == nil {
				arguments.names = make([]string, len(nodes))
			}
			arguments.names[i], node = node.Get("left").Text(), node.Get("right")
		}
		arguments.spread = node.Is("ascription_expression") && node.First("repeated_parameter_type") != nil
		arguments.values = append(arguments.values, r.Deferred(node, s))
	}
	return arguments
}

func (r *Run) callExpression(node *syntax.Node, s *Scope) Value {
	function := r.callee(node.Get("function"), s)
	switch function.(type) {
	case *Unknown: // it may call the functions that it is given
		for function := range node.Get("arguments").All("lambda_expression", "case_block") {
			r.skip(function, s)
		}
	case bool, int, string, *Argument: // as in `text.length()`
		if node.Get("arguments").FirstNamed() == nil {
			return function
		}
	}
	return r.call(function, r.ArgumentsOf(node, s))
}

// Apply calls a function value.
func (r *Run) Apply(function Value, values ...Value) Value {
	return r.Force(r.call(r.Force(function), Positional(values...)))
}

// callBare calls a method that is declared with empty parentheses but was named without them.
func (r *Run) callBare(value Value) Value {
	if m, is := value.(*method); is && m.list == 0 && slices.ContainsFunc(m.Members, func(member *program.Member) bool {
		return len(member.Parameters()) == 0
	}) {
		return r.Apply(m)
	}
	return value
}

func (r *Run) call(function Value, arguments Arguments) Value {
	if r.steps++; r.steps > maxSteps {
		return unknown("code that runs too long", arguments.at)
	}
	switch f := function.(type) {
	case *native:
		return f.call(arguments)
	case *method:
		return r.callMethod(f, arguments)
	case *closure:
		return r.callClosure(f, arguments.values, r.throwUnmatched)
	case *Class:
		return r.applyClass(f, arguments)
	case *Type:
		return r.applyType(f, arguments)
	case *Instance:
		if target, found := r.memberOf(f, "apply"); found {
			return r.callMethod(&method{Target: target}, arguments)
		} else if len(arguments.values) == 0 {
			return f
		}
	case *List:
		return r.index(f, arguments)
	case library:
		return r.callLibrary(f, arguments)
	case *Unknown:
		if len(arguments.values) == 0 {
			return f
		}
		return f.fresh()
	}
	return unknown("a call", arguments.at)
}

func (r *Run) callClosure(f *closure, values []Value, unmatched func() Value) Value {
	s := f.scope
	if f.node.Is("case_block") {
		var subject Value = &List{kind: tuple, items: values}
		if len(values) == 1 {
			subject = values[0]
		}
		return r.match(f.node, subject, s, unmatched)
	}
	body, names := f.node, []string(nil)
	if f.node.Is("lambda_expression") {
		body, names = f.node.LastNamed(), []string{f.node.Get("parameters").Text()}
		if bindings := f.node.First("bindings"); bindings != nil {
			names = nil
			for _, binding := range bindings.NamedChildren() {
				names = append(names, binding.Get("name").Text())
			}
		}
	}
	for _, placeholder := range r.placeholdersOf(f.node) {
		names = append(names, placeholderName(placeholder))
	}
	if len(names) != len(values) {
		return unknown("a function of another arity", f.node)
	}
	for i, name := range names {
		s = s.With(name, values[i])
	}
	return r.Eval(body, s)
}

func (r *Run) callMethod(m *method, arguments Arguments) Value {
	member := m.Members[0]
	if m.list == 0 {
		if member = r.Overload(m.Members, arguments); member == nil {
			return unknown("a call of "+m.Members[0].QualifiedName()+" that fits no single definition", arguments.at)
		}
	}
	s := m.scope
	if s == nil {
		s = memberScope(m.Self, member)
	}
	if len(member.Lists) > 0 {
		s = r.bindParameters(member.Lists[m.list], arguments, s)
	}
	if m.list == 0 {
		s = r.bindTypeParameter(member, m.typeArgument, s)
	}
	if m.list+1 < len(member.Lists) {
		return &method{Target: Target{m.Self, []*program.Member{member}}, scope: s, list: m.list + 1}
	}
	return r.invoke(member, s, arguments.at)
}

// bindTypeParameter gives a method's first type parameter the class that was written for it, or that of the argument of that type.
func (r *Run) bindTypeParameter(member *program.Member, written Value, s *Scope) *Scope {
	name := member.Node.Get("type_parameters").Get("name").Text()
	if name == "" {
		return s
	}
	for _, parameter := range member.Parameters() {
		if written == nil && parameter.Type == name {
			written = s.local(parameter.Name).value
		}
	}
	if written == nil {
		written = unknown("an inferred type", member.Node)
	}
	return s.With(name, written)
}

// Enter returns the scope of a member's body, called with some arguments. Parameters without one are unknown.
func (r *Run) Enter(self *Instance, member *program.Member, arguments *Arguments) *Scope {
	s := memberScope(self, member)
	for i, list := range member.Lists {
		if i == 0 && arguments != nil {
			s = r.bindParameters(list, *arguments, s)
			continue
		}
		for _, parameter := range list {
			s = s.With(parameter.Name, varying())
		}
	}
	return s
}

// Local returns the value of a parameter or a local.
func (r *Run) Local(name string, s *Scope) Value {
	if local := s.local(name); local != nil {
		return r.Force(local.value)
	}
	return unknown("the name "+name, nil)
}

func (r *Run) invoke(member *program.Member, s *Scope, at *syntax.Node) (value Value) {
	if intrinsic := r.intrinsic(member); intrinsic != "" {
		return r.callIntrinsic(intrinsic, member, s)
	}
	if member.Owner.Java {
		return unknown("the Java method "+member.QualifiedName(), at)
	}
	if value := r.opaqueResult(member, s); value != nil {
		return value
	}
	s = s.With("", nil)
	if s.call = s; !member.MayReturn() {
		return r.Eval(member.Body, s)
	}
	depth := r.depth
	defer func() {
		switch cause := recover(); exit := cause.(type) {
		case nil:
		case returned:
			if exit.call != s.call {
				panic(cause)
			}
			r.depth, value = depth, exit.value
		default:
			panic(cause)
		}
	}()
	return r.Eval(member.Body, s)
}

// opaqueResult stands for the result of a method that computes with data, which is not worth running. It is nil for any other.
func (r *Run) opaqueResult(member *program.Member, s *Scope) Value {
	if s.Self == nil {
		return nil
	}
	if class := s.Self.Class; member.Name == r.rules.Value && class.Name != r.rules.Literal && class.Is(r.rules.Expression) {
		value := varying()
		value.datum = true
		return value
	}
	result := member.Node.Get("return_type")
	if !s.Self.Class.Object || !result.Is("type_identifier") || result.Text() == "Boolean" || result.Text() == "Unit" {
		return nil
	}
	if class := member.Owner.Resolve(result.Text()).Class; class != nil && !class.Java || len(result.Text()) == 1 {
		return nil
	}
	for _, parameter := range member.Parameters() {
		if u, is := r.Local(parameter.Name, s).(*Unknown); is {
			return u.fresh()
		}
	}
	return nil
}
