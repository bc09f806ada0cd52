package pyspark

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// catalystRules name the rules of Spark's that a template needs.
type catalystRules struct {
	Releases     []string `json:"releases"`
	Analysis     []string `json:"analysis"`
	FinalErrors  []string `json:"final_errors" yaml:"final_errors"`
	Optimisation []string `json:"optimisation"`
}

var catalyst = rules.Lazy[catalystRules]("oracle/catalyst.yaml")

func (r *catalystRules) cover(version string) bool {
	return slices.ContainsFunc(r.Releases, func(release string) bool { return strings.HasPrefix(version, release+".") })
}

// query is SQL, and for a call also its parts, which Spark then parses and resolves only once.
type query struct {
	SQL string `json:"sql"`
	// Template is the query with marks for its constants and a table in place of its VALUES.
	Template string `json:"template,omitempty"`
	// Constants has the SQL that each mark stands for.
	Constants map[string]string `json:"constants,omitempty"`
	Columns   []string          `json:"columns,omitempty"`
	Rows      [][]string        `json:"rows,omitempty"`
}

// firstMark is a number that no lambda is likely to hold.
const firstMark = 7_391_046_285_000

// inParts gives only the SQL of a query that is not one plain call.
func inParts(q wire.Question) query {
	whole := query{SQL: q.SQL}
	rest, plain := strings.CutPrefix(q.SQL, "SELECT "+q.Printed.Expression+q.Printed.From)
	if q.Case == nil || !plain || strings.Contains(q.SQL, strconv.Itoa(firstMark/1000)) {
		return whole
	}
	parts := query{SQL: q.SQL, Constants: map[string]string{}, Columns: q.Printed.Columns, Rows: q.Printed.Rows}
	marked := *q.Case
	marked.Arguments = slices.Clone(marked.Arguments)
	for i, a := range marked.Arguments {
		if a.Column || a.Values[0].Type == "function" {
			continue
		}
		// Spark's grammar tells a string from other constants in some calls.
		mark := model.Value{Type: "bigint", Text: strconv.Itoa(firstMark + i)}
		if strings.HasPrefix(q.Printed.Operands[i], "'") {
			mark.Type = "string"
		}
		parts.Constants[mark.Text] = q.Printed.Operands[i]
		marked.Arguments[i] = model.Argument{Type: mark.Type, Bare: true, Values: []model.Value{mark}}
	}
	printed, ok := sql.Print(marked, sql.ForSpark)
	if !ok {
		return whole
	}
	if parts.Template = "SELECT " + printed.Expression + " AS r"; printed.From != "" {
		parts.Template += " FROM t" + rest
	}
	return parts
}
