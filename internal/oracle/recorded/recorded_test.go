package recorded

import (
	"reflect"
	"strings"
	"testing"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/sql"
)

func TestARecordingGivesBackItsAnswersWithoutSparksText(t *testing.T) {
	call := func(text string) model.Case {
		return model.Case{Function: "/", Arguments: []model.Argument{{Type: "int", Values: []model.Value{sql.Scalar("int", text)}}}}
	}
	one := model.Answer{Type: "int", Values: []model.Value{sql.Scalar("int", "1")}}
	raised := model.Answer{Failure: &model.Failure{Kind: model.Raised, Phase: model.Execution, Message: "Spark's own words"}}
	function := &Function{Calls: []model.Case{call("1"), call("0")}, Answers: map[string][]model.Answer{"9.0.0": {one, one, raised, one}}}
	var archive strings.Builder
	if err := Write(&archive, Manifest{Releases: []string{"9.0.0"}}, map[string]*Function{"/": function}); err != nil {
		t.Fatal(err)
	}
	recording, _ := Open(archive.String())
	spark, _ := recording.Oracle("9.0.0")
	got, _ := spark.Ask(t.Context(), cases.InBothModes(append(recording.Calls("/"), call("2"))))
	hashed := model.Answer{Failure: &model.Failure{Kind: model.Raised, Phase: model.Execution, MessageHash: model.HashMessage("Spark's own words")}}
	if !reflect.DeepEqual(got[:4], []model.Answer{one, one, hashed, one}) || got[4].Failure.Kind != model.NotExercised {
		t.Errorf("got %v", got)
	}
	if _, err := recording.Oracle("8.0.0"); err == nil {
		t.Error("a release that was not recorded has an oracle")
	}
}

// A change to how calls are printed would orphan their answers: run make answers.
func TestTheBuiltinRecordingIsWholeAndItsCallsAreFound(t *testing.T) {
	recording := Builtin()
	catalog, _ := spark.Builtin(spark.Known().Baseline)
	if !reflect.DeepEqual(recording.Releases, spark.Known().Defaults) || recording.Manifest.Calls < 200_000 || len(builtin) > 20e6 ||
		len(recording.Omitted)*20 > len(catalog.Names()) {
		t.Errorf("%d bytes hold %+v", len(builtin), recording.Manifest)
	}
	for _, name := range catalog.Names() {
		calls, sheet := recording.Calls(name), recording.Sheet(name)
		if (len(calls) == 0) == (recording.Omitted[name] == "") {
			t.Errorf("%s has %d calls, and the reason %q", name, len(calls), recording.Omitted[name])
		}
		for i := 0; i < len(calls); i += 7 {
			if position, found := sheet.Find(calls[i]); !found || position != i {
				t.Fatalf("%s is not found", cases.Key(calls[i]))
			}
		}
	}
}
