package flow

import (
	"cmp"
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

const nullType = "Null"

// arrowType is an Arrow type, without the parameters that evaluation seldom tests.
type arrowType struct {
	// Name is the DataType's variant, and Unit its first parameter if that picks the array's class.
	Name string `yaml:"name"`
	Unit string `yaml:"unit"`
	// Scalar is the ScalarValue's variant, which defaults to Name and Unit together.
	Scalar string `yaml:"scalar"`
	// Class is the array's name without "Array", which defaults to Scalar.
	Class  string `yaml:"class"`
	Family string `yaml:"family"`
	// Native is the Rust type of a row. It is empty for a nested type.
	Native string `yaml:"native"`
	// Spark is empty for a type in which no Spark value arrives.
	Spark model.Type `yaml:"spark"`
	// Alternative marks an encoding that a Spark value has only if a source or a cast chose it.
	Alternative bool `yaml:"alternative"`
	// Parameters is set if two types of this name may differ.
	Parameters bool   `yaml:"parameters"`
	Min        string `yaml:"min"`
	Max        string `yaml:"max"`

	dataType *value
}

func (t *arrowType) String() string {
	if t.Unit != "" {
		return t.Name + "(" + t.Unit + ")"
	}
	return t.Name
}

// value reads one of a pattern's values. It is opaque if it is a bound that the type has no spelling of.
func (t *arrowType) value(text string) model.Value {
	made := model.Value{Type: t.Spark, Text: text}
	switch text {
	case "null":
		made.Text, made.Null = "", true
	case "min":
		made.Text, made.Opaque = t.Min, t.Min == ""
	case "max":
		made.Text, made.Opaque = t.Max, t.Max == ""
	}
	return made
}

// library is what evaluation needs to know of Rust, Arrow and DataFusion.
type library struct {
	ModeFlag    string              `yaml:"mode_flag"`
	Modelled    []string            `yaml:"modelled"`
	Transparent []string            `yaml:"transparent"`
	Tests       []string            `yaml:"tests"`
	PanicMacros []string            `yaml:"panic_macros"`
	Predicates  map[string][]string `yaml:"predicates"`
	Encodings   []map[string]string `yaml:"encodings"`
	Types       []*arrowType        `yaml:"types"`

	byName, byScalar, byClass map[string]*arrowType
}

var knowledge = rules.Lazy[library]("datafusion/flow.yaml")

// Encodings are ways to hold the same values in other types. Each maps DataType variants to others.
func Encodings() []map[string]string { return knowledge().Encodings }

// Validate implements rules.Validator, and builds the indexes.
func (l *library) Validate() error {
	l.byName, l.byScalar, l.byClass = map[string]*arrowType{}, map[string]*arrowType{}, map[string]*arrowType{}
	for _, t := range l.Types {
		if t.Name == "" || t.Family == "" || l.byName[t.Name+t.Unit] != nil {
			return fmt.Errorf("type %q needs a family and a name of its own", t)
		}
		t.dataType = newVariant(t.Name)
		if t.Unit != "" {
			t.dataType.items = []*value{newVariant(t.Unit)}
		} else if t.Parameters {
			t.dataType.items = []*value{anything}
		}
		t.Scalar = cmp.Or(t.Scalar, t.Name+t.Unit)
		t.Class = cmp.Or(t.Class, t.Scalar)
		l.byName[t.Name+t.Unit], l.byScalar[t.Scalar], l.byClass[strings.ToLower(t.Class)] = t, t, t
	}
	return nil
}

// described returns the type that a DataType value is, or nil.
func (l *library) described(dataType *value) *arrowType {
	if dataType.kind != variant {
		return nil
	}
	if found := l.byName[dataType.name]; found != nil {
		return found
	}
	return l.byName[dataType.name+dataType.at(0).name]
}

// class returns the type that the name of an array, a builder, a marker or a
// downcast stands for, given its first type argument, or nil.
func (l *library) class(name string, argument *value) *arrowType {
	name = strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "as_"), "_", ""))
	for _, suffix := range []string{"builder", "array", "type"} {
		name = strings.TrimSuffix(name, suffix)
	}
	name, generic := strings.CutPrefix(name, "generic")
	switch {
	case name == "primitive":
		return argument.arrow
	case argument.name == "i64":
		return l.byClass["large"+name]
	case argument.name != "i32" && (generic || argument != anything):
		return nil
	}
	return l.byClass[name]
}
