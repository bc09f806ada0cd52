package serde

import (
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
)

const (
	// computed stands in a reason for a part that only a run could fill in.
	computed = "…"
	// maxSteps bounds the work on one handler, and maxReason the length of a reason.
	maxSteps  = 20_000
	maxReason = 1_000
)

// reading follows the references of one handler.
type reading struct {
	*program
	handler []*syntax.Node
	steps   int
	// entered are the definitions that were searched for support levels, and open those being evaluated.
	entered, open map[*syntax.Node]bool
}

// limits gives what a handler says of its support, and whether it refuses every call.
func (p *program) limits(handler []*syntax.Node) (limits []model.Remark, refused bool) {
	r := &reading{program: p, handler: handler, entered: map[*syntax.Node]bool{}, open: map[*syntax.Node]bool{}}
	explained := map[string]bool{}
	state := func(label string, reasons []string, at *syntax.Node) {
		for _, reason := range reasons {
			if reason = strings.Join(strings.Fields(reason), " "); strings.Trim(reason, computed+" .:") != "" {
				limits, explained[label] = append(limits, model.Remark{Text: label + ": " + reason, Location: at.Location()}), true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(known().ReasonMethods)) {
		method := inherited(handler, name)
		state(known().ReasonMethods[name], r.texts(valueOf(method)), method)
	}
	level := inherited(handler, known().LevelMethod)
	levels := r.levels(level)
	for _, call := range levels {
		if arguments := call.Get("arguments").NamedChildren(); len(arguments) > 0 {
			state(known().Levels[lastName(call)], r.texts(arguments[0]), call)
		}
	}
	for _, call := range levels {
		if label := known().Levels[lastName(call)]; !explained[label] && label == lastName(call) {
			state(label, []string{"in some cases, for a reason that is not spelled out"}, call)
		}
	}
	body := valueOf(level)
	for body.Is("block", "indented_block") && len(body.NamedChildren()) == 1 {
		body = body.NamedChildren()[0]
	}
	return limits, body.Is("call_expression") && lastName(body) == known().Refusal
}

// levels finds the support levels that a method can give, itself or through the methods that it calls.
func (r *reading) levels(method *syntax.Node) (calls []*syntax.Node) {
	if method == nil || r.entered[method] {
		return nil
	}
	r.entered[method] = true
	for node := range valueOf(method).All("call_expression", "identifier") {
		if node.Is("identifier") && !node.Parent.Is("field_expression", "call_expression") {
			calls = append(calls, r.levels(r.lookUp(node))...)
		} else if _, isLevel := known().Levels[lastName(node)]; isLevel && node.Is("call_expression") {
			calls = append(calls, node)
		} else if node.Is("call_expression") {
			calls = append(calls, r.levels(r.lookUp(node.Get("function")))...)
		}
	}
	return calls
}

// lookUp finds what a name or a qualified name refers to, or gives nil.
func (r *reading) lookUp(reference *syntax.Node) *syntax.Node {
	name := lastName(reference)
	if r.steps++; r.steps > maxSteps {
		return nil
	}
	if reference.Is("field_expression") {
		return inherited(r.lineage(reference.Get("value").Text()), name)
	}
	for scope := reference.Parent; scope != nil; scope = scope.Parent {
		member := memberOf(scope, name)
		if scope.Is(templateKinds...) {
			// The handler may override what its parent refers to.
			if slices.Contains(r.handler, scope) {
				member = inherited(r.handler, name)
			} else {
				member = inherited(r.lineage(nameOf(scope)), name)
			}
		}
		if member != nil {
			return member
		}
	}
	return nil
}

// texts gives the strings that an expression may be, or that it lists.
func (r *reading) texts(node *syntax.Node) (texts []string) {
	if r.steps++; node == nil || r.steps > maxSteps {
		return nil
	}
	parts := node.NamedChildren()
	switch operator := node.Get("operator").Text(); {
	case node.Is("string"):
		return []string{unquote(node.Text())}
	case node.Is("interpolated_string_expression"):
		return []string{r.interpolate(node.First("interpolated_string"))}
	case operator == "+":
		return []string{clip(r.text(node.Get("left")) + r.text(node.Get("right")))}
	case node.Is("field_expression") && lastName(node) == "stripMargin":
		return []string{stripMargin(r.text(node.Get("value")))}
	case node.Is("call_expression") && slices.Contains(known().Wrappers, lastName(node)):
		parts = node.Get("arguments").NamedChildren()
	case node.Is("call_expression"):
		return r.texts(node.Get("function"))
	case node.Is("identifier", "field_expression"):
		definition := r.lookUp(node)
		if definition == nil || r.open[definition] {
			return nil
		}
		r.open[definition] = true
		defer delete(r.open, definition)
		return r.texts(valueOf(definition))
	case node.Is("block", "indented_block", "case_clause", "assignment_expression", "match_expression"):
		parts = parts[max(len(parts)-1, 0):]
	case node.Is("if_expression"):
		parts = parts[1:]
	case operator != "++" && operator != ":+" && operator != "+:" && !node.Is("parenthesized_expression", "case_block"):
		return nil
	}
	for _, part := range parts {
		texts = append(texts, r.texts(part)...)
	}
	return texts
}

// text is an expression's one value.
func (r *reading) text(node *syntax.Node) string {
	if texts := r.texts(node); len(texts) == 1 {
		return texts[0]
	}
	return computed
}

func (r *reading) interpolate(literal *syntax.Node) string {
	if literal == nil {
		return computed
	}
	text, at := "", literal.Start
	for _, hole := range literal.NamedChildren() {
		if inner := hole.NamedChildren(); hole.Is("interpolation") && len(inner) == 1 {
			text, at = text+literal.File.Text[at:hole.Start]+r.text(inner[0]), hole.End
		}
	}
	return clip(unquote(text + literal.File.Text[at:literal.End]))
}

var escapes = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\'`, "'", `\\`, `\`)

func unquote(literal string) string {
	if raw, isRaw := strings.CutPrefix(literal, `"""`); isRaw {
		return strings.TrimSuffix(raw, `"""`)
	}
	return escapes.Replace(strings.TrimSuffix(strings.TrimPrefix(literal, `"`), `"`))
}

func stripMargin(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimSpace(line), "|")
	}
	return strings.Join(lines, " ")
}

func clip(text string) string {
	if len(text) > maxReason {
		return strings.ToValidUTF8(text[:maxReason], "") + computed
	}
	return text
}
