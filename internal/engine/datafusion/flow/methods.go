package flow

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// methodCall is a call whose first operand is its receiver.
type methodCall struct {
	scope    scope
	at       *syntax.Node
	name     string
	types    []*value
	operands []*value
}

// argument is the first after the receiver.
func (c methodCall) argument() *value { return nth(c.operands, 1) }

// method evaluates a call. Each family of methods returns nil for a name that it does not know.
func (m *machine) method(c methodCall) *value {
	receiver := c.operands[0]
	if receiver.kind == variant && receiver.item != nil {
		if member := receiver.item.Member(c.name); member != nil {
			return m.apply(&value{kind: callable, item: member, items: c.types}, c.operands...)
		}
	}
	m.observe(c.at, c.name, c.operands...)
	var result *value
	switch {
	case slices.Contains(knowledge().Transparent, c.name):
		return transparent(receiver, c.name)
	case receiver.kind == datum && strings.HasPrefix(c.name, "to_array"):
		return receiver
	case receiver.kind == sequence:
		result = m.sequenceMethod(receiver, c)
	case receiver.kind == rows:
		result = m.rowsMethod(receiver, c)
	case receiver.kind == column:
		result = m.columnMethod(receiver, c)
	case receiver.kind == variant:
		result = m.argumentMethod(receiver, c)
	}
	if result == nil {
		result = m.optionMethod(receiver, c)
	}
	if result != nil {
		return result
	}
	if receiver.kind == unknown || receiver.kind == datum {
		m.searchNamesakes(c)
	}
	result = m.foreign(c.at, c.name, c.operands)
	if c.name == "collect" {
		return typed(nth(c.types, 0).arrow, result)
	}
	return result
}

// transparent is the result of a method that passes its receiver on, perhaps as another type.
func transparent(receiver *value, name string) *value {
	if name == "into" && receiver.kind == datum {
		return &value{kind: datum, lineage: receiver.lineage}
	}
	if name == "into" && receiver.kind == variant && receiver.arrow != nil {
		return computed(name, receiver)
	}
	return receiver
}

// searchNamesakes looks for hazards in the module's own methods of a call's name.
// One of them is likely to be the callee, but not surely, so no result is used.
func (m *machine) searchNamesakes(c methodCall) {
	if m.searched[c.at] {
		return
	}
	m.searched[c.at] = true
	outer := *m
	for _, impl := range c.scope.item.Module.Impls() {
		if member := impl.Member(c.name); member != nil && impl.Trait == "" && member.Node.Get("parameters").First("self_parameter") != nil {
			m.attempt(&value{kind: callable, item: member})
		}
	}
	// They are searched only once, so this cannot wait to see how the run ends.
	for _, seen := range m.sightings[len(outer.sightings):] {
		m.reportSighting(seen, model.Unestablished)
	}
	*m = outer
}

// optionMethod is for Option and Result.
func (m *machine) optionMethod(receiver *value, c methodCall) *value {
	present := presence(receiver)
	switch c.name {
	case "unwrap", "expect":
		if present == no {
			return m.panicAt(c.at)
		}
		return receiver.payload()
	case "map_err":
		return receiver
	case "ok":
		m.refusals = nil
		return rewrap(receiver, "Some", none)
	case "ok_or", "ok_or_else":
		return rewrap(receiver, "Ok", &value{kind: failure, node: c.at})
	case "is_some":
		return present
	case "is_none":
		return not(present)
	case "map", "and_then":
		return m.mapOption(receiver, c)
	}
	if !receiver.is("Some", "None") && (strings.HasPrefix(c.name, "unwrap_or") || c.name == "is_ok" || c.name == "is_err" || c.name == "or_else") {
		m.refusals = nil
	}
	return nil
}

func rewrap(receiver *value, name string, otherwise *value) *value {
	switch {
	case receiver.absent():
		return otherwise
	case receiver.holds():
		return &value{kind: variant, name: name, items: receiver.items, maybe: receiver.maybe}
	}
	return receiver.payload()
}

