package audit

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// sampleOf returns a value of a base type, if there is one.
func sampleOf(base model.Type) (model.Value, bool) {
	for _, compared := range sparkCasts().Compared {
		if sample, found := (*ordinaryValues())[base]; found && compared.Base() == base {
			sample.Type = compared
			return sample, true
		}
	}
	return model.Value{Type: "void", Null: true}, base == "void"
}

func constantArgument(v model.Value) model.Argument {
	return model.Argument{Type: v.Type, Values: []model.Value{v}}
}

// sparkCall returns the first of Spark's own calls on constants that passes a
// test, preferring the documentation's. It is nil if there is none.
func (s *Subject) sparkCall(wanted func(model.Case) bool) *model.Case {
	var found *model.Case
	for _, c := range s.Baseline.Tests().Cases {
		plain := c.Whole && !slices.ContainsFunc(c.Arguments, func(a model.Argument) bool {
			return a.Column || len(a.Values) != 1 || !sql.Known(a.Values[0])
		})
		if !plain || found != nil && c.Origin.Kind != model.FromExample || len(decisiveBesidesZone(c.Settings)) > 0 || !wanted(c) {
			continue
		}
		found = &model.Case{Function: s.Name, Arguments: slices.Clone(c.Arguments), Target: c.Target, ANSI: c.ANSI}
		if s.Spark().ANSISensitive == model.No && admits(s.Spark().Signatures, c.Arguments) {
			found.ANSI = model.Unestablished // The mode cannot matter.
		}
		if c.Origin.Kind == model.FromExample {
			break
		}
	}
	return found
}

// admits reports whether one of the signatures takes the arguments' types. What
// is unestablished takes any.
func admits(signatures []model.Signature, arguments []model.Argument) bool {
	return len(signatures) == 0 || slices.ContainsFunc(signatures, func(signature model.Signature) bool {
		for position, argument := range arguments {
			if parameter, _ := signature.Parameter(position); len(parameter.Types) > 0 && !slices.Contains(parameter.Types, argument.Type.Base()) {
				return false
			}
		}
		return signature.Takes(len(arguments))
	})
}

func (s *Subject) bothAdmit(arguments []model.Argument) bool {
	return admits(s.Implementation().Signatures, arguments) && admits(s.Spark().Signatures, arguments)
}

// answered reports whether Spark answers a call that has no NULL. A negative arity stands for any.
func answered(c model.Case, arity int) bool {
	return !c.Outcome.Error && (arity < 0 || len(c.Arguments) == arity) &&
		!slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Values[0].Null })
}

// uncastCall returns a call whose types both sides take as they are. It holds no
// cast of a string, which Spark makes nullable, and which would hide the function's own nullability.
func (s *Subject) uncastCall(arity int) *model.Case {
	return s.sparkCall(func(c model.Case) bool {
		if !answered(c, arity) || !s.bothAdmit(c.Arguments) {
			return false
		}
		query, printed := sql.Call(c)
		return printed && !strings.Contains(query, "CAST('")
	})
}

// commonCall returns a call that Spark answers and, if possible, that the engine admits too.
func (s *Subject) commonCall(arity int) *model.Case {
	call := s.uncastCall(arity)
	if call == nil {
		call = s.sparkCall(func(c model.Case) bool {
			return answered(c, arity) && admits(s.Implementation().Signatures, c.Arguments)
		})
	}
	if call == nil {
		call = s.sparkCall(func(c model.Case) bool { return answered(c, arity) })
	}
	if call == nil {
		return s.sampleCall(s.Spark().Signatures, arity)
	}
	return call
}

// sampleCall fills the first signature that it can with samples of its types.
func (s *Subject) sampleCall(signatures []model.Signature, arity int) *model.Case {
	for _, signature := range signatures {
		count := arity
		if arity < 0 {
			count = len(signature.Parameters)
		}
		call := &model.Case{Function: s.Name}
		for position := 0; position < count && signature.Takes(count); position++ {
			parameter, _ := signature.Parameter(position)
			at := slices.IndexFunc(sparkCasts().Compared, func(compared model.Type) bool {
				return len(parameter.Types) == 0 || slices.Contains(parameter.Types, compared.Base())
			})
			if at >= 0 {
				sample, _ := sampleOf(sparkCasts().Compared[at].Base())
				call.Arguments = append(call.Arguments, constantArgument(sample))
			}
		}
		if len(call.Arguments) == count && signature.Takes(count) && (count > 0 || arity == 0 || len(signatures) == 1) {
			return call
		}
	}
	return nil
}

// withType returns a call in which one argument has another type, and its value where that carries over.
func withType(call *model.Case, position int, base model.Type) *model.Case {
	sample, found := sampleOf(base)
	if call == nil || !found {
		return nil
	}
	changed := *call
	changed.Arguments = slices.Clone(call.Arguments)
	value := call.Arguments[position].Values[0]
	switch converted := sql.Convert(value, sample.Type); {
	case value.Type.Base() == base:
		sample = value
	case sql.Known(converted) && !sample.Null:
		sample = converted
	case base == "string" && len(value.Items) == 0 && value.Type != "binary" && value.Type.Base() != "interval":
		sample.Text = value.Text
	case !sample.Null && (base == "string" || value.Type == "string"):
		// The sample may mean nothing to the function, which is an error only under ANSI.
		changed.ANSI = model.No
	}
	changed.Arguments[position] = constantArgument(sample)
	return &changed
}
