// Package dataframe runs a PySpark look-alike through its DataFrame API.
package dataframe

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
)

//go:embed worker.py
var workerSource string

// Options choose a package.
type Options struct {
	Python, Module string
	// Declared has the parameters of PySpark's own functions, which say how each takes its arguments.
	Declared map[string][]model.PythonParameter
	Settings map[string]string
	Limits   worker.Limits
}

// Engine is a running package. It is not for concurrent use.
type Engine struct {
	options Options
	worker  worker.Worker
	version string
}

type request struct {
	program
	Settings map[string]string `json:"settings"`
}

// Open imports the package in a child process, and fails unless it answers a control query.
func Open(ctx context.Context, options Options) (*Engine, error) {
	e := &Engine{options: options}
	e.worker = worker.Worker{
		Spec: worker.Spec{
			Name: options.Module, Argv: []string{options.Python, "worker.py"}, Files: map[string]string{"worker.py": workerSource},
			Limits: options.Limits, Env: []string{"TZ=UTC", "RUST_BACKTRACE=0", "SPARK_LOCAL_IP=127.0.0.1", "PYSPARK_PYTHON=" + options.Python},
		},
		Greet: func(call worker.Caller) error {
			var hello struct{ Version string }
			var control wire.Response
			if err := call(map[string]any{"module": options.Module, "settings": options.Settings}, &hello); err != nil {
				return err
			}
			e.version = hello.Version
			echo := program{Rows: "[(42,)]", Schema: `T.StructType([T.StructField("c0", T.LongType())])`, Step: `select(F.col("c0").alias("r"))`}
			if err := call(request{echo, e.settings(model.Case{})}, &control); err != nil {
				return err
			}
			return control.CheckControl(options.Module)
		},
	}
	if err := e.worker.Start(ctx); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Engine) settings(c model.Case) map[string]string {
	settings := map[string]string{}
	maps.Copy(settings, e.options.Settings)
	maps.Copy(settings, wire.SettingsOf(c))
	return settings
}

// Runtime implements oracle.Engine.
func (e *Engine) Runtime() model.Runtime {
	return model.Runtime{Name: e.options.Module, Version: e.version, Via: "dataframe"}
}

// Close implements oracle.Engine.
func (e *Engine) Close() error { return e.worker.Close() }

// Script implements oracle.Engine. It takes F, T and spark for the functions, the types and a session.
func (e *Engine) Script(c model.Case) string {
	p, err := write(c, e.options.Declared)
	if err != nil {
		return ""
	}
	var script strings.Builder
	settings := e.settings(c)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(&script, "spark.conf.set(%s, %s);\n", quote(key), quote(settings[key]))
	}
	return script.String() + fmt.Sprintf("spark.createDataFrame(%s, %s).%s.collect()", p.Rows, p.Schema, p.Step)
}

// Ask implements oracle.Engine.
func (e *Engine) Ask(ctx context.Context, cases []model.Case) ([]model.Answer, error) {
	answers := make([]model.Answer, len(cases))
	for i, c := range cases {
		p, err := write(c, e.options.Declared)
		if err != nil {
			answers[i] = wire.Unasked(err.Error())
			continue
		}
		got, err := worker.Trace([]request{{p, e.settings(c)}}, func(asked []request) ([]model.Answer, error) {
			var reply wire.Response
			if err := e.worker.Call(ctx, asked[0], &reply); err != nil {
				return nil, err
			}
			return reply.Answers()
		}, func(_ request, death *worker.Death) model.Answer { return model.Answer{Failure: death.Failure()} })
		if err != nil {
			return nil, err
		}
		answers[i], answers[i].Nullable = got[0], model.Unestablished // Every column was declared nullable.
	}
	return answers, nil
}
