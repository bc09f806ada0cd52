package eval

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
)

// maxTypeNesting is how deep an open type may hold arrays, maps and structs. It ends recursion over types.
const maxTypeNesting = 2

// TypeSet is a set of the types that an argument can have.
type TypeSet uint64

// Bases names the types as a signature does.
func (s TypeSet) Bases() []model.Type {
	var bases []model.Type
	for i, concrete := range typeKnowledge().Concrete {
		if s&(1<<i) != 0 {
			bases = append(bases, model.Type(cmp.Or(concrete.Base, concrete.Name)))
		}
	}
	slices.Sort(bases)
	return slices.Compact(bases)
}

// Untyped is the set that holds only the type of a bare NULL.
func Untyped() TypeSet { return typeKnowledge().byName[typeKnowledge().Literals["Null"]] }

// AllTypes is the set of the types that the release has.
func (m *Machine) AllTypes() TypeSet { return m.allTypes }

// Type is a data type that the code names, or the open type of an argument,
// which each test narrows.
type Type struct {
	set   TypeSet
	open  bool
	depth int
	// within is the type of which this one is a part.
	within *Type
	// same is the open type that this one was found to equal.
	same  *Type
	parts map[string]Value
	// companion and union are set while the type is only a name, which may be applied.
	companion *program.Template
	union     bool
}

func (t *Type) root() *Type {
	for t.same != nil {
		t = t.same
	}
	return t
}

func (t *Type) holds(part *Type) bool {
	for range maxTypeNesting {
		if part = part.within; part == nil {
			return false
		} else if part = part.root(); part == t {
			return true
		}
	}
	return false
}

// Set is what the type may still be.
func (t *Type) Set() TypeSet { return t.root().set }

// Restrict makes an open type one of a set.
func (t *Type) Restrict(set TypeSet) {
	if t.open {
		t.root().set = set
	}
}

// OpenType returns a type that may be any.
func (r *Run) OpenType() *Type { return &Type{set: r.allTypes, open: true} }

func (r *Run) typeSetOf(symbol program.Symbol) (TypeSet, bool) {
	template := cmp.Or(symbol.Class, symbol.Object)
	if template == nil || template.Java || template.Outer != nil {
		return 0, false
	}
	if set, known := r.types.byClass[template.Name]; known {
		return set, true
	}
	for _, ancestor := range template.Linearisation() {
		if set, known := r.types.byClass[ancestor.Name]; known && !slices.Contains(r.types.Any, ancestor.Name) {
			return set, true
		}
	}
	return 0, false
}

func (r *Run) isUnion(symbol program.Symbol) bool {
	return symbol.Class != nil && slices.Contains(r.types.Unions, symbol.Class.Name)
}

func (r *Run) concrete(set TypeSet) *concreteType {
	if bits.OnesCount64(uint64(set)) != 1 {
		return nil
	}
	return &r.types.Concrete[bits.TrailingZeros64(uint64(set))]
}

func (r *Run) applyType(t *Type, arguments Arguments) Value {
	if t.union {
		return r.unite(r.rest(arguments))
	}
	applied := &Type{set: t.set}
	if concrete := r.concrete(t.set); len(arguments.values) > 0 {
		applied.parts = map[string]Value{}
		for i, value := range arguments.values {
			if arguments.names != nil && arguments.names[i] != "" {
				applied.parts[arguments.names[i]] = value
			} else if concrete != nil && i < len(concrete.Fields) {
				applied.parts[concrete.Fields[i]] = value
			}
		}
	}
	return applied
}

func (r *Run) unite(value Value) Value {
	if t, is := value.(*Type); is {
		return &Type{set: t.Set()}
	}
	items, is := r.Items(value)
	if !is {
		return unknownFrom("a collection of types", nil, value)
	}
	union := &Type{}
	for _, item := range items {
		member, is := r.unite(item).(*Type)
		if !is {
			return unknownFrom("a collection of types", nil, item)
		}
		union.set |= member.set
	}
	return union
}

