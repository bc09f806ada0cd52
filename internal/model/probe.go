package model

import (
	"maps"
	"slices"
)

// Probe describes a run of an engine against Spark.
type Probe struct {
	// Spark is the oracle, and Engine the engine under test.
	Spark  Runtime `json:"spark"`
	Engine Runtime `json:"engine"`
	Seed   uint64  `json:"seed"`
	// Shard is "I/N" if the run took only a share of the functions.
	Shard string `json:"shard,omitempty"`
	// Functions has an entry for each name that the run was to cover.
	Functions []ProbedFunction `json:"functions"`
}

// Function returns the entry for a name, or nil. It takes nil for no run.
func (p *Probe) Function(name string) *ProbedFunction {
	for i := 0; p != nil && i < len(p.Functions); i++ {
		if p.Functions[i].Name == name {
			return &p.Functions[i]
		}
	}
	return nil
}

// ProbeStatus says whether a run tells anything about a function.
type ProbeStatus string

// The statuses of a function in a run. Only for one that was exercised does a lack of findings mean anything.
const (
	ProbeExercised      ProbeStatus = "exercised"
	ProbeNotImplemented ProbeStatus = "not-implemented"
	ProbeUntested       ProbeStatus = "untested"
)

// ProbedFunction is how far a run got with one SQL name.
type ProbedFunction struct {
	Name   string      `json:"name"`
	Status ProbeStatus `json:"status"`
	// Reason explains any status but exercised.
	Reason string `json:"reason,omitempty"`
	// Compared counts the calls that both sides answered, and Diverged those on which they differ.
	Compared int `json:"compared"`
	Diverged int `json:"diverged"`
	// Untested counts the other calls, by reason.
	Untested map[string]int `json:"untested,omitempty"`
}

// Witness is one call as both engines answered it.
type Witness struct {
	// SQL is the query in Spark SQL, which needs the mode and the settings.
	SQL      string            `json:"sql"`
	ANSI     Flag              `json:"ansi"`
	Settings map[string]string `json:"settings,omitempty"`
	// EngineSQL is what to paste into the engine, settings included.
	EngineSQL string `json:"engine_sql"`
	Spark     Answer `json:"spark"`
	Engine    Answer `json:"engine"`
	// Assembled is set if Spark answered each row as a call on constants, and not this query.
	Assembled bool `json:"assembled,omitempty"`
}

// Script is the query after the statements that make its settings, but for the mode.
func (w Witness) Script() string {
	script := ""
	for _, key := range slices.Sorted(maps.Keys(w.Settings)) {
		script += "SET " + key + "=" + w.Settings[key] + "; "
	}
	return script + w.SQL
}

// Proof is a divergence as both engines answered it.
type Proof struct {
	// Witness is the smallest call that shows it.
	Witness
	// Calls counts the divergent calls that were folded into the finding.
	Calls int `json:"calls"`
	// Others are those of them that look least like the first.
	Others []Witness `json:"others,omitempty"`
	// Implementation is what the engine's tree has under the name. It is empty if no tree was read.
	Implementation string `json:"implementation,omitempty"`
	// Asserted are the engine's tests that expect its wrong answer.
	Asserted []Location `json:"asserted_by,omitempty"`
	// Replaces are the rules of the static findings that guessed at this one.
	Replaces []string `json:"replaces,omitempty"`
	// SameAs is an alias of the function that has this same finding, which is then no further cause.
	SameAs string `json:"same_as,omitempty"`
}

// MovedCall is a call that two saved runs answered differently.
type MovedCall struct {
	Function string `json:"function"`
	// Kind is result, type, error-class or rendering.
	Kind     string            `json:"kind"`
	SQL      string            `json:"sql"`
	ANSI     Flag              `json:"ansi"`
	Settings map[string]string `json:"settings,omitempty"`
	Before   Answer            `json:"before"`
	After    Answer            `json:"after"`
	// Calls counts the function's calls that moved in this way. This is the shortest.
	Calls int `json:"calls"`
}

// SavedRun is the first line of a saved run.
type SavedRun struct {
	// Format is the version of the file's layout.
	Format int     `json:"sparkaudit_run"`
	Date   string  `json:"date"`
	Tool   string  `json:"tool"`
	Engine Runtime `json:"engine"`
}

// RunComparison is what moved between two saved runs.
type RunComparison struct {
	SchemaVersion int      `json:"schema_version"`
	Before        SavedRun `json:"before"`
	After         SavedRun `json:"after"`
	// Shared counts the calls that both runs have, and Unshared those that only one has.
	Shared    int         `json:"shared"`
	Unshared  int         `json:"unshared"`
	Movements []MovedCall `json:"movements"`
}
