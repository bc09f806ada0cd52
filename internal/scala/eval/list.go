package eval

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/syntax"
)

func (r *Run) index(list *List, arguments Arguments) Value {
	if len(arguments.values) == 0 {
		return list
	}
	if list.kind == mapping {
		return unknown("a lookup in a map", arguments.at)
	}
	position := r.Force(arguments.values[0])
	if i, is := position.(int); is {
		return r.Item(list, i)
	}
	return unknownFrom("an index", arguments.at, position)
}

func (r *Run) listMember(list *List, name string, at *syntax.Node) Value {
	items, size := list.items, len(list.items)
	if list.kind == mapping && (name == "get" || name == "getOrElse") {
		return &native{func(arguments Arguments) Value { return r.lookUp(list, r.rest(arguments), name == "get") }}
	}
	if list.kind == spoilt || list.kind == mapping && name != "++" && name != "toSeq" {
		return nil
	}
	switch name {
	case "length", "size":
		return size
	case "isEmpty":
		return size == 0
	case "nonEmpty", "isDefined", "hasNext":
		return size > 0
	case "iterator":
		return &List{kind: cursor, items: items}
	case "next":
		head := r.Item(list, 0)
		list.items = items[1:]
		return head
	case "head", "get":
		return r.Item(list, 0)
	case "last":
		return r.Item(list, size-1)
	case "headOption":
		return &List{kind: option, items: items[:min(size, 1)]}
	case "lastOption":
		return &List{kind: option, items: items[max(size-1, 0):]}
	case "tail":
		return &List{items: items[min(size, 1):]}
	case "init":
		return &List{items: items[:max(size-1, 0)]}
	case "indices":
		return indices(0, size, at)
	case "toSeq", "toList", "toArray", "toIndexedSeq", "toImmutableArraySeq", "seq", "view":
		return &List{items: items}
	case "toMap":
		return &List{kind: mapping, items: items}
	case "orNull":
		return append(slices.Clone(items), Null{})[0]
	case "flatten":
		return r.flatten(list, at)
	case "zipWithIndex":
		return zip(list, indices(0, size, at), at)
	case "getOrElse", "orElse", ":+", "+:", "::":
		return r.unaryLazy(func(other Value) Value { return extend(list, name, other) })
	case "++", "zip", "contains":
		return r.unary(func(other Value) Value { return r.combine(list, name, other, at) })
	case "take", "drop", "takeRight", "dropRight", "lift", "grouped":
		return r.unary(func(count Value) Value { return slice(list, name, count, at) })
	case "map", "flatMap", "foreach", "collect", "collectFirst", "reduce", "reduceLeft":
		return r.unary(func(f Value) Value { return r.transform(list, name, f, at) })
	case "exists", "forall":
		return r.unary(func(f Value) Value { return r.quantify(items, name == "exists", f) })
	case "filter", "filterNot", "find", "count", "partition", "span":
		return r.unary(func(f Value) Value { return r.sieve(list, name, f) })
	case "foldLeft":
		return r.unaryLazy(func(start Value) Value {
			return r.unary(func(f Value) Value { return r.fold(start, items, f) })
		})
	}
	if position, err := strconv.Atoi(strings.TrimPrefix(name, "_")); err == nil {
		return r.Item(list, position-1)
	}
	return nil
}

// lookUp is a map's get, or its getOrElse.
func (r *Run) lookUp(entries *List, arguments Value, optional bool) Value {
	key := r.Item(arguments, 0)
	if u, is := key.(*Unknown); is {
		return u.fresh()
	}
	found := r.sieve(entries, "find", r.unary(func(entry Value) Value { return r.equal(key, r.Item(entry, 0)) }))
	switch entry, is := found.(*List); {
	case !is || optional && len(entry.items) == 0:
		return found
	case len(entry.items) == 0:
		return r.Item(arguments, 1)
	case optional:
		return some(r.Item(entry.items[0], 1))
	default:
		return r.Item(entry.items[0], 1)
	}
}

func extend(list *List, name string, other Value) Value {
	switch {
	case name == ":+":
		return &List{items: append(slices.Clone(list.items), other)}
	case name == "+:" || name == "::":
		return &List{items: append([]Value{other}, list.items...)}
	case len(list.items) == 0:
		return other
	case name == "orElse":
		return list
	}
	return list.items[0]
}

