package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
)

// response is read with more care than one from sparkaudit's own workers needs.
type response struct{ wire.Response }

var reportable = []model.FailureKind{model.Raised, model.Panicked, model.NotImplemented, model.NotExercised}

// UnmarshalJSON takes JSON's numbers and booleans for their text.
func (r *response) UnmarshalJSON(line []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&r.Response); err != nil {
		return err
	}
	for _, row := range r.Rows {
		spell(row)
	}
	switch {
	case r.Error == nil && (r.Rows == nil || len(r.Columns) != 1 || r.Columns[0].Name == ""):
		return errors.New(`it needs "error", or else "rows" and one entry with a "type" in "columns"`)
	case r.Error != nil && r.Error.Kind != "" && !slices.Contains(reportable, r.Error.Kind):
		return fmt.Errorf("the kind of an error is one of %v", reportable)
	}
	return nil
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