func (m *machine) mapOption(receiver *value, c methodCall) *value {
	if receiver.absent() {
		return receiver
	}
	certain := presence(receiver) == yes
	result := m.attempt(c.argument(), receiver.payload())
	switch {
	case certain && result.panics:
		return m.leave(result)
	case certain && c.name == "map":
		return newVariant(receiver.name, result)
	case certain:
		return result
	case result.absent(), !receiver.holds() && receiver.kind != column:
		// The receiver may be an iterator.
		return computed(c.name, receiver, result)
	case c.name == "and_then":
		return orAbsent(result)
	case receiver.holds():
		return perhaps(receiver.name, result)
	}
	return perhaps("Ok", result)
}

func (m *machine) sequenceMethod(list *value, c methodCall) *value {
	items, argument := list.items, c.argument()
	switch c.name {
	case "iter", "into_iter":
		return list
	case "try_into":
		return perhaps("Ok", list)
	case "len":
		return newNumber(len(items))
	case "is_empty":
		return truthOf(len(items) == 0)
	case "first", "next":
		return item(items, 0)
	case "last":
		return item(items, len(items)-1)
	case "get", "skip":
		if argument.kind != number || argument.number < 0 {
			return nil
		}
		if c.name == "get" {
			return item(items, int(argument.number))
		}
		return newSequence(items[min(int(argument.number), len(items)):]...)
	case "collect":
		return collect(list, nth(c.types, 0))
	case "contains":
		markCompared(true, argument)
		return anything
	case "enumerate", "map", "any", "all", "find_map", "filter_map":
		return m.overItems(items, c)
	}
	// The method may change a list that is held in a field.
	m.stale = m.stale || c.at.Parent.Get("value").Is("field_expression")
	return nil
}

func item(items []*value, position int) *value {
	if position < 0 || position >= len(items) {
		return none
	}
	return newVariant("Some", items[position])
}

func (m *machine) overItems(items []*value, c methodCall) *value {
	results := make([]*value, len(items))
	some, all := no, yes
	for position, one := range items {
		if c.name == "enumerate" {
			results[position] = newSequence(newNumber(position), one)
			continue
		}
		result := m.attempt(c.argument(), one)
		if result.panics {
			result = anything
		}
		results[position], some, all = result, either(some, result), both(all, result)
	}
	switch c.name {
	case "any":
		return some
	case "all":
		return all
	case "map", "enumerate":
		return newSequence(results...)
	}
	kept := newSequence()
	for _, result := range results {
		switch present := presence(result); {
		case present == yes:
			kept.items = append(kept.items, result.payload())
		case present != no:
			return anything
		}
	}
	if c.name == "find_map" {
		return item(kept.items, 0)
	}
	return kept
}

// collect gathers known items. Into a Result, the first Err wins.
func collect(list, into *value) *value {
	wrapped := slices.ContainsFunc(list.items, func(item *value) bool { return item.holds() || item.absent() })
	switch {
	case into.arrow != nil:
		return typed(into.arrow, anything)
	case into.name != "Result" && wrapped:
		return anything
	case into.name != "Result":
		return list
	}
	gathered := newSequence()
	for _, one := range list.items {
		if one.kind == failure {
			return one
		}
		gathered.items = append(gathered.items, one.payload())
	}
	return perhaps("Ok", gathered)
}

func (m *machine) rowsMethod(iterator *value, c methodCall) *value {
	over := func(element *value) *value { return &value{kind: rows, items: []*value{element}} }
	switch element := iterator.at(0); c.name {
	case "iter", "into_iter", "rev", "skip", "take":
		return over(element)
	case "zip":
		return over(newSequence(element, m.element(c.argument())))
	case "enumerate":
		return over(newSequence(anything, element))
	case "flatten":
		return over(element.payload())
	case "map":
		if mapped := m.attempt(c.argument(), element); mapped.kind != failure {
			return over(mapped)
		}
		return over(anything)
	}
	return nil
}
