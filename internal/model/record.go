package model

import (
	"slices"
	"strings"
)

// SchemaVersion is the version of the JSON record. Keys may be added without changing it.
const SchemaVersion = 1

// Record is the result of a command. Every format is drawn from it alone.
type Record struct {
	SchemaVersion int  `json:"schema_version"`
	Tool          Tool `json:"tool"`
	// Baseline names the release that sets expectations.
	Baseline string `json:"baseline"`
	// Releases are those that were read, oldest first.
	Releases []Release `json:"releases"`
	// Engine is nil when only Spark was read.
	Engine    *Engine          `json:"engine"`
	Problems  []Problem        `json:"problems"`
	Functions []FunctionReport `json:"functions"`
	// Findings are ordered by harm.
	Findings []Finding `json:"findings"`
	Changes  []Change  `json:"changes"`
	// Matrix is set by the matrix command alone.
	Matrix *Matrix `json:"matrix,omitempty"`
	// Uncompared lists the facts for which a change is neither shown nor ruled out.
	Uncompared []Uncompared `json:"uncompared,omitempty"`
	// Comparison is set by diff alone.
	Comparison *Comparison `json:"comparison,omitempty"`
	// Gate is set by the gate command alone.
	Gate *Gate `json:"gate,omitempty"`
	// Probe is set whenever an engine was run.
	Probe *Probe `json:"probe,omitempty"`
	// Verification is set by verify alone, and Suggestions by suggest.
	Verification *Verification `json:"verification,omitempty"`
	Suggestions  []Suggestion  `json:"suggestions,omitempty"`
	// Symbols and API are set when a Python API was read.
	Symbols []Symbol `json:"symbols,omitempty"`
	API     *API     `json:"api,omitempty"`
	// Peers describes the other engines' trees that were asked for.
	Peers []Peer `json:"peers,omitempty"`
	// Profile names the profile in force, if there is one.
	Profile string `json:"profile,omitempty"`
}

// Incomplete reports whether a source that the run needed was lost.
func (r *Record) Incomplete() bool {
	return slices.ContainsFunc(r.Problems, Problem.Lost)
}

// Release returns the release of that name, or the zero Release.
func (r *Record) Release(name string) Release {
	if i := slices.IndexFunc(r.Releases, func(release Release) bool { return release.Name == name }); i >= 0 {
		return r.Releases[i]
	}
	return Release{}
}

// SparkSide returns the baseline's side of a function, or else that of the newest release that has it.
func (r *Record) SparkSide(function *FunctionReport) (release string, side *SparkReport) {
	if side = function.Spark[r.Baseline]; side != nil {
		return r.Baseline, side
	}
	for _, other := range slices.Backward(r.Releases) {
		if side = function.Spark[other.Name]; side != nil {
			return other.Name, side
		}
	}
	return r.Baseline, nil
}

// Tool identifies the build that wrote a record.
type Tool struct {
	Version string `json:"version"`
	// RuleSet grows whenever a rule is added or finds more than it did.
	RuleSet int `json:"rule_set"`
}

// Release describes one Spark release, and how much of it was read.
type Release struct {
	// Name is a version without its "v", or a branch.
	Name string `json:"name"`
	// Origin is the repository that it was fetched from; empty for the built-in catalog.
	Origin string `json:"origin,omitempty"`
	Commit string `json:"commit,omitempty"`
	// LinkBase, followed by a path, is a permalink.
	LinkBase    string `json:"link_base"`
	ANSIDefault Flag   `json:"ansi_default"`
	// Functions counts the SQL names that it registers.
	Functions int `json:"functions"`
	// GoldenRecords counts the golden queries, and GoldenUnread those not understood.
	GoldenRecords int `json:"golden_records"`
	GoldenUnread  int `json:"golden_unread"`
	// Unread lists what was found in its source but not understood.
	Unread []Unread `json:"unread,omitempty"`
}

// Engine describes the audited tree.
type Engine struct {
	Name string `json:"name"`
	// LinkBase, followed by a path, is a permalink. It is empty if the tree has no public home.
	LinkBase string `json:"link_base,omitempty"`
	// Tests is the directory of the end-to-end tests, and TestRecords their number.
	Tests       string `json:"tests,omitempty"`
	TestRecords int    `json:"test_records"`
	// Unread lists what was found in its source and tests but not understood.
	Unread []Unread `json:"unread,omitempty"`
}

// Verdict sums up the audit of one function.
type Verdict string

// The verdicts. Only VerdictNoFindings says that nothing is to be done.
const (
	VerdictIncomplete     Verdict = "incomplete"
	VerdictDiverges       Verdict = "diverges"
	VerdictLikelyDefects  Verdict = "likely-defects"
	VerdictNotImplemented Verdict = "not-implemented"
	VerdictUnproven       Verdict = "unproven"
	VerdictNoFindings     Verdict = "no-findings"
	VerdictSparkOnly      Verdict = "spark-only"
)

