package model

// FailureKind says how a running engine failed to give a value.
type FailureKind string

// The kinds of failure. Only Raised is an answer that Spark may rightly give.
const (
	// Raised is an ordinary error.
	Raised   FailureKind = "error"
	Panicked FailureKind = "panic"
	// Crashed, Hung and OutOfMemory each cost the engine its process.
	Crashed     FailureKind = "crash"
	Hung        FailureKind = "hang"
	OutOfMemory FailureKind = "memory"
	// NotImplemented is the engine's own word that it lacks the function or this use of it.
	NotImplemented FailureKind = "not-implemented"
	// NotExercised means that the call never reached the function under test: it could not be
	// put to this engine, or something else answered. It is no evidence either way.
	NotExercised FailureKind = "not-exercised"
)

// Stage is how far a query got before it failed.
type Stage string

// The stages of a query.
const (
	Parsing   Stage = "parse"
	Analysis  Stage = "analysis"
	Execution Stage = "execution"
)

// Failure is why a running engine gave no value.
type Failure struct {
	Kind FailureKind `json:"kind"`
	// Class is Spark's error class, or else the exception's name. It may be empty.
	Class    string `json:"class,omitempty"`
	SQLState string `json:"sqlstate,omitempty"`
	Phase    Stage  `json:"phase,omitempty"`
	// Message is the first line, without the class, the SQLSTATE or the query's context.
	// Recorded answers hold none of Spark's text, so they have only MessageHash.
	Message     string `json:"message,omitempty"`
	MessageHash string `json:"message_hash,omitempty"`
}

// Answer is what a running engine made of one call, or of one column of a query.
type Answer struct {
	// Type is in Spark's spelling. It and Nullable may be known even if execution failed.
	Type     Type `json:"type,omitempty"`
	Nullable Flag `json:"nullable"`
	// Values has one value for each row: one in all for constants or an aggregate.
	// A timestamp's text is its instant in UTC, whatever the session's zone.
	Values  []Value  `json:"values,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
}

// Outcome is the answer as a test would expect it.
func (a Answer) Outcome() Outcome {
	if a.Failure != nil {
		return Outcome{Error: true, ErrorClass: a.Failure.Class, Rejected: a.Failure.Phase == Analysis}
	}
	return Outcome{Type: a.Type, Values: a.Values}
}

// Runtime identifies a running engine, or the run that recorded some answers.
type Runtime struct {
	// Name is "spark", "datafusion", or what the engine calls itself.
	Name string `json:"name"`
	// Version is what the running engine says, and not what its package is called.
	Version string `json:"version"`
	// Via is how it was reached: "recorded", "pyspark", "sc://host:port". It holds no secret.
	Via string `json:"via"`
}
