package worker

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// startTime is the least time that a child gets to answer its greeting.
	startTime = 2 * time.Minute
	// maxDeaths is how many requests in a row may kill a child before it counts as dead.
	maxDeaths = 50
)

// protocolError is a response that makes no sense. It is never evidence about a call.
type protocolError struct{ error }

func (e protocolError) Unwrap() error { return e.error }

// Caller sends one request as a line of JSON, and decodes one line into the response.
type Caller func(request, response any) error

// Worker is a child that speaks JSON lines. It starts on first use, and again after a death.
// It is not for concurrent use.
type Worker struct {
	Spec
	// Greet, if set, runs on each new child: it configures it and puts a control query.
	Greet func(call Caller) error

	process *process
	deaths  int
}

// Start makes sure that a child is running. Its error is never a *Death.
func (w *Worker) Start(ctx context.Context) error {
	if err := context.Cause(ctx); err != nil || w.process != nil {
		return err
	}
	p, err := start(w.Spec)
	if err != nil {
		return err
	}
	if w.Greet != nil {
		limits := Limits{Time: max(w.Time, startTime), Memory: w.Memory}
		err = w.Greet(func(request, response any) error {
			return p.exchange(ctx, limits, request, 1, into(response))
		})
	}
	if err != nil {
		p.stop()
		if death, died := errors.AsType[*Death](err); died {
			return fmt.Errorf("cannot start %s", death.Error())
		}
		return err
	}
	w.process = p
	return nil
}

// Call sends one request and decodes one response. If the error is a *Death, the next call starts
// a new child. Any other error means that the engine is of no more use.
func (w *Worker) Call(ctx context.Context, request, response any) error {
	return w.Stream(ctx, request, 1, into(response))
}

// Stream is Call for a request that gets several lines, each within the time limit. A line is
// valid only until receive returns.
func (w *Worker) Stream(ctx context.Context, request any, lines int, receive func(line []byte) error) error {
	if err := w.Start(ctx); err != nil {
		return err
	}
	w.process.stderr.reset()
	err := w.process.exchange(ctx, w.Limits, request, lines, func(line []byte) error {
		w.deaths = 0
		return receive(line)
	})
	if err != nil {
		_ = w.Close()
	}
	if death, died := errors.AsType[*Death](err); died {
		if w.deaths++; w.deaths >= maxDeaths {
			return fmt.Errorf("%d requests in a row got no answer from %s", w.deaths, death.Error())
		}
	}
	return err
}

// Running reports whether there is a child, which a request would otherwise start.
func (w *Worker) Running() bool { return w.process != nil }

// Close kills the child and its descendants, and removes its scratch directory.
func (w *Worker) Close() error {
	if w.process != nil {
		w.process.stop()
		w.process = nil
	}
	return nil
}

func into(response any) func([]byte) error {
	return func(line []byte) error { return json.Unmarshal(line, response) }
}

func (p *process) exchange(ctx context.Context, limits Limits, request any, lines int, receive func([]byte) error) error {
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	var progress atomic.Bool
	return p.watch(ctx, limits, &progress, func() error {
		if _, err := p.stdin.Write(append(data, '\n')); err != nil {
			return err
		}
		for range lines {
			line, err := p.readLine()
			if err != nil {
				return err
			}
			if err := receive(line); err != nil {
				return protocolError{fmt.Errorf("cannot use the response %.200q: %w", line, err)}
			}
			progress.Store(true)
		}
		return nil
	})
}

// readLine gives the next line that is not blank.
func (p *process) readLine() ([]byte, error) {
	var line []byte
	for {
		part, err := p.reader.ReadSlice('\n')
		switch line = append(line, part...); {
		case len(line) > maxResponse:
			return nil, errTooLong
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return nil, err
		case len(bytes.TrimSpace(line)) > 0:
			return bytes.TrimSpace(line), nil
		}
	}
}

// Trace answers a batch of questions, although some may kill the child. With a *Death, ask returns
// the answers that it got before it, if it can tell. The questions from there on are then put one
// at a time, and dead gives the answer to one that kills the child when it is asked alone.
func Trace[Q, A any](questions []Q, ask func([]Q) ([]A, error), dead func(Q, *Death) A) ([]A, error) {
	answers := make([]A, 0, len(questions))
	size := len(questions)
	// The questions before this index were in a batch that died, for a cause not yet found.
	suspects := 0
	for len(answers) < len(questions) {
		next := len(answers)
		if next < suspects {
			size = 1
		}
		batch := questions[next:min(next+size, len(questions))]
		got, err := ask(batch)
		death, died := errors.AsType[*Death](err)
		switch {
		case err != nil && !died:
			return nil, err
		case died && len(batch) == 1:
			// Fatal questions come in runs, so batches grow again only by degrees.
			answers, suspects, size = append(answers, dead(batch[0], death)), 0, 1
		case died:
			answers, suspects = append(answers, got[:min(len(got), len(batch)-1)]...), next+len(batch)
		case len(got) != len(batch):
			return nil, fmt.Errorf("the engine gave %d answers to %d questions", len(got), len(batch))
		default:
			answers, size = append(answers, got...), min(2*size, len(questions))
		}
	}
	return answers, nil
}
