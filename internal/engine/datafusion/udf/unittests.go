package udf

import (
	"fmt"
	"slices"

	"sparkaudit/internal/engine/datafusion/rusttests"
	"sparkaudit/internal/model"
)

// readUnitTests takes the tests of the function's file that are about it.
func (f *function) readUnitTests(files *fileIndex) {
	if !files.withTests {
		f.Doubt(model.FactUnitTests, "the unit tests of a function that was not written for Spark are not read")
		return
	}
	neighbours := files.neighbours(f)
	unread := 0
	for _, test := range files.of(f.home()).tests() {
		claimed := slices.ContainsFunc(neighbours, func(other *function) bool { return other.isTestedBy(test, files.neighbours(other)) })
		if len(neighbours) > 0 && !f.isTestedBy(test, neighbours) {
			if !claimed && slices.ContainsFunc(test.Mentions, f.defines) {
				unread++ // It tests code that they share, and may be about any of them.
			}
			continue
		}
		f.UnitTests = append(f.UnitTests, model.Remark{Text: test.Name, Location: test.Location})
		f.Cite(model.FactUnitTests, test.Location)
		// The cases of a test of several functions cannot be told apart.
		if len(test.Cases) == 0 || claimed {
			unread++
			continue
		}
		for _, one := range test.Cases {
			one.Function = f.Name
			f.UnitCases = append(f.UnitCases, one)
		}
	}
	if unread > 0 {
		f.Doubt(model.FactUnitTests, fmt.Sprintf("the calls of %d of the tests in %s were not understood", unread, f.home().Path))
	}
}

// isTestedBy reports whether a test mentions a name that belongs to the function and to none of its neighbours.
func (f *function) isTestedBy(test rusttests.Test, neighbours []*function) bool {
	return slices.ContainsFunc(test.Mentions, func(name string) bool {
		return f.defines(name) && !slices.ContainsFunc(neighbours, func(other *function) bool { return other.defines(name) })
	})
}

// defines reports whether a name is one of the function's types or Rust functions in its own file.
func (f *function) defines(name string) bool {
	for _, item := range slices.Concat(f.whole.Items, f.whole.Types) {
		// Methods have common names, but for the constructors of the function's own type.
		distinct := item.Impl == nil || item.Impl.Trait == "" && item.Impl.Type == f.Symbol && name != "new"
		if item.Name == name && distinct && item.Node.File == f.home() {
			return true
		}
	}
	return false
}
