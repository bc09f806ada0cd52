package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/engine/custom"
	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/yamlfile"
)

const (
	configName    = custom.ConfigName
	maxConfigSize = custom.MaxConfigSize
)

// trust says whether the user wrote a configuration file, or the audited tree may have.
type trust bool

const (
	trusted   trust = true
	untrusted trust = false
)

// reach is what a key's value can name. The gate runs on strangers' pull requests, so
// the audited tree may name no program, no host and no place outside itself.
type reach int

const (
	namesNothing reach = iota
	// namesRelease can cause a download.
	namesRelease
	// namesInput is a place that the audited tree may name within itself.
	namesInput
	namesPlace
	namesProgram
)

// flagKeys are the flags that a configuration file can set.
var flagKeys = map[string]reach{
	"format": namesNothing, "offline": namesNothing,
	"spark": namesRelease, "baseline-version": namesRelease, "profile": namesRelease,
	"impl": namesInput, "peer": namesInput, "baseline": namesInput,
	"spark-repo": namesPlace, "cache-dir": namesPlace, "output": namesPlace,
	"oracle": namesProgram, "engine": namesProgram, "python": namesProgram,
}

// sectionKeys are the keys that have no flag.
var sectionKeys = map[string]func(*settings, configEntry) error{
	"profiles":     (*settings).defineProfiles,
	custom.Section: (*settings).checkProject,
}

// configEntry is one key of a configuration file.
type configEntry struct {
	file  *yamlfile.File
	level trust
	key   string
	line  int
	value *yaml.Node
}

func (e configEntry) decode(target any) error { return e.file.Decode(e.value, target, e.key, e.line) }

func (e configEntry) dir() string { return filepath.Dir(e.file.Path) }

// applyConfig sets, from a configuration file, each flag that is still unset.
func (s *settings) applyConfig(path, text string, level trust) error {
	file, err := yamlfile.Parse(path, text, maxConfigSize)
	if err != nil {
		return err
	}
	if root := file.Root(); root.Kind != yaml.MappingNode && !yamlfile.IsNull(root) {
		return file.Errorf(root.Line, "expected lines of the form 'key: value'")
	}
	s.layer++
	seen := map[string]bool{}
	for key, value := range yamlfile.Pairs(file.Root()) {
		entry := configEntry{file, level, strings.ReplaceAll(yamlfile.FieldName(key), "_", "-"), key.Line, value}
		apply := sectionKeys[entry.key]
		if _, isFlag := flagKeys[entry.key]; isFlag {
			apply = (*settings).applyFlag
		}
		switch {
		case apply == nil:
			keys := slices.AppendSeq(slices.Collect(maps.Keys(flagKeys)), maps.Keys(sectionKeys))
			slices.Sort(keys)
			return file.Errorf(key.Line, "unknown key %q; the keys are %s", entry.key, strings.Join(keys, ", "))
		case seen[entry.key]:
			return file.Errorf(key.Line, "%s is set twice", entry.key)
		}
		seen[entry.key] = true
		if err := apply(s, entry); err != nil {
			return err
		}
	}
	return nil
}

// checkProject makes a mistake in the section bad usage. The engine's reader takes it from the tree itself, at any commit.
func (s *settings) checkProject(entry configEntry) error {
	s.projects = append(s.projects, model.Location{File: entry.file.Path, Line: entry.line})
	return entry.decode(new(custom.Project))
}

// checkProjectPlaces refuses a section that would be passed over, since it is not in the engine's own file.
func (s *settings) checkProjectPlaces() error {
	for _, at := range s.projects {
		dir, _ := realPath(filepath.Dir(at.File))
		if filepath.Base(at.File) != configName || dir != s.impl && (s.config != "" || s.origins["impl"] > environmentLayer) {
			return fmt.Errorf("%s: %s belongs in the %s in the engine's root", at, custom.Section, configName)
		}
	}
	return nil
}

// applyFlag checks an entry even if its flag is set, so that a file is valid or not whatever the command line.
func (s *settings) applyFlag(entry configEntry) error {
	values, err := entry.spelled()
	if err != nil {
		return err
	}
	outranked := s.flags.Changed(entry.key)
	for _, value := range slices.DeleteFunc(values, func(value string) bool { return value == "" }) {
		if value, err = entry.vet(value); err == nil && !outranked {
			s.releasesFromTree = s.releasesFromTree || entry.level == untrusted && flagKeys[entry.key] == namesRelease
			s.written[entry.key] = model.Location{File: entry.file.Path, Line: entry.line}
			err = s.set(entry.key, value)
		}
		if err != nil {
			return entry.file.Errorf(entry.line, "%w", err)
		}
	}
	return nil
}

// blame gives an error about a setting the file and line that set it, if one did.
func (s *settings) blame(key string, err error) error {
	if at, fromFile := s.written[key]; fromFile && err != nil {
		return fmt.Errorf("%s: %w", at, err)
	}
	return err
}

// spelled gives the values as their flag takes them.
func (e configEntry) spelled() (values []string, err error) {
	switch e.key {
	case "spark", "peer":
		err = e.decode(&values)
	case "offline":
		var on *bool
		if err = e.decode(&on); on != nil {
			values = []string{strconv.FormatBool(*on)}
		}
	default:
		values = []string{""}
		err = e.decode(&values[0])
	}
	return values, err
}

// vet makes a value's path relative to the file, and refuses what the file may not name.
// Its errors never repeat the value, which may hold a secret.
func (e configEntry) vet(value string) (string, error) {
	allowed := true
	switch flagKeys[e.key] {
	case namesInput:
		if extension := filepath.Ext(value); e.key == "baseline" && extension != ".yaml" && extension != ".yml" {
			return "", errors.New("baseline names the gate's file, which ends in .yaml; baseline-version names a release")
		}
		if !filepath.IsAbs(value) {
			value = filepath.Join(e.dir(), value)
		}
		allowed = staysWithin(e.dir(), value)
	case namesPlace:
		if _, local := gitrepo.LocalPath(value); local && !filepath.IsAbs(value) && !strings.HasPrefix(value, "file:") {
			value = filepath.Join(e.dir(), value)
		}
		allowed = false
	case namesProgram:
		allowed = e.key == "oracle" && value == "recorded"
		value = anchorProgram(e.dir(), e.key, value)
	case namesNothing, namesRelease:
	}
	if allowed || e.level == trusted {
		return value, nil
	}
	what := e.key
	if flagKeys[e.key] == namesInput {
		what += " to a place outside it"
	}
	return "", fmt.Errorf("a %s in the audited tree may not set %s, since a pull request could change it; "+
		"pass --%s, or name this file with --config", configName, what, e.key)
}

// anchorProgram makes the path in a value such as datafusion:.venv/bin/python relative to a directory. A bare
// name is left to PATH, and an exec: command runs as it is written, in the working directory.
func anchorProgram(dir, key, value string) string {
	prefix, path := "", value
	if key != "python" {
		kind, rest, _ := strings.Cut(value, ":")
		prefix, path = kind+":", rest
	}
	if prefix == "exec:" || !strings.Contains(path, "/") || filepath.IsAbs(path) {
		return value
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return prefix + filepath.Join(dir, path)
}

// readConfig reads a file that the user named, which may be a pipe.
func readConfig(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("--config: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, source.MaxFileSize))
	if err != nil {
		return "", fmt.Errorf("--config: %w", err)
	}
	return source.Decode(data)
}
