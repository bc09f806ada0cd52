package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type castRules struct {
	Casts    []struct{ From, To []model.Type }
	Integral []model.Type
	Families []struct {
		Name  string
		Types []model.Type
	}
	Compared          []model.Type
	NeverRaisesPrefix string `yaml:"never_raises_prefix"`
}

var sparkCasts = rules.Lazy[castRules]("spark/casts.yaml")

// castTo lists the types that Spark casts to one of a parameter's, and that it does not take as they are.
func castTo(parameter []model.Type) []model.Type {
	if holdsAll(parameter, sparkCasts().Integral) && !slices.Contains(parameter, "double") {
		parameter = without(parameter, sparkCasts().Integral)
	}
	var sources []model.Type
	for _, cast := range sparkCasts().Casts {
		if slices.ContainsFunc(cast.To, func(to model.Type) bool { return slices.Contains(parameter, to) }) {
			sources = append(sources, without(cast.From, sources)...)
		}
	}
	return without(sources, parameter)
}

func without(types, dropped []model.Type) []model.Type {
	return slices.DeleteFunc(slices.Clone(types), func(t model.Type) bool { return slices.Contains(dropped, t) })
}

func holdsAll(types, wanted []model.Type) bool { return len(without(wanted, types)) == 0 }

// alike reports whether the engine's function is of the same sort as Spark's, so that their declarations compare.
func (s *Subject) alike() bool {
	sort := func(kind model.FunctionKind) model.FunctionKind {
		if kind == model.Window {
			return model.Aggregate
		}
		return kind
	}
	return sort(s.Spark().Kind) == sort(s.Implementation().Kind)
}

func takesArity(signatures []model.Signature, arity int) bool {
	return slices.ContainsFunc(signatures, func(signature model.Signature) bool { return signature.Takes(arity) })
}

// arityLimit is one more than the most parameters that a signature lists: beyond it, nothing changes.
func arityLimit(signatures ...[]model.Signature) (arity int) {
	for _, signature := range slices.Concat(signatures...) {
		arity = max(arity, len(signature.Parameters)+1)
	}
	return arity
}

// declared starts an observation about a fact that both sides state.
func (s *Subject) declared(rule string, fact model.Fact, words details, witness *model.Case) observation {
	at := s.Implementation().Defined
	if evidence := s.Implementation().Evidence[fact]; len(evidence) > 0 {
		at = evidence[0]
	}
	spark := s.Spark().Evidence[fact]
	if len(spark) == 0 {
		spark = []model.Location{s.Spark().Registered}
	}
	if s.Spark().Kind == model.Window {
		witness = nil // A case has no OVER clause.
	}
	return observation{rule: rule, at: at, details: words, spark: s.cite(spark...), witness: witness}
}

// arities finds the numbers of arguments that only one side takes.
func arities(s *Subject) (findings []model.Finding) {
	spark, engine := s.Spark().Signatures, s.Implementation().Signatures
	if len(spark) == 0 || len(engine) == 0 || !s.alike() {
		return nil
	}
	last := arityLimit(spark, engine)
	var refused, extra []int
	for arity := range last + 1 {
		switch bySpark, byEngine := takesArity(spark, arity), takesArity(engine, arity); {
		case bySpark && !byEngine && s.isMeant(arity):
			refused = append(refused, arity)
		case byEngine && !bySpark:
			extra = append(extra, arity)
		}
	}
	if refused != nil {
		seen := s.declared("signature-arity", model.FactSignature, details{"counts": countsText(refused, last)}, s.commonCall(refused[0]))
		// The last count stands for all beyond it, and moves with the signatures.
		for _, arity := range refused {
			if arity < arityLimit(spark) {
				seen.parts = append(seen.parts, countsText([]int{arity}, last))
			}
		}
		findings = append(findings, s.finding(seen))
	}
	// A general function may well do more than Spark's, and no query that runs on Spark can tell.
	if extra != nil && s.Engine.Status == model.Implemented {
		seen := s.declared("signature-extra-arity", model.FactSignature, details{"counts": countsText(extra, last)}, s.sampleCall(engine, extra[0]))
		findings = append(findings, s.finding(seen))
	}
	return findings
}

// isMeant tells a number of arguments that Spark offers from one that its
// constructors merely let through: none, a surplus, or a window function's internal ones.
func (s *Subject) isMeant(arity int) bool {
	listed := slices.ContainsFunc(s.Spark().Signatures, func(signature model.Signature) bool {
		return len(signature.Parameters) == arity && !signature.Variadic
	})
	if listed && arity > 0 && s.Spark().Kind != model.Window {
		return true
	}
	return slices.ContainsFunc(s.Baseline.Tests().Cases, func(c model.Case) bool {
		return len(c.Arguments) == arity && !c.Outcome.Error && c.Origin.Kind != model.FromUnitTest
	})
}

// countsText words numbers of arguments. The last possible one stands for all beyond it.
func countsText(counts []int, last int) string {
	var words []string
	for at, count := range counts {
		if counts[len(counts)-1] == last && last-count == len(counts)-1-at {
			words = append(words, fmt.Sprintf("%d or more", count))
			break
		}
		words = append(words, strconv.Itoa(count))
	}
	if text := strings.Join(words, " or "); text != "1" {
		return text + " arguments"
	}
	return "1 argument"
}

func typesText(types []model.Type) string {
	var words []string
	for _, family := range sparkCasts().Families {
		if holdsAll(types, family.Types) {
			words, types = append(words, family.Name), without(types, family.Types)
		}
	}
	for _, name := range types {
		words = append(words, string(name))
	}
	return strings.Join(words, ", ")
}

