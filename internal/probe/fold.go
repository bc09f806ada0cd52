package probe

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

type causeRules struct {
	Traits          map[string]string   `yaml:"traits"`
	Phrases         map[string]string   `yaml:"phrases"`
	SignatureErrors []string            `yaml:"signature_errors"`
	CastErrors      []string            `yaml:"cast_errors"`
	SameErrors      map[string]string   `yaml:"same_errors"`
	Order           []string            `yaml:"order"`
	Replaces        map[string][]string `yaml:"replaces"`
}

var causes = rules.Lazy[causeRules]("probe/causes.yaml")

// cause is the divergent calls that one fault explains.
type cause struct {
	// rule is empty where the witness's symptom chooses it.
	rule, subject string
	parts         []string
	trials        []*trial
}

func (c *cause) note(part string) {
	if !slices.Contains(c.parts, part) {
		c.parts = append(c.parts, part)
	}
}

// folder sorts one function's divergent calls into causes. The most general explanation that fits
// comes first: types that one side refuses, a setting, a cast, and only then the function's own logic.
type folder struct {
	*functionProbe
	// calls are the compared trials that no column was made for.
	calls  []*trial
	causes []*cause
}

func (f *folder) find(rule, subject string) *cause {
	for _, c := range f.causes {
		if c.rule == rule && c.subject == subject {
			return c
		}
	}
	return nil
}

func (f *folder) add(rule, subject string, trials ...*trial) *cause {
	c := f.find(rule, subject)
	if c == nil {
		c = &cause{rule: rule, subject: subject}
		f.causes = append(f.causes, c)
	}
	c.trials = append(c.trials, trials...)
	return c
}

func (p *functionProbe) fold(columns []*trial) []*cause {
	compared := where(p.trials, (*trial).compared)
	f := &folder{functionProbe: p, calls: where(compared, func(t *trial) bool { return !rowWise(t.Case) || !hasColumns(t.Case) })}
	wrong := f.foldSignatures(where(f.calls, (*trial).wrong))
	f.foldValues(f.foldSettings(wrong))
	f.joinRefusals()
	f.foldColumns(columns)
	f.foldTypes(where(f.calls, func(t *trial) bool { return t.has(Type) }))
	for _, t := range compared {
		switch {
		case t.has(Nullability) && !t.wrong() && !untyped(t.Case) && !f.coerced(t.Case):
			f.add("probe-nullability", map[model.Flag]string{model.Yes: "wider", model.No: "narrower"}[t.engine.Nullable], t)
		case t.has(ErrorText) && !f.coerced(t.Case) && !f.refuses(t):
			f.add("probe-error-text", "", t).note(strings.Split(t.spark.Failure.Class, ".")[0])
		}
	}
	return f.causes
}

// joinRefusals takes an error in the words of a refusal of types for that refusal, which only some values may reach.
func (f *folder) joinRefusals() {
	refused := f.find("probe-refused", "types")
	f.causes = slices.DeleteFunc(f.causes, func(c *cause) bool {
		same := refused != nil && c.rule == "" && !slices.ContainsFunc(c.trials, func(t *trial) bool {
			return t.aspect() != Raises || template(t) != template(refused.trials[0])
		})
		if same {
			refused.trials = append(refused.trials, c.trials...)
		}
		return same
	})
}

// refuses reports whether the engine raises the same error where Spark answers in either mode.
func (f *folder) refuses(t *trial) bool {
	return slices.ContainsFunc(f.causes, func(c *cause) bool {
		other := c.trials[0]
		return other.aspect() == Raises && !other.modeMatters() && template(other) == template(t)
	})
}

