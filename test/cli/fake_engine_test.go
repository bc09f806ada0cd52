package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/recorded"
)

// fakeEngine speaks docs/protocol.md. It gives Spark's recorded answers to functions
// of integers, but for the faults that its arguments name, which concern -7.
func fakeEngine() {
	spark, _ := recorded.Builtin().Oracle("4.2.0")
	lines, out := bufio.NewScanner(os.Stdin), json.NewEncoder(os.Stdout)
	lines.Scan()
	_ = out.Encode(map[string]any{"name": "fake", "version": "1." + strings.Join(os.Args[1:], ".")})
	for lines.Scan() {
		var request struct {
			SQL, Function string
			Settings      map[string]string
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		_ = out.Encode(fakeAnswer(spark, request.Function, oracle.Query{SQL: request.SQL, ANSI: request.Settings["spark.sql.ansi.enabled"] == "true"}))
	}
}

func fakeAnswer(spark oracle.Spark, function string, query oracle.Query) map[string]any {
	has := func(fault string) bool { return slices.Contains(os.Args[1:], fault) }
	failure := func(kind, phase string) map[string]any {
		return map[string]any{"error": map[string]any{"kind": kind, "phase": phase, "message": ""}}
	}
	struck := query.SQL == "SELECT "+function+"(-7)"
	switch {
	case has("dead"):
		return failure("error", "analysis")
	case function == "":
		return map[string]any{"columns": []any{map[string]any{"type": "int"}}, "rows": [][]any{{42}}}
	case function != "bit_count":
		return failure("not-implemented", "analysis")
	case struck && has("crash"):
		os.Exit(9)
	case struck && has("hang"):
		time.Sleep(time.Hour)
	}
	results, _ := spark.Query(context.Background(), []oracle.Query{query})
	answer := results[0][0]
	if answer.Failure != nil {
		return failure(string(answer.Failure.Kind), string(answer.Failure.Phase))
	}
	rows := [][]any{}
	for _, v := range answer.Values {
		switch {
		case v.Null:
			rows = append(rows, []any{nil})
		case struck && has("wrong"):
			rows = append(rows, []any{0})
		default:
			rows = append(rows, []any{v.Text})
		}
	}
	return map[string]any{"columns": []any{map[string]any{"type": answer.Type}}, "rows": rows}
}