func (r *Run) combine(list *List, name string, other Value, at *syntax.Node) Value {
	switch name {
	case "zip":
		return zip(list, other, at)
	case "contains":
		return r.quantify(list.items, true, r.unary(func(item Value) Value { return r.equal(item, other) }))
	}
	both := &List{items: []Value{list, other}}
	if list.kind == mapping {
		both.kind = mapping
	}
	return r.flatten(both, at)
}

func zip(list *List, other Value, at *syntax.Node) Value {
	second, is := other.(*List)
	if !is {
		return unknownFrom("a sequence", at, other)
	}
	zipped := &List{}
	for i := range min(len(list.items), len(second.items)) {
		zipped.items = append(zipped.items, pair(list.items[i], second.items[i]))
	}
	return zipped
}

func (r *Run) flatten(lists *List, at *syntax.Node) Value {
	flat := &List{kind: lists.kind}
	for _, item := range lists.items {
		inner, is := r.Force(item).(*List)
		if !is || len(flat.items) > maxItems {
			return unknownFrom("a sequence", at, r.Force(item))
		}
		flat.items = append(flat.items, inner.items...)
	}
	return flat
}

func slice(list *List, name string, count Value, at *syntax.Node) Value {
	n, is := count.(int)
	if !is || n < 0 || n == 0 && name == "grouped" {
		return unknownFrom("a count", at, count)
	}
	items, size := list.items, len(list.items)
	switch cut := min(n, size); name {
	case "take":
		return &List{items: items[:cut]}
	case "drop":
		return &List{items: items[cut:]}
	case "takeRight":
		return &List{items: items[size-cut:]}
	case "dropRight":
		return &List{items: items[:size-cut]}
	case "lift":
		return &List{kind: option, items: items[cut:min(cut+1, size)]}
	}
	groups := &List{}
	for group := range slices.Chunk(items, n) {
		groups.items = append(groups.items, &List{items: group})
	}
	return groups
}

func (r *Run) transform(list *List, name string, f Value, at *syntax.Node) Value {
	mapped := &List{kind: list.kind}
	for _, item := range list.items {
		mapped.items = append(mapped.items, lazy(func() Value { return r.Apply(f, item) }))
	}
	switch name {
	case "flatMap":
		return r.flatten(mapped, at)
	case "foreach":
		r.Items(mapped)
		return Unit{}
	case "collect", "collectFirst":
		return r.collect(list, name == "collectFirst", f, at)
	case "reduce", "reduceLeft":
		start := r.Item(list, 0)
		return r.fold(start, list.items[1:], f)
	}
	return mapped
}

func (r *Run) collect(list *List, firstOnly bool, f Value, at *syntax.Node) Value {
	cases, is := f.(*closure)
	if !is || r.passive {
		return unknown("a partial function", at)
	}
	collected := &List{kind: list.kind}
	if firstOnly {
		collected.kind = option
	}
	for _, item := range list.items {
		if value := r.callClosure(cases, []Value{item}, func() Value { return nil }); value != nil {
			if collected.items = append(collected.items, value); firstOnly {
				break
			}
		}
	}
	return collected
}

func (r *Run) fold(value Value, items []Value, f Value) Value {
	for _, item := range items {
		value = r.Apply(f, value, item)
	}
	return value
}

// quantify is `exists` if decisive is true, and `forall` otherwise.
func (r *Run) quantify(items []Value, decisive bool, f Value) Value {
	var outcome Value = !decisive
	for _, item := range items {
		if holds := r.Decide(r.Apply(f, item)); holds == decisive {
			return decisive
		} else if holds != !decisive {
			outcome = holds
		}
	}
	return outcome
}

func (r *Run) sieve(list *List, name string, f Value) Value {
	kept, dropped := &List{kind: list.kind}, &List{kind: list.kind}
	for i, item := range list.items {
		switch holds := r.Decide(r.Apply(f, item)); {
		case holds == true && name == "find":
			return some(item)
		case holds == true:
			kept.items = append(kept.items, item)
		case holds != false:
			return holds
		case name == "span":
			return pair(kept, &List{items: list.items[i:]})
		default:
			dropped.items = append(dropped.items, item)
		}
	}
	switch name {
	case "find":
		return &List{kind: option}
	case "count":
		return len(kept.items)
	case "filter":
		return kept
	case "filterNot":
		return dropped
	}
	return pair(kept, dropped)
}
