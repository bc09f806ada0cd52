package pyapi

import (
	"fmt"
	"slices"

	"sparkaudit/internal/model"
)

// contrast is how one declaration departs from another.
type contrast struct {
	differences []string
	// breaks is set if some call that the first takes fails on the second, or means something else.
	breaks bool
	// doubt, if not empty, is what could not be compared.
	doubt string
}

func (c *contrast) note(breaks bool, format string, args ...any) {
	c.differences, c.breaks = append(c.differences, fmt.Sprintf(format, args...)), c.breaks || breaks
}

func (c *contrast) same() bool { return len(c.differences) == 0 && c.doubt == "" }

var kindPhrases = map[model.DeclarationKind]string{
	model.DeclaredFunction: "a function", model.DeclaredMethod: "a method", model.DeclaredClassMethod: "a class method",
	model.DeclaredAttribute: "an attribute", model.DeclaredClass: "a class",
}

var parameterPhrases = map[model.ParameterKind]string{
	model.PositionalOnly: "positional-only", model.PositionalOrKeyword: "positional or keyword", model.KeywordOnly: "keyword-only",
}

func contrastDeclarations(want, got model.Declaration) contrast {
	var c contrast
	if want.Kind != got.Kind {
		c.note(want.Kind != model.DeclaredMethod || got.Kind != model.DeclaredClassMethod,
			"is %s, not %s", kindPhrases[got.Kind], kindPhrases[want.Kind])
	}
	if want.Callable && got.Callable {
		c.parameters(want.Parameters, got.Parameters)
	}
	return c
}

func isVariadic(p model.PythonParameter) bool {
	return p.Kind == model.VarPositional || p.Kind == model.VarKeyword
}

func isPositional(p model.PythonParameter) bool {
	return p.Kind == model.PositionalOnly || p.Kind == model.PositionalOrKeyword
}

// partner returns the place in got of the parameter that stands for want[i], or -1:
// one of the same name, or else a new name in the same place.
func partner(want, got []model.PythonParameter, i int) int {
	namesake := func(in []model.PythonParameter, p model.PythonParameter) int {
		return slices.IndexFunc(in, func(other model.PythonParameter) bool { return other.Starred() == p.Starred() })
	}
	switch j := namesake(got, want[i]); {
	case j >= 0:
		return j
	case isVariadic(want[i]):
		return slices.IndexFunc(got, func(other model.PythonParameter) bool { return other.Kind == want[i].Kind })
	case i < len(got) && isPositional(want[i]) && isPositional(got[i]) && namesake(want, got[i]) < 0:
		return i
	}
	return -1
}

func (c *contrast) parameters(want, got []model.PythonParameter) {
	paired := make([]bool, len(got))
	latest, reordered := -1, false
	for i, w := range want {
		j := partner(want, got, i)
		if j < 0 {
			c.note(true, "lacks %s", w.Starred())
			continue
		}
		g := got[j]
		paired[j] = true
		if g.Name != w.Name {
			c.note(w.Kind == model.PositionalOrKeyword, "%s is named %s", w.Starred(), g.Starred())
		}
		if g.Kind != w.Kind {
			c.note(g.Kind != model.PositionalOrKeyword, "%s is %s, not %s", w.Name, parameterPhrases[g.Kind], parameterPhrases[w.Kind])
		}
		if j < latest && !reordered {
			reordered = true
			c.note(isPositional(w), "%s comes before %s", g.Starred(), got[latest].Starred())
		}
		latest = max(latest, j)
		c.breaks = c.breaks || i != j && (isPositional(w) || w.Kind == model.VarPositional)
		c.defaults(w, g)
	}
	for j, g := range got {
		if required := g.Default == "" && !isVariadic(g); !paired[j] && required {
			c.note(true, "also requires %s", g.Name)
		} else if !paired[j] {
			c.note(false, "also takes %s", g.Starred())
		}
	}
}

func (c *contrast) defaults(want, got model.PythonParameter) {
	switch {
	case want.Default == got.Default:
	case got.Default == "":
		c.note(true, "%s has no default, in place of %s", want.Name, want.Default)
	case want.Default == "":
		c.note(false, "%s is optional", want.Name)
	case want.Unevaluated || got.Unevaluated:
		c.doubt = fmt.Sprintf("the default of %s, %s, cannot be compared with %s", want.Name, got.Default, want.Default)
	default:
		c.note(true, "%s defaults to %s, not %s", want.Name, got.Default, want.Default)
	}
}