// test reports whether a type is in a set, choosing and narrowing if it is open.
func (r *Run) test(t *Type, set TypeSet) Value {
	t = t.root()
	switch inside := t.set & set; {
	case inside == 0:
		return set&r.allTypes == r.allTypes
	case inside == t.set:
		return true
	case r.passive:
		return varying()
	case !t.open:
		return false
	case r.choose():
		t.set = inside
		return true
	}
	t.set &^= set
	return false
}

func (r *Run) sameType(a, b *Type) Value {
	if a, b = a.root(), b.root(); !a.open {
		a, b = b, a
	}
	switch {
	case a == b:
		return true
	case a.set&b.set == 0 || a.holds(b) || b.holds(a):
		return false
	case !a.open && (a.parts != nil || b.parts != nil):
		return varying()
	case !b.open:
		return r.test(a, b.set)
	case r.passive:
		return varying()
	}
	concrete := r.concrete(a.set | b.set)
	if (concrete == nil || concrete.Varies) && !r.choose() {
		return false
	}
	if a.depth > b.depth {
		a, b = b, a
	}
	b.set &= a.set
	a.same = b
	return true
}

func (r *Run) typeParts(t *Type, class TypeSet) Value {
	parts := &List{}
	if concrete := r.concrete(class); concrete != nil {
		for _, field := range concrete.Fields {
			parts.items = append(parts.items, lazy(func() Value { return r.typePart(t, field) }))
		}
	}
	return parts
}

func (r *Run) typePart(t *Type, name string) Value {
	t = t.root()
	if part := t.parts[name]; part != nil {
		return r.Force(part)
	}
	if !t.open && t.parts != nil && slices.Contains(r.types.TrueFields, name) {
		return true
	} else if !t.open {
		return unknown("the member "+name+" of a type", nil)
	}
	var part Value = varying()
	if slices.Contains(r.types.TypeFields, name) {
		inner := &Type{set: r.allTypes, open: true, depth: t.depth + 1, within: t}
		if inner.depth >= maxTypeNesting {
			inner.set &^= r.types.nested
		}
		part = inner
	}
	if t.parts == nil {
		t.parts = map[string]Value{}
	}
	t.parts[name] = part
	return part
}

func (r *Run) typeMember(t *Type, name string) Value {
	switch name {
	case "asNullable":
		return t
	case "existsRecursively": // what is nested stays open
		return r.unary(func(test Value) Value { return r.Apply(test, t) })
	case "types":
		return &List{items: []Value{t}}
	case "acceptsType", "sameType":
		return r.unary(func(value Value) Value {
			other, is := value.(*Type)
			if !is {
				return unknownFrom("a type", nil, value)
			}
			if name == "sameType" || t.open {
				return r.sameType(t, other)
			}
			return r.test(other, t.set)
		})
	}
	return r.typePart(t, name)
}

// Spelling is how Spark writes a type. It is empty if the type is open or not understood.
func (r *Run) Spelling(value Value) model.Type { return model.Type(r.spell(value, maxDepth)) }

func (r *Run) spell(value Value, depth int) string {
	if r.steps++; depth == 0 || r.steps > maxSteps {
		return ""
	}
	switch v := r.Force(value).(type) {
	case int:
		return strconv.Itoa(v)
	case *Type:
		return r.spellType(v.root(), depth-1)
	case *Instance: // a field of a struct
		name, _ := r.Get(v, "name").(string)
		if spelling := r.spell(r.Get(v, "dataType"), depth-1); name != "" && spelling != "" {
			return name + ":" + spelling
		}
	case *List:
		fields := make([]string, len(v.items))
		for i, item := range v.items {
			fields[i] = r.spell(item, depth-1)
		}
		if !slices.Contains(fields, "") {
			return strings.Join(fields, ",")
		}
	}
	return ""
}

func (r *Run) spellType(t *Type, depth int) string {
	concrete := r.concrete(t.set)
	switch {
	case concrete == nil || t.open && concrete.Varies:
		return ""
	case t.open || t.parts == nil:
		return concrete.Plain
	}
	spelling := concrete.Spelling
	for _, field := range concrete.Fields {
		if placeholder := "{" + field + "}"; strings.Contains(spelling, placeholder) {
			part := r.spell(t.parts[field], depth)
			if part == "" {
				return ""
			}
			spelling = strings.Replace(spelling, placeholder, part, 1)
		}
	}
	return spelling
}