// refusal is the types that the engine refuses in one position.
type refusal struct {
	types []model.Type
	// arity is that of the first signature in which it refuses one.
	position, arity int
}

// refusals lists, by position, those of the types that Spark takes which no signature of the engine does.
func (s *Subject) refusals(taken func(parameter model.Parameter, position int) []model.Type) []refusal {
	var found []refusal
	spark, engine := s.Spark().Signatures, s.Implementation().Signatures
	for position := range arityLimit(spark) - 1 {
		refused := refusal{position: position}
		for arity := position + 1; arity <= arityLimit(spark, engine); arity++ {
			for _, signature := range spark {
				if !signature.Takes(arity) || !refusesSome(engine, arity, position) {
					continue
				}
				parameter, _ := signature.Parameter(position)
				for _, name := range without(taken(parameter, position), refused.types) {
					if _, comparable := sampleOf(name); comparable && !takesAt(engine, arity, position, name) {
						if refused.types = append(refused.types, name); refused.arity == 0 {
							refused.arity = arity
						}
					}
				}
			}
		}
		if refused.types != nil {
			found = append(found, refused)
		}
	}
	return found
}

func refusesSome(signatures []model.Signature, arity, position int) bool {
	return takesArity(signatures, arity) && !takesAt(signatures, arity, position, "no type at all")
}

func takesAt(signatures []model.Signature, arity, position int, name model.Type) bool {
	return slices.ContainsFunc(signatures, func(signature model.Signature) bool {
		parameter, _ := signature.Parameter(position)
		return signature.Takes(arity) && (len(parameter.Types) == 0 || slices.Contains(parameter.Types, name))
	})
}

// refusedCall prefers a call of Spark's own that has the type, since its other arguments suit it.
func (s *Subject) refusedCall(refused refusal) *model.Case {
	call := s.sparkCall(func(c model.Case) bool {
		return !c.Outcome.Error && len(c.Arguments) == refused.arity && c.Arguments[refused.position].Type.Base() == refused.types[0]
	})
	if call != nil {
		return call
	}
	return withType(s.commonCall(refused.arity), refused.position, refused.types[0])
}

// argumentTypes finds the types that Spark takes, as they are or by a cast, and the engine refuses.
func argumentTypes(s *Subject) (findings []model.Finding) {
	if !s.alike() {
		return nil
	}
	direct := s.refusals(func(parameter model.Parameter, position int) []model.Type {
		if parameter.AnyType {
			// A builder or the analyser may still refuse some.
			return s.typesTested(position)
		}
		return without(parameter.Types, []model.Type{"void"})
	})
	for _, refused := range direct {
		words := details{"types": typesText(refused.types), "position": strconv.Itoa(refused.position + 1), "them": "it"}
		if len(refused.types) > 1 {
			words["them"] = "them"
		}
		seen := s.declared("signature-type", model.FactSignature, words, s.refusedCall(refused))
		seen.subject = "argument " + words["position"]
		for _, name := range refused.types {
			seen.parts = append(seen.parts, string(name)+" as "+seen.subject)
		}
		findings = append(findings, s.finding(seen))
	}
	return slices.Concat(findings, s.missingCasts(), s.untypedNulls())
}

// typesTested are those for which one of Spark's queries gets an answer in a position.
func (s *Subject) typesTested(position int) (types []model.Type) {
	for _, c := range s.Baseline.Tests().Cases {
		if c.Outcome.Error || c.Origin.Kind == model.FromUnitTest || position >= len(c.Arguments) {
			continue
		}
		if base := c.Arguments[position].Type.Base(); base != "void" && !slices.Contains(types, base) {
			types = append(types, base)
		}
	}
	return types
}

func (s *Subject) missingCasts() []model.Finding {
	if s.Spark().ImplicitCasts != model.Yes {
		return nil
	}
	missing := s.refusals(func(parameter model.Parameter, _ int) []model.Type { return castTo(parameter.Types) })
	if missing == nil {
		return nil
	}
	var parts []string
	for _, refused := range missing {
		parts = append(parts, fmt.Sprintf("%s as argument %d", typesText(refused.types), refused.position+1))
	}
	return s.refusalFinding("signature-casts", details{"casts": strings.Join(parts, "; ")}, missing)
}

// refusalFinding folds the refusals in several positions into one finding.
func (s *Subject) refusalFinding(rule string, words details, refusals []refusal) []model.Finding {
	seen := s.declared(rule, model.FactSignature, words, s.refusedCall(refusals[0]))
	for _, refused := range refusals {
		seen.parts = append(seen.parts, fmt.Sprintf("argument %d", refused.position+1))
	}
	return []model.Finding{s.finding(seen)}
}

func (s *Subject) untypedNulls() []model.Finding {
	refused := s.refusals(func(parameter model.Parameter, _ int) []model.Type {
		// A constant is often checked for NULL in analysis.
		// A function that casts nothing may also look at an array's elements.
		uncast := s.Spark().ImplicitCasts != model.Yes && slices.Contains(parameter.Types, "array")
		if parameter.Constant || uncast || !parameter.AnyType && len(parameter.Types) == 0 {
			return nil
		}
		return []model.Type{"void"}
	})
	if refused == nil {
		return nil
	}
	var positions []string
	for _, one := range refused {
		positions = append(positions, strconv.Itoa(one.position+1))
	}
	words := details{"positions": "argument " + strings.Join(positions, " or ")}
	return s.refusalFinding("signature-untyped-null", words, refused)
}
