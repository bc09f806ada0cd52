package model

// ChangeKind says what differs between two releases.
type ChangeKind string

// The kinds of change.
const (
	ChangeAdded       ChangeKind = "added"
	ChangeRemoved     ChangeKind = "removed"
	ChangeTypes       ChangeKind = "types"
	ChangeNullability ChangeKind = "nullability"
	ChangeANSI        ChangeKind = "ansi"
	ChangeCollation   ChangeKind = "collation"
	ChangeError       ChangeKind = "error"
	ChangeBehaviour   ChangeKind = "behaviour"
	ChangeRefactor    ChangeKind = "refactor"
)

// The facts that only a comparison of releases names.
const (
	FactName        Fact = "name"
	FactSettings    Fact = "settings"
	FactDeterminism Fact = "determinism"
	// FactAnswers is what real runs of both releases gave. Its evidence is the query.
	FactAnswers Fact = "answers"
)

// Change is one difference in a function between two Spark releases.
type Change struct {
	// Function is empty for a change to the whole release.
	Function string     `json:"function"`
	Kind     ChangeKind `json:"kind"`
	// Fact is what was compared.
	Fact    Fact   `json:"fact"`
	From    string `json:"from"`
	To      string `json:"to"`
	Summary string `json:"summary"`
	Sides
	// SQL is a query whose answer changed, in the mode that ANSI gives.
	SQL  string `json:"sql,omitempty"`
	ANSI Flag   `json:"ansi"`
	// Tests are the engine's tests whose expectations it bears on.
	Tests []AffectedTest `json:"tests,omitempty"`
}

// Sides is the evidence in two releases.
type Sides struct {
	// Before is the evidence in From, and After that in To.
	Before []Location `json:"before,omitempty"`
	After  []Location `json:"after,omitempty"`
	// Diff is a unified diff of the code there, which only fetched releases have.
	Diff string `json:"diff,omitempty"`
}

// AffectedTest is an engine's test that a change bears on.
type AffectedTest struct {
	Location
	// SameCall is set if the test makes the very call whose answer changed. Any other is one to check again.
	SameCall bool `json:"same_call"`
}

// Comparison says what a diff covered, and what it left out.
type Comparison struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Functions counts the names that were compared, and Named says whether they were asked for by name.
	Functions int  `json:"functions"`
	Named     bool `json:"named"`
	// HiddenRefactors counts the refactors that changes leaves out.
	HiddenRefactors int `json:"hidden_refactors"`
	// OutsideEngine lists the functions that changed, but that the engine does not have.
	OutsideEngine []string `json:"outside_engine,omitempty"`
	// ModeSensitive lists the compared functions whose own logic reads the mode, if its default changed.
	ModeSensitive []string `json:"mode_sensitive,omitempty"`
}

// Uncompared is a fact that could not be compared between two releases. It is
// neither a change nor the absence of one.
type Uncompared struct {
	Function string `json:"function"`
	Fact     Fact   `json:"fact"`
	From     string `json:"from"`
	To       string `json:"to"`
	Reason   string `json:"reason"`
	// Sides is set for code that differs to an effect that is unestablished.
	Sides
}
