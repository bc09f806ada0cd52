package unittests

import (
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// control evaluates definitions and control flow. A construct that is not
// modelled gives an unknown, and whatever it holds is run in doubt.
func (in *interpreter) control(node *syntax.Node, s *scope) value {
	switch node.Kind {
	case "val_definition", "var_definition":
		in.match(node.Get("pattern"), in.initialValue(node, s), s, true)
		if variable := s.own(node.Get("pattern").Text()); variable != nil {
			variable.depth = in.loops + in.doubt
		}
	case "assignment_expression":
		in.assign(node.Get("left"), in.expression(node.Get("right"), s), s)
	case "if_expression":
		return in.branch(node, s)
	case "match_expression":
		return in.chooseCase(node.Get("body"), in.evaluate(node.Get("value"), s), s)
	case "for_expression":
		return in.comprehension(node.First("enumerators").NamedChildren(), node.Get("body"), s)
	case "throw_expression", "return_expression":
		in.escaped = true
	case "function_definition", "import_declaration", "class_definition", "object_definition", "trait_definition":
	default:
		in.doubtfully(func() {
			for _, child := range node.NamedChildren() {
				in.evaluate(child, s)
			}
		})
	}
	return nil
}

// assign changes a variable. Writing to a part of one makes all of it unknown.
func (in *interpreter) assign(target *syntax.Node, v value, s *scope) {
	for name := range target.All("identifier") {
		if b := in.lookup(name.Text(), s); b != nil {
			if name != target || b.depth != in.loops+in.doubt {
				v = nil
			}
			b.value, b.pending = v, nil
		}
		return
	}
}

func (in *interpreter) branch(node *syntax.Node, s *scope) value {
	switch truth(in.evaluate(node.Get("condition"), s)) {
	case model.Yes:
		return in.evaluate(node.Get("consequence"), s)
	case model.No:
		in.skip(node.Get("consequence"))
		return in.evaluate(node.Get("alternative"), s)
	}
	in.doubtfully(func() {
		in.evaluate(node.Get("consequence"), s)
		in.evaluate(node.Get("alternative"), s)
	})
	return nil
}

// skip marks the calls of a branch that is known not to run, so that they are not counted as unread.
func (in *interpreter) skip(branch *syntax.Node) {
	if branch != nil && !in.reached[placeOf(branch)] {
		for call := range branch.All("call_expression") {
			in.reached[placeOf(call)] = true
		}
		in.reached[placeOf(branch)] = true
	}
}

func (in *interpreter) chooseCase(cases *syntax.Node, subject value, outer *scope) value {
	unsure := false
	for _, clause := range cases.NamedChildren() {
		s := outer.child()
		matches := in.match(clause.Get("pattern"), subject, s, false)
		if guard := clause.First("guard"); guard != nil && matches != model.No {
			matches = both(matches, truth(in.evaluate(guard.Get("condition"), s)))
		}
		body := program.CaseBody(clause)
		switch {
		case matches == model.No:
			continue
		case matches == model.Yes && !unsure:
			return in.block(body, s)
		}
		unsure = true
		in.doubtfully(func() { in.block(body, s) })
		if matches == model.Yes {
			break
		}
	}
	return nil
}

// match binds a pattern's names and says whether it matches. In a definition a capitalised name binds too.
func (in *interpreter) match(pattern *syntax.Node, v value, s *scope, defining bool) model.Flag {
	parts := pattern.NamedChildren()
	switch {
	case pattern.Is("wildcard"):
		return model.Yes
	case pattern.Is("identifier") && (defining || !program.Capitalised(pattern.Text())):
		s.bind(pattern.Text(), v)
		return model.Yes
	case pattern.Is("identifier", "integer_literal", "boolean_literal", "null_literal", "string"):
		return in.equal(in.evaluate(pattern, s), v)
	case pattern.Is("stable_identifier") && len(parts) == 2:
		return in.equal(in.send(in.reference(parts[0].Text(), s), parts[1].Text(), nil, pattern), v)
	case pattern.Is("typed_pattern"):
		return both(in.match(pattern.Get("pattern"), v, s, defining), in.isInstance(v, typeName(pattern.Get("type"))))
	case pattern.Is("alternative_pattern"):
		matches := model.No
		for _, part := range parts {
			matches = either(matches, in.match(part, v, s, false))
		}
		return matches
	case pattern.Is("tuple_pattern"):
		return in.matchItems(parts, v, tupleKind, s)
	case pattern.Is("case_class_pattern") && len(parts) > 0:
		return in.matchItems(parts[1:], v, words().Collections[parts[0].Text()], s)
	}
	for name := range pattern.All("identifier") {
		if !program.Capitalised(name.Text()) {
			s.bind(name.Text(), nil)
		}
	}
	return model.Unestablished
}

func (in *interpreter) isInstance(v value, name string) model.Flag {
	if made, ok := v.(*instance); ok && made.definition != nil && in.inSpark(made.definition) && words().Kinds[name] == nil {
		if class := in.lib.main.classes[name]; class != nil {
			return model.FlagOf(slices.Contains(in.lineage(made.definition), class))
		}
	}
	return conforms(v, name)
}

func (in *interpreter) matchItems(patterns []*syntax.Node, v value, kind string, s *scope) model.Flag {
	var items []value
	matches := model.Unestablished
	variadic := slices.ContainsFunc(patterns, func(p *syntax.Node) bool { return p.Is("repeat_pattern", "capture_pattern") })
	if c, ok := exact(v); ok && c.kind == kind && !variadic {
		items, matches = c.items, model.FlagOf(len(c.items) == len(patterns))
	}
	for i, pattern := range patterns {
		matches = both(matches, in.match(pattern, at(items, i), s, false))
	}
	return matches
}

// each visits a collection's items, or else one unknown item in doubt.
func (in *interpreter) each(over value, visit func(value)) {
	in.loops++
	if c, ok := over.(*collection); ok {
		for i := 0; i < len(c.items) && in.spend(); i++ {
			visit(c.items[i])
		}
	} else {
		in.doubtfully(func() { visit(nil) })
	}
	in.loops--
}

// comprehension runs a for expression. What it yields is unknown.
func (in *interpreter) comprehension(enumerators []*syntax.Node, body *syntax.Node, outer *scope) value {
	if len(enumerators) == 0 {
		return in.evaluate(body, outer)
	}
	enumerator := enumerators[0]
	parts := slices.DeleteFunc(enumerator.NamedChildren(), func(n *syntax.Node) bool { return n.Is("guard") })
	visit := func(item value) {
		s := outer.child()
		proceeds := model.Yes
		if len(parts) > 0 {
			proceeds = in.match(parts[0], item, s, false)
		}
		for _, guard := range enumerator.Children {
			if guard.Is("guard") {
				proceeds = both(proceeds, truth(in.evaluate(guard.Get("condition"), s)))
			}
		}
		rest := func() { in.nested(func() value { return in.comprehension(enumerators[1:], body, s) }) }
		switch proceeds {
		case model.Yes:
			rest()
		case model.Unestablished:
			in.doubtfully(rest)
		}
	}
	switch {
	case len(parts) < 2:
		visit(nil)
	case enumerator.First("=") != nil:
		visit(in.evaluate(parts[1], outer))
	default:
		in.each(in.evaluate(parts[1], outer), visit)
	}
	return nil
}
