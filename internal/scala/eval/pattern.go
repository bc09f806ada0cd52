package eval

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (r *Run) throwUnmatched() Value {
	r.throw()
	return nil
}

func (r *Run) match(cases *syntax.Node, subject Value, s *Scope, unmatched func() Value) Value {
	for _, clause := range cases.NamedChildren() {
		inner, outcome := r.Enters(clause, subject, s)
		if outcome == true {
			return r.block(program.CaseBody(clause), inner)
		} else if outcome != false {
			r.skip(cases, s)
			return unknownFrom("", nil, outcome)
		}
	}
	return unmatched()
}

// Enters tests a value against a case's pattern and guard.
func (r *Run) Enters(clause *syntax.Node, subject Value, s *Scope) (*Scope, Value) {
	inner, outcome := r.Bind(clause.Get("pattern"), subject, s)
	if guard := clause.First("guard"); guard != nil && outcome != false {
		outcome = r.Decide(r.logical(false, outcome, r.Deferred(guard.Get("condition"), inner)))
	}
	return inner, outcome
}

// Bind matches a value against a pattern. The outcome is a bool, or an Unknown in a passive run.
func (r *Run) Bind(pattern *syntax.Node, subject Value, s *Scope) (*Scope, Value) {
	if pattern == nil {
		return s, r.Decide(unknown("a pattern", nil))
	}
	switch pattern.Kind {
	case "wildcard":
		return s, true
	case "identifier":
		name := pattern.Text()
		if quoted := strings.Trim(name, "`"); quoted != name {
			return s, r.Decide(r.equal(r.Force(subject), r.Local(quoted, s)))
		} else if !program.Capitalised(name) {
			return s.With(name, subject), true
		}
	case "stable_identifier":
		return s, r.Decide(r.equal(r.Force(subject), r.path(pattern, s)))
	case "capture_pattern":
		return r.Bind(pattern.Get("pattern"), subject, s.With(pattern.Get("name").Text(), subject))
	case "typed_pattern":
		inner, _ := r.Bind(pattern.Get("pattern"), subject, s)
		return inner, r.Decide(r.instanceOf(r.Force(subject), program.TypeName(pattern.Get("type")), s))
	case "alternative_pattern":
		if u, is := r.Force(subject).(*Unknown); is && u.equals == nil {
			return s, r.Decide(r.oneOf(u, constant(pattern.LastNamed()), "matches "+pattern.Text()))
		}
		return s, r.Decide(r.logical(true, r.matches(pattern.FirstNamed(), subject, s), r.matches(pattern.LastNamed(), subject, s)))
	case "tuple_pattern":
		parts := pattern.NamedChildren()
		if len(parts) == 1 {
			return r.Bind(parts[0], subject, s)
		}
		return r.bindItems(parts, r.Force(subject), s)
	case "infix_pattern":
		return r.bindInfix(pattern, r.Force(subject), s)
	case "case_class_pattern":
		return r.extract(pattern, r.Force(subject), s)
	}
	return s, r.Decide(r.equal(r.Force(subject), r.Eval(pattern, s)))
}

func (r *Run) matches(pattern *syntax.Node, subject Value, s *Scope) Value {
	return lazy(func() Value {
		_, outcome := r.Bind(pattern, subject, s)
		return outcome
	})
}

// path evaluates a dotted name in a pattern.
func (r *Run) path(node *syntax.Node, s *Scope) Value {
	if node.Is("stable_identifier", "stable_type_identifier") {
		return r.Force(r.selectOn(r.path(node.FirstNamed(), s), node.LastNamed().Text(), node))
	}
	return r.identifier(node, s)
}

func (r *Run) bindItems(patterns []*syntax.Node, subject Value, s *Scope) (*Scope, Value) {
	var outcome Value = true
	list, is := subject.(*List)
	if !is {
		u := unknownFrom("a pattern", nil, subject)
		list = &List{}
		for range patterns {
			list.items = append(list.items, u.fresh())
		}
	}
	for i, pattern := range patterns {
		if pattern.Is("repeat_pattern") || pattern.Get("pattern").Is("repeat_pattern") {
			return s.With(strings.TrimSpace(strings.Split(pattern.Text(), "@")[0]), &List{items: list.items[i:]}), outcome
		}
		if i == len(list.items) {
			return s, false
		}
		var matched Value
		if s, matched = r.Bind(pattern, list.items[i], s); matched == false {
			return s, false
		} else if matched != true {
			outcome = matched
		}
	}
	if len(patterns) != len(list.items) {
		return s, false
	}
	return s, outcome
}

