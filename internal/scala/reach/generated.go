package reach

import (
	"slices"
	"strings"

	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

var generatedThrow = rules.Pattern(`throw (\w+)\.(\w+)\(`)

// entered reports whether the interpreted code has called a method, which tells more of its arguments.
func (w *walker) entered(overloads []*program.Member) bool {
	return slices.ContainsFunc(overloads, func(member *program.Member) bool { return slices.Contains(w.Code, w.code[member.Node]) })
}

// generated follows the throws and the calls of helpers in a piece of Java that an expression generates.
func (w *walker) generated(code *syntax.Node, s *eval.Scope, c context) {
	text := code.Text()
	c.phase, c.caught = running, c.caught || strings.Contains(text, "catch")
	if !c.caught && strings.Contains(text, "throw ") {
		for _, match := range generatedThrow().FindAllStringSubmatch(text, -1) {
			if errors := w.run.Named(match[1]).Object; errors != nil && len(errors.Lookup(match[2])) > 0 {
				method := errors.Lookup(match[2])[0]
				w.noteError(w.errors.classOf(method.Body, method.Owner, maxHops), code, c)
			}
		}
	}
	for _, part := range code.Children {
		after, selects := strings.CutPrefix(code.File.Text[part.End:code.End], ".")
		name, _, calls := strings.Cut(after, "(")
		if !selects || !calls || !part.Is("interpolation") || part.First("identifier") == nil {
			continue
		}
		class, is := w.value(w.run.Deferred(part.First("identifier"), s)).(*eval.Class)
		if is && class.Static() != nil && !w.entered(class.Static().Lookup(name)) {
			w.call(eval.Target{Self: w.run.Object(class.Static()), Members: class.Static().Lookup(name)}, nil, s.Owner, c)
		}
	}
}
