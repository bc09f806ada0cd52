package model

import (
	"maps"
	"strings"
)

// Profile is one Spark that an engine sets out to match: a release, a mode and settings.
// Its methods take nil for no profile, which admits everything and sets nothing.
type Profile struct {
	Name    string `json:"name"`
	Release string `json:"release"`
	ANSI    Flag   `json:"ansi"`
	// Settings are those in which it departs from the release's defaults. They hold for Spark and the engine alike.
	Settings map[string]string `json:"settings,omitempty"`
	// Related spells out those of the release's defaults that other releases changed.
	Related map[string]string `json:"related_settings,omitempty"`
	// Engines holds engines' own settings by the engine's name in lower case, and under AnyEngine for all.
	Engines map[string]map[string]string `json:"engine_settings,omitempty"`
}

// AnyEngine keys the settings that a profile gives to whichever engine is run.
const AnyEngine = "*"

// Admits reports whether what holds in a mode counts. What holds in either mode always does.
func (p *Profile) Admits(ansi Flag) bool {
	return p == nil || ansi == Unestablished || ansi == p.ANSI
}

// Cases returns the cases of the profile's mode, under its settings. A case's own settings win.
func (p *Profile) Cases(all []Case) []Case {
	if p == nil {
		return all
	}
	var kept []Case
	for _, c := range all {
		if p.Admits(c.ANSI) {
			if c.ANSI = p.ANSI; len(p.Settings) > 0 {
				c.Settings = merged(p.Settings, c.Settings)
			}
			kept = append(kept, c)
		}
	}
	return kept
}

// SessionSettings returns what to set when a session of the engine under test starts, before any case's
// mode and settings. The engine is named by its runtime or its Python module, and may be "".
func (p *Profile) SessionSettings(engine string) map[string]string {
	if p == nil {
		return nil
	}
	name, _, _ := strings.Cut(strings.ToLower(engine), ".")
	return merged(p.Related, p.Engines[name], p.Settings, p.Engines[AnyEngine])
}

// OwnSettings leaves out Spark's, for an engine that has keys of its own.
func (p *Profile) OwnSettings(engine string) map[string]string {
	if p == nil {
		return nil
	}
	return merged(p.Engines[engine], p.Engines[AnyEngine])
}

// merged lets later tables win.
func merged(tables ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}
