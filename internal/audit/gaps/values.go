package gaps

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sparkaudit/internal/model"
)

var valueTests = map[string]func(*function, model.Value, *model.Argument) bool{
	"null": plain(func(v model.Value) bool { return v.Null }),
	"holds-null": plain(func(v model.Value) bool {
		return slices.ContainsFunc(v.Items, func(item model.Value) bool { return item.Null })
	}),
	"empty":     plain(func(v model.Value) bool { return !v.Null && v.Text == "" && len(v.Items) == 0 }),
	"negative":  plain(func(v model.Value) bool { return strings.HasPrefix(v.Text, "-") && v.Text != "-0" }),
	"multibyte": plain(func(v model.Value) bool { return utf8.RuneCountInString(v.Text) < len(v.Text) }),
	"combining": plain(func(v model.Value) bool { return strings.ContainsFunc(v.Text, unicode.IsMark) }),
	"subnormal": plain(isSubnormal),
	"bound":     (*function).isBound,
}

func plain(test func(model.Value) bool) func(*function, model.Value, *model.Argument) bool {
	return func(_ *function, value model.Value, _ *model.Argument) bool { return test(value) }
}

func isSubnormal(value model.Value) bool {
	smallestNormal := 0x1p-1022
	if value.Type == "float" {
		smallestNormal = 0x1p-126
	}
	number, err := strconv.ParseFloat(value.Text, 64)
	return err == nil && number != 0 && math.Abs(number) < smallestNormal
}

// isBound takes a bare literal as the bound of any type that it may be cast to.
func (f *function) isBound(value model.Value, argument *model.Argument) bool {
	if !argument.Bare {
		return slices.Contains(f.known.IntegerBounds[value.Type], value.Text)
	}
	return slices.Contains(f.known.IntegerBounds["int"], value.Text) ||
		slices.Contains(f.known.IntegerBounds["bigint"], value.Text)
}

var callTests = map[string]func(*function, *model.Case) model.Flag{
	"null-beside-invalid": (*function).hasNullBesideInvalid,
	"overflow":            (*function).reachesOverflow,
	"collated": func(_ *function, call *model.Case) model.Flag {
		return model.FlagOf(slices.ContainsFunc(call.Arguments, func(argument model.Argument) bool {
			return strings.Contains(strings.ToLower(string(argument.Type)), "collate")
		}))
	},
	"zoned": func(_ *function, call *model.Case) model.Flag {
		return model.FlagOf(!slices.Contains([]string{"", "UTC", "Z", "+00:00"}, call.Settings[model.TimeZoneSetting]))
	},
	"rejected": func(f *function, call *model.Case) model.Flag {
		return model.FlagOf(call.Outcome.Rejected && slices.ContainsFunc(f.Signatures, func(s model.Signature) bool {
			return s.Takes(len(call.Arguments))
		}))
	},
	"asserts-type": func(_ *function, call *model.Case) model.Flag {
		return model.FlagOf(slices.Contains(call.Asserts, model.FactResultType) ||
			call.Origin.Kind == model.FromGolden && call.Outcome.Type != "")
	},
	"asserts-nullability": func(_ *function, call *model.Case) model.Flag {
		return model.FlagOf(slices.Contains(call.Asserts, model.FactNullable))
	},
	"release-specific": func(f *function, call *model.Case) model.Flag {
		if call.Origin.Kind == model.FromGolden && slices.ContainsFunc(f.changes, func(change model.Change) bool {
			return slices.Contains(change.After, call.Origin.Location)
		}) {
			return model.Yes
		}
		return model.Unestablished
	},
}

func (f *function) hasNullBesideInvalid(call *model.Case) model.Flag {
	if f.ANSISensitive == model.Yes && call.ANSI == model.No {
		return model.No
	}
	found := model.No
	for row := range rowCount(call) {
		values := rowValues(call, row)
		if !slices.ContainsFunc(values, func(v model.Value) bool { return v.Null }) {
			continue
		}
		for position, value := range values {
			switch valid, seen := f.validity[placedValue{position, value.Text}]; {
			case value.Null:
			case value.Opaque || !seen:
				found = model.Unestablished
			case !valid:
				return model.Yes
			}
		}
	}
	return found
}

// reachesOverflow knows an overflow by its error. One that wraps or gives NULL
// cannot be told from a correct sum without computing it, which is Spark's job.
func (f *function) reachesOverflow(call *model.Case) model.Flag {
	if call.Outcome.Error && f.speaksOfOverflow(call.Outcome.ErrorClass+" "+call.Outcome.ErrorPattern) {
		return model.Yes
	}
	for position := range call.Arguments {
		argument := &call.Arguments[position]
		if len(argument.Values) == 0 || slices.ContainsFunc(argument.Values, func(value model.Value) bool {
			return value.Opaque || f.isBound(value, argument)
		}) {
			return model.Unestablished
		}
	}
	return model.No
}
