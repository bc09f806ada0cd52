// Package sql reads the calls in SQL statements as typed cases, and prints
// cases as Spark SQL. One tolerant parser serves every dialect. It computes no
// function: a value is known only where the statement plainly spells it.
package sql

import (
	"slices"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// Dialect is what differs between the SQL of two engines.
type Dialect struct {
	BackslashEscapes    bool `yaml:"backslash_escapes"`
	DoubleQuotedStrings bool `yaml:"double_quoted_strings"`
	// OperatorsCallFunctions is set where a sign or IS NULL runs the function that Spark names for it.
	OperatorsCallFunctions bool `yaml:"operators_call_functions"`
	// PathsAfterColon is set where a:b takes a field out of a variant.
	PathsAfterColon bool `yaml:"paths_after_colon"`
	// WideLiterals is set where a bare number is a bigint or a double, and its sign an operator.
	WideLiterals   bool       `yaml:"wide_literals"`
	DefaultDecimal model.Type `yaml:"default_decimal"`
	// FirstColumn is the name of a VALUES list's columns, without their number.
	FirstColumn    string                `yaml:"first_column"`
	Types          map[string]model.Type `yaml:"types"`
	NumberSuffixes map[string]model.Type `yaml:"number_suffixes"`
	// Constructors are the calls that spell a value, by the form that they take.
	Constructors map[string]string `yaml:"constructors"`
	// TypeProbe is the call by which a test asks for a type.
	TypeProbe string `yaml:"type_probe"`
	// EngineCast is the call that casts to one of the engine's own types, and
	// EngineType translates such a type. It is not exact if the cast may change a value.
	EngineCast string                                       `yaml:"engine_cast"`
	EngineType func(name string) (t model.Type, exact bool) `yaml:"-"`

	// Renamed gives Spark's name for a call, by its own name or by that and its arity, as in map/2.
	Renamed map[string]string `yaml:"renamed"`
	// OwnOperators are spelled as Spark's are, and mean something else.
	OwnOperators []string `yaml:"own_operators"`
	// SparkCast is the call that casts as Spark does, to a type that a string names.
	SparkCast string `yaml:"spark_cast"`

	// The rest follow a session's settings.
	LocalTimestamps   bool `yaml:"-"`
	CalendarIntervals bool `yaml:"-"`
}

var (
	sparkDialect      = rules.Lazy[Dialect]("sql/spark.yaml")
	dataFusionDialect = rules.Lazy[Dialect]("sql/datafusion.yaml")
)

// Spark is Spark's dialect under its default settings.
func Spark() Dialect { return *sparkDialect() }

// DataFusion is the dialect of DataFusion's tests.
func DataFusion() Dialect { return *dataFusionDialect() }

type grammarRules struct {
	Infix     [][]string            `yaml:"infix"`
	Patterns  []string              `yaml:"patterns"`
	Prefix    map[string]string     `yaml:"prefix"`
	NullTests map[string]string     `yaml:"null_tests"`
	TrimSides map[string]string     `yaml:"trim_sides"`
	Niladic   []string              `yaml:"niladic"`
	Reserved  []string              `yaml:"reserved"`
	NotCalled []string              `yaml:"not_called"`
	Inert     []string              `yaml:"inert"`
	Types     map[string]model.Type `yaml:"types"`
}

var grammar = rules.Lazy[grammarRules]("sql/grammar.yaml")

// The levels of grammarRules.Infix that the parser treats specially, counted from 1.
const (
	notLevel       = 3
	predicateLevel = 4
)

var infixLevels = sync.OnceValue(func() map[string]int {
	levels := map[string]int{}
	for level, operators := range grammar().Infix {
		for _, operator := range operators {
			levels[operator] = level + 1
		}
	}
	return levels
})

func reserved(word string) bool { return slices.Contains(grammar().Reserved, word) }

// namedType is the type that a single word stands for, before any parameters.
func (d *Dialect) namedType(word string) model.Type {
	if word == "timestamp" && d.LocalTimestamps {
		return "timestamp_ntz"
	}
	if t, found := d.Types[word]; found {
		return t
	}
	return grammar().Types[word]
}
