package connect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
)

// mostMerged is how many calls share one SELECT. A round trip costs about as much as that many calls.
const mostMerged = 48

// item is one query to put to the server.
type item struct {
	query string
	// family is shared by items that can be columns of one SELECT, and tend to fail together. It is empty if this cannot.
	family           string
	expression, from string
	// refusal is why it is not put at all.
	refusal string
}

func itemOf(q wire.Question) item {
	it := item{query: q.SQL, expression: q.Printed.Expression}
	if q.Case.Kind == "" && q.Printed.From == "" && !q.Case.Outcome.Error {
		it.family = familyOf(*q.Case)
	}
	if wire.Oversized(q.Case.Outcome) {
		it.refusal = "the call could exhaust the server's memory"
	}
	return it
}

func familyOf(c model.Case) string {
	family := c.Function + string(c.Target)
	for _, a := range c.Arguments {
		family += fmt.Sprint(" ", a.Type, a.Column)
	}
	return family
}

// run merges more items while queries succeed, and puts those of a failed one singly.
func (s *Server) run(ctx context.Context, session wire.Session, items []item) ([][]model.Answer, error) {
	results := make([][]model.Answer, len(items))
	var positions []int
	for i, it := range items {
		if it.refusal != "" {
			results[i] = []model.Answer{wire.Unasked(it.refusal)}
		} else {
			positions = append(positions, i)
		}
	}
	for _, group := range model.GroupBy(positions, func(i int) string { return items[i].family }) {
		for size := 4; len(group) > 0; {
			if items[group[0]].family == "" {
				size = len(group)
			}
			batch := group[:min(size, len(group))]
			answers, merged, err := s.batch(ctx, session, wire.Pick(items, batch))
			if err != nil {
				return nil, err
			}
			for i, position := range batch {
				results[position] = answers[i]
			}
			if group, size = group[len(batch):], min(2*size, mostMerged); !merged {
				size = 6
			}
		}
	}
	return results, nil
}

func (s *Server) batch(ctx context.Context, session wire.Session, items []item) (results [][]model.Answer, merged bool, err error) {
	var expressions, queries []string
	for i, it := range items {
		expressions, queries = append(expressions, fmt.Sprintf("%s AS r%d", it.expression, i)), append(queries, it.query)
	}
	if len(items) > 1 && items[0].family != "" {
		results, err = s.answers(ctx, session, "SELECT "+strings.Join(expressions, ", ")+items[0].from)
		if err != nil {
			return nil, false, err
		}
		if len(results[0]) == len(items) {
			return slices.Collect(slices.Chunk(results[0], 1)), true, nil
		}
	}
	results, err = s.answers(ctx, session, queries...)
	return results, false, err
}

func (s *Server) answers(ctx context.Context, session wire.Session, queries ...string) ([][]model.Answer, error) {
	replies, err := s.send(ctx, request{Session: session, Queries: queries, Explain: s.plugin != nil})
	results := make([][]model.Answer, len(replies))
	for i := 0; i < len(replies) && err == nil; i++ {
		if results[i], err = replies[i].Answers(); s.plugin != nil && !s.plugin.ran(replies[i].Plan) {
			results[i] = []model.Answer{wire.Unasked(fellBack)}
		}
	}
	return results, err
}
