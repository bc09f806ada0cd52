package scala

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// entry is one SQL name in the registry.
type entry struct {
	name string
	eval.Written
	table bool
	info  eval.Info
	// builds is the function that makes an operator's expression. It is nil for other entries.
	builds *syntax.Node
}

// builder evaluates the entry to the function that makes its expression from a sequence of arguments.
func (e *entry) builder(r *eval.Run) eval.Value {
	if e.builds != nil {
		return r.Eval(e.builds, r.Inside(e.Owner))
	}
	return r.Item(r.Item(r.Eval(e.Node, r.Inside(e.Owner)), 1), 1)
}

// entries returns the registry's entries, sorted by name.
func (rd *reader) entries() []*entry {
	var entries []*entry
	for _, list := range sources().Entries {
		for _, written := range rd.listed(list) {
			e := rd.readEntry(written, list)
			if e != nil && !slices.ContainsFunc(entries, func(earlier *entry) bool { return earlier.name == e.name }) {
				entries = append(entries, e)
			}
		}
	}
	slices.SortFunc(entries, func(a, b *entry) int { return cmp.Compare(a.name, b.name) })
	return entries
}

func (rd *reader) listed(list entryList) (written []eval.Written) {
	understood := false
	if object := rd.registry.Resolve(list.Object).Object; object != nil && object.Damaged() == nil {
		rd.Once(func(r *eval.Run) { written, understood = eval.Sources(r.Get(r.Object(object), list.Member)) })
	}
	if !understood {
		rd.loseEntries(fmt.Sprintf("%s.%s is not there, or is not a list of entries that can be read", list.Object, list.Member))
	}
	return written
}

func (rd *reader) loseEntries(message string) {
	rd.release.Problems = append(rd.release.Problems, model.Problem{
		Step: sources().Registry.Step, Path: rd.registry.Path, Message: message,
	})
}

func (rd *reader) readEntry(written eval.Written, list entryList) *entry {
	e := &entry{Written: written, table: list.Table}
	var name eval.Value
	rd.Once(func(r *eval.Run) {
		s := r.Inside(e.Owner)
		value := r.Eval(e.Node, s)
		name = r.Item(value, 0)
		e.name, _ = name.(string)
		if list.Operators {
			rd.readOperator(r, e)
			return
		}
		described := r.Item(r.Item(value, 1), 0)
		if info, is := described.(*eval.Info); is {
			e.info = *info
		} else {
			e.info.Class = described
		}
	})
	if e.name = strings.ToLower(e.name); e.name != "" {
		return e
	}
	if u, is := name.(*eval.Unknown); is && u.Missing != nil {
		rd.loseEntries(fmt.Sprintf("the entry on line %d is in %s, which no file defines", e.Node.Location().Line, u.Missing.Name))
	} else {
		rd.release.Unread = append(rd.release.Unread, model.Unread{
			Location: e.Node.Location(), Reason: "a registry entry whose name is not understood",
		})
	}
	return nil
}

func (rd *reader) readOperator(r *eval.Run, e *entry) {
	operator, known := sources().Operators[e.name]
	if !known {
		return
	}
	if file, err := rd.parsed.Parse(syntax.Scala, "operator "+e.name, "f("+operator.Class+", "+operator.Builds+")"); err == nil {
		parts := file.Root.First("call_expression").Get("arguments").NamedChildren()
		e.info.Class, e.builds = r.Eval(parts[0], r.Inside(e.Owner)), parts[1]
	}
}

// class is the expression or builder that the entry names, or nil if it was not found.
func (e *entry) class() *program.Template { return eval.TemplateOf(e.info.Class) }
