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
