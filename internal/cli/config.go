package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/gitrepo"
)

const (
	configName    = "sparkaudit.yaml"
	maxConfigSize = 1 << 20
)

// trust says whether the user wrote a configuration file, or the audited tree may have.
type trust bool

const (
	trusted   trust = true
	untrusted trust = false
)

// configKeys tells, for each key, whether its value is a place. The gate runs
// on strangers' pull requests, so the audited tree may name no place outside itself.
var configKeys = map[string]bool{
	"impl": true, "spark-repo": true, "cache-dir": true, "output": true,
	"spark": false, "baseline-version": false, "offline": false, "format": false,
}

// applyConfig sets, from a configuration file, each flag that is still unset.
func (s *settings) applyConfig(path string, text []byte, level trust) error {
	if len(text) > maxConfigSize {
		return fmt.Errorf("%s is over the limit of %d MiB", path, maxConfigSize>>20)
	}
	// Nodes keep each scalar as it was typed, so 4.0 and 3.10 are not numbers, and aliases do not expand.
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return nil
	}
	entries := document.Content[0]
	if entries.Kind != yaml.MappingNode {
		return fmt.Errorf("%s:%d: expected lines of the form 'key: value'", path, entries.Line)
	}
	seen := map[string]bool{}
	for entry := range slices.Chunk(entries.Content, 2) {
		key := strings.ReplaceAll(strings.ToLower(entry[0].Value), "_", "-")
		err := s.applyEntry(filepath.Dir(path), key, entry[1], level)
		if seen[key] {
			err = fmt.Errorf("%s is set twice", key)
		}
		if seen[key] = true; err != nil {
			return fmt.Errorf("%s:%d: %w", path, entry[0].Line, err)
		}
	}
	return nil
}

func (s *settings) applyEntry(dir, key string, node *yaml.Node, level trust) error {
	isPlace, known := configKeys[key]
	if !known {
		return fmt.Errorf("unknown key %q; the keys are %s", key, strings.Join(slices.Sorted(maps.Keys(configKeys)), ", "))
	}
	value, err := configValue(key, node)
	if err != nil || value == "" {
		return err
	}
	if isPlace {
		if _, local := gitrepo.LocalPath(value); local && !filepath.IsAbs(value) && !strings.HasPrefix(value, "file:") {
			value = filepath.Join(dir, value)
		}
		if level == untrusted && (key != "impl" || !staysWithin(dir, value)) {
			return fmt.Errorf("a %s in the audited tree may not set %s, since a pull request could change it; "+
				"pass --%s, or name this file with --config", configName, key, key)
		}
	}
	if s.flags.Changed(key) {
		return nil
	}
	s.releasesFromTree = s.releasesFromTree || level == untrusted && (key == "spark" || key == "baseline-version")
	return s.flags.Set(key, value)
}

func staysWithin(dir, path string) bool {
	resolved, err := realPath(path)
	return err == nil && contains(dir, resolved)
}

// configValue spells a node as its flag would be.
func configValue(key string, node *yaml.Node) (string, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Tag == "!!null":
		return "", nil
	case key == "offline":
		var on bool
		if node.Decode(&on) != nil && node.Value != "true" && node.Value != "false" {
			return "", fmt.Errorf("offline must be true or false")
		}
		return fmt.Sprint(on || node.Value == "true"), nil
	case node.Kind == yaml.ScalarNode:
		return strings.TrimSpace(node.Value), nil
	case node.Kind == yaml.SequenceNode && key == "spark":
		var releases []string
		for _, item := range node.Content {
			release, err := configValue("each release", item)
			if err != nil {
				return "", err
			}
			releases = append(releases, release)
		}
		return strings.Join(releases, ","), nil
	}
	return "", fmt.Errorf("%s must be a single value", key)
}
