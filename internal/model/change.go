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

// Change is one difference in a function between two Spark releases.
type Change struct {
	Function string     `json:"function"`
	Kind     ChangeKind `json:"kind"`
	From     string     `json:"from"`
	To       string     `json:"to"`
	Summary  string     `json:"summary"`
	// Before is the evidence in From, and After that in To.
	Before []Location `json:"before,omitempty"`
	After  []Location `json:"after,omitempty"`
	// SQL is a query whose answer changed, in the mode that ANSI gives.
	SQL  string `json:"sql,omitempty"`
	ANSI Flag   `json:"ansi"`
}
