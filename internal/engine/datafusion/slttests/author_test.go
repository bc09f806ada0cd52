package slttests

import (
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

func TestNoRecordExpectsAFloatThatTheRunnerShowsAsZero(t *testing.T) {
	for text, want := range map[string]bool{"0": true, "1.5": true, "5e-324": false} {
		values := []model.Value{sql.Scalar("double", text)}
		call := model.Case{Function: "abs", Arguments: []model.Argument{{Type: "double", Values: values}}}
		if record, ok := (Author{}).Record(model.Draft{Case: call, Spark: model.Answer{Type: "double", Values: values}}); ok != want {
			t.Errorf("%s gives %t:\n%s", text, ok, record)
		}
	}
}
