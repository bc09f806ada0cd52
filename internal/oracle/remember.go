package oracle

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
)

// pagesInMemory is enough for the functions that are probed at one time.
const pagesInMemory = 16

// queriesPage holds the answers to whole statements. No function has this name.
const queriesPage = " queries"

// Remembering is a running Spark whose answers are kept in the cache. It is safe for concurrent use.
type Remembering struct {
	Spark
	store *cache.Store

	inUse sync.Mutex
	// pages are those last used, oldest first.
	pages []*page
}

// page holds one function's answers, by the mode and the call.
type page struct {
	name    string
	answers map[string][]model.Answer
	changed bool
}

// Remember wraps a Spark. The store may be nil.
func Remember(spark Spark, store *cache.Store) *Remembering {
	return &Remembering{Spark: spark, store: store}
}

// Ask implements Engine.
func (r *Remembering) Ask(ctx context.Context, calls []model.Case) ([]model.Answer, error) {
	r.inUse.Lock()
	defer r.inUse.Unlock()
	answers := make([]model.Answer, 0, len(calls))
	for len(calls) > 0 {
		run := slices.IndexFunc(calls, func(c model.Case) bool { return c.Function != calls[0].Function })
		if run < 0 {
			run = len(calls)
		}
		got, err := recall(r.page(calls[0].Function), calls[:run],
			func(c model.Case) string { return c.ANSI.String() + cases.Key(c) },
			func(fresh []model.Case) ([][]model.Answer, error) {
				answers, err := r.Spark.Ask(ctx, fresh)
				return slices.Collect(slices.Chunk(answers, 1)), err
			})
		if err != nil {
			return nil, err
		}
		answers, calls = append(answers, slices.Concat(got...)...), calls[run:]
	}
	return answers, nil
}

// Query implements Spark.
func (r *Remembering) Query(ctx context.Context, queries []Query) ([][]model.Answer, error) {
	r.inUse.Lock()
	defer r.inUse.Unlock()
	return recall(r.page(queriesPage), queries,
		func(q Query) string { return fmt.Sprintf("%t %q %q %s", q.ANSI, q.Settings, q.Setup, q.SQL) },
		func(fresh []Query) ([][]model.Answer, error) { return r.Spark.Query(ctx, fresh) })
}

// recall keeps no crash, hang or want of memory, which may have been the machine's.
func recall[Q any](p *page, questions []Q, keyOf func(Q) string, ask func([]Q) ([][]model.Answer, error)) ([][]model.Answer, error) {
	results := make([][]model.Answer, len(questions))
	var fresh []Q
	var positions []int
	for i, q := range questions {
		if results[i] = p.answers[keyOf(q)]; results[i] == nil {
			fresh, positions = append(fresh, q), append(positions, i)
		}
	}
	got, err := ask(fresh)
	for i, columns := range got {
		if results[positions[i]] = columns; columns[0].Failure == nil || columns[0].Failure.Kind == model.Raised {
			p.answers[keyOf(fresh[i])], p.changed = columns, true
		}
	}
	return results, err
}

func (r *Remembering) key(name string) string { return fmt.Sprint("answers ", r.Runtime(), name) }

func (r *Remembering) page(name string) *page {
	if at := slices.IndexFunc(r.pages, func(p *page) bool { return p.name == name }); at >= 0 {
		return r.pages[at]
	}
	if len(r.pages) == pagesInMemory {
		r.save(r.pages[0])
		r.pages = r.pages[1:]
	}
	p := &page{name: name, answers: map[string][]model.Answer{}}
	if packed := new(cache.Packed[map[string][]model.Answer]); r.store.Get(r.key(name), packed) {
		p.answers = packed.Unpack()
	}
	r.pages = append(r.pages, p)
	return p
}

func (r *Remembering) save(p *page) {
	if p.changed && r.store != nil {
		r.store.Put(r.key(p.name), cache.Pack(p.answers))
	}
}

// Close implements Engine.
func (r *Remembering) Close() error {
	for _, p := range r.pages {
		r.save(p)
	}
	return r.Spark.Close()
}