// bindInfix matches `a :: b :: rest`, which the grammar groups from the left, and `rest :+ z`.
func (r *Run) bindInfix(pattern *syntax.Node, subject Value, s *Scope) (*Scope, Value) {
	list, is := subject.(*List)
	operator := pattern.Get("operator").Text()
	if !is || operator != "::" && operator != "+:" && operator != ":+" {
		return s.Hiding(pattern), r.Decide(unknownFrom("a pattern", pattern, subject))
	}
	parts := []*syntax.Node{pattern}
	for parts[0].Is("infix_pattern") {
		parts = append([]*syntax.Node{parts[0].Get("left"), parts[0].Get("right")}, parts[1:]...)
	}
	single := len(parts) - 1
	if len(list.items) < single {
		return s, false
	}
	items := append(slices.Clone(list.items[:single]), &List{items: list.items[single:]})
	if cut := len(list.items) - single; operator == ":+" {
		items = append([]Value{&List{items: list.items[:cut]}}, list.items[cut:]...)
	}
	return r.bindItems(parts, &List{items: items}, s)
}

func (r *Run) extract(pattern *syntax.Node, subject Value, s *Scope) (*Scope, Value) {
	parts := pattern.NamedChildren()[1:]
	outcome, items := r.unapply(r.path(pattern.Get("type"), s), subject, len(parts), pattern)
	if outcome = r.Decide(outcome); outcome == false {
		return s, false
	}
	inner, matched := r.bindItems(parts, items, s)
	if matched == true {
		return inner, outcome
	}
	return inner, matched
}

// unapply returns whether an extractor accepts a value, and the parts that it gives.
func (r *Run) unapply(extractor, subject Value, parts int, at *syntax.Node) (outcome, items Value) {
	switch e := extractor.(type) {
	case library:
		if list, is := subject.(*List); is {
			return (list.kind == option) == (e == "Some"), list
		}
	case *Type:
		if t, is := subject.(*Type); is && !e.union {
			return r.test(t, e.set), r.typeParts(t, e.set)
		} else if u, is := subject.(*Unknown); is && u.Varies && e.set&r.types.nested != 0 && !r.passive {
			return false, nil // the type of a struct's field, taken to be flat so that recursion ends
		}
	case *Class:
		if e.Class == nil || !e.Class.Case {
			break
		}
		outcome = r.inherits(subject, e.Class)
		switch self := subject.(type) {
		case *Instance:
			return outcome, &List{items: r.Fields(self)}
		case *Argument:
			if e.Class.Name == r.rules.Literal {
				return outcome, pair(r.argumentMember(self, r.rules.Value), self.Type)
			}
			return outcome, self.open
		}
		return outcome, subject
	}
	if target, found := r.memberOf(extractor, "unapply"); found {
		return r.customUnapply(target, subject, parts)
	}
	if u, is := subject.(*Unknown); is {
		return u.derive("matches " + at.Text()), u
	}
	return unknown("a pattern", at), subject
}

func (r *Run) customUnapply(target Target, subject Value, parts int) (outcome, items Value) {
	if member := target.Members[0]; len(target.Members) == 1 && len(member.Parameters()) == 1 {
		if accepted := r.Decide(r.instanceOf(subject, member.Parameters()[0].Type, &Scope{Owner: member.Owner})); accepted != true {
			return accepted, accepted
		}
	}
	switch result := r.Apply(&method{Target: target}, subject).(type) {
	case *List:
		if len(result.items) == 1 && parts > 1 {
			return true, r.Force(result.items[0])
		}
		return len(result.items) == 1, result
	case bool:
		return result, &List{}
	default:
		return result, result
	}
}

// instanceOf tests a value against a type that is named in a scope.
func (r *Run) instanceOf(subject Value, name string, s *Scope) Value {
	if name == "Any" || name == "AnyRef" || name == "Object" {
		return true
	}
	if u, is := subject.(*Unknown); is {
		return u.derive("is " + name)
	}
	symbol := s.Owner.Resolve(strings.TrimSuffix(name, ".type"))
	if t, is := subject.(*Type); is {
		set, isType := r.typeSetOf(symbol)
		return r.logical(false, isType, lazy(func() Value { return r.test(t, set) }))
	}
	if symbol.Class != nil {
		return r.inherits(subject, symbol.Class)
	}
	if self, is := subject.(*Instance); is {
		return self.Class == symbol.Object
	}
	return slices.Contains(standardTypes(subject), program.SimpleName(name))
}

func (r *Run) inherits(subject Value, class *program.Template) Value {
	switch value := subject.(type) {
	case *Instance:
		return slices.Contains(value.Class.Linearisation(), class)
	case *Unknown:
		return value.derive("is " + class.Name)
	case *Argument:
		return r.argumentIs(value, class)
	}
	return false
}

// standardTypes names the types of Scala's own that a value has, the exact one first.
func standardTypes(value Value) []string {
	switch v := value.(type) {
	case bool:
		return []string{"Boolean"}
	case int:
		return []string{"Int", "Integer"}
	case Long:
		return []string{"Long"}
	case float64:
		return []string{"Double"}
	case string:
		return []string{"String"}
	case char:
		return []string{"Char"}
	case Null:
		return []string{"Null"}
	case Enum:
		return []string{"Value"}
	case *List:
		return map[listKind][]string{
			option: {"Option"}, mapping: {"Map"}, sequence: {"Seq", "List", "IndexedSeq", "Iterable", "Array"},
		}[v.kind]
	}
	return nil
}
