package reach

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

func (w *walker) isFramework(class *program.Template) bool {
	return slices.Contains(w.rules.Framework, class.Name)
}

func (w *walker) noteCode(member *program.Member, c context) {
	builds := member.Name == "this" || member.Name == w.rules.Replaceable.Member
	if w.isFramework(member.Owner) || c.phase != running && c.phase != generating && !builds {
		return
	}
	if member.Body.Is("identifier") { // another name for something
		return
	}
	code, known := w.code[member.Node]
	if !known {
		code = model.Code{Name: member.QualifiedName(), Hash: w.hasher.Hash(member, logicPhases[c.phase]), Location: member.Node.Span()}
		w.code[member.Node] = code
	}
	w.Code = distinct.Append(w.Code, code)
	if c.hops > 0 {
		w.Classes = distinct.Append(w.Classes, Class{member.Owner, "helper"})
	}
}

func (w *walker) observe(at *syntax.Node, value eval.Value) {
	switch value.(type) {
	case bool, eval.Enum:
		w.Flags = distinct.Append(w.Flags, Flag{at, value})
	}
}

func (w *walker) noteMarker(name *syntax.Node, c context) {
	fact, marked := w.rules.marked[name.Text()]
	if _, known := w.Markers[fact]; marked && !known && c.hops <= guardHops {
		w.Markers[fact] = name.Location()
	}
}

// noteMissing records a helper that the code imports and that no file defines.
func (w *walker) noteMissing(name *syntax.Node, s *eval.Scope) {
	if name.Field == "value" && program.Capitalised(name.Text()) && s.Owner.File.ImportedFrom(name.Text()) != "" {
		if u, is := w.value(w.run.Deferred(name, s)).(*eval.Unknown); is && u.Missing != nil && u.Missing.Name == name.Text() {
			w.Absent = distinct.Append(w.Absent, *u.Missing)
		}
	}
}

func (w *walker) isGuarding(owner *program.Template, c context) bool {
	return c.phase == running && c.hops <= guardHops && !w.isFramework(owner)
}

func (w *walker) noteGuard(condition *syntax.Node, owner *program.Template, c context) {
	if condition == nil || !w.isGuarding(owner, c) {
		return
	}
	kinds, known := w.guards[condition]
	if !known {
		terms := strings.FieldsFunc(condition.Text(), func(r rune) bool { return r == '&' || r == '|' })
		for _, guard := range w.rules.Guards {
			if slices.ContainsFunc(terms, guard.compiled.MatchString) {
				kinds = append(kinds, guard.Kind)
			}
		}
		w.guards[condition] = kinds
	}
	for _, kind := range kinds {
		w.Guards = distinct.Append(w.Guards, model.Guard{Kind: kind, Location: condition.Location()})
	}
}

// noteCall records the calls that are checks in themselves.
func (w *walker) noteCall(call *syntax.Node, name string, owner *program.Template, c context) {
	switch {
	case strings.HasSuffix(name, w.rules.CheckedSuffix) && w.isGuarding(owner, c):
		w.Guards = distinct.Append(w.Guards, model.Guard{Kind: "overflow", Location: call.Location()})
	case name == w.rules.Mismatch.Call && c.phase == analysing:
		for literal := range call.All("string") {
			if class := w.rules.Mismatch.Class + "." + program.Unquote(literal.Text()); w.errors.has(class) {
				w.noteError(class, call, c)
			}
		}
	}
}

func (w *walker) noteThrow(throw *syntax.Node, owner *program.Template, c context) {
	w.throws++
	w.noteRaised(throw, owner, c)
}

// noteRaised records the error that some code throws, or makes to be thrown.
func (w *walker) noteRaised(code *syntax.Node, owner *program.Template, c context) {
	if c.caught || c.phase != running && c.phase != analysing || w.isFramework(owner) {
		return
	}
	class, known := w.thrown[code]
	if !known {
		class = w.errors.classOf(code, owner, maxHops)
		w.thrown[code] = class
	}
	if code.Is("throw_expression", "throw_statement") || w.errors.has(class) {
		w.noteError(class, code, c)
	}
}

func (w *walker) noteError(class string, at *syntax.Node, c context) {
	if class == "" || slices.Contains(w.rules.InternalErrors, class) {
		return
	}
	thrown := w.errors.describe(class)
	thrown.Analysis, thrown.Location = c.phase == analysing, at.Location()
	w.Errors = distinct.Append(w.Errors, thrown)
}
