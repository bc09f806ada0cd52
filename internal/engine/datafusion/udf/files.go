package udf

import (
	"slices"
	"sync"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rusttests"
	"sparkaudit/internal/syntax"
)

// fileIndex holds what the functions of a crate share: each file's comments and tests, and who lives in it.
type fileIndex struct {
	functions []*function
	residents map[*syntax.File][]*function
	withTests bool
	files     sync.Map
}

type fileFacts struct {
	comments func() []rust.Comment
	todos    func() []todo
	tests    func() []rusttests.Test
}

func newFileIndex(functions []*function, withTests bool) *fileIndex {
	index := &fileIndex{functions: functions, residents: map[*syntax.File][]*function{}, withTests: withTests}
	for _, f := range functions {
		index.residents[f.home()] = append(index.residents[f.home()], f)
	}
	return index
}

func (x *fileIndex) of(file *syntax.File) *fileFacts {
	facts := &fileFacts{
		comments: sync.OnceValue(func() []rust.Comment { return rust.Comments(file) }),
		tests:    sync.OnceValue(func() []rusttests.Test { return rusttests.Read(file) }),
	}
	facts.todos = sync.OnceValue(func() []todo { return findTODOs(file, facts.comments) })
	known, _ := x.files.LoadOrStore(file, facts)
	return known.(*fileFacts)
}

// neighbours are the other functions that are defined in a function's file.
func (x *fileIndex) neighbours(f *function) []*function {
	return slices.DeleteFunc(slices.Clone(x.residents[f.home()]), func(other *function) bool { return other == f })
}

// home is the file of the function's impl. For one that a macro makes, that is the expansion.
func (f *function) home() *syntax.File { return f.impl.Node.File }

// listing is the file in which the function is wrapped for the registry, usually a mod.rs.
func (f *function) listing() *syntax.File {
	switch {
	case f.accessor == nil:
		return f.home()
	case f.accessor.Invocation != nil:
		return f.accessor.Invocation.File
	}
	return f.accessor.Node.File
}
