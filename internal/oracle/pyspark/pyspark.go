// Package pyspark asks the real Spark that a PySpark package holds.
package pyspark

import (
	"context"
	"encoding/json"
	"fmt"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
)

// Options choose a Spark.
type Options struct {
	// Python is an interpreter that has PySpark.
	Python string
	// Release is the version that the session must report. Empty accepts any.
	Release string
	// Limits default to 30 s and 3 GB. A call is given up after a sixth of that time on the processor.
	Limits worker.Limits
	// Plain sends each query through the whole of Spark, as spark.sql(q).collect() does.
	Plain bool
}

// Spark is a local session. It is not for concurrent use.
type Spark struct {
	worker  worker.Worker
	version string
	plain   bool
}

type request struct {
	wire.Session
	Queries []query `json:"queries"`
	Plain   bool    `json:"plain,omitempty"`
}

// Open starts Spark, and checks its version and a control query.
func Open(ctx context.Context, options Options) (*Spark, error) {
	spec, err := launch(ctx, options)
	if err != nil {
		return nil, err
	}
	s := &Spark{plain: options.Plain}
	s.worker = worker.Worker{Spec: spec, Greet: func(call worker.Caller) error {
		var hello struct{ Version string }
		if err := call(catalyst(), &hello); err != nil {
			return err
		}
		if s.version = hello.Version; options.Release != "" && s.version != options.Release {
			return fmt.Errorf("%s runs Spark %s, but the release asked for is %s", options.Python, s.version, options.Release)
		}
		var control wire.Response
		if err := call(request{Session: wire.Question{}.Session(), Queries: []query{{SQL: wire.Control}}, Plain: s.plain}, &control); err != nil {
			return err
		}
		return control.CheckControl("Spark " + s.version)
	}}
	if err := s.worker.Start(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Runtime implements oracle.Engine.
func (s *Spark) Runtime() model.Runtime {
	return model.Runtime{Name: "spark", Version: s.version, Via: "pyspark"}
}

// Script implements oracle.Engine.
func (s *Spark) Script(c model.Case) string { return wire.Script(c) }

// Close implements oracle.Engine.
func (s *Spark) Close() error { return s.worker.Close() }

// Ask implements oracle.Engine.
func (s *Spark) Ask(ctx context.Context, cases []model.Case) ([]model.Answer, error) {
	return s.asker(ctx).Ask(cases)
}

// Query implements oracle.Spark.
func (s *Spark) Query(ctx context.Context, queries []oracle.Query) ([][]model.Answer, error) {
	return s.asker(ctx).Query(queries)
}

func (s *Spark) asker(ctx context.Context) wire.Asker {
	return func(session wire.Session, questions []wire.Question) ([][]model.Answer, error) {
		return worker.Trace(questions, func(batch []wire.Question) (results [][]model.Answer, err error) {
			r := request{Session: session, Plain: s.plain}
			for _, q := range batch {
				if catalyst().cover(s.version) {
					r.Queries = append(r.Queries, inParts(q))
				} else {
					r.Queries = append(r.Queries, query{SQL: q.SQL})
				}
			}
			err = s.worker.Stream(ctx, r, len(batch), func(line []byte) error {
				var response wire.Response
				if err := json.Unmarshal(line, &response); err != nil {
					return err
				}
				answers, err := response.Answers()
				results = append(results, answers)
				return err
			})
			return results, err
		}, wire.Died)
	}
}
