package comet

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/comet/serde"
	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type routeRules struct {
	Replaceable string                `yaml:"replaceable"`
	Rewritten   map[string]string     `yaml:"rewritten"`
	Transparent []string              `yaml:"transparent"`
	Glue        []string              `yaml:"glue"`
	Unread      map[model.Fact]string `yaml:"unread"`
}

var routing = rules.Lazy[routeRules]("comet/routes.yaml")

// route is what Comet does with the classes and methods that a call of one function may become.
type route struct {
	spark *model.SparkFunction
	table *serde.Table
	// taken are the parts that Comet converts, and left those that it leaves to Spark.
	taken   []part
	left    []string
	refused *serde.Conversion
}

type part struct {
	name string
	// indirect is set if Spark puts it in place of the function's own class.
	indirect bool
	serde.Conversion
}

func (r *reader) resolve(name string) model.EngineFunction {
	spark, table := r.spark.Function(name), r.table()
	if spark == nil {
		return engine.Unestablished(fmt.Sprintf("Comet names classes, and Spark %s has none for the name", r.release))
	}
	way := &route{spark: spark, table: table}
	way.follow()
	if doubt := engine.Doubt(table.Problems, table.Unread); doubt != "" && !way.converts() {
		return engine.Unestablished(doubt)
	}
	switch {
	case way.converts():
		return way.implementation()
	case way.refused != nil:
		return model.EngineFunction{
			Status: model.Stub, Stub: way.refused.Location,
			Reason: strings.Join(append([]string{way.refused.Handler + " refuses every call"}, texts(way.refused.Limits)...), "; "),
		}
	case len(way.classes("expression")) == 0, way.replaceable() && len(way.left) == 0 && spark.Unestablished[model.FactEvaluation] != "":
		return engine.Unestablished(fmt.Sprintf("the classes that Spark %s builds for it were not read", r.release))
	}
	return model.EngineFunction{Status: model.Missing, Reason: way.lack()}
}

func texts(remarks []model.Remark) (all []string) {
	for _, remark := range remarks {
		all = append(all, remark.Text)
	}
	return all
}

func (w *route) classes(role string) (names []string) {
	for _, class := range w.spark.Classes {
		if class.Role == role {
			names = append(names, class.Name)
		}
	}
	return names
}

// replaceable reports whether the function's replacements reach the plan. Those of
// an aggregate that is not replaceable are only the formulas of its buffer.
func (w *route) replaceable() bool {
	return slices.Contains(w.classes("parent"), routing().Replaceable)
}

// replaced reports whether Spark is known to put something else in a class's place.
func (w *route) replaced(class string) bool {
	return slices.ContainsFunc(w.spark.Evaluation, func(code model.Code) bool {
		return code.Name == class+".replacement" || code.Name == class+".this"
	})
}

func (w *route) follow() {
	onward := w.replaceable()
	own := w.classes("expression")
	if len(own) == 0 {
		own = []string{w.spark.Class}
	}
	for _, class := range own {
		switch target := routing().Rewritten[class]; {
		case w.take(class, false):
		case target != "":
			w.try(target)
			return
		case slices.Contains(routing().Transparent, class):
			onward = true
		case !w.replaceable() || len(own) > 1 && !w.replaced(class):
			w.left = append(w.left, class)
		}
	}
	if !onward {
		return
	}
	for _, class := range w.classes("replacement") {
		if !slices.Contains(routing().Transparent, class) {
			w.try(class)
		}
	}
	for _, method := range w.spark.Evaluation {
		w.take(method.Name, true)
	}
}

func (w *route) try(replacement string) {
	if !w.take(replacement, true) && !w.replaced(replacement) {
		w.left = append(w.left, replacement)
	}
}

func (w *route) take(name string, indirect bool) bool {
	found := w.table.Find(name, w.spark.Kind)
	if len(found) == 0 {
		return false
	}
	// An entry of a map has a handler that states its limits, and a case has none.
	best := found[max(0, slices.IndexFunc(found, func(c serde.Conversion) bool { return len(c.Code) > 1 }))]
	if best.Refused {
		w.refused = &best
		return false
	}
	if !slices.ContainsFunc(w.taken, func(earlier part) bool { return earlier.name == name }) {
		w.taken = append(w.taken, part{name, indirect, best})
	}
	return true
}

// working are the converted parts that do the function's own work.
func (w *route) working() []part {
	working := slices.DeleteFunc(slices.Clone(w.taken), func(p part) bool {
		return slices.Contains(routing().Glue, p.name) && p.name != w.spark.Class
	})
	// A replacement may be nothing but glue.
	if len(working) == 0 && len(w.left) == 0 && !slices.ContainsFunc(w.classes("replacement"), w.replaced) {
		return w.taken
	}
	return working
}

func (w *route) converts() bool { return len(w.working()) > 0 }

func (w *route) implementation() model.EngineFunction {
	working := w.working()
	main := working[0]
	function := engine.Listed(w.spark.Name, routing().Unread)
	function.Aliases, function.Kind, function.Package = w.spark.Aliases, w.spark.Kind, "comet-spark"
	function.Symbol, function.Defined = main.Handler, main.Location
	var names []string
	for _, p := range working {
		names = append(names, p.name)
		function.Code = append(function.Code, p.Code...)
		for _, limit := range p.Limits {
			if p.name != main.name || p.indirect {
				limit.Text += " (through " + p.name + ")"
			}
			function.Caveats = append(function.Caveats, limit)
		}
	}
	if len(w.left) > 0 {
		function.Caveats = append(function.Caveats, model.Remark{
			Text: "Left to Spark: the calls that become " + listed(w.left), Location: main.Location,
		})
	}
	var reasons []string
	if main.indirect {
		reasons = append(reasons, "Spark rewrites it to "+listed(names)+", which Comet converts")
	}
	if main.Dispatched {
		reasons = append(reasons, main.Handler+" runs Spark's own generated code inside Comet's plan")
	}
	return model.EngineFunction{Status: model.Implemented, Reason: strings.Join(reasons, ", and "), Implementation: function}
}

// lack says what Comet would have to convert.
func (w *route) lack() string {
	classes := w.left
	if len(classes) == 0 {
		classes = w.classes("expression")
	}
	reason := fmt.Sprintf("nothing converts %s, so Spark evaluates it", listed(classes))
	for _, class := range classes {
		if shim := w.table.Elsewhere[strings.ToLower(class)]; shim != "" {
			return reason + "; the shim " + shim + " converts it for other releases"
		}
	}
	return reason
}

func listed(names []string) string {
	const most = 4
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
