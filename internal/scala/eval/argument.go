package eval

import (
	"strings"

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

func (m *Machine) isPlaceholder(class *program.Template) bool {
	return strings.HasPrefix(class.Name, m.rules.PlaceholderPrefix) && class.Is(m.rules.Expression)
}

// IsNull reports whether the run has chosen the argument to be NULL.
func (r *Run) IsNull(a *Argument) bool {
	return a.Type.Set() == Untyped() || a.open.derive(r.rules.Value).nullTest().truth == model.Yes
}

func (r *Run) argumentMember(a *Argument, name string) Value {
	switch name {
	case "dataType":
		return a.Type
	case "foldable":
		return r.settle(&a.Foldable)
	case "deterministic", "resolved":
		return true
	case r.rules.Value:
		a.open.derive(name).datum = true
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
	// One such argument in a call shows what each class does, without trying their combinations.
	is := a.open.derive("is " + class.Name)
	if r.special && is.truth == model.Unestablished {
		return false
	}
	outcome := r.Decide(is)
	r.special = r.special || outcome == true
	return outcome
}
