// Package command runs an engine that speaks the JSON lines of docs/protocol.md.
package command

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/sql"
)

const protocolVersion = 1

var styles = map[string]sql.Style{"": sql.ForSpark, "spark": sql.ForSpark, "datafusion": sql.ForDataFusion}

// Greeting is what an engine says of itself.
type Greeting struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Dialect string `json:"dialect"`
	// Batch is the most queries that it takes in one array. At 0 it takes no arrays.
	Batch int `json:"batch"`
	// Nullability is set if its columns say whether they are nullable.
	Nullability bool        `json:"nullability"`
	Error       *wire.Error `json:"error"`
}

// Request is one query.
type Request struct {
	SQL      string            `json:"sql"`
	Settings map[string]string `json:"settings"`
	// Function is empty for a control query, and for one that only builds an argument.
	Function string `json:"function,omitempty"`
}

// Options say how to reach an engine.
type Options struct {
	worker.Spec
	// Via becomes model.Runtime.Via.
	Via string
	// Settings are the engine's own, and go with every query.
	Settings map[string]string
	// Translate, if set, turns Spark's settings into the engine's. It fails if one has no equal.
	Translate func(map[string]string) (map[string]string, error)
	// Interpret, if set, makes out what kind of error the engine reported for a call of a function.
	Interpret func(function string, reported *wire.Error)
	// Assignment is the format of the statement that sets a key to a value.
	Assignment string
}

// Transport puts requests to an engine. With a *worker.Death, it returns the responses that came before.
type Transport func(ctx context.Context, requests []Request) ([]wire.Response, error)

// Engine is an engine that takes SQL. It is not for concurrent use.
type Engine struct {
	options   Options
	greeting  Greeting
	transport Transport
	worker    worker.Worker
	// literals holds the engine's answer to each literal that was selected alone.
	literals map[string]model.Answer
}

// Open starts the command, and fails unless it answers a control query.
func Open(ctx context.Context, options Options) (*Engine, error) {
	e := &Engine{options: options, literals: map[string]model.Answer{}}
	e.worker, e.transport = worker.Worker{Spec: options.Spec, Greet: e.greet}, e.stream
	err := e.worker.Start(ctx)
	if err == nil {
		err = e.control(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Over is Open for an engine that is reached in some other way than JSON lines.
func Over(ctx context.Context, transport Transport, greeting Greeting, options Options) (*Engine, error) {
	e := &Engine{options: options, greeting: greeting, transport: transport, literals: map[string]model.Answer{}}
	return e, e.control(ctx)
}

func (e *Engine) greet(call worker.Caller) error {
	if err := call(map[string]int{"protocol": protocolVersion}, &e.greeting); err != nil {
		return err
	}
	switch _, known := styles[e.greeting.Dialect]; {
	case e.greeting.Error != nil:
		return fmt.Errorf("cannot start %s: %s", e.options.Name, e.greeting.Error.Message)
	case e.greeting.Name == "" || e.greeting.Version == "":
		return fmt.Errorf(`%s did not answer the greeting with its "name" and "version"`, e.options.Name)
	case !known:
		return fmt.Errorf("%s asks for the dialect %q; the known ones are spark and datafusion", e.options.Name, e.greeting.Dialect)
	}
	return nil
}

// control keeps an engine that fails at everything from passing for a divergent one.
func (e *Engine) control(ctx context.Context) error {
	settings, err := e.settings(model.Case{})
	if err != nil {
		return err
	}
	replies, err := e.transport(ctx, []Request{{SQL: wire.Control, Settings: settings}})
	if death, died := errors.AsType[*worker.Death](err); died {
		return fmt.Errorf("the control query got no answer from %s", death.Error())
	}
	if err != nil {
		return err
	}
	return replies[0].CheckControl(e.options.Name)
}

// Runtime implements oracle.Engine.
func (e *Engine) Runtime() model.Runtime {
	return model.Runtime{Name: e.greeting.Name, Version: e.greeting.Version, Via: e.options.Via}
}

// Close implements oracle.Engine.
func (e *Engine) Close() error { return e.worker.Close() }

// ReadsArrow reports whether the engine's SQL can spell Arrow's encodings and slices.
func (e *Engine) ReadsArrow() bool { return e.style() == sql.ForDataFusion }

func (e *Engine) style() sql.Style { return styles[e.greeting.Dialect] }

// put gives an answer for each request, and traces a death to the one that caused it.
func (e *Engine) put(ctx context.Context, requests []Request) ([]model.Answer, error) {
	var answers []model.Answer
	for batch := range slices.Chunk(requests, max(e.greeting.Batch, 1)) {
		got, err := worker.Trace(batch,
			func(asked []Request) ([]model.Answer, error) { return e.exchange(ctx, asked) },
			func(_ Request, death *worker.Death) model.Answer { return model.Answer{Failure: death.Failure()} })
		if err != nil {
			return nil, err
		}
		answers = append(answers, got...)
	}
	return answers, nil
}

func (e *Engine) exchange(ctx context.Context, asked []Request) (answers []model.Answer, err error) {
	replies, err := e.transport(ctx, asked)
	for i, reply := range replies {
		if reply.Error != nil && e.options.Interpret != nil {
			e.options.Interpret(asked[i].Function, reply.Error)
		}
		columns, err := reply.Answers()
		if err != nil {
			return nil, fmt.Errorf("cannot use the response of %s to %.200s: %w", e.options.Name, asked[i].SQL, err)
		}
		if !e.greeting.Nullability {
			columns[0].Nullable = model.Unestablished
		}
		answers = append(answers, columns[0])
	}
	return answers, err
}

func (e *Engine) stream(ctx context.Context, asked []Request) (replies []wire.Response, err error) {
	var message any = asked
	if len(asked) == 1 {
		message = asked[0]
	}
	err = e.worker.Stream(ctx, message, len(asked), func(line []byte) error {
		reply, err := readResponse(line)
		if err == nil {
			replies = append(replies, reply)
		}
		return err
	})
	return replies, err
}
