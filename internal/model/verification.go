package model

// Assertion is one record of an engine's tests, as a question to Spark.
type Assertion struct {
	Location
	// Functions are the names that it calls, outermost first.
	Functions []string
	ANSI      bool
	// Settings are those besides the mode, by Spark's keys. The time zone is UTC unless they set it.
	Settings map[string]string
	// Readings are the Spark queries that the record may mean, the plainest first.
	// Spark bears the record out if it does so under any of them.
	Readings []Reading
	Expected Expectation
	// Unchecked says why it cannot be put to Spark, if it cannot. Records are counted by these words.
	Unchecked string
	// Vacuous says why it proves nothing, if so, as in "it only hits a syntax error".
	Vacuous string
}

// Reading is one way to put a record in Spark SQL.
type Reading struct {
	// Setup are statements to run first, such as those that make temporary views.
	Setup []string
	SQL   string
	// Assumes says what tells it from the first reading.
	Assumes string
	// Approximate says what it could only stand in for. Such a reading may confirm a record, and never contradicts it.
	Approximate string
}

// Notation is how a test writes values down.
type Notation int

// The notations.
const (
	// SQLLogicTest is that of DataFusion's runner. A row is one cell, since spaces join its values.
	SQLLogicTest Notation = iota
	// Shown is that of Spark's DataFrame.show, with each cell trimmed.
	Shown
	// Foreign is sqllogictest from a runner whose rendering is not known. Only NULLs, integers and strings can contradict it.
	Foreign
)

// Expectation is what a record requires of its query.
type Expectation struct {
	// Error is set if the query must fail, and Pattern is what the message must match. Empty accepts any.
	Error   bool
	Pattern string

	// AnyRows is set if the query need only succeed, with any Columns.
	AnyRows bool
	// NotRun is set if the test only has the query analysed.
	NotRun   bool
	Rows     [][]string
	Notation Notation
	// Ordered is set if both engines must give the rows in this order.
	Ordered bool
	// Columns is empty if the test says nothing of their types.
	Columns []ExpectedColumn
}

// ExpectedColumn is what a test says of a column besides its values.
type ExpectedColumn struct {
	// Type is the exact type, or Admits the base types that are allowed. Both may be empty.
	Type   Type
	Admits []Type
	// NamedType is set if the cells name the engine's types, where Spark's name its own.
	// It translates one, and gives "" for a type that Spark lacks.
	NamedType func(cell string) Type
}

// Standing is what Spark makes of a record.
type Standing string

// The standings of a record.
const (
	Confirmed    Standing = "confirmed"
	Contradicted Standing = "contradicted"
	// OtherRelease means that the baseline confirms it, and another release answers differently.
	OtherRelease Standing = "other-release"
	NotChecked   Standing = "not-checked"
)

// Verification is the result of checking an engine's tests against Spark.
type Verification struct {
	Oracle Runtime `json:"oracle"`
	// The first four counts add up to the number of Records.
	Confirmed    int `json:"confirmed"`
	Contradicted int `json:"contradicted"`
	OtherRelease int `json:"other_release"`
	NotChecked   int `json:"not_checked"`
	// NeedLive counts the unchecked records that a running Spark could be asked.
	NeedLive int              `json:"need_live_spark"`
	Records  []VerifiedRecord `json:"records"`
}

// VerifiedRecord is one record that asserts something. Those that only set up tables or settings are left out.
type VerifiedRecord struct {
	Location
	Function string   `json:"function"`
	Status   Standing `json:"status"`
	// Reason says why it was not checked, or what its confirmation assumes.
	Reason string `json:"reason,omitempty"`
	// SQL is what Spark was asked, or would be.
	SQL  string `json:"sql,omitempty"`
	ANSI bool   `json:"ansi"`
}
