package flow

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// pattern is an operation whose effect on some values of an argument differs from Java's.
// rules/datafusion/hazards.yaml describes the keys.
type pattern struct {
	Rule       string         `yaml:"rule"`
	Operations []string       `yaml:"operations"`
	Operands   []operandMatch `yaml:"operands"`
	Mode       string         `yaml:"mode"`
	Values     []string       `yaml:"values"`
	Distinct   bool           `yaml:"distinct"`
	Untraced   bool           `yaml:"untraced"`
	Once       bool           `yaml:"once"`
}

type operandMatch struct {
	Families  []string `yaml:"families"`
	Native    []string `yaml:"native"`
	Column    bool     `yaml:"column"`
	Via       []string `yaml:"via"`
	Derived   bool     `yaml:"derived"`
	Sole      bool     `yaml:"sole"`
	Full      bool     `yaml:"full"`
	Tested    string   `yaml:"tested"`
	Constant  []string `yaml:"constant"`
	Bystander bool     `yaml:"bystander"`
}

type patternList struct {
	Patterns    []*pattern `yaml:"patterns"`
	byOperation map[string][]*pattern
}

var patterns = rules.Lazy[patternList]("datafusion/hazards.yaml")

// Validate implements rules.Validator, and builds the index.
func (l *patternList) Validate() error {
	l.byOperation = map[string][]*pattern{}
	for _, p := range l.Patterns {
		if p.Rule == "" || len(p.Operations) == 0 || len(p.Operands) == 0 || !slices.Contains([]string{"", "ansi", "legacy"}, p.Mode) {
			return fmt.Errorf("a pattern for %q needs a rule, operations, operands, and a mode of ansi, legacy or none", p.Rule)
		}
		for _, operand := range p.Operands {
			if !slices.Contains([]string{"", "never", "sign"}, operand.Tested) {
				return fmt.Errorf("%s: tested must be never or sign, not %q", p.Rule, operand.Tested)
			}
		}
		for _, operation := range p.Operations {
			l.byOperation[operation] = append(l.byOperation[operation], p)
		}
	}
	return nil
}

// sighting is a pattern met in one run.
type sighting struct {
	pattern   *pattern
	operation string
	at        *syntax.Node
	origins   []*origin
}

// refusal is an error that one value of an argument causes.
type refusal struct {
	trigger
	at *syntax.Node
	// unchecked are the other arguments whose NULL rows had not been looked at by then.
	unchecked []*origin
}

// observe tests an operation against the patterns.
func (m *machine) observe(at *syntax.Node, operation string, operands ...*value) {
	for _, p := range patterns().byOperation[operation] {
		if origins, found := p.match(operands); found {
			named := operation
			if len(p.Operands[0].Via) > 0 && !p.Operands[0].Derived {
				named = operands[0].via
			}
			m.sightings = append(m.sightings, sighting{p, named, at, origins})
		}
	}
}

func (p *pattern) match(operands []*value) (origins []*origin, found bool) {
	if len(operands) < len(p.Operands) {
		return nil, false
	}
	for position, wanted := range p.Operands {
		operand := operands[position]
		if operand.holds() {
			operand = operand.payload()
		}
		if !wanted.accepts(operand) {
			return nil, false
		}
		for _, from := range operand.origins {
			if !wanted.Bystander && !slices.Contains(origins, from) {
				origins = append(origins, from)
			}
		}
	}
	traced := !slices.ContainsFunc(origins, func(from *origin) bool { return from.position < 0 })
	return origins, len(origins) > 0 && (traced || p.Untraced) && (!p.Distinct || len(origins) > 1)
}

func (o operandMatch) accepts(v *value) bool {
	among := func(choices []string, actual string) bool {
		return len(choices) == 0 || slices.Contains(choices, actual)
	}
	switch {
	case len(o.Constant) > 0:
		return slices.Contains(o.Constant, spell(v))
	case o.Bystander:
		return among(o.Via, v.via)
	case !v.tracked() || !among(o.Via, v.via) || o.Column != (v.kind != datum) || !among(o.Native, v.name):
		return false
	case !o.Derived && len(o.Via) == 0 && !v.raw():
		return false
	case !o.Derived && v.steps > 1, o.Sole && len(v.origins) > 1:
		return false
	}
	from := v.origins[0]
	return among(o.Families, from.arrow.Family) && (!o.Full || v.name == from.arrow.Native) &&
		!slices.ContainsFunc(v.origins, func(from *origin) bool {
			return o.Tested == "never" && from.compared || o.Tested == "sign" && from.bounded
		})
}

