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
		if !plain || found != nil && c.Origin.Kind != model.FromExample || len(withoutZone(decisiveSettings(c.Settings))) > 0 || !wanted(c) {
			continue
		}
		found = &model.Case{Function: s.Name, Arguments: slices.Clone(c.Arguments), Target: c.Target, ANSI: c.ANSI}
		if c.Origin.Kind == model.FromExample {
			break
		}
	}
	return found
}

// admits reports whether one of the signatures takes the arguments' types. A
// position whose types are unestablished takes any.
func admits(signatures []model.Signature, arguments []model.Argument) bool {
	return slices.ContainsFunc(signatures, func(signature model.Signature) bool {
		for position, argument := range arguments {
			if parameter, _ := signature.Parameter(position); len(parameter.Types) > 0 && !slices.Contains(parameter.Types, argument.Type.Base()) {
				return false
			}
		}
		return signature.Takes(len(arguments))
	})
}

// commonCall returns a call without NULLs that Spark answers and, if possible,
// that the engine admits too. A negative arity stands for any.
func (s *Subject) commonCall(arity int) *model.Case {
	answered := func(c model.Case) bool {
		return !c.Outcome.Error && (arity < 0 || len(c.Arguments) == arity) &&
			!slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Values[0].Null })
	}
	shared := func(c model.Case) bool { return answered(c) && admits(s.Implementation().Signatures, c.Arguments) }
	// A cast of a string is nullable in Spark, which would hide the function's own nullability.
	uncast := func(c model.Case) bool {
		if !shared(c) || !admits(s.Spark().Signatures, c.Arguments) {
			return false
		}
		query, printed := sql.Call(c)
		return printed && !strings.Contains(query, "CAST('")
	}
	for _, wanted := range []func(model.Case) bool{uncast, shared, answered} {
		if call := s.sparkCall(wanted); call != nil {
			if s.Spark().ANSISensitive == model.No {
				call.ANSI = model.Unestablished
			}
			return call
		}
	}
	for _, signature := range s.Spark().Signatures {
		if arity < 0 {
			return s.sampleCall(signature, len(signature.Parameters))
		}
		if signature.Takes(arity) {
			return s.sampleCall(signature, arity)
		}
	}
	return nil
}

// sampleCall fills a signature with samples of its types. It is nil if a type has none.
func (s *Subject) sampleCall(signature model.Signature, arity int) *model.Case {
	call := &model.Case{Function: s.Name}
	for position := range arity {
		parameter, _ := signature.Parameter(position)
		at := slices.IndexFunc(sparkCasts().Compared, func(compared model.Type) bool {
			return len(parameter.Types) == 0 || slices.Contains(parameter.Types, compared.Base())
		})
		if at < 0 {
			return nil
		}
		sample, _ := sampleOf(sparkCasts().Compared[at].Base())
		call.Arguments = append(call.Arguments, constantArgument(sample))
	}
	return call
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
