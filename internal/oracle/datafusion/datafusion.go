// Package datafusion runs the datafusion package for Python, with its Spark functions.
package datafusion

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/command"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/rules"
)

//go:embed worker.py
var workerSource string

type engineRules struct {
	Always            map[string]string `yaml:"always"`
	Settings          map[string]string `yaml:"settings"`
	Classes           []string          `yaml:"classes"`
	Planning          []string          `yaml:"planning"`
	UnsupportedSyntax []string          `yaml:"unsupported_syntax"`
	UnknownFunction   *regexp.Regexp    `yaml:"unknown_function"`
	Panic             *regexp.Regexp    `yaml:"panic"`
}

var known = rules.Lazy[engineRules]("probe/datafusion.yaml")

// Options say which DataFusion to run.
type Options struct {
	Python string
	// Settings are DataFusion's own.
	Settings map[string]string
	Limits   worker.Limits
}

// Open starts DataFusion in a child process.
func Open(ctx context.Context, options Options) (*command.Engine, error) {
	spec := worker.Spec{Argv: []string{options.Python, "worker.py"}, Files: wire.PythonFiles(workerSource), Limits: options.Limits}
	return command.Open(ctx, Reached("datafusion", spec, options.Settings))
}

// Reached completes what every way to run DataFusion shares.
func Reached(via string, spec worker.Spec, settings map[string]string) command.Options {
	// A backtrace takes a hundred times as long as a query.
	spec.Name, spec.Env = "DataFusion", []string{"RUST_BACKTRACE=0", "TOKIO_WORKER_THREADS=1"}
	return command.Options{Spec: spec, Via: via, Settings: settings, Assignment: "SET %s = '%s';", Translate: translate, Interpret: interpret}
}

func translate(spark map[string]string) (map[string]string, error) {
	own := maps.Clone(known().Always)
	for key, value := range spark {
		equal, found := known().Settings[key]
		if !found {
			return nil, fmt.Errorf("the engine has no setting like %s", key)
		}
		own[equal] = value
	}
	return own, nil
}

// interpret reduces one of DataFusion's errors to its innermost cause, and settles its class, phase and kind.
func interpret(function string, reported *wire.Error) {
	planning := reported.Phase == model.Analysis
	if known().Panic.MatchString(reported.Message) {
		reported.Kind = model.Panicked
	}
	causes := strings.Split(reported.Message, "\ncaused by\n")
	reported.Message = causes[len(causes)-1]
	for stripped := true; stripped; {
		reported.Message, stripped = strings.CutPrefix(reported.Message, "DataFusion error: ")
		for _, class := range known().Classes {
			if rest, found := strings.CutPrefix(reported.Message, class+": "); found {
				reported.Class, reported.Message, stripped = class, rest, true
			}
		}
	}
	switch unknown := known().UnknownFunction.FindStringSubmatch(reported.Message); {
	case unknown != nil && unknown[1] != function:
		reported.Kind, reported.Message = model.NotExercised, "an argument calls a function that the engine lacks"
	case unknown != nil, planning && slices.Contains(known().UnsupportedSyntax, reported.Class):
		reported.Kind = model.NotImplemented
	case reported.Phase == model.Execution && slices.Contains(known().Planning, reported.Class):
		reported.Phase = model.Analysis
	}
}