// spell writes a number, or a variant with its first parameter.
func spell(v *value) string {
	switch {
	case v.kind == number:
		return fmt.Sprint(v.number)
	case v.kind == variant && v.at(0).kind == variant:
		return v.name + "(" + v.at(0).name + ")"
	case v.kind == variant:
		return v.name
	}
	return ""
}

// maxTriggers leaves enough calls to find one whose types Spark takes.
const maxTriggers = 12

// report records a hazard, or another call that sets off one that is already known.
func (a *analysis) report(rule, subject string, at *syntax.Node, detail map[string]string, trigger *model.Trigger) {
	known := slices.IndexFunc(a.hazards, func(h model.Hazard) bool { return h.Rule == rule && h.Subject == subject })
	if known < 0 {
		known = len(a.hazards)
		a.hazards = append(a.hazards, model.Hazard{Rule: rule, Subject: subject, Detail: detail, Location: at.Location()})
	}
	hazard := &a.hazards[known]
	if trigger != nil && len(hazard.Triggers) < maxTriggers && !slices.ContainsFunc(hazard.Triggers, func(other model.Trigger) bool {
		return other.ANSI == trigger.ANSI && slices.EqualFunc(other.Arguments, trigger.Arguments, func(a, b model.Argument) bool { return a.Type == b.Type })
	}) {
		hazard.Triggers = append(hazard.Triggers, *trigger)
	}
}

// trigger describes a call, with values for the arguments that cause a hazard.
func (c *call) trigger(mode model.Flag, positions []int, values ...string) *model.Trigger {
	made := &model.Trigger{Positions: positions, ANSI: mode}
	for position, arrow := range c.types {
		argument := model.Argument{Type: arrow.Spark, Column: c.columns[position]}
		if arrow.Alternative {
			argument.Encoding = arrow.String()
		}
		if at := slices.Index(positions, position); at >= 0 && at < len(values) {
			argument.Values = []model.Value{arrow.value(values[at])}
		} else if arrow.Name == nullType {
			argument.Values = []model.Value{arrow.value("null")}
		}
		made.Arguments = append(made.Arguments, argument)
	}
	return made
}

// argumentNames names arguments by their places.
func argumentNames(positions ...int) string {
	names := make([]string, len(positions))
	for at, position := range positions {
		names[at] = fmt.Sprint(position + 1)
	}
	switch {
	case slices.Contains(positions, -1):
		return "an argument"
	case len(names) > 1:
		return "arguments " + strings.Join(names, " and ")
	}
	return "argument " + names[0]
}

// reportRun reports what one run met on its way.
func (m *machine) reportRun() {
	mode := model.Unestablished
	if m.readsMode {
		mode = model.FlagOf(m.call.ansi)
	}
	for _, seen := range m.sightings {
		m.reportSighting(seen, mode)
	}
	for _, from := range m.arguments {
		if from.column && from.readAt != nil && !from.nullsSeen && m.steps <= maxSteps {
			subject := argumentNames(from.position)
			m.report("null-row-read", subject, from.readAt, map[string]string{"argument": subject}, m.call.trigger(mode, []int{from.position}, "null"))
		}
	}
	for _, seen := range m.refusals {
		invalid := seen.origin.position
		m.validations = append(m.validations, seen.at.Location())
		detail := map[string]string{"argument": argumentNames(invalid)}
		m.report("value-refused", argumentNames(invalid), seen.at, detail, m.call.trigger(mode, []int{invalid}, seen.text))
		for _, other := range seen.unchecked[:min(1, len(seen.unchecked))] {
			detail := map[string]string{"argument": argumentNames(invalid), "other": argumentNames(other.position)}
			m.report(ruleNullLate, argumentNames(invalid), seen.at, detail, m.call.trigger(mode, []int{invalid, other.position}, seen.text, "null"))
		}
	}
}

const ruleNullLate = "null-after-validation"

func (m *machine) reportSighting(seen sighting, mode model.Flag) {
	if seen.pattern.Mode != "" {
		wanted := model.FlagOf(seen.pattern.Mode == "ansi")
		if mode != model.Unestablished && mode != wanted {
			return
		}
		mode = wanted
	}
	var positions []int
	for _, from := range seen.origins {
		positions = append(positions, from.position)
	}
	var trigger *model.Trigger
	if !slices.Contains(positions, -1) && len(seen.pattern.Values) > 0 {
		trigger = m.call.trigger(mode, positions, seen.pattern.Values...)
	}
	detail := map[string]string{"operation": seen.operation, "argument": argumentNames(positions...)}
	subject := detail["argument"]
	if !seen.pattern.Once {
		subject = seen.operation + " of " + subject
	}
	m.report(seen.pattern.Rule, subject, seen.at, detail, trigger)
}
