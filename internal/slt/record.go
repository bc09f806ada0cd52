// Package slt reads sqllogictest files, in the format that sqllogictest-rs defines.
package slt

import (
	"slices"

	"sparkaudit/internal/model"
)

// Kind is the word that starts a record.
type Kind string

// The kinds of record.
const (
	Statement     Kind = "statement"
	Query         Kind = "query"
	System        Kind = "system"
	Let           Kind = "let"
	Include       Kind = "include"
	Halt          Kind = "halt"
	Subtest       Kind = "subtest"
	Sleep         Kind = "sleep"
	Control       Kind = "control"
	HashThreshold Kind = "hash-threshold"
	// Comment is a run of lines that start with "#".
	Comment Kind = "#"
	// Malformed is a record that the format does not allow.
	Malformed Kind = "malformed"
)

// Condition is a skipif or an onlyif line.
type Condition struct {
	Only  bool
	Label string
}

// Record is one entry of a file.
type Record struct {
	Kind Kind
	// Location is that of its first line, after any conditions.
	model.Location
	// Words follow the kind on that line, for the kinds that have no fields of their own.
	Words      []string
	Conditions []Condition
	Connection string
	// Text is the SQL or the command.
	Text string
	// Lines are the expected rows or output, or a comment's lines without their first "#".
	Lines []string

	// Types has a letter for each column of a query.
	Types string
	// SortMode is nosort, rowsort, valuesort or empty.
	SortMode string
	Label    string
	// Count is the number of rows that a statement must affect, if it says.
	Count *uint64
	// Attempts is 0 unless the record may be retried.
	Attempts uint64

	Fails bool
	// Pattern is a regular expression that the error must match. Empty accepts any.
	Pattern  string
	SQLState string

	// Reason says what is wrong with a malformed record.
	Reason string
}

// Runs reports whether an engine with these labels runs the record.
func (r Record) Runs(labels []string) bool {
	return !slices.ContainsFunc(r.Conditions, func(c Condition) bool {
		return slices.Contains(labels, c.Label) != c.Only
	})
}
