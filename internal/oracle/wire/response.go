// Package wire is what passes between sparkaudit and its workers for Spark and its look-alikes.
// The workers send values as the engine holds them, and all their spelling is done here.
package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/rules"
)

// MaxResult is the most bytes and items that a worker sends for one query.
const MaxResult = 64 << 10

// Response is a worker's answer to one query.
type Response struct {
	// Columns are known once the query has been analysed.
	Columns []Type `json:"columns"`
	Rows    Rows   `json:"rows"`
	Error   *Error `json:"error"`
}

// Rows are cells as Type.value reads them.
type Rows [][]any

// UnmarshalJSON takes JSON's numbers and booleans for their text.
func (r *Rows) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode((*[][]any)(r))
	for _, row := range *r {
		spell(row)
	}
	return err
}

func spell(cells []any) {
	for i, cell := range cells {
		switch cell := cell.(type) {
		case json.Number, bool:
			cells[i] = fmt.Sprint(cell)
		case []any:
			spell(cell)
		}
	}
}

// Error is an exception as the worker caught it.
type Error struct {
	// Kind is empty for an ordinary error.
	Kind     model.FailureKind `json:"kind"`
	Class    string            `json:"class"`
	SQLState string            `json:"sqlstate"`
	Phase    model.Stage       `json:"phase"`
	Message  string            `json:"message"`
}

// setup is the phase in which a worker applies settings and makes views.
const setup model.Stage = "setup"

var classPrefix = rules.Pattern(`^\[([A-Z_][A-Z0-9_.]+)\] ?`)

// Failure takes the class, the SQLSTATE and the query's context out of the message.
func (e *Error) Failure() *model.Failure {
	f := &model.Failure{Kind: e.Kind, Class: e.Class, SQLState: e.SQLState, Phase: e.Phase}
	message, _, _ := strings.Cut(strings.TrimSpace(e.Message), "\n")
	if match := classPrefix().FindStringSubmatch(message); match != nil {
		f.Class, message = match[1], message[len(match[0]):]
	}
	if at := strings.LastIndex(message, " SQLSTATE: "); at >= 0 && len(message) >= at+len(" SQLSTATE: 00000") {
		f.SQLState, message = message[at+len(" SQLSTATE: "):][:5], message[:at]
	}
	f.Message = strings.TrimSpace(message)
	switch {
	case e.Phase == setup:
		return Unasked("its settings or views were refused: " + f.Message).Failure
	case f.Kind == "":
		f.Kind = model.Raised
	case f.Kind == model.Hung:
		f.Class, f.Message = "", "gave no answer in time"
	}
	return f
}

// Unasked is the answer to a call that was never put to the function.
func Unasked(reason string) model.Answer {
	return model.Answer{Failure: &model.Failure{Kind: model.NotExercised, Message: reason}}
}

// Answers gives an answer for each column, or a single one that has a Failure.
func (r *Response) Answers() ([]model.Answer, error) {
	answers := make([]model.Answer, len(r.Columns))
	for i, column := range r.Columns {
		answers[i] = model.Answer{Type: column.Name, Nullable: model.FlagOf(column.Nullable)}
	}
	if r.Error != nil {
		if len(answers) != 1 {
			answers = make([]model.Answer, 1)
		}
		answers[0].Failure = r.Error.Failure()
		return answers, nil
	}
	if len(answers) == 0 {
		return []model.Answer{Unasked("the statement has no result")}, nil
	}
	for _, row := range r.Rows {
		if len(row) != len(answers) {
			return nil, fmt.Errorf("a row has %d values for %d columns", len(row), len(answers))
		}
		for i, cell := range row {
			value, err := r.Columns[i].value(cell)
			if err != nil {
				return nil, err
			}
			answers[i].Values = append(answers[i].Values, value)
		}
	}
	return answers, nil
}

// Died is the answer to a question that cost the worker its life.
func Died(_ Question, death *worker.Death) []model.Answer {
	return []model.Answer{{Failure: death.Failure()}}
}

// Control is a query that every working engine answers.
const Control = "SELECT 40 + 2"

// CheckControl fails unless this is the right answer to Control.
func (r *Response) CheckControl(engine string) error {
	switch {
	case r.Error != nil:
		return fmt.Errorf("%s failed the control query %s: %s", engine, Control, r.Error.Failure().Message)
	case fmt.Sprint(r.Rows) != "[[42]]":
		return fmt.Errorf("%s answered the control query %s with %.80v", engine, Control, r.Rows)
	}
	return nil
}
