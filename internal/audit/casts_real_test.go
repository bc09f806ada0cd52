//go:build real

package audit

import (
	"slices"
	"strings"
	"testing"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/scala"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

// For each set of types that a parameter of Spark's has, every cast that the
// table predicts must get through analysis, in both modes.
func TestRealImplicitCasts(t *testing.T) {
	index, err := scala.Index(realinput.SparkTree(t, realBaseline), &syntax.Shared{})
	if err != nil {
		t.Fatal(err)
	}
	var questions []realinput.Question
	var tried [][]model.Type
	for _, function := range index.Functions {
		if function.Kind != model.Scalar || function.ImplicitCasts != model.Yes || len(function.Signatures) != 1 || len(function.Signatures[0].Parameters) != 1 {
			continue
		}
		parameter := function.Signatures[0].Parameters[0]
		if slices.ContainsFunc(tried, func(types []model.Type) bool { return slices.Equal(types, parameter.Types) }) {
			continue
		}
		tried = append(tried, parameter.Types)
		for _, from := range castTo(parameter.Types) {
			value, _ := sampleOf(from)
			query, _ := sql.Call(model.Case{Function: function.Name, Arguments: []model.Argument{constantArgument(model.Value{Type: value.Type, Null: true})}})
			questions = append(questions, realinput.Question{SQL: query, ANSI: true}, realinput.Question{SQL: query})
		}
	}
	if len(questions) < 100 {
		t.Fatalf("only %d questions", len(questions))
	}
	for i, answer := range realinput.AskSpark(t, realBaseline, questions) {
		if answer.Error != "" {
			t.Errorf("%s, ANSI %t: %s", questions[i].SQL, questions[i].ANSI, strings.TrimSpace(answer.Message))
		}
	}
	t.Logf("%d queries over %d sets of types", len(questions), len(tried))
}
