package eval

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/program"
)

// Argument is an expression that a SQL call passes, of which nothing is known until a run chooses it.
type Argument struct {
	Type     *Type
	Foldable model.Flag
	// Lambda is set for a function, whose nullability is that of a body and not of an input.
	Lambda bool
	open   *Unknown
}

// NewArgument returns an argument that may be anything.
func (r *Run) NewArgument() *Argument { return &Argument{Type: r.OpenType(), open: varying()} }

// Sequence returns a Scala sequence of values.
func Sequence(items ...Value) Value { return &List{items: items} }

func (r *Run) argumentMember(a *Argument, name string) Value {
	switch name {
	case "dataType":
		return a.Type
	case "foldable":
		return r.settle(&a.Foldable)
	case "deterministic", "resolved":
		return true
	case "children":
		return &List{}
	case "nullable":
		if !a.Lambda {
			return r.settle(&r.NullableInputs)
		}
	}
	return a.open.derive(name)
}

func (r *Run) argumentIs(a *Argument, class *program.Template) Value {
	switch {
	case class.Name == r.rules.Expression:
		return true
	case class.Is(r.rules.NeverArguments...) || !class.Is(r.rules.Expression):
		return false
	case class.Name == r.rules.Literal:
		return r.logical(false, r.settle(&a.Foldable), a.open.derive("is a literal"))
	}
	return a.open.derive("is " + class.Name)
}
