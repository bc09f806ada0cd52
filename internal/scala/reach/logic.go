package reach

import (
	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/logic"
	"sparkaudit/internal/scala/program"
)

var logicPhases = [...]model.Phase{running: model.Evaluating, generating: model.Generating, analysing: model.Analysing, describing: model.Analysing}

func (w *walker) noteVisit(member *program.Member, c context) {
	visit := logic.Visit{Member: member, Phase: logicPhases[c.phase], Entry: !c.nested, Helper: c.hops > 0, Framework: w.isFramework(member.Owner)}
	if member.Name == w.rules.Replaceable.Member {
		visit.Phase = model.Evaluating
	}
	w.Visits = append(w.Visits, visit)
}

// Logic hashes all the code that a function's traces enter.
func (t *Tracer) Logic(traces []*Trace) []model.Logic {
	var visits []logic.Visit
	var classes []*program.Template
	branches := logic.Branches{}
	for _, trace := range traces {
		visits = append(visits, trace.Visits...)
		for _, class := range trace.Classes {
			if class.Role != "helper" {
				classes = distinct.Append(classes, class.Template)
			}
		}
		for branch, taken := range trace.Branches {
			branches.Note(branch, taken)
		}
	}
	return t.hasher.Describe(visits, classes, branches)
}
