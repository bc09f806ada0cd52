package model

import "slices"

// Severity ranks a finding.
type Severity string

// The severities, worst first.
const (
	// Error is a demonstrated divergence, or a wrong expectation.
	Error Severity = "error"
	// Warning is a likely defect seen in source.
	Warning Severity = "warning"
	// Note is a missing test, or something to know.
	Note Severity = "note"
)

// Severities lists every severity, worst first.
var Severities = []Severity{Error, Warning, Note}

// Rank is 0 for the worst severity.
func (s Severity) Rank() int { return slices.Index(Severities, s) }

// FindingKinds lists every kind of finding, most harmful first.
var FindingKinds = []string{
	"panic", "wrong-value", "wrong-expectation", "null-handling", "ansi", "shape", "result-type",
	"signature", "nullability", "error-text", "hazard", "version", "coverage",
}

// Citation is a location in one Spark release.
type Citation struct {
	Release string `json:"release"`
	Location
}

// Finding is one thing that a maintainer should act on.
type Finding struct {
	Rule     string   `json:"rule"`
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	Function string   `json:"function"`
	Message  string   `json:"message"`
	// Location is in the engine's tree. It is empty when the engine has nothing to point at.
	Location
	// SQL is a Spark query that shows the finding, in the mode that ANSI gives.
	SQL  string `json:"sql"`
	ANSI Flag   `json:"ansi"`
	// Subject tells this finding from others of its rule and function. It holds
	// no line, path or wording, so that it survives unrelated edits.
	Subject string `json:"subject"`
	// Parts are the subjects of the faults that were folded into this finding, if it stands for several.
	Parts    []string   `json:"parts,omitempty"`
	NextStep string     `json:"next_step"`
	Spark    []Citation `json:"spark_evidence,omitempty"`
	// Proof is set when running engines showed it.
	Proof *Proof `json:"proof,omitempty"`
}

// Subjects returns what a finding is about: its parts, or else its subject.
func (f Finding) Subjects() []string {
	if len(f.Parts) > 0 {
		return f.Parts
	}
	return []string{f.Subject}
}
