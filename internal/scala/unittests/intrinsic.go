package unittests

import "sparkaudit/internal/model"

// intrinsicPrefix starts the names by which the prelude calls the reader's own operations.
const intrinsicPrefix = "__"

func (in *interpreter) intrinsic(name string, arguments []value) value {
	first, second := at(arguments, 0), at(arguments, 1)
	t, _ := second.(model.Type)
	switch name {
	case "literal":
		if len(arguments) == 1 {
			return &operand{Value: in.inferred(first)}
		}
		return &operand{Value: in.typed(first, t)}
	case "column":
		if o, ok := first.(*operand); ok {
			return &operand{Value: o.Value, column: true, ordinal: second}
		}
	case "type":
		if composed := compose(arguments...); composed != "" {
			return composed
		}
	case "typed":
		return parseTyped(first, t)
	case "decimal":
		return decimalOf(first)
	case "option":
		if constant, _ := first.(model.Value); constant.Null {
			return &collection{kind: optionKind}
		}
		return &collection{kind: optionKind, items: []value{first}}
	case "setting":
		return in.setting(entryName(first))
	case "set":
		if !in.certain() {
			second = nil
		}
		in.settings = in.settings.with(entryName(first), second)
	case "with":
		return in.withSettings(first, second)
	case "runs":
		if tested, ok := first.(*instance); ok {
			in.record(tested, second, expectation{})
		}
	case "gives":
		in.check(first, second, expectation{value: at(arguments, 2)})
	case "fails":
		class, _ := textOf(at(arguments, 2))
		in.check(first, second, expectation{fails: true, class: class})
	}
	return nil
}

func (in *interpreter) withSettings(pairs, body value) value {
	outer := in.settings
	given, ok := exact(pairs)
	if !ok {
		given = tuple(nil)
	}
	for _, item := range given.items {
		pair, ok := exact(item)
		if !ok {
			pair = tuple()
		}
		name := entryName(at(pair.items, 0))
		if key, written := textOf(at(pair.items, 0)); written {
			name = in.lib.entryWithKey(key)
		}
		in.settings = in.settings.with(name, at(pair.items, 1))
	}
	result := in.apply(body, positional())
	in.settings = outer
	return result
}

func (lib *library) entryWithKey(key string) (found string) {
	for name, entry := range lib.entries {
		if entry.key == key {
			found = max(found, name)
		}
	}
	return found
}
