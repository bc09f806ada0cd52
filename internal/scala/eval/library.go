package eval

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// library is an object or a function of Scala's standard library.
type library string

func (l library) kind() listKind {
	switch l {
	case "Option":
		return option
	case "Map":
		return mapping
	case "ArrayBuffer":
		return buffer
	}
	return sequence
}

// standard returns what a name means in every Scala file, or nil.
func standard(name string) Value {
	switch name {
	case "None":
		return &List{kind: option}
	case "Nil":
		return &List{}
	case "Seq", "List", "IndexedSeq", "Vector", "Array", "Set", "Map", "ArrayBuffer", "Some", "Option", "assert", "require", "identity":
		return library(name)
	}
	return nil
}

// rest returns the arguments of a function that takes any number, as one sequence.
func (r *Run) rest(arguments Arguments) Value {
	if arguments.spread {
		return r.Force(arguments.values[len(arguments.values)-1])
	}
	return &List{items: arguments.values}
}

func (r *Run) callLibrary(name library, arguments Arguments) Value {
	if !slices.Contains([]library{"Some", "Option", "assert", "require", "identity"}, name) {
		items := r.rest(arguments)
		if list, is := items.(*List); is {
			return &List{kind: name.kind(), items: slices.Clip(list.items)}
		}
		return items
	}
	var value Value = &List{kind: tuple, items: arguments.values}
	if len(arguments.values) == 1 || name != "Some" && len(arguments.values) > 1 {
		value = arguments.values[0]
	}
	switch name {
	case "Some":
		return some(value)
	case "Option":
		if null := r.Decide(r.equal(r.Force(value), Null{})); null == false {
			return some(value)
		} else if null != true {
			return null
		}
		return &List{kind: option}
	case "identity":
		return value
	}
	if r.Force(value) == false {
		r.throw()
	}
	return Unit{}
}

// unary is a function of one argument, which it needs at once.
func (r *Run) unary(f func(Value) Value) Value {
	return r.unaryLazy(func(value Value) Value { return f(r.Force(value)) })
}

func (r *Run) unaryLazy(f func(Value) Value) Value {
	return &native{func(arguments Arguments) Value {
		if len(arguments.values) != 1 {
			return unknown("a call", arguments.at)
		}
		return f(arguments.values[0])
	}}
}

// builtinMember is a member that no source defines, or nil.
func (r *Run) builtinMember(receiver Value, name string, at *syntax.Node) Value {
	switch name {
	case "equals", "eq", "ne":
		return r.unary(func(other Value) Value { return r.operate(name, receiver, other, at) })
	}
	switch value := receiver.(type) {
	case *List:
		member := r.listMember(value, name, at)
		if member == nil && value.kind >= buffer {
			value.kind = spoilt
		}
		return member
	case *Argument:
		return r.argumentMember(value, name)
	case *Type:
		if value.companion != nil && value.companion.Nested(name).Found() {
			return r.symbolValue(value.companion.Nested(name))
		}
		return r.typeMember(value, name)
	case *Class:
		return r.classMember(value, name)
	case *Instance:
		return r.instanceMember(value, name)
	case library:
		return r.libraryMember(value, name, at)
	case string:
		return stringMember(value, name)
	case int:
		switch name {
		case "toInt":
			return value
		case "toLong":
			return Long(value)
		}
	}
	return nil
}

func (r *Run) classMember(class *Class, name string) Value {
	switch name {
	case "runtimeClass", "getClass", "getName", "getCanonicalName":
		return class
	case "stripSuffix":
		return r.unaryLazy(func(Value) Value { return class })
	case "isPrimitive":
		return false
	case "apply":
		return &native{func(arguments Arguments) Value { return r.applyClass(class, arguments) }}
	}
	if static := class.Static(); static != nil && static.Nested(name).Found() {
		return r.symbolValue(static.Nested(name))
	}
	return nil
}

func (r *Run) instanceMember(self *Instance, name string) Value {
	switch {
	case name == "getClass" && self.Class.Object:
		return &Class{program.Symbol{Object: self.Class}}
	case name == "getClass":
		return &Class{program.Symbol{Class: self.Class}}
	case name == "copy" && self.Class.Case:
		return &native{func(arguments Arguments) Value { return r.copyOf(self, arguments) }}
	case self.Class.Nested(name).Found():
		return r.symbolValue(self.Class.Nested(name))
	}
	return nil
}

func (r *Run) libraryMember(object library, name string, at *syntax.Node) Value {
	switch name {
	case "empty":
		return &List{kind: object.kind()}
	case "fill":
		return r.unary(func(count Value) Value {
			return r.unaryLazy(func(item Value) Value {
				if n, is := count.(int); is && n <= maxItems {
					return &List{items: slices.Repeat([]Value{item}, max(n, 0))}
				}
				return unknownFrom("a long sequence", at, count)
			})
		})
	}
	return nil
}

func stringMember(text, name string) Value {
	switch name {
	case "toString":
		return text
	case "isEmpty", "nonEmpty":
		return (text == "") == (name == "isEmpty")
	case "toLowerCase":
		return &native{func(Arguments) Value { return strings.ToLower(text) }}
	case "toUpperCase":
		return &native{func(Arguments) Value { return strings.ToUpper(text) }}
	case "stripMargin":
		return program.StripMargin(text)
	}
	return nil
}
