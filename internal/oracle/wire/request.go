package wire

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/sql"
)

// Session is what the queries of one request share.
type Session struct {
	Settings map[string]string `json:"settings"`
	Setup    []string          `json:"setup,omitempty"`
}

// Question is a query with the parts of it that a worker may share between calls.
type Question struct {
	oracle.Query
	// Printed is empty unless the query was made from Case.
	Printed sql.Printed
	Case    *model.Case
	// Refusal is why the question cannot be put, if it cannot.
	Refusal string
}

// Session gives every setting that the question runs under.
func (q Question) Session() Session {
	settings := map[string]string{model.TimeZoneSetting: "UTC", model.ANSISetting: strconv.FormatBool(q.ANSI)}
	maps.Copy(settings, q.Settings)
	return Session{Settings: settings, Setup: q.Setup}
}

// SettingsOf gives every setting that a case runs under.
func SettingsOf(c model.Case) map[string]string {
	return Question{Query: oracle.Query{ANSI: c.ANSI == model.Yes, Settings: c.Settings}}.Session().Settings
}

// FromCase makes the question that a case asks.
func FromCase(c *model.Case) Question {
	printed, ok := sql.Print(*c, sql.ForSpark)
	q := FromQuery(oracle.Query{SQL: printed.Query, ANSI: c.ANSI == model.Yes, Settings: c.Settings})
	if q.Printed, q.Case = printed, c; !ok {
		q.Refusal = "the call cannot be written in Spark SQL"
	}
	return q
}

// FromQuery makes a question of a whole statement.
func FromQuery(query oracle.Query) Question { return Question{Query: query, Refusal: refusal(query)} }

// Asker answers questions that share a session, each with an answer for each column.
type Asker func(Session, []Question) ([][]model.Answer, error)

// Ask is oracle.Engine's method of that name.
func (ask Asker) Ask(cases []model.Case) ([]model.Answer, error) {
	questions := make([]Question, len(cases))
	for i := range cases {
		questions[i] = FromCase(&cases[i])
	}
	results, err := ask.bySession(questions)
	answers := make([]model.Answer, len(results))
	for i, columns := range results {
		if answers[i] = columns[0]; len(columns) > 1 {
			answers[i] = Unasked("the call gives several columns")
		}
	}
	return answers, err
}

// Query is oracle.Spark's method of that name.
func (ask Asker) Query(queries []oracle.Query) ([][]model.Answer, error) {
	questions := make([]Question, len(queries))
	for i, query := range queries {
		questions[i] = FromQuery(query)
	}
	return ask.bySession(questions)
}

func (ask Asker) bySession(questions []Question) ([][]model.Answer, error) {
	results := make([][]model.Answer, len(questions))
	var positions []int
	for i, q := range questions {
		if q.Refusal != "" {
			results[i] = []model.Answer{Unasked(q.Refusal)}
		} else {
			positions = append(positions, i)
		}
	}
	for _, group := range model.GroupBy(positions, func(i int) string { return questions[i].sessionKey() }) {
		answers, err := ask(questions[group[0]].Session(), Pick(questions, group))
		if err != nil {
			return nil, err
		}
		for i, position := range group {
			results[position] = answers[i]
		}
	}
	return results, nil
}

func (q Question) sessionKey() string {
	if len(q.Settings)+len(q.Setup) == 0 {
		return strconv.FormatBool(q.ANSI)
	}
	return fmt.Sprintf("%t %q %q", q.ANSI, q.Settings, q.Setup)
}

// Pick gives the items at some positions.
func Pick[T any](items []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = items[position]
	}
	return picked
}

// Script is the Spark SQL that repeats a case, settings included. It is empty if there is none.
func Script(c model.Case) string {
	q := FromCase(&c)
	if q.SQL == "" {
		return ""
	}
	return Assignments(q.Session().Settings) + q.SQL + ";"
}

// Assignments are the statements that make some settings, one to a line.
func Assignments(settings map[string]string) string {
	var script strings.Builder
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(&script, "SET %s=%s;\n", key, settings[key])
	}
	return script.String()
}
