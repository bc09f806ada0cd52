package suite

import (
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// File collects what one test file holds.
type File struct {
	Path string
	// Records counts all that were found, whether or not they were understood.
	Records int
	// Assertions are kept only for a format that stores results.
	Assertions []model.Assertion

	cases    []model.Case
	unread   []model.Unread
	setAside []note
	limits   []note
}

type note struct {
	model.Remark
	function string
}

// At is a line of the file.
func (f *File) At(line int) model.Location { return model.Location{File: f.Path, Line: line} }

// Add counts calls as tested.
func (f *File) Add(cases []model.Case) { f.cases = append(f.cases, cases...) }

// Cases are the calls that were counted.
func (f *File) Cases() []model.Case { return f.cases }

// NotRead notes a record that was not understood, once however often it is run.
func (f *File) NotRead(line int, cause *sql.NotRead) {
	if !slices.ContainsFunc(f.unread, func(earlier model.Unread) bool { return earlier.Line == line }) {
		f.unread = append(f.unread, cause.At(f.At(line)))
	}
}

// SetAside notes a record that was understood, but whose calls it does not show to be right.
func (f *File) SetAside(line int, cases []model.Case) {
	if function := f.subject(cases); function != "" {
		f.setAside = append(f.setAside, note{model.Remark{Location: f.At(line)}, function})
	}
}

// State notes a limit that a record states of the function that it is about.
func (f *File) State(line int, limit string, cases []model.Case) {
	if function := f.subject(cases); function != "" {
		f.limits = append(f.limits, note{model.Remark{Text: limit, Location: f.At(line)}, function})
	}
}

// subject tells the function that a record is about from those that only build its arguments: the
// one that the file is named for, or else the only one whose result shows. It is empty if in doubt.
func (f *File) subject(cases []model.Case) string {
	stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	named, called, shown := "", map[string]bool{}, map[string]bool{}
	for _, c := range cases {
		if strings.HasPrefix(stem+"_", c.Function+"_") && len(c.Function) > len(named) {
			named = c.Function
		}
		if called[c.Function] = true; c.Whole {
			shown[c.Function] = true
		}
	}
	switch {
	case named != "":
		return named
	case len(called) == 1 && len(shown) == 1:
		return cases[0].Function
	}
	return ""
}
