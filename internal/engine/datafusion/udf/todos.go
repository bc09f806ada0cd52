package udf

import (
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

type todo struct {
	model.Remark
	// about is the code that the comment stands before, or else the code around it.
	about *syntax.Node
}

// findTODOs returns each TODO with the lines that continue it.
func findTODOs(file *syntax.File, comments func() []rust.Comment) []todo {
	marker := conventions().TODO
	if !strings.Contains(file.Text, "TODO") && !strings.Contains(file.Text, "FIXME") {
		return nil
	}
	var found []todo
	for _, comment := range comments() {
		for at, line := range comment.Lines {
			if !marker.MatchString(line) {
				continue
			}
			end := at + 1
			for end < len(comment.Lines) && strings.TrimSpace(comment.Lines[end]) != "" && !marker.MatchString(comment.Lines[end]) {
				end++
			}
			found = append(found, todo{
				Remark: model.Remark{Text: oneLine(comment.Lines[at:end]...), Location: model.Location{File: file.Path, Line: comment.Line + at}},
				about:  following(file.Root, comment.Start),
			})
		}
	}
	return found
}

func oneLine(lines ...string) string {
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

func following(within *syntax.Node, offset int32) *syntax.Node {
	for _, child := range within.Children {
		switch {
		case child.End <= offset || !child.Named || child.Is("attribute_item"):
		case child.Start <= offset:
			return following(child, offset)
		default:
			return child
		}
	}
	return within
}

// readTODOs takes those in the function's code or at the head of its files, those in
// its own file that are not a neighbour's alone, and those in its listing that name it.
func (f *function) readTODOs(files *fileIndex) {
	sources := []*syntax.File{f.home(), f.listing()}
	for _, item := range f.whole.Items {
		sources = append(sources, item.Node.File)
	}
	seen := map[*syntax.File]bool{}
	for _, file := range sources {
		if seen[file] {
			continue
		}
		seen[file] = true
		for _, one := range files.of(file).todos() {
			theirs := func(other *function) bool { return other.owns(one.about) }
			wholeFile := one.about == file.Root || one.about.Is("use_declaration") && one.about.Parent == file.Root
			concerns := wholeFile || f.owns(one.about) ||
				file == f.home() && !slices.ContainsFunc(files.neighbours(f), theirs) ||
				file == f.listing() && f.isNamedBy(one, files)
			if concerns && !slices.Contains(f.TODOs, one.Remark) {
				f.TODOs = append(f.TODOs, one.Remark)
			}
		}
	}
	slices.SortStableFunc(f.TODOs, func(a, b model.Remark) int { return a.Compare(b.Location) })
}

// owns reports whether a node is in the function's code or its types.
func (f *function) owns(node *syntax.Node) bool {
	holds := func(item *rust.Item) bool { return contains(item.Node, node) }
	return contains(f.impl.Node, node) || slices.ContainsFunc(f.whole.Items, holds) || slices.ContainsFunc(f.whole.Types, holds)
}

func contains(outer, inner *syntax.Node) bool {
	return outer.File == inner.File && outer.Start <= inner.Start && inner.End <= outer.End
}

// isNamedBy reports whether a TODO quotes the function's name, or stands before code that is about it alone.
func (f *function) isNamedBy(one todo, files *fileIndex) bool {
	if strings.Contains(one.Text, "`"+f.Name+"`") || strings.Contains(one.Text, " "+f.Name+"(") {
		return true
	}
	var named []*function
	for identifier := range one.about.All("identifier") {
		for _, other := range files.functions {
			if other.listing() == f.listing() && other.accessor != nil && other.accessor.Name == strings.TrimPrefix(identifier.Text(), "r#") {
				named = append(named, other)
			}
		}
	}
	return slices.Equal(slices.Compact(named), []*function{f})
}
