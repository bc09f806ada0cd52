package golden

import (
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

var shownError = rules.Pattern(`^(?:\[([A-Z_.]{8,})\] |(?:\w+\.)+(\w+Exception)\b)`)

// Examples gives the calls of one function in its documentation examples. As in
// Spark's own check of them, they share a session that starts with the default
// settings. An example states no type, so its values have none.
func Examples(name string, examples []model.Example, ansiDefault model.Flag) ([]model.Case, []model.Unread) {
	var cases []model.Case
	var unread []model.Unread
	r := newRun(ansiDefault, nil)
	for _, example := range examples {
		statement, notRead := r.session.Read(example.SQL, true)
		if notRead != nil {
			notRead.Functions = []string{name}
			unread = append(unread, notRead.At(example.Location))
			continue
		}
		r.assign(statement.Assignment)
		origin := model.Origin{Kind: model.FromExample, Location: example.Location}
		for _, c := range statement.Cases(r.template(origin), r.exampleResult(example.Output)) {
			if c.Function == name {
				cases = append(cases, c)
			}
		}
	}
	return cases, unread
}

var (
	ignoredSet   = rules.Pattern(`(?s)= Set\((.*?)\)\n\n`)
	ignoredClass = rules.Pattern(`\.(\w+)"|classOf\[(\w+)\]`)
)

// UncheckedExamples names the classes whose examples Spark's tests do not run.
// Their outputs are illustrations, and should be cleared before Examples reads them.
func UncheckedExamples(tree source.Tree) ([]string, *model.Problem) {
	hint := suite().ExampleChecks
	file, problem := source.FindFile(tree, hint)
	text, _ := tree.Read(file) // FindFile has read it, or has said why not
	_, test, _ := strings.Cut(text, hint.Marker)
	var classes []string
	for _, match := range ignoredClass().FindAllStringSubmatch(ignoredSet().FindString(test), -1) {
		classes = append(classes, match[1]+match[2])
	}
	return classes, problem
}

func (r *run) exampleResult(output string) sql.Result {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	if match := shownError().FindStringSubmatch(lines[0]); match != nil {
		return sql.Result{Failure: model.Outcome{Error: true, ErrorClass: match[1] + match[2]}}
	}
	untyped := make([]model.Type, strings.Count(lines[0], "\t")+1)
	return sql.Result{Columns: r.columns(untyped, strings.Join(lines, "\n"))}
}
