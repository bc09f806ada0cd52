//go:build real

package live

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/pyspark"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/survey"
)

// The answers were recorded by the oracle's short way through Spark, and are checked here by the whole way.
func TestRealRecordedAnswersAreSparks(t *testing.T) {
	const sample = 150
	for seed, release := range realinput.Releases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			catalog, _ := spark.Builtin(release)
			recording, _ := recorded.Builtin().Oracle(release)
			random, names := rand.New(rand.NewPCG(uint64(seed), 0)), catalog.Names()
			var calls []model.Case
			var want []model.Answer
			for len(calls) < sample {
				all := cases.InBothModes(recorded.Builtin().Calls(names[random.IntN(len(names))]))
				if len(all) == 0 {
					continue
				}
				c := all[random.IntN(len(all))]
				if answers, _ := recording.Ask(t.Context(), []model.Case{c}); probe.Binding(answers[0]) {
					calls, want = append(calls, c), append(want, answers[0])
				}
			}
			session, err := pyspark.Open(t.Context(), pyspark.Options{Python: realinput.PySpark(t, release), Release: release, Plain: true})
			if err != nil {
				t.Fatal(err)
			}
			defer session.Close()
			got, err := session.Ask(t.Context(), calls)
			if err != nil {
				t.Fatal(err)
			}
			for i, c := range calls {
				if answer := probe.Repeatable(c, got[i]); len(probe.Compare(c, want[i], answer)) > 0 || answer.Outcome().ErrorClass != want[i].Outcome().ErrorClass {
					t.Errorf("%s (ANSI %s): recorded %s, and Spark gives %s", cases.Key(c), c.ANSI, want[i].Typed(), answer.Typed())
				}
			}
		})
	}
}

func TestRealAnotherReleaseIsRefused(t *testing.T) {
	run(t, 3, "verify", "abs", "--impl", realinput.DataFusion(t, "55.0.0"), "--oracle", "pyspark:"+realinput.PySpark(t, "3.5.8"))
}

// A probe also makes columns of constant calls, so this checks more than the recording.
func TestRealProbingSparkItselfFindsNothing(t *testing.T) {
	catalog, _ := spark.Builtin("4.2.0")
	recording, _ := recorded.Builtin().Oracle("4.2.0")
	session, err := pyspark.Open(t.Context(), pyspark.Options{Python: realinput.PySpark(t, "4.2.0")})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	names := []string{"shiftleft", "printf", "reflect", "uniform", "shuffle", "aes_encrypt", "map", "to_date", "date_add", "instr", "levenshtein"}
	if listed := os.Getenv("PROBE_FUNCTIONS"); listed == "all" {
		names = catalog.Names()
	} else if listed != "" {
		names = strings.Fields(listed)
	}
	sources := survey.Sources{Baseline: catalog}
	probing := probe.Run{Oracle: recording, Engines: []oracle.Engine{session}}
	description, findings, err := probing.Probe(t.Context(), sources.Probed(t.Context(), names, recording, false))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		t.Errorf("%s %s: %s: %s", f.Function, f.Rule, f.SQL, f.Message)
	}
	compared := 0
	for _, function := range description.Functions {
		compared += function.Compared
	}
	if t.Logf("%d calls were compared", compared); compared < 100*len(names) {
		t.Error("that is too few")
	}
}
