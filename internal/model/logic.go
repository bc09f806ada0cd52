package model

import (
	"crypto/sha256"
	"encoding/binary"
)

// Phase is when a member runs.
type Phase uint8

// The phases. A member that runs in several is in the first of them.
const (
	// Analysing members check a call, or give its type and nullability.
	Analysing Phase = iota
	// Evaluating members compute the result, or build the expression that does.
	Evaluating
	// Generating members only write Java that should compute the same result.
	Generating
)

// Logic is what one member of a class does, as hashes, so that two releases can be compared without their text.
type Logic struct {
	_ struct{} `cbor:",toarray"`
	// Name is Class.member.
	Name  string
	At    Location
	Phase Phase
	// Shared is set for a member that serves too many functions to be any one's own, or that only such members call.
	Shared bool
	// Text covers the member as written, and Form its normal form. Taken covers the
	// normal form less the branches that this function never takes.
	Text, Form, Taken uint32
	// Size counts the operands in what Taken covers.
	Size int
	// Terms are the steps in those branches that it takes, and Untaken the rest. Both are sorted.
	Terms, Untaken []Term
}

// Term is one step of a member's logic, hashed without the names of its variables. Its low bits are its TermKind.
type Term uint32

// TermKind is the sort of step that a Term is.
type TermKind uint8

// The kinds of term.
const (
	// TermOperation is an operator, with any constants that it works on.
	TermOperation TermKind = iota
	// TermNumber is a number or a character, and TermLiteral a string, a truth value or null.
	TermNumber
	TermLiteral
	// TermCase is a value or a type that a branch is chosen by.
	TermCase
	// TermFailure is an error that is raised, or an exception that is caught.
	TermFailure
	// TermCall is a method that is called, or a class that is built.
	TermCall
	// TermName is a member that is read.
	TermName
	// TermControl is a branch, a loop or a logical operator.
	TermControl
	// TermGenerated is an operator, a number or a call in generated Java.
	TermGenerated

	termKinds = 16
)

// NewTerm hashes a step.
func NewTerm(kind TermKind, text string) Term {
	return Term(Digest(text)&^(termKinds-1) | uint32(kind))
}

// Kind is the sort of step.
func (t Term) Kind() TermKind { return TermKind(t % termKinds) }

// Digest is the hash that Logic holds.
func Digest(text string) uint32 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint32(sum[:])
}