// FunctionReport is the audit of one SQL name.
type FunctionReport struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Spark holds the releases that register the name.
	Spark  map[string]*SparkReport `json:"spark"`
	Engine *EngineReport           `json:"engine"`
	Gaps   []Gap                   `json:"gaps"`
	// Peers holds what each other engine knows of the name.
	Peers map[string]*PeerReport `json:"peers,omitempty"`
	// Review is nil unless the gate's baseline records one.
	Review *Review `json:"review,omitempty"`
}

// SparkReport is one release's side of an audit.
type SparkReport struct {
	*SparkFunction
	// Golden lists the golden queries that call the name. It is null if the
	// golden files were not read, or if the command does not list them.
	Golden []GoldenQuery `json:"golden"`
	// Examples are the documented examples whose arguments are plain values.
	Examples []ExampleCall `json:"examples,omitempty"`
	// UnitChecks counts the calls read from Spark's unit tests.
	UnitChecks int `json:"unit_checks,omitempty"`
	// Unread are Spark's tests that may call it but were not understood.
	Unread []Unread `json:"unread,omitempty"`
	// Excerpts are Spark's own text, which only a fetched release has.
	Excerpts []Remark `json:"excerpts,omitempty"`
}

// GoldenQuery is a query in a golden file.
type GoldenQuery struct {
	Location
	ANSI Flag `json:"ansi"`
}

// ExampleCall is a documented example, printed from its typed values.
type ExampleCall struct {
	SQL    string `json:"sql"`
	Result string `json:"result,omitempty"`
	Location
}

// SparkTests are one release's golden queries, examples and unit tests for one SQL name.
type SparkTests struct {
	Cases  []Case   `json:"cases,omitempty"`
	Unread []Unread `json:"unread,omitempty"`
	// Lost lists the kinds of test whose files could not be found.
	Lost []OriginKind `json:"lost,omitempty"`
}

// EngineReport is the engine's side of an audit.
type EngineReport struct {
	Status  Status   `json:"status"`
	Reason  string   `json:"reason,omitempty"`
	Caveats []string `json:"caveats"`
	// Tests counts the end-to-end records that call the function; nil if they were not read.
	Tests        *int       `json:"tests"`
	TestFiles    []string   `json:"test_files,omitempty"`
	Placeholders []Location `json:"placeholders,omitempty"`
	Unread       []Unread   `json:"unread,omitempty"`
	// Cases are the calls in those records.
	Cases []Case `json:"-"`
	*Implementation
}

// TestsUnestablished reports whether it is unknown if any end-to-end test calls the function.
func (e *EngineReport) TestsUnestablished() bool {
	return e.Tests == nil || *e.Tests == 0 && len(e.Unread) > 0
}

// CellState is the answer in one cell of the gap matrix.
type CellState string

// The states of a cell.
const (
	CellYes           CellState = "yes"
	CellNo            CellState = "no"
	CellNotApplicable CellState = "n/a"
	CellUnestablished CellState = "unestablished"
)

// Cell is one answer of the gap matrix.
type Cell struct {
	_ struct{} `cbor:",toarray"`

	State CellState `json:"state"`
	// Reason explains n/a and unestablished.
	Reason string `json:"reason,omitempty"`
	// Count is the number of calls behind a yes, and Evidence the first of them.
	Count    int      `json:"count,omitempty"`
	Evidence Location `json:"evidence,omitzero"`
}

// Gap is one row of the gap matrix.
type Gap struct {
	_ struct{} `cbor:",toarray"`
	// Dimension is an ID from rules/audit/dimensions.yaml.
	Dimension string `json:"dimension"`
	// Variant tells apart the rows of a dimension that has one for each argument, shape or type.
	Variant string `json:"variant,omitempty"`
	Group   string `json:"group"`
	Label   string `json:"label"`
	// Applies says whether Spark's facts make the row meaningful. If not, every cell gives the reason.
	Applies Flag `json:"applies"`
	// Spark's evidence is in the baseline release, and the others' in the engine.
	Spark    Cell `json:"spark"`
	EndToEnd Cell `json:"end_to_end"`
	Unit     Cell `json:"unit"`
	Gap      Cell `json:"gap"`
}

// FoldVariants joins the variants of one dimension, and says a shared first part
// once: "argument 1: int, bigint; argument 2: string".
func FoldVariants(variants []string) string {
	var folded strings.Builder
	previous := ""
	for i, variant := range variants {
		head, tail, twoParts := strings.Cut(variant, ", ")
		switch {
		case i > 0 && !twoParts:
			folded.WriteString(", " + head)
		case i > 0 && head == previous:
			folded.WriteString(", " + tail)
		case i > 0:
			folded.WriteString("; ")
			fallthrough
		default:
			folded.WriteString(strings.Replace(variant, ", ", ": ", 1))
		}
		previous = head
	}
	return folded.String()
}
