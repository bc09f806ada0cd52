package probe

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

const (
	savedFormat = 1
	// maxSavedLine is the longest line of a saved run that is read, in bytes.
	maxSavedLine = 16 << 20
)

// savedCall is a line of a saved run, after the first.
type savedCall struct {
	Function string            `json:"function"`
	SQL      string            `json:"sql"`
	ANSI     model.Flag        `json:"ansi"`
	Settings map[string]string `json:"settings,omitempty"`
	Answer   model.Answer      `json:"answer"`
}

// Saver writes an engine's answers as JSON lines. It is safe for concurrent use, and nil saves nothing.
type Saver struct {
	writing sync.Mutex
	encoder *json.Encoder
}

// NewSaver writes the first line.
func NewSaver(w io.Writer, run model.SavedRun) (*Saver, error) {
	s := &Saver{encoder: json.NewEncoder(w)}
	s.encoder.SetEscapeHTML(false)
	run.Format = savedFormat
	return s, s.encoder.Encode(run)
}

func (s *Saver) add(calls []model.Case, answers []model.Answer) error {
	if s == nil {
		return nil
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	for i, c := range calls {
		answer := answers[i]
		if answer.Failure != nil && answer.Failure.Kind == model.NotExercised {
			continue
		}
		query, _ := sql.Call(c)
		if err := s.encoder.Encode(savedCall{c.Function, query, c.ANSI, c.Settings, Repeatable(c, answer)}); err != nil {
			return fmt.Errorf("cannot save the run: %w", err)
		}
	}
	return nil
}

// Saved is a run that was read back.
type Saved struct {
	run   model.SavedRun
	calls map[string]savedCall
}

// ReadSaved reads what a Saver wrote. The name is for its errors.
func ReadSaved(name string, r io.Reader) (*Saved, error) {
	saved := &Saved{calls: map[string]savedCall{}}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxSavedLine)
	number := 0
	for lines.Scan() {
		number++
		if err := saved.read(bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, number+1, err)
	}
	if saved.run.Format == 0 {
		return nil, fmt.Errorf("%s is empty", name)
	}
	return saved, nil
}

func (s *Saved) read(line []byte) error {
	var call savedCall
	switch {
	case len(line) == 0:
	case s.run.Format == 0:
		if json.Unmarshal(line, &s.run) != nil || s.run.Format == 0 {
			return errors.New("this is no run that 'probe --save' wrote")
		}
		if s.run.Format != savedFormat {
			return fmt.Errorf("the run has format %d, and this sparkaudit reads %d", s.run.Format, savedFormat)
		}
	case json.Unmarshal(line, &call) != nil || call.SQL == "":
		return errors.New("the line is no call with its answer")
	default:
		s.calls[fmt.Sprint(call.SQL, call.ANSI, call.Settings)] = call
	}
	return nil
}

// movementKinds are in order of weight.
var movementKinds = []string{"result", "type", "error-class", "rendering"}

// CompareRuns gives, for each function and kind of movement, the shortest call that moved.
func CompareRuns(before, after *Saved) *model.RunComparison {
	comparison := &model.RunComparison{SchemaVersion: model.SchemaVersion, Before: before.run, After: after.run, Movements: []model.MovedCall{}}
	var moved []model.MovedCall
	for _, key := range slices.Sorted(maps.Keys(before.calls)) {
		was := before.calls[key]
		now, shared := after.calls[key]
		if !shared {
			continue
		}
		comparison.Shared++
		if kind := movement(was.Function, was.Answer, now.Answer); kind != "" {
			moved = append(moved, model.MovedCall{
				Function: was.Function, Kind: kind, SQL: was.SQL, ANSI: was.ANSI, Settings: was.Settings, Before: was.Answer, After: now.Answer,
			})
		}
	}
	comparison.Unshared = len(before.calls) + len(after.calls) - 2*comparison.Shared
	slices.SortStableFunc(moved, func(a, b model.MovedCall) int {
		return cmp.Or(cmp.Compare(slices.Index(movementKinds, a.Kind), slices.Index(movementKinds, b.Kind)),
			cmp.Compare(a.Function, b.Function), cmp.Compare(len(a.SQL), len(b.SQL)))
	})
	for _, group := range model.GroupBy(moved, func(m model.MovedCall) string { return m.Kind + m.Function }) {
		group[0].Calls = len(group)
		comparison.Movements = append(comparison.Movements, group[0])
	}
	return comparison
}

// movement calls it a rendering where only the spelling of a value, a type or a message moved.
func movement(function string, was, now model.Answer) string {
	failed := was.Failure != nil
	switch {
	case !sameResult(function, was, now) || failed && was.Failure.Kind != now.Failure.Kind:
		return "result"
	case failed && (was.Failure.Class != now.Failure.Class || was.Failure.SQLState != now.Failure.SQLState):
		return "error-class"
	case failed && was.Failure.Message != now.Failure.Message:
		return "rendering"
	case failed:
	case !SameType(was.Type, now.Type) || was.Nullable != now.Nullable:
		return "type"
	case was.Type != now.Type || fmt.Sprint(was.Values) != fmt.Sprint(now.Values):
		return "rendering"
	}
	return ""
}
