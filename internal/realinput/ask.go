package realinput

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

//go:embed ask_spark.py
var askScript string

// Question is a query with the mode and the settings to run it under. The time zone is UTC unless it is set.
type Question struct {
	SQL      string            `json:"sql"`
	ANSI     bool              `json:"ansi"`
	Settings map[string]string `json:"settings"`
}

// Answer is what Spark made of a question.
type Answer struct {
	// Error is the error's class, or the exception's name where it has none. It is empty on success.
	Error   string `json:"error"`
	Message string `json:"message"`
	// Types has each column's type.
	Types []string `json:"types"`
	// Rows are shown as in Spark's golden files, with tabs between the cells, but are not sorted.
	Rows []string `json:"rows"`
}

// AskSpark runs the questions in order, in one session of a real Spark release.
func AskSpark(t testing.TB, release string, questions []Question) []Answer {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("asking Spark %s: %v", release, err)
		}
	}
	dir := t.TempDir()
	in, out := filepath.Join(dir, "questions.json"), filepath.Join(dir, "answers.json")
	data, err := json.Marshal(append([]Question{}, questions...))
	check(err)
	check(os.WriteFile(in, data, 0o600))
	if log, err := SparkCommand(t.Context(), t, release, "-c", askScript, in, out).CombinedOutput(); err != nil {
		t.Fatalf("asking Spark %s: %v\n%s", release, err, log[max(0, len(log)-4000):])
	}
	data, err = os.ReadFile(out)
	check(err)
	var answers []Answer
	check(json.Unmarshal(data, &answers))
	return answers
}
