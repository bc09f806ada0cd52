package model

// GateVerdict is the gate's answer.
type GateVerdict string

// The gate's answers. An incomplete run outranks a failed one.
const (
	GatePassed     GateVerdict = "passed"
	GateFailed     GateVerdict = "failed"
	GateIncomplete GateVerdict = "incomplete"
	// GateRecorded means that the baseline was brought up to date, and nothing was judged.
	GateRecorded GateVerdict = "recorded"
)

// Gate is what the gate adds to a record, whose findings are then only those that are worse than before.
type Gate struct {
	Verdict GateVerdict `json:"verdict"`
	// BaselineFile is a path from the engine's root, unless it lies outside.
	BaselineFile string `json:"baseline_file"`
	// Base is the git revision that was compared with in place of the file.
	Base string `json:"base,omitempty"`
	// Root is the engine's directory in its repository. It is empty if they are the same.
	Root string `json:"root,omitempty"`
	// Known counts the errors and warnings that were there before.
	Known int `json:"known"`
	// Advisory findings are new only, perhaps, because the rules or Spark's side are.
	Advisory []Finding         `json:"advisory"`
	Accepted []AcceptedFinding `json:"accepted"`
	Fixed    []FixedFinding    `json:"fixed"`
	// Improved names the functions with a better status or more tests than before.
	Improved []string `json:"improved"`
	// Notices concern the baseline itself, and never fail the gate.
	Notices []Remark `json:"notices"`
}

// AcceptedFinding is a finding that the baseline accepts, for a reason.
type AcceptedFinding struct {
	Finding
	Reason string `json:"reason"`
	Link   string `json:"link,omitempty"`
}

// FixedFinding is a finding that was there before, and is gone.
type FixedFinding struct {
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Subject  string `json:"subject"`
}

// ReviewState says whether a review still holds.
type ReviewState string

// The states of a review.
const (
	ReviewCurrent ReviewState = "current"
	ReviewStale   ReviewState = "stale"
)

// Review says that someone read a function's audit, and whether its sources have changed since.
type Review struct {
	State         ReviewState `json:"state"`
	Date          string      `json:"date"`
	Note          string      `json:"note,omitempty"`
	SparkChanged  bool        `json:"spark_changed"`
	EngineChanged bool        `json:"engine_changed"`
}

// String says in a sentence when the review was made, and what has changed since.
func (r Review) String() string {
	since := "neither side's source has changed since"
	switch {
	case r.SparkChanged && r.EngineChanged:
		since = "stale, since both Spark's source and the engine's have changed"
	case r.SparkChanged:
		since = "stale, since Spark's source has changed"
	case r.EngineChanged:
		since = "stale, since the engine's source has changed"
	}
	return "Reviewed on " + r.Date + "; " + since + "."
}
