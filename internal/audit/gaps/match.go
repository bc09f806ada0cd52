package gaps

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sparkaudit/internal/model"
)

// covers says whether one call covers a row. It is unestablished when the
// answer hangs on something that was not read, such as a computed argument.
func (f *function) covers(r *row, call *model.Case) model.Flag {
	// A call that is refused before it runs exercises nothing but the refusal.
	if call.Outcome.Rejected && r.Call != "rejected" || !f.hasArity(r, len(call.Arguments)) {
		return model.No
	}
	// A unit test that only inspects the declaration evaluates nothing.
	if len(call.Arguments) == 0 && len(call.Asserts) > 0 && len(f.parameters) > 0 && !strings.HasPrefix(r.Call, "asserts-") {
		return model.No
	}
	covered := model.Yes
	if r.ANSI != nil {
		if covered = call.ANSI; covered != model.Unestablished {
			covered = model.FlagOf(covered == model.FlagOf(*r.ANSI))
		}
	}
	if r.Shape != "" {
		covered = both(covered, model.FlagOf(shapeTests[r.Shape](f.shape(call))))
	}
	if r.columns != model.Unestablished && r.position == anywhere {
		covered = both(covered, model.FlagOf(r.columns == model.FlagOf(slices.ContainsFunc(call.Arguments, isColumn))))
	}
	if r.Call != "" && covered != model.No {
		covered = both(covered, callTests[r.Call](f, call))
	}
	if covered == model.No || r.position == anywhere && r.Column == "" && r.Value == "" && r.Texts == nil {
		return covered
	}
	found := model.No
	for position := range call.Arguments {
		repeats := f.variadic && r.position == len(f.parameters)-1 && position > r.position
		if r.position == anywhere || r.position == position || repeats {
			found = either(found, f.argumentCovers(r, call, position))
		}
	}
	return both(covered, found)
}

func isColumn(argument model.Argument) bool { return argument.Column }

func (f *function) hasArity(r *row, arity int) bool {
	return r.arity == anywhere || r.arity == arity || f.variadic && r.arity == len(f.parameters) && arity > r.arity
}

func (f *function) argumentCovers(r *row, call *model.Case, position int) model.Flag {
	argument, parameter := &call.Arguments[position], f.parameter(position)
	var base model.Type
	if len(r.Types) > 0 || r.accepted != "" {
		base = argument.Type.Base()
	}
	switch {
	case r.position != anywhere && r.columns != model.Unestablished && r.columns != model.FlagOf(argument.Column),
		len(r.Types) > 0 && base != "" && !slices.Contains(r.Types, base),
		len(r.Types) > 0 && takes(parameter, r.Types) == model.No,
		isLambda(parameter):
		return model.No
	case r.accepted != "" && base == "":
		return model.Unestablished
	case r.accepted != "":
		return model.FlagOf(base == r.accepted)
	case r.index != nil:
		return indexCovers(r, call, position)
	case r.Column != "":
		return columnCovers(r, argument)
	}
	found := model.No
	if len(argument.Values) == 0 {
		found = model.Unestablished
	}
	for _, value := range argument.Values {
		switch {
		case value.Opaque:
			found = model.Unestablished
		case r.Value != "" && valueTests[r.Value](f, value, argument), !value.Null && slices.Contains(r.Texts, value.Text):
			return model.Yes
		}
	}
	return found
}

func columnCovers(r *row, argument *model.Argument) model.Flag {
	if !argument.Column {
		return model.No
	}
	nulls := 0
	for _, value := range argument.Values {
		if value.Opaque {
			return model.Unestablished
		}
		if value.Null {
			nulls++
		}
	}
	if len(argument.Values) == 0 {
		return model.Unestablished
	}
	return model.FlagOf(columnTests[r.Column](nulls, len(argument.Values)))
}

var columnTests = map[string]func(nulls, rows int) bool{
	"all-null":  func(nulls, rows int) bool { return nulls == rows },
	"some-null": func(nulls, rows int) bool { return nulls > 0 && nulls < rows },
	"no-null":   func(nulls, _ int) bool { return nulls == 0 },
}

func indexCovers(r *row, call *model.Case, position int) model.Flag {
	found := model.No
	for row := range rowCount(call) {
		values := rowValues(call, row)
		indexed, index := values[0], values[position]
		switch {
		case indexed.Null || index.Null:
		case index.Opaque, indexed.Opaque && r.index(0) != r.index(1):
			found = model.Unestablished
		case index.Text == strconv.Itoa(r.index(length(indexed))):
			return model.Yes
		}
	}
	return found
}

func length(value model.Value) int {
	switch value.Type.Base() {
	case "array":
		return len(value.Items)
	case "binary":
		return len(value.Text) / 2
	}
	return utf8.RuneCountInString(value.Text)
}

// shape spells the arguments that may be columns: "s" for a scalar and "a" for an array.
func (f *function) shape(call *model.Case) string {
	var shape []byte
	for position, argument := range call.Arguments {
		switch {
		case !mayBeColumn(f.parameter(position)):
		case argument.Column:
			shape = append(shape, 'a')
		default:
			shape = append(shape, 's')
		}
	}
	return string(shape)
}

var shapeTests = map[string]func(shape string) bool{
	"constants":       func(shape string) bool { return !strings.Contains(shape, "a") },
	"only-columns":    func(shape string) bool { return shape != "" && !strings.Contains(shape, "s") },
	"column-constant": func(shape string) bool { return strings.Contains(shape, "as") },
	"constant-column": func(shape string) bool { return strings.Contains(shape, "sa") },
}
