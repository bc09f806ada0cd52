package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/connect"
	"sparkaudit/internal/oracle/managed"
	"sparkaudit/internal/oracle/pyspark"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/internal/spark"
)

// connectClient is the package that reaches sc:// URLs. Its newest release speaks to older servers.
const connectClient = "pyspark-client"

// recordedOracle reports whether Spark's answers are the built-in ones.
func (s *settings) recordedOracle() bool { return s.oracle == "" || s.oracle == "recorded" }

// openOracle gives Spark's side for a release.
func (a *app) openOracle(ctx context.Context, release string) (oracle.Spark, error) {
	if a.settings.recordedOracle() {
		return recorded.Builtin().Oracle(release)
	}
	var session oracle.Spark
	kind, python, _ := strings.Cut(a.settings.oracle, ":")
	var err error
	switch {
	case strings.EqualFold(kind, "sc"):
		var options connect.Options
		if options, err = a.connectOptions(ctx, "--oracle", a.settings.oracle); err != nil {
			return nil, err
		}
		options.Release = release
		session, err = connect.Open(ctx, options)
	case kind == "pyspark":
		if python == "" {
			if python, err = a.managedPython(ctx, "pyspark", release, "--oracle pyspark:PYTHON"); err != nil {
				return nil, err
			}
		}
		session, err = pyspark.Open(ctx, pyspark.Options{Python: python, Release: release})
	default:
		return nil, fmt.Errorf("--oracle %q is none of recorded, pyspark, pyspark:PYTHON and sc://HOST:PORT", kind)
	}
	if err != nil {
		return nil, incomplete(err)
	}
	remembering := oracle.Remember(session, a.store())
	a.closers = append(a.closers, remembering)
	return remembering, nil
}

func (a *app) environment(name, version string) managed.Environment {
	return managed.Environment{Dir: a.cachePart(pythonPart), Package: name, Version: version}
}

// managedPython installs a package on first use. The alternative is the flag that names the user's own.
func (a *app) managedPython(ctx context.Context, name, version, alternative string) (string, error) {
	environment := a.environment(name, version)
	switch {
	case a.cacheDir() == "":
		return "", errors.New("there is no cache directory to install " + name + " in; pass --cache-dir or " + alternative)
	case environment.Ready():
		return environment.Python(), nil
	case a.noInstalls:
		return "", incomplete(fmt.Errorf("%s %s is not installed yet", name, version))
	case a.settings.offline:
		return "", incomplete(fmt.Errorf("%s %s is not installed, and --offline is set; pass %s", name, version, alternative))
	}
	a.tell("note", fmt.Sprintf("installing %s %s in the cache, once", name, version))
	if err := environment.Install(ctx); err != nil {
		return "", incomplete(fmt.Errorf("%w\nto use a Python of your own, pass %s", err, alternative))
	}
	return environment.Python(), nil
}

func (a *app) connectOptions(ctx context.Context, flag, url string) (options connect.Options, err error) {
	if options.Address, err = connect.Parse(url); err != nil {
		return options, fmt.Errorf("%s: %w", flag, err)
	}
	if a.settings.offline && !options.Address.Local() {
		return options, fmt.Errorf("%s names %s, and --offline is set", flag, options.Address)
	}
	if options.Python = a.settings.python; options.Python == "" {
		options.Python, err = a.managedPython(ctx, connectClient, spark.Known().Baseline, "--python PYTHON")
	}
	return options, err
}
