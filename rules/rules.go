// Package rules embeds sparkaudit's knowledge: paths, markers, type mappings,
// dimensions, hazards and the texts of the rules.
package rules

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"sync"

	"gopkg.in/yaml.v3"
)

// Files holds every YAML file, by its path below this directory.
//
//go:embed */*.yaml
var Files embed.FS

// Validator is knowledge with constraints beyond its shape.
type Validator interface {
	Validate() error
}

// Load decodes one file, refusing unknown keys, and validates it if it is a Validator.
func Load[T any](name string) (*T, error) {
	data, err := Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	value := new(T)
	err = decoder.Decode(value)
	if validator, ok := any(value).(Validator); ok && err == nil {
		err = validator.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("rules/%s: %w", name, err)
	}
	return value, nil
}

// Lazy returns a function that loads a file on first use, so that a command
// pays only for what it needs. The files are part of the binary: a bad one is a
// programming error, and panics.
func Lazy[T any](name string) func() *T {
	return sync.OnceValue(func() *T {
		value, err := Load[T](name)
		if err != nil {
			panic(err)
		}
		return value
	})
}

// Pattern compiles a regular expression on first use, for the same reason.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
