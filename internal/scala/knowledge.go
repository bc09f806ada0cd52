package scala

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

type entryList struct {
	Object    string `yaml:"object"`
	Member    string `yaml:"member"`
	Table     bool   `yaml:"table"`
	Operators bool   `yaml:"operators"`
}

type sourceRules struct {
	Registry  source.Hint `yaml:"registry"`
	Entries   []entryList `yaml:"entries"`
	Operators map[string]struct {
		Class  string `yaml:"class"`
		Builds string `yaml:"builds"`
	} `yaml:"operators"`
	Directories   []string    `yaml:"directories"`
	Except        []string    `yaml:"except"`
	StandardNames []string    `yaml:"standard_names"`
	Errors        source.Hint `yaml:"errors"`
}

var sources = rules.Lazy[sourceRules]("spark/scala-sources.yaml")

type contract struct {
	Trait       string `yaml:"trait"`
	Expressions string `yaml:"expressions"`
	Types       string `yaml:"types"`
	Lambdas     string `yaml:"lambdas"`
	Casts       bool   `yaml:"casts"`
}

type expressionRules struct {
	Kinds []struct {
		Trait string             `yaml:"trait"`
		Kind  model.FunctionKind `yaml:"kind"`
	} `yaml:"kinds"`
	Contracts []contract `yaml:"contracts"`
	Members   struct {
		Children       string `yaml:"children"`
		Check          string `yaml:"check"`
		Type           string `yaml:"type"`
		Nullable       string `yaml:"nullable"`
		NullIntolerant string `yaml:"null_intolerant"`
		PropagateNull  string `yaml:"propagate_null"`
		Generator      string `yaml:"generator"`
		Build          string `yaml:"build"`
		Deterministic  string `yaml:"deterministic"`
		Replacement    string `yaml:"replacement"`
	} `yaml:"members"`
	Traits struct {
		Expression     string   `yaml:"expression"`
		Replaceable    string   `yaml:"replaceable"`
		NullIntolerant string   `yaml:"null_intolerant"`
		TimeZoneAware  string   `yaml:"time_zone_aware"`
		Literal        string   `yaml:"literal"`
		CheckFailed    []string `yaml:"check_failed"`
		CheckPassed    string   `yaml:"check_passed"`
	} `yaml:"traits"`
	CoercionRules   []string `yaml:"coercion_rules"`
	OtherRules      []string `yaml:"other_rules"`
	IgnoredSettings []string `yaml:"ignored_settings"`
	RewritingRules  []string `yaml:"rewriting_rules"`
}

var expressions = rules.Lazy[expressionRules]("spark/scala-expressions.yaml")
