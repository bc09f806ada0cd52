package eval

import (
	"slices"
)

// method calls one of the crate's, the library's or Rust's own, and reports whether it knew it.
func (m *machine) method(receiver Value, name string, arguments []Value) (Value, bool) {
	term := AsTerm(receiver)
	if term != nil && term.Type != nil && !term.Opaque {
		if member := term.Type.Member(name); member != nil {
			return m.call(member, slices.Concat([]Value{receiver}, arguments)), true
		}
	}
	if term != nil {
		if value, known := m.library.Method(term, name, arguments); known {
			return value, true
		}
	}
	switch name {
	case "clone", "to_vec", "to_owned", "iter", "into_iter":
		if term.Is("Some", "None", "Ok", "Err") && name != "clone" {
			return nil, true
		}
		return clone(receiver), true
	case "into", "as_ref", "as_slice", "as_str", "as_deref", "cloned", "copied":
		return receiver, true
	case "to_string":
		text, ok := receiver.(string)
		return knownIf(text, ok), true
	case "eq":
		return Equal(receiver, first(arguments)), true
	}
	switch receiver := receiver.(type) {
	case *List:
		return m.listMethod(receiver, name, arguments)
	case int64:
		divisor, ok := first(arguments).(int64)
		return knownIf(divisor != 0 && receiver%divisor == 0, ok && name == "is_multiple_of"), true
	case bool, string:
		return nil, false
	}
	return m.optionMethod(receiver, name, arguments)
}

func knownIf(value Value, ok bool) Value {
	if !ok {
		return nil
	}
	return value
}

func first(values []Value) Value { return (&Term{Arguments: values}).Argument(0) }

func option(items []Value, position int64) Value {
	if position < 0 || position >= int64(len(items)) {
		return Variant("None")
	}
	return Variant("Some", items[position])
}

// optionMethod is for Option and Result. An unknown receiver is guessed to be one or the other variant.
func (m *machine) optionMethod(receiver Value, name string, arguments []Value) (Value, bool) {
	term := AsTerm(receiver)
	decided := term.Is("Some", "None", "Ok", "Err")
	present := func() bool {
		if decided {
			return !Failed(term)
		}
		return m.guess()
	}
	held := []Value{Unwrap(receiver)}
	switch name {
	case "unwrap", "expect":
		if Failed(term) {
			return m.stop(panicked), true
		}
		if decided {
			return held[0], true
		}
		return receiver, true
	case "map_err", "ok", "ok_or", "ok_or_else":
		return knownIf(receiver, decided), true
	case "is_some", "is_ok":
		return knownIf(!Failed(term), decided), true
	case "is_none", "is_err":
		return knownIf(Failed(term), decided), true
	case "map", "and_then":
		if !present() {
			return Variant("Err", nil), true
		}
		if name == "map" {
			return Variant("Ok", m.call(first(arguments), held)), true
		}
		return m.call(first(arguments), held), true
	case "is_some_and":
		return present() && m.truth(m.call(first(arguments), held)), true
	case "unwrap_or", "unwrap_or_else", "map_or", "map_or_else":
		switch there := present(); {
		case there && len(arguments) == 2:
			return m.call(arguments[1], held), true
		case there:
			return held[0], true
		case name == "unwrap_or" || name == "map_or":
			return first(arguments), true
		}
		return m.call(first(arguments), nil), true
	}
	return nil, false
}

func (m *machine) listMethod(list *List, name string, arguments []Value) (Value, bool) {
	argument := first(arguments)
	switch name {
	case "push":
		argument = ListOf(argument)
		fallthrough
	case "append", "chain", "extend", "extend_from_slice":
		if more, ok := argument.(*List); ok && len(list.Items)+len(more.Items) <= maxItems {
			list.Items, list.Open = slices.Concat(list.Items, more.Items), list.Open || more.Open
		} else {
			list.Open = true
		}
		return list, true
	case "collect":
		return collect(list), true
	case "iter_mut":
		*list = List{Open: true}
	}
	if list.Open {
		return nil, false
	}
	items := list.Items
	number, numbered := argument.(int64)
	cut := int(max(0, min(number, int64(len(items)))))
	switch name {
	case "len", "count":
		return int64(len(items)), true
	case "is_empty":
		return len(items) == 0, true
	case "first":
		return option(items, 0), true
	case "last":
		return option(items, int64(len(items))-1), true
	case "get":
		return knownIf(option(items, number), numbered), true
	case "skip":
		return knownIf(ListOf(items[cut:]...), numbered), true
	case "take":
		return knownIf(ListOf(items[:cut:cut]...), numbered), true
	case "contains":
		return slices.ContainsFunc(items, func(item Value) bool { return m.truth(Equal(item, argument)) }), true
	case "enumerate":
		pairs := ListOf()
		for position, item := range items {
			pairs.Items = append(pairs.Items, ListOf(int64(position), item))
		}
		return pairs, true
	case "next", "pop", "remove":
		*list = List{Open: true}
		return knownIf(option(items, 0), name == "next"), true
	}
	return m.iterate(items, name, argument)
}

// collect gathers Results or Options into one, as collecting into a Result does.
func collect(list *List) Value {
	if !slices.ContainsFunc(list.Items, func(item Value) bool { return AsTerm(item).Is("Ok", "Err") }) {
		return list
	}
	gathered := &List{Open: list.Open}
	for _, item := range list.Items {
		if Failed(item) {
			return item
		}
		gathered.Items = append(gathered.Items, Unwrap(item))
	}
	return Variant("Ok", gathered)
}

// iterate is for the methods that apply a function to each item.
func (m *machine) iterate(items []Value, name string, function Value) (Value, bool) {
	apply := func(item Value) Value { return m.call(function, []Value{item}) }
	passes := func(item Value) bool { return m.truth(apply(item)) }
	fails := func(item Value) bool { return !passes(item) }
	switch name {
	case "any":
		return slices.ContainsFunc(items, passes), true
	case "all":
		return !slices.ContainsFunc(items, fails), true
	case "filter":
		return ListOf(slices.DeleteFunc(slices.Clone(items), fails)...), true
	case "find":
		return option(items, int64(slices.IndexFunc(items, passes))), true
	case "find_or_first":
		return option(items, int64(max(0, slices.IndexFunc(items, passes)))), true
	case "map", "for_each":
		mapped := ListOf()
		for _, item := range items {
			mapped.Items = append(mapped.Items, apply(item))
		}
		return mapped, true
	case "flat_map":
		flat := ListOf()
		for _, item := range items {
			m.listMethod(flat, "extend", []Value{apply(item)})
		}
		return flat, true
	}
	return nil, false
}
