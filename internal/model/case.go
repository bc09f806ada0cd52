package model

import "strings"

// Type is a data type in Spark's spelling: "int", "decimal(5,2)",
// "array<string>", "interval day to second", "void". Empty means unknown.
type Type string

// Base is the type without its parameters: "decimal", "array", "interval".
func (t Type) Base() Type {
	if i := strings.IndexAny(string(t), "(< "); i >= 0 {
		return t[:i]
	}
	return t
}

// Value is one typed SQL value, the same whichever dialect wrote it.
type Value struct {
	Type Type `json:"type,omitempty"`
	Null bool `json:"null,omitempty"`
	// Opaque marks a value that is computed, so that only its type may be known.
	Opaque bool `json:"opaque,omitempty"`
	// Text is a scalar's canonical form: a string's own characters, "true",
	// "-12", "1.5" (decimals without trailing zeros), strconv's shortest 'g' form
	// or NaN, Infinity, -Infinity and -0 for floats, lower-case hex for binary,
	// "2024-01-31", "2024-01-31 12:00:00.5" (with a zone only if one was written),
	// "12:00:00.5", an interval's months or microseconds, and "x -> x + 1" for a lambda, whose
	// type is "function". A collation is part of the type: "string collate UTF8_LCASE". A result that was read
	// from a test's output may have lost white space at its ends.
	Text string `json:"text,omitempty"`
	// Items are an array's elements, a struct's fields, or a map's keys and values in turn.
	Items []Value `json:"items,omitempty"`
	// From is the call on constants that computes an opaque value. Only whole cases keep it.
	From *Computation `json:"from,omitempty"`
}

// Computation is a call whose result is not known, but whose arguments are.
type Computation struct {
	Function  string     `json:"function"`
	Arguments []Argument `json:"arguments,omitempty"`
	Target    Type       `json:"target,omitempty"`
}

// Argument is what a call receives in one position.
type Argument struct {
	Type Type `json:"type,omitempty"`
	// Column is false for a constant, which engines evaluate as a scalar.
	Column bool `json:"column,omitempty"`
	// Values holds one value for a constant and one for each row of a column,
	// aligned across the call's columns. It is empty when they are unknown.
	Values []Value `json:"values,omitempty"`
	// Bare marks a numeric literal without a cast, whose type depends on the dialect.
	Bare bool `json:"bare,omitempty"`
	// Encoding is the engine's own type, where the test names one ("LargeUtf8").
	Encoding string `json:"encoding,omitempty"`
}

// OriginKind says what sort of source a case came from.
type OriginKind string

// The sources of cases.
const (
	FromGolden   OriginKind = "golden"
	FromExample  OriginKind = "example"
	FromUnitTest OriginKind = "unit-test"
	// FromEndToEnd is an engine's test that goes through SQL, coercion included.
	FromEndToEnd OriginKind = "end-to-end"
	// FromRun is a generated case with the answer that a running Spark gave.
	FromRun OriginKind = "run"
)

// Origin is the record that holds a case. Several cases may share one.
type Origin struct {
	Kind OriginKind `json:"kind"`
	Location
}

// Outcome is what a test says of the whole expression around a call.
type Outcome struct {
	// Error is set when the test expects a failure.
	Error bool `json:"error,omitempty"`
	// ErrorClass is Spark's error class, where the test names one.
	ErrorClass string `json:"error_class,omitempty"`
	// ErrorPattern is what an engine's test requires of the message; empty accepts any error.
	ErrorPattern string `json:"error_pattern,omitempty"`
	// Rejected marks an error raised in analysis or planning, before any value is read.
	Rejected bool `json:"rejected,omitempty"`
	// Type is the result type, where the test states it.
	Type Type `json:"type,omitempty"`
	// Admits lists the base types that the test accepts, where it states only a family.
	Admits []Type `json:"admits,omitempty"`
	// Values has one value for each row, aligned with the arguments' rows, or one
	// for all rows of an aggregate. It is empty when the result is unknown or the
	// alignment is. An engine's values have no type where its test states none.
	Values []Value `json:"values,omitempty"`
}

// Case is one call of a function: a golden query, a documentation example, a
// unit test or an engine's test.
type Case struct {
	// Function is the SQL name in lower case, as Spark registers it ("%", "cast").
	Function  string     `json:"function"`
	Arguments []Argument `json:"arguments,omitempty"`
	// Target is the type that a cast converts to.
	Target Type `json:"target,omitempty"`
	// Kind is set on a generated case that is not scalar. An aggregate takes all the rows as
	// one group, and a window function takes them in order as one partition.
	Kind FunctionKind `json:"kind,omitempty"`
	// Sliced asks that the columns reach the function as a slice that starts inside longer arrays.
	Sliced bool `json:"sliced,omitempty"`
	// ANSI is the mode that the case ran in.
	ANSI Flag `json:"ansi"`
	// Settings are those in force besides the mode, by Spark's keys where Spark has one.
	Settings map[string]string `json:"settings,omitempty"`
	// Whole is true when the outcome is this call's own: the call is an entire
	// select item, with no modifier, and nothing else in the query can have caused it.
	Whole   bool    `json:"whole,omitempty"`
	Outcome Outcome `json:"outcome,omitzero"`
	// Asserts lists facts that the test checks besides the value, such as the
	// result type or nullability.
	Asserts []Fact `json:"asserts,omitempty"`
	Origin  Origin `json:"origin"`
	// Statement is a hash of the SQL around an engine's call, whatever its spacing and letter case.
	Statement uint64 `json:"-" cbor:"statement,omitempty"`
	// Quoted is what a comment on an engine's test says that Spark answered.
	Quoted *Quote `json:"quoted,omitempty"`
}

// Quote is an answer of Spark's, as an engine's authors noted it.
type Quote struct {
	Release string `json:"release"`
	Value   Value  `json:"value"`
	Line    int    `json:"line"`
}

// TimeZoneSetting is the key of the session time zone in Case.Settings.
const TimeZoneSetting = "spark.sql.session.timeZone"

// ANSISetting is the key of the mode. Its default is a fact of the release, not of each function.
const ANSISetting = "spark.sql.ansi.enabled"
