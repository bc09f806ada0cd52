package cli

import (
	"fmt"
	"maps"
	"slices"

	"sparkaudit/internal/model"
	"sparkaudit/internal/profile"
	"sparkaudit/internal/spark"
)

// profile returns the profile in force, or nil. The settings must be complete.
func (a *app) profile() *model.Profile { return a.settings.inForce }

// defineProfiles adds a file's own profiles to those of the files that outrank it.
func (s *settings) defineProfiles(entry configEntry) error {
	var defined map[string]profile.Definition
	if err := entry.decode(&defined); err != nil {
		return err
	}
	for _, written := range slices.Sorted(maps.Keys(defined)) {
		name, definition := profile.Canonical(written), defined[written]
		if name == profile.None {
			return entry.file.Errorf(definition.At.Line, "the name %s is kept for asking for no profile", name)
		}
		if key := definition.Unsafe(); key != "" && entry.level == untrusted {
			return entry.file.Errorf(definition.At.Line, "a %s in the audited tree may not set %s so, since a setting can name "+
				"a program, a host or a place; name this file with --config", configName, key)
		}
		if _, err := profile.Resolve(name, map[string]profile.Definition{name: definition}); err != nil {
			return err
		}
		if _, outranked := s.profiles[name]; !outranked {
			s.profiles[name], s.profileTrust[name] = definition, entry.level
		}
	}
	return nil
}

// settleProfile puts the chosen profile in force. A baseline release that is set as firmly may pick another patch of its line.
func (s *settings) settleProfile() error {
	named := spark.Normalise(s.baseline)
	if err := s.useProfile(s.profile); err != nil || s.inForce == nil || named == "" || s.origins["baseline-version"] > s.origins["profile"] {
		return err
	}
	if line := profile.LineOf(named); named != s.baseline && (line == "" || line != profile.LineOf(s.baseline)) {
		return fmt.Errorf("the profile %s is for Spark %s, and baseline-version is %s; drop one, or pass --profile %s",
			s.inForce.Name, s.baseline, named, profile.None)
	}
	s.baseline, s.inForce.Release = named, named
	return nil
}

// useProfile puts a profile in force, with its release as the baseline.
func (s *settings) useProfile(name string) (err error) {
	if s.inForce, err = profile.Resolve(name, s.profiles); s.inForce != nil {
		level, own := s.profileTrust[s.inForce.Name]
		s.baseline, s.releasesFromTree = s.inForce.Release, s.releasesFromTree || own && level == untrusted
	}
	return err
}
