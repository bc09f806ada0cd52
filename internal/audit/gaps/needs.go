package gaps

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// need is a condition on Spark's facts without which a dimension means nothing.
type need struct {
	holds func(*function) model.Flag
	// otherwise is the reason for n/a, and unknown that for unestablished.
	otherwise, unknown string
}

const unknownSignature = "Spark's signature is unestablished"

var needs = map[string]need{
	"row-wise": {
		holds:     func(f *function) model.Flag { return model.FlagOf(f.Kind == model.Scalar) },
		otherwise: "it is not a scalar function",
	},
	"an-argument": {
		holds:     parametersAtLeast(1, func(model.Parameter) bool { return true }),
		otherwise: "it takes no argument", unknown: unknownSignature,
	},
	"a-column": {
		holds:     parametersAtLeast(1, mayBeColumn),
		otherwise: "no argument can be a column", unknown: unknownSignature,
	},
	"two-columns": {
		holds:     parametersAtLeast(2, mayBeColumn),
		otherwise: "fewer than two arguments can be columns", unknown: unknownSignature,
	},
	"a-typed-parameter": {
		holds:     parametersAtLeast(1, func(p model.Parameter) bool { return !p.AnyType }),
		otherwise: "no parameter is limited to certain types", unknown: unknownSignature,
	},
	"an-index": {
		holds: func(f *function) model.Flag {
			return f.ifSigned(f.indexPosition() >= 0)
		},
		otherwise: "no parameter is an index into a string or an array", unknown: unknownSignature,
	},
	"run-time-error": {
		holds: func(f *function) model.Flag {
			return f.seenIn(model.FactErrors, slices.ContainsFunc(f.Errors, func(e model.ThrownError) bool { return !e.Analysis }))
		},
		otherwise: "Spark's code throws no error on a value", unknown: "Spark's errors are unestablished",
	},
	"overflow": {
		holds: func(f *function) model.Flag {
			return f.seenIn(model.FactEvaluation,
				slices.ContainsFunc(f.Guards, func(g model.Guard) bool { return g.Kind == "overflow" }) ||
					slices.ContainsFunc(f.Errors, func(e model.ThrownError) bool { return f.speaksOfOverflow(e.Class) }))
		},
		otherwise: "Spark's code does not test for overflow", unknown: "Spark's evaluation code is unestablished",
	},
	"ansi": {
		holds:     func(f *function) model.Flag { return f.ANSISensitive },
		otherwise: "the mode does not change it", unknown: "whether the mode changes it is unestablished",
	},
	"collation": {
		holds:     func(f *function) model.Flag { return f.Collation },
		otherwise: "it takes no collated string", unknown: "whether it takes a collated string is unestablished",
	},
	"time-zone": {
		holds:     func(f *function) model.Flag { return f.TimeZone },
		otherwise: "it does not read the session time zone", unknown: "whether it reads the session time zone is unestablished",
	},
	"a-change": {
		holds: func(f *function) model.Flag {
			if len(f.changes) == 0 && !f.compared {
				return model.Unestablished
			}
			return model.FlagOf(len(f.changes) > 0)
		},
		otherwise: "no difference was found between the releases", unknown: "no two releases could be compared",
	},
}

func parametersAtLeast(wanted int, counts func(model.Parameter) bool) func(*function) model.Flag {
	return func(f *function) model.Flag {
		count := 0
		// One position past the end stands for a variadic parameter's repeats.
		for position := range len(f.parameters) + 1 {
			if (position < len(f.parameters) || f.variadic) && counts(f.parameter(position)) {
				count++
			}
		}
		return f.ifSigned(count >= wanted)
	}
}

func (f *function) ifSigned(holds bool) model.Flag {
	if len(f.Signatures) == 0 {
		return model.Unestablished
	}
	return model.FlagOf(holds)
}

// seenIn denies a thing only if the fact that would show it was established.
func (f *function) seenIn(fact model.Fact, seen bool) model.Flag {
	if _, doubted := f.Unestablished[fact]; !seen && (doubted || slices.ContainsFunc(f.Problems, model.Problem.Lost)) {
		return model.Unestablished
	}
	return model.FlagOf(seen)
}

// excuse returns the cell of a dimension that does not apply, or not surely.
func (f *function) excuse(d *Dimension) (model.Cell, bool) {
	var conditions []need
	for _, name := range d.Needs {
		conditions = append(conditions, needs[name])
	}
	if len(d.Types) > 0 {
		conditions = append(conditions, typeNeed(d.Types))
	}
	var doubt model.Cell
	for _, condition := range conditions {
		switch condition.holds(f) {
		case model.No:
			return model.Cell{State: model.CellNotApplicable, Reason: condition.otherwise}, true
		case model.Unestablished:
			doubt = model.Cell{State: model.CellUnestablished, Reason: condition.unknown}
		}
	}
	return doubt, doubt.State != ""
}

func typeNeed(types []model.Type) need {
	names := make([]string, len(types))
	for i, name := range types {
		names[i] = string(name)
	}
	return need{
		holds: func(f *function) model.Flag {
			found := f.ifSigned(false)
			for _, parameter := range f.parameters {
				found = either(found, takes(parameter, types))
			}
			return found
		},
		otherwise: "no parameter takes " + strings.Join(names, ", "),
		unknown:   "the types of Spark's parameters are unestablished",
	}
}

// either and both are OR and AND for flags that may be unestablished.
func either(a, b model.Flag) model.Flag {
	if a == model.Yes || b == model.Yes {
		return model.Yes
	}
	return min(a, b)
}

func both(a, b model.Flag) model.Flag {
	if a == model.No || b == model.No {
		return model.No
	}
	return min(a, b)
}
