package connect

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
)

// Under a plugin, Spark itself answers constants and VALUES. So each call reads a column
// of a Parquet table, and counts only if the plan shows that the plugin evaluated it.

const fellBack = "the call did not run natively"

// callsOfTable bounds a table's width.
const callsOfTable = 300

type plugin struct {
	Name, Class string
	Native      *regexp.Regexp
}

func (p *plugin) ran(plan string) bool {
	return p.Native.MatchString(plan) && !known().Fallback.MatchString(plan)
}

// table is a Parquet table that holds the columns of some calls, all of one length.
type table struct {
	name    string
	rows    [][]string
	columns map[string]string
}

func newTable(name string) *table { return &table{name: name, columns: map[string]string{}} }

// item reads from the table the call's columns or, if it has none, its first argument that has a type.
func (t *table) item(q wire.Question) item {
	it, c := itemOf(q), *q.Case
	c.Arguments = slices.Clone(c.Arguments)
	lifted := q.Printed.From != ""
	for i, a := range c.Arguments {
		if !a.Column && lifted || strings.Contains(string(a.Type), "void") || a.Type == "function" {
			continue
		}
		// A lambda's text is printed as it is, and so is a column's name in its place.
		c.Arguments[i], lifted = model.Argument{Values: []model.Value{{Type: "function", Text: t.column(a.Values)}}}, true
	}
	printed, ok := sql.Print(c, sql.ForSpark)
	if !ok || !lifted || printed.From != "" || c.Kind != "" && c.Kind != model.Aggregate {
		return item{refusal: "the call cannot be made on a Parquet column"}
	}
	it.expression, it.from = printed.Expression, " FROM "+t.name
	if it.query, it.family = "SELECT "+it.expression+it.from, ""; !c.Outcome.Error {
		it.family = familyOf(*q.Case)
	}
	return it
}

func (t *table) column(values []model.Value) string {
	literals := make([]string, len(values))
	for i, v := range values {
		literals[i], _ = sql.Literal(v) // The question was printed whole.
	}
	key := strings.Join(literals, ", ")
	if t.columns[key] == "" {
		t.columns[key] = "c" + strconv.Itoa(len(t.columns))
		t.rows = append(t.rows, make([][]string, len(values)-len(t.rows))...)
		for i, literal := range literals {
			t.rows[i] = append(t.rows[i], literal)
		}
	}
	return t.columns[key]
}

func (t *table) creation() string {
	var names, rows []string
	for i := range len(t.columns) {
		names = append(names, "c"+strconv.Itoa(i))
	}
	for _, row := range t.rows {
		rows = append(rows, "("+strings.Join(row, ", ")+")")
	}
	return fmt.Sprintf("CREATE TABLE %s USING parquet AS SELECT /*+ COALESCE(1) */ * FROM VALUES %s AS t(%s)",
		t.name, strings.Join(rows, ", "), strings.Join(names, ", "))
}

func parquetScript(c model.Case) string {
	q, t := wire.FromCase(&c), newTable("t")
	query := t.item(q).query
	return wire.Assignments(known().PluginSettings) + strings.TrimSuffix(wire.Script(c), q.SQL+";") + t.creation() + ";\n" + query + ";"
}

// askThroughParquet makes a table for the calls of each length and family, so that a type that cannot be stored spoils no other.
func (s *Server) askThroughParquet(ctx context.Context, session wire.Session, questions []wire.Question) ([][]model.Answer, error) {
	results := make([][]model.Answer, len(questions))
	positions := make([]int, len(questions))
	for i := range positions {
		positions[i] = i
	}
	for _, group := range model.GroupBy(positions, func(i int) string {
		return fmt.Sprint(max(1, len(questions[i].Printed.Rows)), unusualTypes(*questions[i].Case))
	}) {
		for batch := range slices.Chunk(group, callsOfTable) {
			answers, err := s.askOfTable(ctx, session, wire.Pick(questions, batch))
			if err != nil {
				return nil, err
			}
			for i, position := range batch {
				results[position] = answers[i]
			}
		}
	}
	return results, nil
}

// unusualTypes are those that only some releases can store.
func unusualTypes(c model.Case) (types []model.Type) {
	for _, a := range c.Arguments {
		if _, inArrow := sql.ArrowType(a.Type); !inArrow || a.Type.Base() == "time" {
			types = append(types, a.Type)
		}
	}
	return types
}

func (s *Server) askOfTable(ctx context.Context, session wire.Session, questions []wire.Question) ([][]model.Answer, error) {
	t := newTable("sparkaudit_" + strings.ToLower(rand.Text()))
	items := make([]item, len(questions))
	for i, q := range questions {
		items[i] = t.item(q)
	}
	if len(t.columns) > 0 {
		made, err := s.send(ctx, request{Session: session, Queries: []string{t.creation()}})
		if err != nil {
			return nil, err
		}
		// A failure to drop it leaves a table of a few rows, under a name that says whose it is.
		defer func() {
			_, _ = s.send(context.WithoutCancel(ctx), request{Session: session, Queries: []string{"DROP TABLE IF EXISTS " + t.name}})
		}()
		for i := 0; made[0].Error != nil && i < len(items); i++ {
			items[i].refusal = "its Parquet table could not be written: " + made[0].Error.Failure().Class
		}
	}
	results, err := s.run(ctx, session, items)
	for _, columns := range results {
		columns[0].Nullable = model.Unestablished // Any column of a file is nullable.
	}
	return results, err
}
