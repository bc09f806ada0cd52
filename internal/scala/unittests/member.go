package unittests

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

// send calls a member of a value.
func (in *interpreter) send(receiver value, name string, lists [][]argument, node *syntax.Node) value {
	if path, ok := receiver.(symbol); ok && name != "==" && name != "!=" && name != "->" {
		return in.memberOfSymbol(path, name, lists)
	}
	if slices.Contains(words().Transparent, name) {
		return receiver
	}
	if receiver == nil && takesCode(lists) {
		return in.abandon(lists)
	}
	var values []value
	if len(lists) > 0 {
		var counted bool
		if values, counted = in.values(lists[0]); !counted {
			return nil
		}
		for i := range lists[0] {
			if !lists[0][i].spread && len(values) == len(lists[0]) {
				lists[0][i].value, lists[0][i].deferred = values[i], nil
			}
		}
	}
	if result, known := in.universal(receiver, name, at(values, 0)); known {
		return result
	}
	var result value
	switch receiver := receiver.(type) {
	case model.Value:
		result = memberOfConstant(receiver, name, values)
	case *collection:
		result = in.memberOfCollection(receiver, name, values)
		if result != nil || name == "foreach" {
			return result
		}
	case *operand, *instance:
		result = in.memberOfExpression(receiver, name, lists, node)
	}
	if result == nil {
		return in.abandon(lists)
	}
	return result
}

// universal evaluates the operators that apply whatever the receiver is, even an unknown one.
func (in *interpreter) universal(receiver value, name string, other value) (value, bool) {
	switch {
	case name == "->":
		return tuple(receiver, other), true
	case name == "==":
		return fromFlag(in.equal(receiver, other)), true
	case name == "!=":
		return fromFlag(not(in.equal(receiver, other))), true
	case isExpression(receiver):
	case name == "&&":
		return fromFlag(both(truth(receiver), truth(other))), true
	case name == "||":
		return fromFlag(either(truth(receiver), truth(other))), true
	case name == "unary_!":
		return fromFlag(not(truth(receiver))), true
	case strings.HasPrefix(name, "to") && words().Primitives[name[2:]] != "":
		return convertNumber(receiver, words().Primitives[name[2:]]), true
	}
	return nil, false
}

func (in *interpreter) memberOfSymbol(path symbol, name string, lists [][]argument) value {
	if object := in.object(path); object != nil && object.own(name) != nil {
		return in.apply(in.force(object.own(name)), lists)
	}
	switch kind := words().Collections[string(path)]; {
	case name == "empty" && kind != "":
		return &collection{kind: kind}
	case name == "apply":
		return in.apply(path, lists)
	case name == "toString":
		return path
	case path == "SQLConf.get" && len(lists) == 0:
		return in.accessor(name)
	case len(lists) > 0 || len(path) > maxText:
		return in.abandon(lists)
	}
	return path + "." + symbol(name)
}

func memberOfConstant(receiver model.Value, name string, values []value) value {
	written, known := textOf(receiver)
	other, otherKnown := textOf(at(values, 0))
	switch isString := receiver.Type == "string"; {
	case name == "toString" && known:
		return text(written)
	case isString && name == "+" && known && otherKnown:
		return text(written + other)
	case isString && (name == "+" || name == "*"):
		return opaque("string")
	case isString && name == "getBytes":
		if charset, _ := at(values, 0).(symbol); known && (len(values) == 0 || charset.name() == "UTF_8" || strings.EqualFold(other, "UTF-8")) {
			return model.Value{Type: "binary", Text: hex.EncodeToString([]byte(written))}
		}
		return opaque("binary")
	case isString && name == "stripMargin" && known && len(values) == 0:
		return text(program.StripMargin(written))
	case name == "to" || name == "until":
		return rangeOf(receiver, at(values, 0), name == "to")
	case name == "unary_-":
		return negated(receiver)
	case len(values) == 1:
		return arithmetic(receiver, name, values[0])
	}
	return nil
}

// maxItems keeps generated collections from growing without bound.
const maxItems = 256

