package probe

import (
	"encoding/json"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
)

// FuzzResponseSurvivesSaving takes whatever an engine may send through a saved run and back.
func FuzzResponseSurvivesSaving(f *testing.F) {
	f.Add(`{"columns": [{"type": "decimal(3,2)", "nullable": false}], "rows": [["1.50"], [null]]}`)
	f.Add(`{"columns": [{"type": "map<date,array<binary>>", "members": [{"type": "date"}, {"type": "array<binary>", "members": [{"type": "binary"}]}]}], "rows": [[[1, [{"base64": "AA=="}]]]]}`)
	f.Add(`{"columns": [{"type": "timestamp"}, {"type": "interval day to second"}, {"type": "double"}], "rows": [[-1, 5, "NaN"]]}`)
	f.Add(`{"error": {"kind": "error", "phase": "execution", "class": "X", "message": "m"}}`)
	f.Fuzz(func(t *testing.T, line string) {
		_, _ = ReadSaved("", strings.NewReader(line))
		var response wire.Response
		if json.Unmarshal([]byte(line), &response) != nil {
			return
		}
		answers, _ := response.Answers()
		for _, answer := range answers {
			var file strings.Builder
			saver, err := NewSaver(&file, model.SavedRun{})
			if err == nil {
				err = saver.add([]model.Case{{Function: "pi"}}, []model.Answer{answer})
			}
			saved, unread := ReadSaved("run", strings.NewReader(file.String()))
			if err != nil || unread != nil {
				t.Fatal(err, unread)
			}
			if moved := CompareRuns(saved, saved).Movements; len(moved) > 0 {
				t.Errorf("a run differs from itself: %+v", moved)
			}
		}
	})
}
