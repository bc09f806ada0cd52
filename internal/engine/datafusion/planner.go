package datafusion

import (
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
)

// planner is where core's SQL planner matches on each of the parser's nodes.
type planner struct {
	arms     map[string]model.Location
	problems []model.Problem
}

func (r *reader) readPlanner() *planner {
	found := &planner{arms: map[string]model.Location{}}
	_, files, problem := source.FindDir(r.Tree, layout().Planner)
	if problem != nil {
		found.problems = append(found.problems, *problem)
	}
	for _, file := range files {
		text, err := r.Tree.Read(file)
		if err != nil {
			found.problems = append(found.problems, engine.Unreadable(layout().Planner.Step, layout().Planner.Paths[0], err))
		}
		number := 0
		for line := range strings.Lines(text) {
			number++
			found.noteArm(strings.TrimSpace(line), model.Location{File: file, Line: number})
		}
	}
	return found
}

// noteArm records the patterns that open a line. rustfmt starts each arm of a match on its own.
func (p *planner) noteArm(line string, at model.Location) {
	patterns, _, _ := strings.Cut(line, "=>")
	if !strings.Contains(patterns, "::") || !strings.Contains(line, "=>") && !strings.HasSuffix(line, "{") {
		return
	}
	for pattern := range strings.SplitSeq(patterns, "|") {
		node := strings.TrimSpace(pattern)
		if end := strings.IndexAny(node, " ({"); end >= 0 {
			node = node[:end]
		}
		if _, seen := p.arms[node]; !seen {
			p.arms[node] = at
		}
	}
}

func (p *planner) resolve(name, node string) model.EngineFunction {
	at, planned := p.arms[node]
	switch {
	case !planned && slices.ContainsFunc(p.problems, model.Problem.Lost):
		return engine.Unestablished("it is SQL syntax, and core's SQL planner was not read")
	case !planned:
		return model.EngineFunction{Status: model.Missing}
	case slices.Contains(layout().PlansOnly, node):
		return engine.Unestablished(fmt.Sprintf("core's SQL planner accepts it (%s), but the code that would run it is not read", at))
	}
	implementation := &model.Implementation{
		Name: name, Package: layout().PlannerPackage, Symbol: node, Defined: at, Nullable: model.NullableUnestablished,
	}
	for _, fact := range []model.Fact{
		model.FactSignature, model.FactResultType, model.FactNullable, model.FactANSI,
		model.FactShapes, model.FactNullOrder, model.FactUnitTests,
	} {
		implementation.Doubt(fact, "the code that runs SQL's own syntax is not read")
	}
	return model.EngineFunction{
		Status: model.Fallthrough, Implementation: implementation,
		Reason: "it is SQL syntax, which core plans by itself; only its tests were audited",
	}
}
