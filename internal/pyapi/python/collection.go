package python

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

// items returns what iterating over a value gives, and whether that is all.
func (p *Package) items(value Value) (items []Value, complete bool) {
	switch value := value.(type) {
	case *sequence:
		items, complete = value.items, !value.partial
	case *mapping:
		items, complete = value.keys, !value.partial
	case *scope:
		for _, name := range sortedNames(value.names) {
			items = append(items, text(name))
		}
		// A stub is no list of what the compiled module has.
		complete = value.open == "" && !value.module.isStub
	}
	p.steps += len(items) / 16
	return items, complete
}

// listOf is Python's list(value).
func (p *Package) listOf(value Value) *sequence {
	items, complete := p.items(value)
	return &sequence{items: slices.Clone(items), partial: !complete}
}

func (p *Package) item(owner, key Value, at *syntax.Node) Value {
	name, named := key.(text)
	switch owner := owner.(type) {
	case *mapping:
		if isConstant(key) && owner.values[key] != nil {
			return owner.values[key]
		} else if isConstant(key) && !owner.partial {
			return Absent{}
		}
	case *scope:
		if value := owner.names[string(name)]; named && value != nil {
			return p.force(value)
		} else if named && owner.open == "" {
			return Absent{}
		}
	case *sequence:
		if index, err := strconv.Atoi(spell(key)); err == nil && !owner.partial && index < len(owner.items) && index >= -len(owner.items) {
			return owner.items[(index+len(owner.items))%len(owner.items)]
		}
	case external:
		if owner == "sys.modules" && named {
			return p.require(string(name))
		}
		if !named {
			return owner // Generic[T]
		}
	case *class:
		return owner
	}
	return unknownFrom(owner, at)
}

func (p *Package) contains(container, wanted Value) model.Flag {
	if whole, isText := container.(text); isText && is[text](wanted) {
		return model.FlagOf(strings.Contains(string(whole), string(wanted.(text))))
	}
	items, complete := p.items(container)
	for _, item := range items {
		same := equal(item, wanted)
		if same == model.Yes {
			return same
		}
		complete = complete && same == model.No
	}
	if complete {
		return model.No
	}
	return model.Unestablished
}

// pairs returns the entries of a dict, or of a list of pairs.
func (p *Package) pairs(source Value, at *syntax.Node) *sequence {
	if list, isList := source.(*sequence); isList {
		return list
	}
	keys, complete := p.items(source)
	list := &sequence{partial: !complete}
	for _, key := range keys {
		list.items = append(list.items, &sequence{items: []Value{key, p.item(source, key, at)}})
	}
	return list
}

// update is dict.update, for a dict or a namespace.
func (p *Package) update(target, source Value, at *syntax.Node) {
	entries := p.pairs(source, at)
	p.steps += len(entries.items)
	if entries.partial {
		p.setItem(target, unfollowed(at), none, at)
	}
	for _, entry := range entries.items {
		p.setItem(target, p.item(entry, literal("0"), at), p.item(entry, literal("1"), at), at)
	}
}

// method calls a method of a built-in type.
func (p *Package) method(receiver Value, name string, args arguments) Value {
	switch receiver := receiver.(type) {
	case text:
		return p.textMethod(string(receiver), name, args)
	case *sequence:
		return p.sequenceMethod(receiver, name, args)
	case *mapping, *scope:
		return p.mappingMethod(receiver, name, args)
	}
	return unfollowed(args.at)
}

func (p *Package) sequenceMethod(list *sequence, name string, args arguments) Value {
	items, complete := []Value{args.get(0)}, true
	switch name {
	case "extend", "update":
		items, complete = p.items(args.get(0))
	case "append", "add":
	case "sort":
		return none
	case "remove", "discard", "pop", "clear", "insert", "reverse":
		*list = sequence{partial: true}
		return unfollowed(args.at)
	default:
		return unfollowed(args.at)
	}
	if p.unsure > 0 {
		items, complete = nil, false
	}
	list.add(items, !complete)
	return none
}

func (p *Package) mappingMethod(dict Value, name string, args arguments) Value {
	switch name {
	case "keys":
		return p.listOf(dict)
	case "items":
		return p.pairs(dict, args.at)
	case "values":
		values := p.pairs(dict, args.at)
		for i, entry := range values.items {
			values.items[i] = p.item(entry, literal("1"), args.at)
		}
		return values
	case "get", "setdefault":
		value := p.item(dict, args.get(0), args.at)
		if is[Absent](value) {
			if value = none; len(args.positional) > 1 {
				value = args.get(1)
			}
		}
		if name == "setdefault" {
			p.setItem(dict, args.get(0), value, args.at)
		}
		return value
	case "update":
		if len(args.positional) > 0 || args.partial {
			p.update(dict, args.get(0), args.at)
		}
		p.update(dict, &args.keywords, args.at)
		return none
	case "pop":
		value := p.item(dict, args.get(0), args.at)
		p.setItem(dict, args.get(0), unfollowed(args.at), args.at)
		if !is[Absent](value) {
			return value
		}
	}
	return unfollowed(args.at)
}

func (p *Package) textMethod(receiver, name string, args arguments) Value {
	first, firstKnown := args.get(0).(text)
	second, secondKnown := args.get(1).(text)
	var pieces []string
	switch count := len(args.positional); {
	case name == "lower":
		return text(strings.ToLower(receiver))
	case name == "upper":
		return text(strings.ToUpper(receiver))
	case name == "strip" && count == 0:
		return text(strings.TrimSpace(receiver))
	case name == "format" && strings.Count(receiver, "{") == 1:
		return substitute(text(receiver), "{}", args.get(0), args.at)
	case name == "split" && count == 0:
		pieces = strings.Fields(receiver)
	case !firstKnown || count > 2 || count == 2 && (name != "replace" || !secondKnown):
		return unfollowed(args.at)
	case name == "split":
		pieces = strings.Split(receiver, string(first))
	case name == "startswith":
		return boolean(strings.HasPrefix(receiver, string(first)))
	case name == "endswith":
		return boolean(strings.HasSuffix(receiver, string(first)))
	case name == "removeprefix":
		return text(strings.TrimPrefix(receiver, string(first)))
	case name == "removesuffix":
		return text(strings.TrimSuffix(receiver, string(first)))
	case name == "rstrip":
		return text(strings.TrimRight(receiver, string(first)))
	case name == "lstrip":
		return text(strings.TrimLeft(receiver, string(first)))
	case name == "replace" && len(second) < 256:
		return concatenate([]Value{text(strings.ReplaceAll(receiver, string(first), string(second)))}, args.at)
	default:
		return unfollowed(args.at)
	}
	list := &sequence{}
	for _, piece := range pieces {
		list.items = append(list.items, text(piece))
	}
	p.steps += len(pieces)
	return list
}
