// Package gate is the ratchet. It reduces a survey's record to a snapshot that
// holds no line, path or wording, keeps one in a baseline file, and tells what is
// worse in a later record. It does no I/O.
package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/model"
)

// Format is the version of the baseline file's layout.
const Format = 1

// Baseline is the content of a baseline file.
type Baseline struct {
	Format   int               `yaml:"format,required"`
	Accepted []Acceptance      `yaml:"accepted"`
	Reviews  map[string]Review `yaml:"reviews"`
	Snapshot

	// Path names the file in messages.
	Path string
	// document is the file as it was read, with its comments. It is nil for a new one.
	document *yaml.Node
}

// Snapshot is the state of an engine that later ones are held to.
type Snapshot struct {
	RuleSet int `yaml:"rule_set,required"`
	// Spark is the baseline release, and Catalog a fingerprint of what was known of it.
	Spark   string `yaml:"spark,required"`
	Catalog string `yaml:"catalog,required"`
	// Functions leaves out those that the engine lacks and nothing is known of.
	Functions map[string]Function `yaml:"functions,required"`
	// Unread counts what was not understood and concerns none of the functions. It
	// is written last, so that a file that was cut short lacks a required key.
	Unread int `yaml:"unread,required"`
}

// Function is the state of one SQL name.
type Function struct {
	Status model.Status `yaml:"status,required"`
	Tests  Tests        `yaml:"tests"`
	// Covers lists the dimensions that its tests cover, and Variants the covered rows of those that have several.
	Covers   []string            `yaml:"covers"`
	Variants map[string][]string `yaml:"variants"`
	// Findings has "RULE SUBJECT" once for each error and warning.
	Findings      []string `yaml:"findings"`
	Unestablished []string `yaml:"unestablished"`
	Unread        int      `yaml:"unread"`

	// At is its entry in the baseline file, or else its definition.
	At model.Location
}

// New returns a baseline that holds nothing yet.
func New(path string) *Baseline { return &Baseline{Format: Format, Path: path} }

// statuses are ordered from worst to best.
var statuses = []model.Status{model.StatusUnestablished, model.Missing, model.Stub, model.Fallthrough, model.Implemented}

// Validate implements yamlfile.Validator.
func (f *Function) Validate() error {
	f.Status = model.Status(strings.ToLower(string(f.Status)))
	if !slices.Contains(statuses, f.Status) {
		return fmt.Errorf("status %q is not one of %s", f.Status, strings.Trim(fmt.Sprint(statuses), "[]"))
	}
	return nil
}

// Validate implements yamlfile.Validator.
func (b *Baseline) Validate() error {
	if b.Format < 1 {
		return errors.New("format must be 1 or more")
	}
	return nil
}