// foldSettings takes the calls that go wrong only under a setting, and returns those that have none.
// A call that is wrong without its setting as well has been counted there.
func (f *folder) foldSettings(wrong []*trial) (rest []*trial) {
	own := func(t *trial) map[string]string {
		settings := maps.Clone(t.Settings)
		if f.run.Profile != nil {
			maps.DeleteFunc(settings, func(key, value string) bool { return f.run.Profile.Settings[key] == value })
		}
		return settings
	}
	rest = where(wrong, func(t *trial) bool { return len(own(t)) == 0 })
	for _, t := range where(wrong, func(t *trial) bool { return len(own(t)) > 0 }) {
		bare := t.Case
		bare.Settings = maps.Clone(t.Settings)
		maps.DeleteFunc(bare.Settings, func(key, _ string) bool { return own(t)[key] != "" })
		usual := where(f.byKey[cases.Key(bare)], (*trial).compared)
		if len(usual) == 0 {
			usual = where(rest, func(other *trial) bool { return signatureOf(other.Case) == signatureOf(t.Case) })
		}
		if !slices.ContainsFunc(usual, (*trial).wrong) {
			f.add("probe-setting", slices.Min(slices.Collect(maps.Keys(own(t)))), t)
		}
	}
	return rest
}

// foldColumns has a cause for each of a slice, an encoding, a refused shape and a wrong column.
func (f *folder) foldColumns(shrunk []*trial) {
	for _, t := range shrunk {
		encoding, _, _ := strings.Cut(encodingOf(t.Case), "(")
		samePanic := slices.IndexFunc(f.causes, func(c *cause) bool {
			return t.aspect() == Panic && c.trials[0].aspect() == Panic && template(c.trials[0]) == template(t)
		})
		switch {
		case samePanic >= 0:
			f.causes[samePanic].trials = append(f.causes[samePanic].trials, t)
		case f.seeded(t) && t.engine.Failure == nil: // Its scalars show whether the generator is Spark's.
		case t.Sliced:
			f.add("", "slice", t)
		case encoding != "" && t.aspect() == Raises:
			f.add("probe-encoding", "", t).note(encoding)
		case encoding != "":
			f.add("", "encoding", t).note(encoding)
		case t.aspect() == Raises && !f.takesShape(shapeOf(t.Case)):
			f.add("probe-shape", "", t).note(describeShape(t.Case))
		case hasNull(t.Case) || rowCount(t.Case) > 1 && slices.Contains(featuresOf(t.Case), feature{nullArgument, anyPosition}):
			f.add("", "column null", t)
		default:
			f.add("", "column", t)
		}
	}
}

func (f *folder) takesShape(shape string) bool {
	return slices.ContainsFunc(f.trials, func(t *trial) bool {
		return t.compared() && t.engine.Failure == nil && shapeOf(t.Case) == shape && !hasNull(t.Case)
	})
}

func describeShape(c model.Case) string {
	words := strings.NewReplacer("c", "column, ", "s", "scalar, ").Replace(shapeOf(c))
	return "(" + strings.TrimSuffix(words, ", ") + ")"
}

// foldTypes has a cause for a decimal's digits, and one for any other type. Calls with a
// cast or an untyped NULL have one of their own only if the function's own types are right.
func (f *folder) foldTypes(trials []*trial) {
	trials = where(trials, func(t *trial) bool { return !t.wrong() })
	subject := func(t *trial) string {
		switch {
		case t.spark.Type.Base() == "decimal" && t.engine.Type.Base() == "decimal":
			return "decimal"
		case untyped(t.Case):
			return "untyped null"
		case f.coerced(t.Case) || mixed(t.Case) && sql.Numeric(t.spark.Type):
			return "coercion"
		}
		return "type"
	}
	pair := func(t *trial) string { return string(t.spark.Type.Base() + " " + t.engine.Type.Base()) }
	own := where(trials, func(t *trial) bool { return subject(t) == "type" })
	// A value that is wrong only ever with its type is down to that type.
	consequences := slices.DeleteFunc(slices.Clone(f.causes), func(c *cause) bool {
		return c.rule != "" || slices.ContainsFunc(c.trials, func(t *trial) bool { return !t.has(Type) })
	})
	for _, t := range trials {
		if at := slices.IndexFunc(consequences, func(c *cause) bool {
			return slices.ContainsFunc(c.trials, func(other *trial) bool { return pair(other) == pair(t) })
		}); at >= 0 {
			consequences[at].trials = append(consequences[at].trials, t)
			continue
		}
		name := subject(t)
		if name != "decimal" && slices.ContainsFunc(own, func(other *trial) bool {
			return pair(other) == pair(t) || name == "coercion" || other.engine.Type == t.engine.Type
		}) {
			name = "type"
		}
		f.add("probe-result-type", name, t)
	}
}
