package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
)

var reportable = []model.FailureKind{model.Raised, model.Panicked, model.NotImplemented, model.NotExercised}

// readResponse takes more care than a response from sparkaudit's own workers needs.
func readResponse(line []byte) (r wire.Response, err error) {
	switch err = json.Unmarshal(line, &r); {
	case err != nil:
	case r.Error == nil && (r.Rows == nil || len(r.Columns) != 1 || r.Columns[0].Name == ""):
		err = errors.New(`it needs "error", or else "rows" and one entry with a "type" in "columns"`)
	case r.Error != nil && r.Error.Kind != "" && !slices.Contains(reportable, r.Error.Kind):
		err = fmt.Errorf("the kind of an error is one of %v", reportable)
	}
	return r, err
}
