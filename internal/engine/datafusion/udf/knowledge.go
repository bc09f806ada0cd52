package udf

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sparkaudit/internal/engine/datafusion/rust"
	"sparkaudit/internal/engine/datafusion/rust/eval"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

var (
	conventions = rules.Lazy[conventionsFile]("datafusion/udf.yaml")
	coercion    = rules.Lazy[coercionFile]("datafusion/coercion.yaml")
)

type trait struct {
	Name      string
	Kind      model.FunctionKind
	Wrapper   string
	Evaluates []string
	Field     string
	Coerces   string
}

type conventionsFile struct {
	CoreCrates        map[string]string `yaml:"core_crates"`
	RegistryPrefix    string            `yaml:"registry_prefix"`
	WrapperModules    []string          `yaml:"wrapper_modules"`
	Traits            []*trait
	Rewrites          string
	PlannerTrait      string              `yaml:"planner_trait"`
	PlannedSyntax     map[string][]string `yaml:"planned_syntax"`
	RearrangingSyntax []string            `yaml:"rearranging_syntax"`
	WithinGroup       []string            `yaml:"within_group"`
	Prelude           string
	DocMacro          string `yaml:"doc_macro"`
	DocAttribute      string `yaml:"doc_attribute"`
	ANSIFlag          string `yaml:"ansi_flag"`
	Errors            struct {
		MacroSuffix   string `yaml:"macro_suffix"`
		BareSuffix    string `yaml:"bare_suffix"`
		AssertPrefix  string `yaml:"assert_prefix"`
		Internal      []string
		Types         []string
		Unimplemented []string
		Libraries     map[string]string
		Misuse        *regexp.Regexp
	}
	TODO    *regexp.Regexp
	Caveats struct {
		Limit       *regexp.Regexp
		AboutOthers *regexp.Regexp `yaml:"about_others"`
	}
}

// Validate implements rules.Validator.
func (c *conventionsFile) Validate() error {
	if slices.Contains([]*regexp.Regexp{c.Errors.Misuse, c.TODO, c.Caveats.Limit, c.Caveats.AboutOthers}, nil) {
		return errors.New("a pattern is missing")
	}
	for _, trait := range c.Traits {
		if len(trait.Evaluates) == 0 {
			return fmt.Errorf("trait %s has no method that evaluates", trait.Name)
		}
	}
	return nil
}

func traitNamed(name string) *trait {
	for _, trait := range conventions().Traits {
		if trait.Name == name {
			return trait
		}
	}
	return nil
}

type coercionFile struct {
	Arguments []struct {
		Type  model.Type
		Arrow []string
		Also  []string
	}
	Foreign        []string
	Predicates     map[string][]string
	CoercedFrom    map[string][]model.Type `yaml:"coerced_from"`
	CoercedFromAny []string                `yaml:"coerced_from_any"`
	Classes        map[string]struct {
		Types []model.Type
		Arrow string
	}
	Native            map[string]string
	Constructors      map[string]string
	ArrayConstructors map[string][][]string `yaml:"array_constructors"`
}

// Validate implements rules.Validator.
func (c *coercionFile) Validate() error {
	var known, used []model.Type
	for _, argument := range c.Arguments {
		if known = append(known, argument.Type); len(argument.Arrow) == 0 {
			return fmt.Errorf("%s has no Arrow type", argument.Type)
		}
	}
	for _, types := range c.CoercedFrom {
		used = append(used, types...)
	}
	for _, class := range c.Classes {
		used = append(used, class.Types...)
	}
	for _, name := range used {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s is not among the arguments", name)
		}
	}
	return nil
}

const void model.Type = "void"

// typeTable is the coercion file with its Arrow types evaluated.
type typeTable struct {
	spark     []model.Type
	encodings map[model.Type][]eval.Value
	sparkType map[string]model.Type
	classType map[string]eval.Value
}

var types = sync.OnceValue(func() *typeTable {
	table := &typeTable{encodings: map[model.Type][]eval.Value{}, sparkType: map[string]model.Type{}, classType: map[string]eval.Value{}}
	for _, argument := range coercion().Arguments {
		table.spark = append(table.spark, argument.Type)
		table.encodings[argument.Type] = arrowTypes(argument.Arrow...)
		for _, spelling := range slices.Concat(argument.Arrow, argument.Also) {
			if name, _, _ := strings.Cut(spelling, "("); table.sparkType[name] == "" {
				table.sparkType[name] = argument.Type
			}
		}
	}
	for _, name := range coercion().Foreign {
		table.sparkType[name] = model.Type(strings.ToLower(name))
	}
	for name, class := range coercion().Classes {
		if class.Arrow != "" {
			table.classType[name] = arrowTypes(class.Arrow)[0]
		}
	}
	return table
})

func arrowTypes(spellings ...string) []eval.Value {
	tree := source.Memory{"src/lib.rs": "fn types(unknown: T) { [" + strings.Join(spellings, ",") + "] }"}
	function := rust.Open(tree, &syntax.Shared{}, ".", rust.Options{}).Root.Resolve("types")
	values, _ := eval.Items(eval.Result(library{}, function))
	if len(values) != len(spellings) {
		panic(fmt.Sprintf("rules/datafusion/coercion.yaml: %q are not Rust expressions", spellings))
	}
	return values
}

// sparkType is the base type that an Arrow type stands for, or "" if that is unknown.
// Every timestamp is "timestamp": whether one has a zone depends on the session.
func sparkType(arrow eval.Value) model.Type {
	if term := eval.AsTerm(arrow); term != nil && !term.Opaque {
		return types().sparkType[term.Name]
	}
	return ""
}
