// Package model holds the types, values, cases, facts and findings that every
// other package exchanges. It imports only the standard library.
//
// Zero values never claim anything: an unset fact is unestablished, not absent.
package model

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// Location is a place in Spark's or the engine's tree.
type Location struct {
	// File is a slash-separated path from the tree's root.
	File string `json:"file"`
	// Line counts from 1; 0 means the whole file.
	Line int `json:"line"`
	// EndLine is set only where the extent matters, as for a method body.
	EndLine int `json:"end_line,omitempty"`
}

func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// Compare orders locations by file, then line.
func (l Location) Compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Line, other.Line))
}

// Flag is a yes-or-no fact that may be unestablished. In JSON it is true, false or null.
type Flag int8

// The values of a Flag.
const (
	Unestablished Flag = iota
	No
	Yes
)

// FlagOf returns the established flag for b.
func FlagOf(b bool) Flag {
	if b {
		return Yes
	}
	return No
}

func (f Flag) String() string {
	return [...]string{"unestablished", "no", "yes"}[f]
}

// MarshalJSON implements json.Marshaler.
func (f Flag) MarshalJSON() ([]byte, error) {
	return []byte([...]string{"null", "false", "true"}[f]), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Flag) UnmarshalJSON(data []byte) error {
	var value *bool
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	*f = Unestablished
	if value != nil {
		*f = FlagOf(*value)
	}
	return nil
}

// Fact names one thing that is known about a function, to key its evidence.
type Fact string

// The facts that carry evidence or a reason for lacking it.
const (
	FactClass          Fact = "class"
	FactSignature      Fact = "signature"
	FactResultType     Fact = "result_type"
	FactNullable       Fact = "nullable"
	FactNullIntolerant Fact = "null_intolerant"
	FactANSI           Fact = "ansi"
	FactCollation      Fact = "collation"
	FactTimeZone       Fact = "time_zone"
	FactErrors         Fact = "errors"
	FactEvaluation     Fact = "evaluation"
	FactShapes         Fact = "shapes"
	FactNullOrder      Fact = "null_order"
	FactTests          Fact = "tests"
	FactUnitTests      Fact = "unit_tests"
)

// Grounds says where each fact was read, or why it could not be.
type Grounds struct {
	Evidence      map[Fact][]Location `json:"evidence,omitempty"`
	Unestablished map[Fact]string     `json:"unestablished,omitempty"`
}

// Cite records where a fact was read.
func (g *Grounds) Cite(fact Fact, at ...Location) {
	if g.Evidence == nil {
		g.Evidence = map[Fact][]Location{}
	}
	g.Evidence[fact] = append(g.Evidence[fact], at...)
}

// Doubt records why a fact is unestablished.
func (g *Grounds) Doubt(fact Fact, reason string) {
	if g.Unestablished == nil {
		g.Unestablished = map[Fact]string{}
	}
	g.Unestablished[fact] = reason
}

// Problem is a source that was not where it was expected.
type Problem struct {
	Step    string `json:"step"`
	Path    string `json:"path"`
	Message string `json:"message"`
	// MovedTo is where a search by content found it. If empty, the source is
	// lost, and a run that needs it is incomplete.
	MovedTo string `json:"moved_to,omitempty"`
	// Release is empty for a problem in the engine's tree.
	Release string `json:"release,omitempty"`
}

// Lost reports whether the source could not be found anywhere.
func (p Problem) Lost() bool { return p.MovedTo == "" }

// Unread is a single record or construct that was found but not understood.
// It is counted and shown, and leaves the exit code alone.
type Unread struct {
	Location
	Reason string `json:"reason"`
	// Functions are the SQL names that it may concern.
	Functions []string `json:"functions,omitempty"`
}
