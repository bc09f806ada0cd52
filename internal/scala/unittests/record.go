package unittests

import (
	"cmp"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

// expectation is what a test requires of an expression. The zero value requires nothing known.
type expectation struct {
	value          value
	fails, refused bool
	class          string
	asserts        []model.Fact
}

// check records the calls in an expression that a test evaluates on a row.
func (in *interpreter) check(expression, row value, expected expectation) {
	in.reached[placeOf(in.site)] = true
	switch tested := expression.(type) {
	case *instance:
		in.record(tested, row, expected)
	case *operand:
		if tested.Opaque && tested.Type == "" && !tested.column {
			in.unread = append(in.unread, in.lib.unread("the tested expression is computed", in.site, in.statement)...)
		}
	}
}

// inSpark reports whether a node is in Spark's own source, and so not in a test.
func (in *interpreter) inSpark(node *syntax.Node) bool { return in.lib.mainFiles[node.File] }

// observe records a test that reads a member of an expression, instead of calling a check.
func (in *interpreter) observe(made *instance, member string, row value, node *syntax.Node) {
	if in.inSpark(node) {
		return
	}
	var assertion string
	if call := node.Enclosing("call_expression"); call.Get("function").Text() == "assert" {
		assertion = call.Text()
	}
	switch fact := words().AssertedMembers[member]; {
	case fact != "" && assertion != "":
		in.record(made, nil, expectation{asserts: []model.Fact{fact}})
	case member == words().TypeCheck && containsAny(assertion, words().Refusals):
		in.record(made, nil, expectation{refused: true})
	case member == "eval":
		in.record(made, row, expectation{})
	}
}

func (in *interpreter) record(made *instance, row value, expected expectation) {
	if !in.spend() {
		return
	}
	if made.definition == in.lib.main.classes[made.class] {
		calls := in.sqlCalls(made)
		for _, call := range calls {
			in.cases = append(in.cases, in.newCase(call, made, row, expected))
		}
		if calls == nil && !expected.refused && in.lib.claims[made.class] != nil {
			unread := model.Unread{Location: in.site.Location(), Reason: "no SQL call is known to build " + made.class + " as the test does"}
			unread.Functions = in.lib.functionsNamedIn(made.class)
			in.unread = append(in.unread, unread)
		}
	}
	if expected.asserts != nil || expected.refused {
		return
	}
	children, _ := in.children(made)
	for _, child := range children {
		if inner, ok := child.(*instance); ok {
			in.record(inner, row, expectation{})
		}
	}
}

func (in *interpreter) newCase(call sqlCall, made *instance, row value, expected expectation) model.Case {
	c := model.Case{
		Function: call.function.Name, Target: call.target, ANSI: call.ansi, Asserts: expected.asserts,
		Origin: model.Origin{Kind: model.FromUnitTest, Location: in.origin()},
	}
	for _, v := range call.arguments {
		c.Arguments = append(c.Arguments, in.argument(v, row))
	}
	var settingsKnown bool
	c.Settings, settingsKnown = in.keyedSettings()
	outcome, outcomeKnown := in.outcome(c, call.function, made, expected)
	zoneKnown := in.addZone(&c, made, outcome)
	if len(c.Settings) == 0 {
		c.Settings = nil
	}
	_, spelled := sql.Call(c)
	c.Whole = call.exact && !made.guessed && in.certain() && settingsKnown && zoneKnown && outcomeKnown && spelled &&
		c.ANSI != model.Unestablished && call.function.Kind == model.Scalar && call.function.Deterministic != model.No &&
		!anyArgument(c, func(v model.Value) bool { return v.Opaque || !complete(v.Type) })
	if c.Whole {
		c.Outcome = outcome
	} else if expected.refused {
		c.Outcome = model.Outcome{Error: true, Rejected: true}
	}
	return c
}

// origin is the line that gives a case its values: the check, or the test's call of the helper that holds it.
func (in *interpreter) origin() model.Location {
	if in.caller != nil {
		return in.caller.Location()
	}
	return in.site.Location()
}

func (in *interpreter) argument(v, row value) model.Argument {
	given := opaque(in.typeOf(v))
	column := false
	switch v := v.(type) {
	case *operand:
		given, column = v.Value, v.column
		if position, bound := intOf(v.ordinal); bound {
			if fields, ok := exact(row); ok {
				given = in.typed(at(fields.items, position), v.Type)
			}
		}
	case *instance:
		children, all := in.children(v)
		var items []model.Value
		for _, child := range children {
			if !in.spend() {
				all = false
				break
			}
			inner := in.argument(child, row)
			items, column = append(items, inner.Values[0]), column || inner.Column
		}
		mixed := slices.ContainsFunc(items, func(item model.Value) bool { return item.Type != items[0].Type })
		if v.class == words().ArrayClass && all && items != nil && !mixed {
			given = model.Value{Type: compose(text("array<"), items[0].Type, text(">")), Items: items}
		}
	}
	return model.Argument{Type: given.Type, Column: column, Values: []model.Value{given}}
}

// outcome gives the result that a check pins down, if it does.
func (in *interpreter) outcome(c model.Case, function *model.SparkFunction, made *instance, expected expectation) (model.Outcome, bool) {
	if expected.fails {
		return model.Outcome{Error: true, ErrorClass: expected.class}, true
	}
	t := c.Target
	if t == "" && function.ResultType != nil {
		t = *function.ResultType
	}
	result := in.typed(expected.value, t)
	if t == "" {
		result = in.inferred(expected.value)
		if empty, ok := exact(expected.value); ok && len(empty.items) == 0 && !complete(result.Type) && result.Type != "" {
			result.Opaque = false
		} else if result.Null {
			result.Type = ""
		}
		// Catalyst holds dates, times and intervals as integers, so an integer may be one of them.
		if anyValue(result, isIntegral) && (anyArgument(c, isTemporal) || in.mayGiveTime(made)) {
			return model.Outcome{}, false
		}
	}
	// The checks take 0.0 and -0.0 for equal.
	floats := anyValue(result, isFloating) || t == "" && anyArgument(c, isFloating)
	zero := anyValue(result, func(v model.Value) bool { return sql.Numeric(v.Type) && (v.Text == "0" || v.Text == "-0") })
	return model.Outcome{Values: []model.Value{result}}, sql.Known(result) && (!floats || !zero)
}

// mayGiveTime reports whether the members that decide a class's result type name a date, a time or an interval.
func (in *interpreter) mayGiveTime(made *instance) bool {
	for _, ancestor := range in.lineage(made.definition) {
		members := ancestor.Get("body").NamedChildren()
		for _, p := range in.parametersOf(ancestor) {
			members = append(members, p.node)
		}
		for _, member := range members {
			name := cmp.Or(member.Get("name"), member.Get("pattern")).Text()
			if (name == typeMember || name == replacementMember) && containsAny(member.Text(), words().TemporalMarkers) {
				return true
			}
		}
	}
	return false
}

// addZone records the session's zone where it bears on a case, and reports whether the timestamps can be read in it.
func (in *interpreter) addZone(c *model.Case, made *instance, outcome model.Outcome) bool {
	var zone value = text(words().DefaultZone)
	session, matters := in.settings[words().ZoneSetting]
	if matters {
		zone = session
	}
	if field, found := made.field(words().ZoneParameter); found {
		if given, ok := exact(field); !ok {
			zone = nil
		} else if len(given.items) > 0 {
			zone = given.items[0]
		}
		matters = true
	}
	local := func(v model.Value) bool { return v.Type == "timestamp" && !v.Null }
	timestamps := anyArgument(*c, local) || slices.ContainsFunc(outcome.Values, func(v model.Value) bool { return anyValue(v, local) })
	name, known := textOf(zone)
	if !matters && !timestamps {
		return true
	} else if known {
		c.Settings[model.TimeZoneSetting] = name
	}
	return known && (!timestamps || name == words().DefaultZone)
}

func anyArgument(c model.Case, test func(model.Value) bool) bool {
	return slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return anyValue(a.Values[0], test) })
}

func isIntegral(v model.Value) bool { return sql.Integral(v.Type) }
func isFloating(v model.Value) bool { return sql.Floating(v.Type) }

func isTemporal(v model.Value) bool {
	return containsAny(string(v.Type), words().TemporalMarkers)
}
