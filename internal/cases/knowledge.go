package cases

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"

	"gopkg.in/yaml.v3"
)

type typeRules struct {
	Types []struct {
		Type         model.Type
		Stranger     bool
		Plain, Edges []yaml.Node
	}
	Targets    []model.Type
	TimeZones  []string `yaml:"time_zones"`
	Collation  string
	ClockTexts *regexp.Regexp `yaml:"clock_texts"`
	Insertions []string
}

type language struct {
	Type   model.Type
	Values []yaml.Node
	MadeBy []string `yaml:"made_by"`
}

type functionRules struct {
	Bindings []struct {
		Functions []string
		Forms     [][]string
		Only      bool
	}
	WithTarget []string `yaml:"with_target"`
	Costly     []string
	Omitted    []struct {
		Reason    string
		Functions []string
	}
}

// unbound stands in a form for a position that has no language.
const unbound = "_"

var (
	types     = rules.Lazy[typeRules]("cases/types.yaml")
	languages = rules.Lazy[map[string]language]("cases/languages.yaml")
	functions = rules.Lazy[functionRules]("cases/functions.yaml")
)

// Validate implements rules.Validator.
func (r *functionRules) Validate() error {
	for _, binding := range r.Bindings {
		for _, name := range slices.Concat(binding.Forms...) {
			if _, found := (*languages())[name]; !found && name != unbound && poolOf(model.Type(name)) == nil {
				return fmt.Errorf("%s of %s is no language and no type", name, binding.Functions[0])
			}
		}
	}
	return nil
}

// pool is the values that one argument may take.
type pool struct {
	typ          model.Type
	plain, edges []model.Value
	// language is set for the values of a language, as opposed to those of a type.
	language bool
	stranger bool
}

// palette has a pool for each type, most usual first.
var palette = sync.OnceValue(func() (pools []*pool) {
	for _, entry := range types().Types {
		pools = append(pools, &pool{
			typ: entry.Type, stranger: entry.Stranger, plain: valuesOf(entry.Type, entry.Plain), edges: valuesOf(entry.Type, entry.Edges),
		})
	}
	return pools
})

func poolOf(t model.Type) *pool {
	if at := slices.IndexFunc(palette(), func(p *pool) bool { return p.typ == t }); at >= 0 {
		return palette()[at]
	}
	return nil
}

func valuesOf(t model.Type, nodes []yaml.Node) []model.Value {
	values := make([]model.Value, len(nodes))
	for i := range nodes {
		values[i] = valueOf(t, &nodes[i])
	}
	return values
}

func valueOf(t model.Type, node *yaml.Node) model.Value {
	if node.Tag == "!!null" {
		return null(t)
	}
	v := model.Value{Type: t, Text: node.Value}
	for i, item := range node.Content {
		v.Items = append(v.Items, valueOf(sql.ItemType(t, i), item))
	}
	return v
}

func null(t model.Type) model.Value { return model.Value{Type: t, Null: true} }

// values lists NULL early, since a budget cuts from the end.
func (p *pool) values(mild bool) []model.Value {
	all := slices.Clone(p.plain)
	if p.typ != "function" {
		all = slices.Insert(all, min(1, len(all)), null(p.typ))
	}
	if mild && !p.language {
		return all
	}
	return append(all, p.edges...)
}

// usual is the value that fills a position while others vary. Positions differ, so that no two arguments are equal by chance.
func (p *pool) usual(position int) model.Value { return p.plain[position%min(len(p.plain), 3)] }

// Omission says why no call is made of a function. It is empty for most.
func Omission(function string) string {
	for _, omitted := range functions().Omitted {
		if slices.Contains(omitted.Functions, function) {
			return omitted.Reason
		}
	}
	return ""
}

// onlyArities is nil unless the function's forms take the place of its signatures' arities.
func onlyArities(function string) (arities []int) {
	for _, binding := range functions().Bindings {
		if binding.Only && slices.Contains(binding.Functions, function) {
			for _, form := range binding.Forms {
				arities = append(arities, len(form))
			}
		}
	}
	return slices.Compact(arities)
}

// bindingsOf gives the forms that serve an arity, each cut or filled to it. There is always one.
func bindingsOf(function string, arity int) (forms [][]string) {
	var all [][]string
	for _, binding := range functions().Bindings {
		if slices.Contains(binding.Functions, function) {
			all = append(all, binding.Forms...)
		}
	}
	exact := slices.ContainsFunc(all, func(form []string) bool { return len(form) == arity })
	for _, form := range all {
		if !exact || len(form) == arity {
			forms = append(forms, slices.Concat(form, slices.Repeat([]string{unbound}, arity))[:arity])
		}
	}
	if forms == nil {
		return [][]string{slices.Repeat([]string{unbound}, arity)}
	}
	return forms
}
