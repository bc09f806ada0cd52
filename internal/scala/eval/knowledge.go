package eval

import (
	"fmt"
	"slices"

	"sparkaudit/rules"
)

type evaluationRules struct {
	Package              string            `yaml:"package"`
	Intrinsics           map[string]string `yaml:"intrinsics"`
	Expression           string            `yaml:"expression"`
	Literal              string            `yaml:"literal"`
	CheckPassed          string            `yaml:"check_passed"`
	PlaceholderPrefix    string            `yaml:"placeholder_prefix"`
	Value                string            `yaml:"value"`
	HidesMainConstructor string            `yaml:"hides_main_constructor"`
	NeverArguments       []string          `yaml:"never_arguments"`
	Documentation        struct {
		Annotation string         `yaml:"annotation"`
		Positions  map[string]int `yaml:"positions"`
	} `yaml:"documentation"`
	Settings struct {
		Class    string   `yaml:"class"`
		Builders []string `yaml:"builders"`
		Defaults []string `yaml:"defaults"`
		Mode     string   `yaml:"mode"`
	} `yaml:"settings"`
}

var knowledge = rules.Lazy[evaluationRules]("spark/scala-evaluation.yaml")

type concreteType struct {
	Class    string   `yaml:"class"`
	Name     string   `yaml:"name"`
	Base     string   `yaml:"base"`
	Fields   []string `yaml:"fields"`
	Spelling string   `yaml:"spelling"`
	Plain    string   `yaml:"plain"`
	// Varies is set when the class has instances with different spellings.
	Varies bool `yaml:"varies"`
	Nested bool `yaml:"nested"`
}

type typeRules struct {
	Concrete   []concreteType      `yaml:"concrete"`
	TypeFields []string            `yaml:"type_fields"`
	TrueFields []string            `yaml:"true_fields"`
	Abstract   map[string][]string `yaml:"abstract"`
	Any        []string            `yaml:"any"`
	Unions     []string            `yaml:"unions"`
	Literals   map[string]string   `yaml:"literals"`

	byClass map[string]TypeSet
	byName  map[string]TypeSet
	nested  TypeSet
}

var typeKnowledge = rules.Lazy[typeRules]("spark/scala-types.yaml")

// Validate checks the names of types, and indexes them.
func (t *typeRules) Validate() error {
	t.byClass, t.byName = map[string]TypeSet{}, map[string]TypeSet{}
	for i, concrete := range t.Concrete {
		t.byClass[concrete.Class], t.byName[concrete.Name] = 1<<i, 1<<i
		if concrete.Nested {
			t.nested |= 1 << i
		}
	}
	for class, names := range t.Abstract {
		t.byClass[class] = 0
		for _, name := range names {
			if t.byName[name] == 0 {
				return fmt.Errorf("%s lists the unknown type %q", class, name)
			}
			t.byClass[class] |= t.byName[name]
		}
	}
	for _, class := range slices.Concat(t.Any, t.Unions) {
		t.byClass[class] = 1<<len(t.Concrete) - 1
	}
	return nil
}
