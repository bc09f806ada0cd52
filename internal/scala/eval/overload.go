package eval

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/program"
)

// Overload picks the definition that a call means, or nil if none or several fit.
func (r *Run) Overload(members []*program.Member, arguments Arguments) *program.Member {
	if len(members) == 1 {
		if _, fits := assignArguments(members[0].Parameters(), arguments); fits {
			return members[0]
		}
		return nil
	}
	var fitting []*program.Member
	for _, member := range members {
		_, fits := assignArguments(member.Parameters(), withDefaults(member, members, arguments))
		if fits && !slices.ContainsFunc(fitting, func(earlier *program.Member) bool { return overrides(earlier, member) }) {
			fitting = append(fitting, member)
		}
	}
	if len(fitting) > 1 && !slices.ContainsFunc(fitting, func(m *program.Member) bool { return r.intrinsic(m) == "" }) {
		return fitting[0]
	}
	if len(fitting) > 1 {
		fitting = r.bestTyped(fitting, arguments)
	}
	if len(fitting) > 1 { // Scala prefers a definition that needs no default
		fitting = slices.DeleteFunc(fitting, func(member *program.Member) bool {
			return len(member.Parameters()) != len(arguments.values)
		})
	}
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

// withDefaults pads the arguments where a member inherits default values from one that it overrides.
func withDefaults(member *program.Member, members []*program.Member, arguments Arguments) Arguments {
	for _, other := range members {
		if assigned, fits := assignArguments(other.Parameters(), arguments); fits && other != member && overrides(member, other) {
			return Positional(slices.Repeat([]Value{Unit{}}, len(assigned))...)
		}
	}
	return arguments
}

func overrides(member, other *program.Member) bool {
	inherited := member.Owner != other.Owner && member.Name == other.Name && member.Name != "this"
	return slices.EqualFunc(member.Parameters(), other.Parameters(), func(a, b program.Parameter) bool {
		return a.Type == b.Type || inherited && len(b.Type) == 1 // a type parameter
	})
}

// bestTyped keeps the definitions whose declared types suit the values best.
func (r *Run) bestTyped(members []*program.Member, arguments Arguments) []*program.Member {
	var best []*program.Member
	highest := 0
	for _, member := range members {
		score := r.typeScore(member, members, arguments)
		if score > highest {
			best, highest = nil, score
		}
		if score == highest {
			best = append(best, member)
		}
	}
	return best
}

// typeScore counts the arguments that are known to suit a definition. It is negative if one does not.
func (r *Run) typeScore(member *program.Member, rivals []*program.Member, arguments Arguments) int {
	assigned, _ := assignArguments(member.Parameters(), arguments)
	score := 0
	for i, parameter := range member.Parameters() {
		distinctive := slices.ContainsFunc(rivals, func(rival *program.Member) bool {
			return i >= len(rival.Parameters()) || rival.Parameters()[i].Type != parameter.Type
		})
		if assigned[i] == nil || parameter.Repeated || !distinctive {
			continue
		}
		name, _, _ := strings.Cut(parameter.Type, "[")
		value := r.Force(assigned[i])
		suits, _ := r.Passively(func() Value { return r.instanceOf(value, name, &Scope{Owner: member.Owner}) })
		if _, integer := value.(int); suits == false && (!integer || name != "Long" && name != "Double") {
			return -1
		}
		if suits == true && name != "Any" {
			score++
		}
	}
	return score
}

// assignArguments gives each parameter its argument, or nil. It fails if they do not fit.
func assignArguments(parameters []program.Parameter, arguments Arguments) ([]Value, bool) {
	return assignIn(make([]Value, usualArguments), parameters, arguments)
}

// assignIn is apart from assignArguments so that the compiler makes room on the stack of that one's caller.
func assignIn(room []Value, parameters []program.Parameter, arguments Arguments) ([]Value, bool) {
	assigned := slices.Grow(room[:0], len(parameters))[:len(parameters)]
	repeated := len(parameters) - 1
	if repeated >= 0 && !parameters[repeated].Repeated {
		repeated = -1
	}
	var rest *List
	if repeated >= 0 {
		rest = &List{}
		assigned[repeated] = rest
	}
	for i, value := range arguments.values {
		switch {
		case arguments.names != nil && arguments.names[i] != "":
			at := slices.IndexFunc(parameters, func(p program.Parameter) bool { return p.Name == arguments.names[i] })
			if at < 0 {
				return assigned, false
			}
			assigned[at] = value
		case i == repeated && arguments.spread:
			assigned[i] = value
		case repeated >= 0 && i >= repeated:
			rest.items = append(rest.items, value)
		case i < len(parameters):
			assigned[i] = value
		default:
			return assigned, false
		}
	}
	for i, parameter := range parameters {
		if assigned[i] == nil && parameter.Default == nil {
			return assigned, false
		}
	}
	return assigned, true
}

func (r *Run) bindParameters(parameters []program.Parameter, arguments Arguments, s *Scope) *Scope {
	assigned, _ := assignArguments(parameters, arguments)
	outer := s
	for i, parameter := range parameters {
		if assigned[i] == nil {
			assigned[i] = r.Deferred(parameter.Default, outer)
		}
		s = s.With(parameter.Name, assigned[i])
	}
	return s
}
