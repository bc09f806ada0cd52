package gaps

import (
	"slices"

	"sparkaudit/internal/model"
)

// IsEdge reports whether one of an argument's values is of a sort that some dimension asks for.
func IsEdge(value model.Value, argument *model.Argument) bool {
	f := function{known: known()}
	for i := range f.known.Dimensions {
		d := &f.known.Dimensions[i]
		if value.Opaque || len(d.Types) > 0 && !slices.Contains(d.Types, argument.Type.Base()) {
			continue
		}
		if d.Value != "" && valueTests[d.Value](&f, value, argument) || !value.Null && slices.Contains(d.Texts, value.Text) {
			return true
		}
	}
	return false
}
