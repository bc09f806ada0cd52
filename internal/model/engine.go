package model

// Status says whether an engine has a function.
type Status string

// The statuses of a function in an engine.
const (
	Implemented Status = "implemented"
	// Fallthrough means that the name reaches a function that was not written for Spark.
	Fallthrough Status = "fallthrough"
	// Stub means that there is a placeholder, in source or tests, and nothing that runs.
	Stub                Status = "stub"
	Missing             Status = "missing"
	StatusUnestablished Status = "unestablished"
)

// Statuses lists every status, from the most that an engine can have to the least that is known.
var Statuses = []Status{Implemented, Fallthrough, Stub, Missing, StatusUnestablished}

// Absent reports whether the engine is known to have nothing that runs.
func (s Status) Absent() bool { return s == Missing || s == Stub }

// Remark is a piece of the engine's own text, or a short account of a piece of its code.
type Remark struct {
	Text string `json:"text"`
	Location
}

// Shape is a combination of scalar and array arguments.
type Shape struct {
	// Columns has one entry for each argument: true for an array, false for a scalar.
	Columns []bool `json:"columns"`
	Handled bool   `json:"handled"`
	Location
}

// Hazard is a construct in the engine's source that one of the rules describes.
type Hazard struct {
	Rule string `json:"rule"`
	// Subject names the construct in a way that survives edits around it.
	Subject string `json:"subject"`
	// Detail fills the rule's message.
	Detail map[string]string `json:"detail,omitempty"`
	// Triggers are calls that reach the construct, simplest first. It is empty if none is known.
	Triggers []Trigger `json:"-" cbor:"triggers,omitempty"`
	Location
}

// FactHazards keys the evidence that a function's body was searched for hazards, or the reason why it was not.
const FactHazards Fact = "hazards"

// Trigger is a call that sets off a hazard.
type Trigger struct {
	// Arguments have Values only where the value matters. In a text, SamplePlaceholder stands for any valid value.
	Arguments []Argument `json:"arguments"`
	// Positions are those of the arguments that cause it.
	Positions []int `json:"positions,omitempty"`
	// ANSI is unestablished if the engine does the same in both modes.
	ANSI Flag `json:"ansi"`
}

// SamplePlaceholder is where a Trigger's text holds a valid value of its argument.
const SamplePlaceholder = "{sample}"

// EngineError is an error that the engine's function can return.
type EngineError struct {
	Text string `json:"text"`
	// Builder is "function", or the library that words the error.
	Builder string `json:"builder"`
	// Misuse is set when it is about the number, types or shapes of the arguments, not their values.
	Misuse bool `json:"misuse,omitempty"`
	Location
}

// TypedCall is the type that a function returns for arguments of some base types.
type TypedCall struct {
	Arguments []Type `json:"arguments"`
	Result    Type   `json:"result"`
}

// Implementation is what an engine's source says of one function.
type Implementation struct {
	// Name is the engine's primary SQL name for it.
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// Syntax are those of the aliases that are keywords of SQL, which the engine's planner leads here.
	Syntax []string     `json:"syntax,omitempty"`
	Kind   FunctionKind `json:"kind,omitempty"`
	// Package is the crate or module that was audited.
	Package string `json:"package"`
	// Symbol is the type or function that implements it.
	Symbol  string   `json:"symbol"`
	Defined Location `json:"defined"`
	// Code spans the definitions that make up the function, with a hash of each.
	Code []Code `json:"code,omitempty"`
	Doc  Remark `json:"doc,omitzero"`

	// Declared is the signature in the engine's own terms.
	Declared string `json:"declared_signature,omitempty"`
	// Signatures lists, in Spark's base types, all that is admitted after the
	// engine's own coercions. It is empty when unestablished.
	Signatures []Signature `json:"signatures,omitempty"`
	// ResultType is nil when it follows the arguments or is unestablished.
	ResultType *Type       `json:"result_type"`
	Nullable   Nullability `json:"nullable"`
	ReadsANSI  Flag        `json:"reads_ansi"`
	// Results are samples of the result type, where it follows the arguments.
	Results []TypedCall `json:"-" cbor:"results,omitempty"`
	// NullableIgnores are the positions, counted from 0, whose nullability does not reach the result's.
	NullableIgnores []int `json:"nullable_ignores,omitempty"`
	// Rewritten is set when the engine replaces a call with another expression before it runs.
	Rewritten bool `json:"rewritten,omitempty"`
	// NullFirst says whether a NULL argument gives NULL before the others are validated.
	NullFirst Flag    `json:"null_first"`
	Shapes    []Shape `json:"shapes,omitempty"`
	// TypeArms are the engine's own types that evaluation dispatches on.
	TypeArms []string      `json:"type_arms,omitempty"`
	Hazards  []Hazard      `json:"hazards,omitempty"`
	Errors   []EngineError `json:"errors,omitempty"`
	TODOs    []Remark      `json:"todos,omitempty"`
	// Caveats are the limits that the engine itself states.
	Caveats []Remark `json:"-" cbor:"caveats,omitempty"`
	// Ran are queries that the engine records as having run, without comparing their results.
	Ran []Location `json:"ran,omitempty"`
	// UnitTests are the tests beside the source, and UnitCases the calls read from them.
	UnitTests []Remark `json:"unit_tests,omitempty"`
	UnitCases []Case   `json:"-" cbor:"unit_cases,omitempty"`

	Grounds
}

// EngineFunction is all that an engine's tree says of one SQL name.
type EngineFunction struct {
	Status Status
	// Reason explains any status but Implemented, and that too where the route to the code is indirect.
	Reason string
	// Stub is where the source defines a stub. It is empty for one that is only in the tests.
	Stub Location
	// Implementation is nil unless the status is Implemented or Fallthrough.
	Implementation *Implementation
	Tests          EngineTests
}

// EngineTests are an engine's end-to-end tests of one SQL name.
type EngineTests struct {
	// Read is false when the tests could not be found, so that none is known to be absent.
	Read  bool   `json:"read"`
	Cases []Case `json:"cases,omitempty"`
	// Unread are records that may call the function but were not understood.
	Unread []Unread `json:"unread,omitempty"`
	// Placeholders are records that call the function but prove nothing: they are
	// commented out, skipped, or expected to fail.
	Placeholders []Location `json:"placeholders,omitempty"`
}
