//go:build measure

package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"sparkaudit/internal/cases"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/pyspark"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/spark"
)

const loop = `
import json, sys, time
from pyspark.sql import SparkSession
spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").config("spark.sql.timeType.enabled", "true").getOrCreate()
def run(queries):
    for query in queries:
        try:
            spark.sql(query).collect()
        except Exception:
            pass
queries = json.load(sys.stdin)
run(queries[:100])
start = time.time()
run(queries[100:])
print(len(queries[100:]) / (time.time() - start))
`

// mix draws recorded calls of all functions, with ANSI on. Every fifth is an error.
func mix(t *testing.T, size int) (calls []model.Case) {
	catalog, _ := spark.Builtin("4.2.0")
	recording, _ := recorded.Builtin().Oracle("4.2.0")
	random := rand.New(rand.NewPCG(1, 0))
	pools := map[bool][]model.Case{}
	for _, name := range catalog.Names() {
		all := recorded.Builtin().Calls(name)
		for i := range all {
			all[i].ANSI = model.Yes
		}
		answers, _ := recording.Ask(t.Context(), all)
		for i, answer := range answers {
			if probe.Binding(answer) && len(all[i].Settings) == 0 {
				pools[answer.Failure != nil] = append(pools[answer.Failure != nil], all[i])
			}
		}
	}
	for i := range size {
		pool := pools[i%5 == 0]
		calls = append(calls, pool[random.IntN(len(pool))])
	}
	return calls
}

func TestBenchOracle(t *testing.T) {
	const warmUp, timed, compared, looped = 2000, 20000, 2000, 500
	calls := mix(t, warmUp+timed)
	ask := func(plain bool, batches ...[]model.Case) (answers []model.Answer, perSecond float64) {
		session, err := pyspark.Open(t.Context(), pyspark.Options{Python: realinput.PySpark(t, "4.2.0"), Plain: plain})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		for _, batch := range batches {
			start := time.Now()
			if answers, err = session.Ask(t.Context(), batch); err != nil {
				t.Fatal(err)
			}
			perSecond = float64(len(batch)) / time.Since(start).Seconds()
		}
		return answers, perSecond
	}
	quick, rate := ask(false, calls[:warmUp], calls[warmUp:])
	calls = calls[warmUp:]
	whole, _ := ask(true, calls[:compared])
	differing := 0
	for i, answer := range whole {
		if len(probe.Compare(calls[i], answer, quick[i])) > 0 || answer.Outcome().ErrorClass != quick[i].Outcome().ErrorClass {
			differing++
			t.Errorf("%s: %s, and through the whole of Spark %s", cases.Key(calls[i]), quick[i].Typed(), answer.Typed())
		}
	}
	var queries []string
	for _, c := range calls[:looped] {
		queries = append(queries, cases.Key(c))
	}
	input, _ := json.Marshal(queries)
	python := realinput.SparkCommand(t.Context(), t, "4.2.0", "-c", loop)
	python.Stdin = strings.NewReader(string(input))
	out, err := python.Output()
	var loopRate float64
	if _, unread := fmt.Sscan(string(out), &loopRate); err != nil || unread != nil {
		t.Fatal(err, unread)
	}
	fmt.Printf("The oracle answers %.0f calls a second, and the loop %.1f: %.0f times as many. %d of %d answers differ.\n",
		rate, loopRate, rate/loopRate, differing, compared)
}
