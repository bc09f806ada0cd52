package model

// Nullability says when a function's result is declared nullable.
type Nullability string

// The kinds of nullability.
const (
	NullableAlways Nullability = "always"
	NullableNever  Nullability = "never"
	// NullableFromInputs means that the nullability of any, all or some arguments decides it.
	NullableFromInputs Nullability = "from_inputs"
	// NullableConditional means that the mode, a setting, a type or a value decides it.
	NullableConditional   Nullability = "conditional"
	NullableUnestablished Nullability = "unestablished"
)

// FunctionKind says how a function is evaluated.
type FunctionKind string

// The kinds of function.
const (
	Scalar    FunctionKind = "scalar"
	Aggregate FunctionKind = "aggregate"
	Window    FunctionKind = "window"
	Generator FunctionKind = "generator"
	Table     FunctionKind = "table"
)

// Parameter is one position of a signature.
type Parameter struct {
	Name string `json:"name,omitempty"`
	// Types are the base types taken without a cast ("int", "decimal", "array",
	// "function" for a lambda). Empty means unestablished, unless AnyType is set.
	Types   []Type `json:"types,omitempty"`
	AnyType bool   `json:"any_type,omitempty"`
	// Constant is set when the argument must be foldable.
	Constant bool `json:"constant,omitempty"`
}

// Signature is one way to call a function.
type Signature struct {
	Parameters []Parameter `json:"parameters"`
	// Variadic means that the last parameter may repeat.
	Variadic bool `json:"variadic,omitempty"`
	// Paired means that a variadic call takes its further arguments two at a time.
	Paired bool `json:"paired,omitempty"`
}

// Parameter returns the parameter at a position counted from 0, if the signature has one.
func (s Signature) Parameter(position int) (Parameter, bool) {
	switch last := len(s.Parameters) - 1; {
	case position <= last:
		return s.Parameters[position], true
	case s.Variadic && s.Paired && last >= 1:
		return s.Parameters[last-(position-last)%2], true
	case s.Variadic && last >= 0:
		return s.Parameters[last], true
	}
	return Parameter{}, false
}

// Takes reports whether the signature accepts that many arguments.
func (s Signature) Takes(arity int) bool {
	extra := arity - len(s.Parameters)
	return extra == 0 || s.Variadic && extra > 0 && (!s.Paired || extra%2 == 0)
}

// Class is a class, trait or object that takes part in a function.
type Class struct {
	Name string `json:"name"`
	// Role is expression, builder, replacement, parent or helper.
	Role string `json:"role"`
	Location
}

// Setting is a configuration entry that a function reads.
type Setting struct {
	Key string `json:"key"`
	// Default is empty when it is computed.
	Default string `json:"default,omitempty"`
	Location
}

// Guard is a test that Spark's evaluation makes on a value.
type Guard struct {
	// Kind is zero, negative, nan, infinity, overflow, empty, bounds or null.
	Kind string `json:"kind"`
	Location
}

// ThrownError is an error that a function can raise.
type ThrownError struct {
	// Class is Spark's error class, or the exception's name where it has none.
	Class    string `json:"class"`
	SQLState string `json:"sqlstate,omitempty"`
	// Analysis is set for an error raised before any value is read.
	Analysis bool `json:"analysis,omitempty"`
	// ANSIOnly is set when the throw lies under a test of the mode.
	ANSIOnly bool `json:"ansi_only,omitempty"`
	// MessageHash is HashMessage of the class's message template.
	MessageHash string `json:"message_hash,omitempty"`
	Location
}

// Code is a member that evaluates a function.
type Code struct {
	// Name is Class.member.
	Name string `json:"name"`
	// Hash covers the member's logic, and not its layout or comments.
	Hash string `json:"hash"`
	Location
}

// SparkFunction is what one Spark release's source says of one SQL name.
type SparkFunction struct {
	Name  string       `json:"name"`
	Kind  FunctionKind `json:"kind"`
	Group string       `json:"group,omitempty"`
	Since string       `json:"since,omitempty"`
	// Aliases are the other names with the same behaviour.
	Aliases []string `json:"aliases,omitempty"`
	// Class is the expression or builder that the registry names.
	Class      string   `json:"class"`
	Registered Location `json:"registered"`
	// Documented spans the usage text and the examples.
	Documented Location `json:"documented,omitzero"`
	Classes    []Class  `json:"classes,omitempty"`

	// Signatures is empty when the arities are unestablished.
	Signatures []Signature `json:"signatures,omitempty"`
	// ImplicitCasts says whether arguments of other types are cast to the parameters' types.
	ImplicitCasts Flag `json:"implicit_casts"`
	// ResultType is nil when it follows the arguments or is unestablished.
	ResultType *Type       `json:"result_type"`
	Nullable   Nullability `json:"nullable"`
	// NullIntolerant is what the expression itself declares. One that hands its work
	// to a replacement rarely declares it: see PropagatesNull.
	NullIntolerant Flag `json:"null_intolerant"`
	// PropagatesNull is Yes if the expression or its replacements declare that NULL in
	// any argument gives NULL. No means that they do not declare it.
	PropagatesNull Flag `json:"propagates_null"`
	ANSISensitive  Flag `json:"ansi_sensitive"`
	Collation      Flag `json:"collation_aware"`
	TimeZone       Flag `json:"time_zone_aware"`
	Deterministic  Flag `json:"deterministic"`

	Settings   []Setting     `json:"settings,omitempty"`
	Guards     []Guard       `json:"guards,omitempty"`
	Errors     []ThrownError `json:"errors,omitempty"`
	Evaluation []Code        `json:"evaluation,omitempty"`
	// Logic and Answers are digests for comparing releases. The catalog holds them, and the record does not.
	Logic   []Logic  `json:"-" cbor:"logic,omitempty"`
	Answers []uint64 `json:"-" cbor:"answers,omitempty"`
	// Borrowed lists the settings and error classes that it may have only by handing work to another function's class.
	Borrowed []string `json:"-" cbor:"borrowed,omitempty"`

	Grounds
	// Problems concern this function alone, such as a class that moved or is lost.
	Problems []Problem `json:"problems,omitempty"`
}

// Example is a documentation example as Spark wrote it, with the function's
// name filled in. It becomes cases; its text is never stored.
type Example struct {
	SQL    string
	Output string
	Location
}
