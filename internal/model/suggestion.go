package model

// Draft is a test to be written.
type Draft struct {
	Case
	Spark Answer
	// Engine is nil unless the engine was run.
	Engine *Answer
	// AssertsType asks for the result's type to be checked too.
	AssertsType bool
	// Comments go above the record.
	Comments []string
	// Disabled asks for the record to be commented out.
	Disabled bool
}

// Suggestion is the tests to add for one function.
type Suggestion struct {
	Function string            `json:"function"`
	Records  []SuggestedRecord `json:"records"`
	// Additions are those records as the engine's tests are written, by file.
	Additions []Addition `json:"additions"`
	// Open are the gaps that no record closes.
	Open []string `json:"open"`
	// Ran is set if the records were tried on the engine.
	Ran bool `json:"ran"`
	// BugReport is a draft in Markdown. It is empty if no divergence is known.
	BugReport string `json:"bug_report,omitempty"`
}

// SuggestedRecord is one test.
type SuggestedRecord struct {
	// SQL is the call in Spark SQL.
	SQL   string `json:"sql"`
	ANSI  bool   `json:"ansi"`
	Spark Answer `json:"spark"`
	// Gaps are those that it closes or, if it has a Divergence, would close once that is fixed.
	Gaps       []string `json:"gaps"`
	Divergence string   `json:"divergence,omitempty"`
	// Unverified is set if its answer is from Spark's source, and was not seen on a running Spark.
	Unverified bool `json:"unverified,omitempty"`
}

// Addition is text for the end of a test file.
type Addition struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Content is the whole file with the text and the audit's header.
	Content string `json:"-"`
	Written bool   `json:"written"`
}