func (in *interpreter) memberOfCollection(c *collection, name string, values []value) value {
	first := at(values, 0)
	derived := &collection{kind: c.kind, inexact: c.inexact}
	other, _ := first.(*collection)
	switch name {
	case "foreach", "map":
		in.each(c, func(item value) { derived.items = append(derived.items, in.apply(first, positional(item))) })
	case "::", "+:":
		derived.items = append([]value{first}, c.items...)
	case ":+":
		derived.items = append(slices.Clone(c.items), first)
	case "++":
		if other == nil {
			return nil
		}
		derived.items, derived.inexact = slices.Concat(c.items, other.items), c.inexact || other.inexact || c.kind == mapKind
	case "toArray":
		derived.kind, derived.items, derived.element = arrayKind, c.items, c.element
	default:
		if c.inexact {
			return nil
		}
		return in.memberOfExact(c, name, first)
	}
	if in.steps -= len(derived.items); len(derived.items) > maxItems {
		return nil
	}
	return derived
}

func (in *interpreter) memberOfExact(c *collection, name string, first value) value {
	switch name {
	case "length", "size":
		return integer(len(c.items))
	case "isEmpty":
		return boolean(len(c.items) == 0)
	case "nonEmpty", "isDefined":
		return boolean(len(c.items) > 0)
	case "head":
		return at(c.items, 0)
	case "last":
		return at(c.items, len(c.items)-1)
	case "tail":
		return &collection{kind: c.kind, items: c.items[min(1, len(c.items)):]}
	case "get", "getOrElse":
		if c.kind == optionKind {
			return at(append(slices.Clone(c.items), first), 0)
		}
	case "contains":
		found := model.No
		for _, item := range c.items {
			found = either(found, in.equal(item, first))
		}
		return fromFlag(found)
	case "zip":
		if other, ok := exact(first); ok {
			pairs := &collection{kind: seqKind}
			for i := range min(len(c.items), len(other.items)) {
				pairs.items = append(pairs.items, tuple(c.items[i], other.items[i]))
			}
			return pairs
		}
	}
	if position, err := strconv.Atoi(strings.TrimPrefix(name, "_")); err == nil && c.kind == tupleKind {
		return at(c.items, position-1)
	}
	return nil
}

func (in *interpreter) memberOfExpression(receiver value, name string, lists [][]argument, node *syntax.Node) value {
	var first value
	if len(lists) > 0 && len(lists[0]) > 0 {
		first = lists[0][0].value
	}
	switch receiver := receiver.(type) {
	case *operand:
		if result := memberOfOperand(receiver, name, first); result != nil {
			return result
		}
	case *instance:
		in.observe(receiver, name, first, node)
		if slices.Contains(words().Approximate, name) && !in.inSpark(node) {
			alike := *receiver
			alike.guessed = true
			return &alike
		} else if field, found := receiver.field(name); found {
			return field
		} else if name == "copy" && len(lists) > 0 {
			return in.copied(receiver, lists[0])
		}
	}
	if name == typeMember {
		if t := in.typeOf(receiver); t != "" {
			return t
		}
		return nil
	}
	if operators := in.dsl(); operators != nil && operators.own(name) != nil && isExpression(receiver) {
		s := in.root.child()
		s.bind("expr", receiver)
		var overloads []method
		for _, m := range operators.own(name).methods {
			overloads = append(overloads, method{m.node, s})
		}
		return in.invoke(overloads, lists)
	}
	return nil
}

func (in *interpreter) copied(made *instance, changes []argument) value {
	changed := *made
	changed.fields = slices.Clone(made.fields)
	for _, change := range changes {
		position := slices.Index(made.names, change.name)
		if position < 0 {
			return nil
		}
		changed.fields[position] = in.coerce(change.value, in.parametersOf(made.definition)[position].declared)
	}
	return &changed
}

func (in *interpreter) dsl() *scope {
	name := words().DSLTrait
	if trait := in.lib.main.classes[name]; trait != nil && in.objects[symbol(name)] == nil {
		in.objects[symbol(name)] = in.template(trait, in.root)
	}
	return in.objects[symbol(name)]
}

func memberOfOperand(o *operand, name string, first value) value {
	constant := !o.column && sql.Known(o.Value)
	switch {
	case o.column && name == "at":
		return &operand{Value: o.Value, column: true, ordinal: first}
	case o.column && words().Attributes[name] != "" && first == nil:
		return &operand{Value: opaque(words().Attributes[name]), column: true}
	case name == "foldable" && (constant || o.column):
		return boolean(constant)
	case (name == "eval" || name == "value") && constant && o.Items == nil:
		return o.Value
	}
	return nil
}
