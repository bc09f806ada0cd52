package reach

import (
	"regexp"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type invocation struct {
	Class     string `yaml:"class"`
	Owner     string `yaml:"owner"`
	Name      string `yaml:"name"`
	Arguments string `yaml:"arguments"`
}

type reachRules struct {
	Entries struct {
		Run      []string `yaml:"run"`
		Declare  []string `yaml:"declare"`
		Generate []string `yaml:"generate"`
		Check    []string `yaml:"check"`
		Describe []string `yaml:"describe"`
	} `yaml:"entries"`
	Expression  string `yaml:"expression"`
	Children    string `yaml:"children"`
	Replaceable struct {
		Trait  string `yaml:"trait"`
		Member string `yaml:"member"`
	} `yaml:"replaceable"`
	Literal struct {
		Class  string `yaml:"class"`
		Member string `yaml:"member"`
	} `yaml:"literal"`
	Invocations    []invocation `yaml:"invocations"`
	Cast           string       `yaml:"cast"`
	Catching       []string     `yaml:"catching"`
	ModeOperators  []string     `yaml:"mode_operators"`
	Settings       string       `yaml:"settings"`
	Framework      []string     `yaml:"framework"`
	Opaque         []string     `yaml:"opaque"`
	OpaqueSuffixes []string     `yaml:"opaque_suffixes"`
	ErrorsSuffix   string       `yaml:"errors_suffix"`
	OpaqueMembers  []string     `yaml:"opaque_members"`
	ValueClass     struct {
		Package string `yaml:"package"`
		Name    string `yaml:"name"`
	} `yaml:"value_class"`
	Mismatch struct {
		Call  string `yaml:"call"`
		Class string `yaml:"class"`
	} `yaml:"mismatch"`
	InternalErrors []string                `yaml:"internal_errors"`
	Markers        map[model.Fact][]string `yaml:"markers"`
	Guards         []struct {
		Kind     string `yaml:"kind"`
		Pattern  string `yaml:"pattern"`
		compiled *regexp.Regexp
	} `yaml:"guards"`
	CheckedSuffix string `yaml:"checked_suffix"`

	marked map[string]model.Fact
}

var knowledge = rules.Lazy[reachRules]("spark/scala-reach.yaml")

// Validate compiles the patterns, and indexes the markers.
func (k *reachRules) Validate() (err error) {
	k.marked = map[string]model.Fact{}
	for fact, names := range k.Markers {
		for _, name := range names {
			k.marked[name] = fact
		}
	}
	for i := range k.Guards {
		if k.Guards[i].compiled, err = regexp.Compile(k.Guards[i].Pattern); err != nil {
			return err
		}
	}
	return nil
}
