// Package profile resolves a profile's name: a line of Spark's releases, or one that the user defined.
package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/yamlfile"
	"sparkaudit/rules"
)

// None is the name that asks for no profile, where a file or the environment sets one.
const None = "none"

type line struct {
	From    string                       `yaml:"from"`
	ANSI    bool                         `yaml:"ansi"`
	Related map[string]string            `yaml:"related"`
	Engines map[string]map[string]string `yaml:"engines"`
}

type lineRules struct {
	Lines          []line   `yaml:"lines"`
	WordedSettings []string `yaml:"worded_settings"`
	SQLPrefix      string   `yaml:"sql_prefix"`
	ModeSetting    string   `yaml:"mode_setting"`
}

var known = rules.Lazy[lineRules]("profiles/lines.yaml")

var (
	version    = rules.Pattern(`^(\d+\.\d+)(\.\d+)?(-[\w.]+)?$`)
	settingKey = rules.Pattern(`^\w[\w.-]*$`)
	// A longer number could be a host's address.
	switchOrNumber = rules.Pattern(`^(?i:true|false|-?\d{1,4}(\.\d{1,3})?)$`)
	word           = rules.Pattern(`^[\w+-][\w/+:-]*$`)
)

// Definition is a profile as a user writes it. What it leaves out is as in its release's own profile.
type Definition struct {
	// Release may be left out of a profile that is named for one.
	Release        string                    `yaml:"release"`
	ANSI           *bool                     `yaml:"ansi"`
	Settings       map[yamlfile.Cased]string `yaml:"settings"`
	EngineSettings map[yamlfile.Cased]string `yaml:"engine_settings"`

	At model.Location
}

// Validate implements yamlfile.Validator.
func (d *Definition) Validate() error {
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(d.Settings)), slices.Sorted(maps.Keys(d.EngineSettings))) {
		if !settingKey().MatchString(string(key)) {
			return fmt.Errorf("%q is not a setting's name", key)
		}
		if string(key) == known().ModeSetting {
			return fmt.Errorf("set the mode with 'ansi: true' or 'ansi: false', and not with %s", key)
		}
	}
	return nil
}

// Unsafe names a setting that could load code, or reach a host or a file, or else returns "".
func (d *Definition) Unsafe() string {
	for _, settings := range []map[yamlfile.Cased]string{d.Settings, d.EngineSettings} {
		for _, cased := range slices.Sorted(maps.Keys(settings)) {
			key, value := string(cased), settings[cased]
			beyondSQL := strings.HasPrefix(strings.ToLower(key), "spark.") && !strings.HasPrefix(key, known().SQLPrefix)
			worded := slices.Contains(known().WordedSettings, key) && word().MatchString(value)
			if beyondSQL || !worded && !switchOrNumber().MatchString(value) {
				return key
			}
		}
	}
	return ""
}

// Canonical is the one spelling of a profile's name: v4.0 is 4.0, and so is the built-in release 4.0.4.
func Canonical(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	bare := strings.TrimPrefix(name, "v")
	switch line := LineOf(bare); {
	case line == "":
		return name
	case spark.Normalise(line) == bare:
		return line
	}
	return bare
}

// LineOf returns 4.1 for 4.1.3, and "" for a branch.
func LineOf(release string) string {
	if parts := version().FindStringSubmatch(release); parts != nil {
		return parts[1]
	}
	return ""
}

// Resolve returns the profile of a name, or nil for "" and None. The user's own are keyed by canonical name.
func Resolve(name string, own map[string]Definition) (*model.Profile, error) {
	if name = Canonical(name); name == "" || name == None {
		return nil, nil
	}
	definition, defined := own[name]
	if !defined && LineOf(name) == "" {
		return nil, fmt.Errorf("unknown profile %q; the profiles are %s, any other release of Spark, and %s",
			name, strings.Join(names(own), ", "), None)
	}
	profile, err := definition.profile(name)
	if err != nil && defined {
		return nil, fmt.Errorf("%s: profile %s: %w", definition.At, name, err)
	}
	return profile, err
}

func names(own map[string]Definition) []string {
	all := slices.Collect(maps.Keys(own))
	for _, release := range spark.Known().Defaults {
		all = append(all, LineOf(release))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (d Definition) profile(name string) (*model.Profile, error) {
	if d.Release == "" && LineOf(name) == "" {
		return nil, errors.New("name its release, as in 'release: 4.0'")
	}
	release := spark.Normalise(cmp.Or(d.Release, name))
	for _, line := range slices.Backward(known().Lines) {
		if spark.CompareReleases(cmp.Or(LineOf(release), release), line.From) < 0 {
			continue
		}
		profile := &model.Profile{
			Name: name, Release: release, ANSI: model.FlagOf(*cmp.Or(d.ANSI, &line.ANSI)),
			Settings: plain(d.Settings), Related: line.Related, Engines: maps.Clone(line.Engines),
		}
		if len(d.EngineSettings) > 0 {
			profile.Engines[model.AnyEngine] = plain(d.EngineSettings)
		}
		return profile, nil
	}
	return nil, fmt.Errorf("there is no profile for Spark %s: they start at %s", release, known().Lines[0].From)
}

func plain(settings map[yamlfile.Cased]string) map[string]string {
	table := map[string]string{}
	for key, value := range settings {
		table[string(key)] = value
	}
	return table
}
