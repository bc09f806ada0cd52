package connect

import (
	"context"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
)

// refuseMisread keeps a literal that the server refuses, or takes for another type, from being blamed on each function that gets it.
func (s *Server) refuseMisread(ctx context.Context, questions []wire.Question, items []item) error {
	var fresh []item
	var types []model.Type
	literals := make([][]string, len(questions))
	for i, q := range questions {
		for _, a := range q.Case.Arguments {
			for _, v := range a.Values {
				literal, _ := sql.Literal(v) // The question was printed whole.
				if v.Type == "function" || v.Type == "string" || v.Type == "void" {
					continue
				}
				alone := item{query: "SELECT " + literal, expression: literal, family: string(v.Type)}
				if a.Column && strings.Contains(string(v.Type), "<") { // A nested value may be built as a constant, and yet not as a row.
					alone = item{query: "SELECT c FROM VALUES (" + literal + ") AS t(c)"}
				}
				if _, seen := s.misread[alone.query]; !seen {
					s.misread[alone.query] = false
					fresh, types = append(fresh, alone), append(types, v.Type)
				}
				literals[i] = append(literals[i], alone.query)
			}
		}
	}
	results, err := s.run(ctx, wire.Question{}.Session(), fresh)
	for i, columns := range results {
		got := columns[0]
		unread := got.Failure != nil && got.Failure.Kind == model.NotExercised
		s.misread[fresh[i].query] = !unread && (got.Failure != nil || got.Type != types[i] && !strings.Contains(string(types[i]), "interval"))
	}
	for i := range items {
		for _, literal := range literals[i] {
			if s.misread[literal] {
				items[i].refusal = "the engine cannot build an argument"
			}
		}
	}
	return err
}
