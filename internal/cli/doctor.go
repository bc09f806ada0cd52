package cli

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/pyspark"
	"sparkaudit/internal/oracle/worker"
	"sparkaudit/internal/report"
	"sparkaudit/internal/spark"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say what is missing for the live commands",
		Long: `Look for what the live commands need, and say how to get what is missing. It
installs nothing. With --oracle or --engine it also starts that, puts a control
query, and exits 3 if it fails.`,
		Example: `  sparkaudit doctor
  sparkaudit doctor --engine datafusion:.venv/bin/python`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.doctor(command.Context()) },
	}
}

func (a *app) doctor(ctx context.Context) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	_, baseline := a.settings.chosenReleases()
	java, _ := pyspark.FindJava() // If there is none, nothing answers below.
	checks := []model.Check{
		a.checkCache(),
		checkProgram(ctx, "Java", "--oracle pyspark", "install Java 17 or later, or set JAVA_HOME", java, "-version"),
		checkProgram(ctx, "Python", "managed environments", "install uv, or Python 3.10 or later with venv",
			firstOnPath("uv", "python3"), "--version"),
		a.checkEnvironment("pyspark", baseline, "--oracle pyspark"),
		a.checkEnvironment(connectClient, spark.Known().Baseline, "sc:// without --python"),
		checkProgram(ctx, "cargo", "--engine runner", "install Rust, or pass --engine runner:BINARY", "cargo", "--version"),
		checkProgram(ctx, "git", "a --spark-repo on this machine", "install git", "git", "--version"),
	}
	a.noInstalls = true
	started, failure := a.checkStarts(ctx, baseline)
	checks = append(checks, started...)
	if err := a.emit(format, func(out report.Output) error { return report.Checks(out, checks) }); err != nil {
		return err
	}
	return failure
}

func firstOnPath(names ...string) string {
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return ""
}

func checkProgram(ctx context.Context, name, purpose, remedy string, argv ...string) model.Check {
	result, err := worker.Run(ctx, worker.Spec{Name: name, Argv: argv, Limits: worker.Limits{Time: time.Minute}})
	if err != nil || result.ExitCode != 0 {
		return model.Check{Name: name, For: purpose, Detail: remedy}
	}
	for line := range strings.Lines(string(result.Stdout) + result.Stderr) {
		if !strings.HasPrefix(line, "Picked up") { // Java tells of its options first.
			return model.Check{Name: name, For: purpose, Ready: true, Detail: strings.TrimSpace(line)}
		}
	}
	return model.Check{Name: name, For: purpose, Ready: true}
}

func (a *app) checkCache() model.Check {
	check := model.Check{Name: "Cache", For: "speed, sync and managed environments", Detail: "pass --cache-dir with a directory that can be written"}
	if dir := a.cacheDir(); dir != "" && os.MkdirAll(dir, 0o755) == nil {
		if probe, err := os.MkdirTemp(dir, "doctor"); err == nil && os.Remove(probe) == nil {
			check.Ready, check.Detail = true, dir
		}
	}
	return check
}

func (a *app) checkEnvironment(name, version, purpose string) model.Check {
	check := model.Check{Name: name + " " + version, For: purpose, Detail: "it is installed on first use"}
	if environment := a.environment(name, version); environment.Ready() {
		check.Ready, check.Detail = true, environment.Python()
	}
	return check
}

func (a *app) checkStarts(ctx context.Context, baseline string) (checks []model.Check, failure error) {
	note := func(flag string, runtime func() model.Runtime, err error) {
		check := model.Check{Name: flag, For: "probe, verify and suggest", Ready: err == nil}
		if err != nil {
			check.Detail, failure = hideSecrets(err.Error()), err
		} else {
			check.Detail = runtime().Name + " " + runtime().Version + " answers"
		}
		checks = append(checks, check)
	}
	if !a.settings.recordedOracle() {
		oracle, err := a.openOracle(ctx, baseline)
		note("--oracle", func() model.Runtime { return oracle.Runtime() }, err)
	}
	if a.settings.engine != "" {
		sources, err := a.sourcesWith(ctx, nil)
		if err != nil {
			return checks, err
		}
		engines, err := a.openEngines(ctx, sources, 1, defaultLimits)
		note("--engine", func() model.Runtime { return engines[0].Runtime() }, err)
	}
	return checks, failure
}
