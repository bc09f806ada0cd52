package golden

import (
	"regexp"
	"strings"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

var shownError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\[([A-Z_.]{8,})\] |(?:\w+\.)+(\w+Exception)\b)`)
})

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
