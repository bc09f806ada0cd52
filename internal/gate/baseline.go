// Package gate is the ratchet. It reduces a survey's record to a snapshot that
// holds no line, path or wording, keeps one in a baseline file, and tells what is
// worse in a later record. It does no I/O.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/model"
	"sparkaudit/internal/yamlfile"
)

// Format is the version of the baseline file's layout.
const Format = 1

// Baseline is the content of a baseline file.
type Baseline struct {
	Format   int               `yaml:"format,required"`
	Accepted []Acceptance      `yaml:"accepted"`
	Reviews  map[string]Review `yaml:"reviews"`
	// Snapshot is that of the profile, or of none, with which the file was made. Profiles holds any others'.
	Snapshot
	Profiles map[string]Snapshot `yaml:"profiles"`

	// Path names the file in messages.
	Path string
	// document is the file as it was read, with its comments. It is nil for a new one.
	document *yaml.Node
}

// Edition is what an engine was measured by.
type Edition struct {
	RuleSet int `yaml:"rule_set,required"`
	// Spark is the baseline release, and Catalog a fingerprint of what was known of it.
	Spark   string `yaml:"spark,required"`
	Catalog string `yaml:"catalog,required"`
}

func (e Edition) sameSpark(other Edition) bool {
	return e.Spark == other.Spark && e.Catalog == other.Catalog
}

// Snapshot is the state of an engine that later ones are held to.
type Snapshot struct {
	Edition
	Profile string `yaml:"profile"`
	// Functions leaves out those that the engine lacks and nothing is known of.
	Functions map[string]Function `yaml:"functions,required"`
	// API holds the names of PySpark's that a Python package has. Such a package has no Functions.
	API map[yamlfile.Cased]Standing `yaml:"api"`
	// Proven holds what running engines showed, by the pair of engine and oracle.
	Proven map[string]Run `yaml:"proven"`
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

// noProfile keys, among the profiles, the snapshot of runs without one.
const noProfile = "none"

// snapshotFor returns a profile's own snapshot, or else the file's first.
func (b *Baseline) snapshotFor(profile string) Snapshot {
	if own, found := b.Profiles[cmp.Or(profile, noProfile)]; found && profile != b.Profile {
		own.Profile = profile
		return own
	}
	return b.Snapshot
}

// keep stores a snapshot as its profile's, and leaves the others as they are.
func (b *Baseline) keep(snapshot Snapshot) {
	if b.Functions == nil || b.Profile == snapshot.Profile {
		b.Snapshot = snapshot
		return
	}
	if b.Profiles == nil {
		b.Profiles = map[string]Snapshot{}
	}
	b.Profiles[cmp.Or(snapshot.Profile, noProfile)] = snapshot
}

// Rebase holds later records to an earlier one, and not to the file. No engine is run
// at an earlier commit, so what running ones showed stays as the file has it.
func (b *Baseline) Rebase(earlier *model.Record) {
	snapshot := newSurvey(earlier).snapshot(func(model.Finding, string) bool { return true })
	if recorded := b.snapshotFor(earlier.Profile); recorded.Profile == earlier.Profile {
		snapshot.Proven = recorded.Proven
	}
	b.Snapshot, b.Profiles = snapshot, nil
}

// statuses are ordered from worst to best.
var statuses = []model.Status{model.StatusUnestablished, model.Missing, model.Stub, model.Fallthrough, model.Implemented}

// Validate implements yamlfile.Validator.
func (f *Function) Validate() error {
	f.Status = model.Status(strings.ToLower(string(f.Status)))
	for i, finding := range f.Findings {
		rule, _, _ := strings.Cut(finding, " ")
		f.Findings[i] = strings.ToLower(rule) + finding[len(rule):]
	}
	for i, dimension := range f.Covers {
		f.Covers[i] = strings.ToLower(dimension)
	}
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
