package model

import (
	"slices"
	"strings"
)

// API describes a comparison of Python surfaces.
type API struct {
	// Package is the import name that stands for pyspark.sql. It is empty when only PySpark was read.
	Package string `json:"package,omitempty"`
	// LinkBase, followed by a path, is a permalink into the package's tree.
	LinkBase string `json:"link_base,omitempty"`
	// Unread lists the package's files that could not be read or parsed.
	Unread []Unread `json:"unread,omitempty"`
	// Uncompared lists the SQL functions for which a change in behaviour is neither shown nor ruled out.
	Uncompared []string `json:"uncompared,omitempty"`
	// Hidden counts the symbols that a filter left out.
	Hidden int `json:"hidden,omitempty"`
}

// SymbolStatus says how a package's symbol compares with PySpark's.
type SymbolStatus string

// The statuses of a symbol.
const (
	SymbolExact         SymbolStatus = "exact"
	SymbolDiffers       SymbolStatus = "differs"
	SymbolStub          SymbolStatus = "stub"
	SymbolMissing       SymbolStatus = "missing"
	SymbolUnestablished SymbolStatus = "unestablished"
)

// SymbolStatuses lists the statuses, the established ones from best to worst.
var SymbolStatuses = []SymbolStatus{SymbolExact, SymbolDiffers, SymbolStub, SymbolMissing, SymbolUnestablished}

// Movement says how a symbol moved between the releases. Besides the constants,
// "3-only" and the like mean that a single major version has it.
type Movement string

// The movements.
const (
	MovementShared        Movement = "shared"
	MovementAdded         Movement = "added"
	MovementRemoved       Movement = "removed"
	MovementSignature     Movement = "signature-changed"
	MovementBehaviour     Movement = "behaviour-changed"
	MovementUnestablished Movement = "unestablished"
)

// Symbol is one public name of PySpark.
type Symbol struct {
	// Name is as in PySpark's reference: pyspark.sql.functions.abs, pyspark.sql.DataFrame.select.
	Name string `json:"name"`
	// Group is the module or class that it is listed under: functions, DataFrame.
	Group string `json:"group"`
	// Releases are those that have it, oldest first.
	Releases []string `json:"releases"`
	// Status is empty when no package was read.
	Status SymbolStatus `json:"status"`
	// Reason explains a stub, or what is unestablished.
	Reason string `json:"reason,omitempty"`
	// Differences say how the package's signature departs from that in Release.
	Differences []string `json:"differences,omitempty"`
	// Compatible is set if the signature differs, but takes every call that PySpark's takes, to the same effect.
	Compatible bool `json:"compatible,omitempty"`
	// Matches lists the other releases whose signature a differing one equals.
	Matches []string `json:"matches,omitempty"`
	// Release sets the expectation: the baseline if it has the symbol, or else the newest that does.
	Release string `json:"release"`
	// Spark is the declaration in Release, and Impl the package's.
	Spark Declaration  `json:"spark"`
	Impl  *Declaration `json:"impl,omitempty"`
	// Movement and Changes are set when no package was read.
	Movement Movement       `json:"movement,omitempty"`
	Changes  []SymbolChange `json:"changes,omitempty"`
}

// Standing is the symbol's status or, if no package was read, its movement.
func (s Symbol) Standing() string { return string(s.Status) + string(s.Movement) }

// OnlyIn is the movement of a symbol that only the major version of a release has.
func OnlyIn(release string) Movement { return Movement(strings.Split(release, ".")[0] + "-only") }

// Standings lists those that the record's symbols can have, in the order of reports.
func (r *Record) Standings() (standings []string) {
	if r.API.Package != "" {
		for _, status := range SymbolStatuses {
			standings = append(standings, string(status))
		}
		return standings
	}
	var movements []Movement
	for _, release := range r.Releases {
		movements = append(movements, OnlyIn(release.Name))
	}
	for _, movement := range append(slices.Compact(movements),
		MovementAdded, MovementRemoved, MovementSignature, MovementBehaviour, MovementShared, MovementUnestablished) {
		standings = append(standings, string(movement))
	}
	return standings
}

// SymbolChange is a difference in a symbol between two releases.
type SymbolChange struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is "signature", or the kind of a change in the SQL function that the symbol calls.
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	// Function is that SQL function.
	Function string `json:"function,omitempty"`
}

// SignatureChange is the Kind of a SymbolChange in Python's own signature.
const SignatureChange = "signature"

// DeclarationKind says how a Python name is used.
type DeclarationKind string

// The kinds of declaration. A property counts as an attribute, and a static method as a class method.
const (
	DeclaredFunction    DeclarationKind = "function"
	DeclaredMethod      DeclarationKind = "method"
	DeclaredClassMethod DeclarationKind = "class method"
	DeclaredAttribute   DeclarationKind = "attribute"
	DeclaredClass       DeclarationKind = "class"
)

// Declaration is what a Python name is bound to.
type Declaration struct {
	// Kind is empty if it is unestablished.
	Kind DeclarationKind `json:"kind"`
	// Callable is set if Parameters were read: for functions, and for the classes that users construct.
	Callable bool `json:"callable"`
	// Parameters leave out self and cls.
	Parameters []PythonParameter `json:"parameters,omitempty"`
	Location
}

// ParameterKind is the name of an inspect.Parameter kind, in lower case.
type ParameterKind string

// The kinds of parameter.
const (
	PositionalOnly      ParameterKind = "positional_only"
	PositionalOrKeyword ParameterKind = "positional_or_keyword"
	VarPositional       ParameterKind = "var_positional"
	KeywordOnly         ParameterKind = "keyword_only"
	VarKeyword          ParameterKind = "var_keyword"
)

// PythonParameter is one parameter of a Python function.
type PythonParameter struct {
	Name string        `json:"name"`
	Kind ParameterKind `json:"kind"`
	// Default is a Python expression; empty if there is none.
	Default string `json:"default,omitempty"`
	// Unevaluated is set if Default is the source's text, since its value is unestablished.
	Unevaluated bool `json:"unevaluated,omitempty"`
	// Annotated are the names in its annotation, such as ColumnOrName and int.
	Annotated []string `json:"-" cbor:"annotated,omitempty"`
}

// Starred is the parameter's name, with the stars of a variadic one.
func (p PythonParameter) Starred() string {
	return map[ParameterKind]string{VarPositional: "*", VarKeyword: "**"}[p.Kind] + p.Name
}

// Signature spells the parameters as Python does. It is empty for what is not called.
func (d Declaration) Signature() string {
	if !d.Callable {
		return ""
	}
	var parts []string
	var previous ParameterKind
	for _, parameter := range d.Parameters {
		if previous == PositionalOnly && parameter.Kind != PositionalOnly {
			parts = append(parts, "/")
		}
		if parameter.Kind == KeywordOnly && previous != KeywordOnly && previous != VarPositional {
			parts = append(parts, "*")
		}
		part := parameter.Starred()
		if parameter.Default != "" {
			part += "=" + parameter.Default
		}
		parts, previous = append(parts, part), parameter.Kind
	}
	if previous == PositionalOnly {
		parts = append(parts, "/")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
