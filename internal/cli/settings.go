package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"sparkaudit/internal/model"
	"sparkaudit/internal/profile"
	"sparkaudit/internal/source"
)

// environmentLayer follows the command line, which is layer 0, and precedes the files.
const environmentLayer = 1

// settings are the flags that all commands share. Each can also come from the
// environment or a configuration file; the first of those that has it wins.
type settings struct {
	impl      string
	sparkRepo string
	releases  []string
	baseline  string
	cacheDir  string
	offline   bool
	format    string
	output    string
	config    string
	// baselineFile is the gate's baseline, as opposed to the baseline release.
	baselineFile string
	// oracle and engine name what to run, and python the interpreter for sc:// URLs.
	oracle, engine, python string
	peers                  []string
	profile                string

	flags *pflag.FlagSet
	// findsBaseline lets a baseline file mark the engine's root, which a Python package has no other sign of.
	findsBaseline bool
	// releasesFromTree is set when the audited tree chose the releases, which must then not be fetched.
	releasesFromTree bool
	// layer counts the sources of settings read so far, and origins holds the one that set each flag.
	layer   int
	origins map[string]int
	// written holds where a file set each flag.
	written map[string]model.Location
	// profiles are the user's own, by canonical name.
	profiles     map[string]profile.Definition
	profileTrust map[string]trust
	// projects are the places where files describe an engine.
	projects []model.Location
	inForce  *model.Profile
}

func (s *settings) declare(flags *pflag.FlagSet) {
	s.written = map[string]model.Location{}
	s.flags, s.origins, s.profiles, s.profileTrust = flags, map[string]int{}, map[string]profile.Definition{}, map[string]trust{}
	flags.StringVar(&s.impl, "impl", "", "the engine's `DIR` (default: the known engine around the working directory)")
	flags.StringVar(&s.sparkRepo, "spark-repo", "", "fetch Spark from this git `URL|DIR`, and never use the built-in catalog")
	flags.StringSliceVar(&s.releases, "spark", nil, "the Spark `RELEASES` to read: tags or branches (default: the built-in ones)")
	flags.StringVar(&s.baseline, "baseline-version", "", "the `RELEASE` that sets expectations (default: the newest built-in one, or else the newest read)")
	flags.StringVar(&s.baselineFile, "baseline", "", "the gate's baseline `FILE`, which also holds reviews (default: "+baselineName+" in the engine's root)")
	flags.StringVar(&s.oracle, "oracle", "", "where Spark's answers come from: recorded (the default), pyspark, pyspark:PYTHON or sc://HOST:PORT")
	flags.StringVar(&s.engine, "engine", "", "the engine to run: "+engineForms)
	flags.StringVar(&s.python, "python", "", "the `PYTHON` with a Spark Connect client, for sc:// (default: a managed one)")
	flags.StringArrayVar(&s.peers, "peer", nil, "also show what the engine in `DIR` knows; may be repeated")
	flags.StringVar(&s.profile, "profile", "", "set the baseline release, the ANSI mode and related settings by a `PROFILE`: 3.5, 4.0 and so on, your own, or none")
	flags.StringVar(&s.cacheDir, "cache-dir", "", "the cache's `DIR` (default: sparkaudit in the user's cache directory)")
	flags.BoolVar(&s.offline, "offline", false, "reach no host")
	flags.StringVar(&s.format, "format", "", "text, markdown or json; some commands have more (default: by the output's name, or else text)")
	flags.StringVarP(&s.output, "output", "o", "", "write the result to `FILE`")
	flags.StringVar(&s.config, "config", "", "read settings from `FILE` (default: "+configName+" here and in the engine's root)")
}

// complete fills in what the command line left out.
func (s *settings) complete(getenv func(string) string) error {
	if err := s.readEnvironment(getenv); err != nil {
		return err
	}
	if err := s.readFiles(); err != nil {
		return err
	}
	if err := s.checkProjectPlaces(); err != nil {
		return err
	}
	return s.blame("profile", s.settleProfile())
}

func (s *settings) set(flag, value string) error {
	s.origins[flag] = s.layer
	return s.flags.Set(flag, value)
}

// readFiles applies the configuration files, and settles which directory holds the engine.
func (s *settings) readFiles() error {
	if s.config != "" {
		text, err := readConfig(s.config)
		if err == nil {
			err = s.applyConfig(s.config, text, trusted)
		}
		if err != nil {
			return err
		}
	}
	here, err := realPath(".")
	if err != nil {
		return err
	}
	surrounding := engineAround(here)
	if surrounding == "" && s.findsBaseline {
		surrounding = ancestor(here, func(dir string) bool { return exists(filepath.Join(dir, baselineName)) })
	}
	if s.config == "" {
		if err := s.applyConfigIn(here, s.trustIn(here, surrounding)); err != nil {
			return err
		}
	}
	if s.impl == "" {
		s.impl = surrounding
	}
	if s.impl == "" {
		return nil
	}
	root, err := realPath(s.impl)
	if err != nil {
		return s.blame("impl", fmt.Errorf("--impl %s: %w", s.impl, errors.Unwrap(err)))
	}
	if s.impl = root; s.config != "" || root == here {
		return nil
	}
	return s.applyConfigIn(root, untrusted)
}

func (s *settings) readEnvironment(getenv func(string) string) (err error) {
	s.layer = environmentLayer
	s.flags.VisitAll(func(flag *pflag.Flag) {
		variable := "SPARKAUDIT_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		values := []string{getenv(variable)}
		if flag.Changed || values[0] == "" {
			return
		}
		if flag.Name == "peer" {
			values = filepath.SplitList(values[0])
		}
		for _, value := range values {
			if value != "" && s.set(flag.Name, value) != nil && err == nil {
				err = fmt.Errorf("%s: %q is not a valid %s", variable, value, flag.Value.Type())
			}
		}
	})
	return err
}

// trustIn distrusts a working directory that may be a stranger's pull request:
// one inside the engine, or inside a git checkout that no flag has set apart from it.
func (s *settings) trustIn(here, surrounding string) trust {
	if surrounding != "" {
		return untrusted
	}
	root, err := realPath(s.impl)
	if s.impl != "" && err == nil && contains(root, here) {
		return untrusted
	}
	checkout, _ := checkoutAround(here)
	if checkout != "" && (s.impl == "" || contains(checkout, root)) {
		return untrusted
	}
	return trusted
}

func (s *settings) applyConfigIn(dir string, level trust) error {
	tree, err := source.OpenDir(dir)
	if err != nil {
		return err
	}
	defer tree.Close()
	text, err := tree.Read(configName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.applyConfig(filepath.Join(dir, configName), text, level)
}
