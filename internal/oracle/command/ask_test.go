package command

import (
	"testing"

	"sparkaudit/internal/model"
)

func TestOnlyACrashOfAnArgumentExplainsACrash(t *testing.T) {
	for _, test := range []struct {
		argument, call model.FailureKind
		want           bool
	}{
		{model.Raised, model.Raised, true}, {model.Panicked, model.Panicked, true}, {model.Raised, model.NotImplemented, false},
		{model.Raised, model.Panicked, false}, {model.NotExercised, model.Panicked, false},
	} {
		if explains(&model.Failure{Kind: test.argument}, &model.Failure{Kind: test.call}) != test.want {
			t.Errorf("%+v", test)
		}
	}
}
