package model

// Matrix is what the matrix command adds to a record.
type Matrix struct {
	// Filtered is set if the record and every total hold only what Filter lets through.
	Filtered bool         `json:"filtered"`
	Filter   MatrixFilter `json:"filter"`
	// Surveyed counts the functions before the filter.
	Surveyed int `json:"surveyed"`
	// Severities are those whose findings are listed and counted.
	Severities []Severity        `json:"severities"`
	Dimensions []MatrixDimension `json:"dimensions"`
	// UnreadRegistries are the releases that may have any name, since their registry was not read whole.
	UnreadRegistries []string `json:"unread_registries"`

	Total  Totals   `json:"total"`
	Groups []Totals `json:"groups"`
	// Next is what to do, most harmful first, and then cheapest.
	Next       []Task     `json:"next"`
	EngineOnly EngineOnly `json:"engine_only"`
	// Rows has one entry for each of the record's functions, in their order.
	Rows []MatrixRow `json:"rows"`
}

// MatrixFilter keeps the functions that match one value of every list that is not empty.
type MatrixFilter struct {
	Groups     []string `json:"groups,omitempty"`
	Statuses   []string `json:"statuses,omitempty"`
	Dimensions []string `json:"dimensions,omitempty"`
	Severities []string `json:"severities,omitempty"`
	Releases   []string `json:"releases,omitempty"`
}

// MatrixDimension is a column of the matrix.
type MatrixDimension struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	Label string `json:"label"`
}

// Coverage sums up the checks of one dimension: the rows that it has in a function's gap matrix.
// It speaks of the engine's end-to-end tests or, without an engine, of Spark's own.
type Coverage string

// The sums of a dimension's checks.
const (
	CoverageFull Coverage = "covered"
	// CoveragePartial has a covered check and a gap.
	CoveragePartial Coverage = "partial"
	// CoverageGap has a gap and no covered check.
	CoverageGap Coverage = "gap"
	// CoverageUnestablished has no known gap, and a check that is unestablished.
	CoverageUnestablished Coverage = "unestablished"
	CoverageNotApplicable Coverage = "n/a"
)

// Checks counts rows of gap matrices. Those that do not apply are left out.
type Checks struct {
	Covered       int `json:"covered"`
	Gaps          int `json:"gaps"`
	Unestablished int `json:"unestablished"`
}

// Add adds other counts to these.
func (c *Checks) Add(other Checks) {
	c.Covered += other.Covered
	c.Gaps += other.Gaps
	c.Unestablished += other.Unestablished
}

// All is the number of checks that apply, or may.
func (c Checks) All() int { return c.Covered + c.Gaps + c.Unestablished }

// MatrixRow sums up one function.
type MatrixRow struct {
	Name string `json:"name"`
	// Group is Spark's, without "_funcs".
	Group string `json:"group"`
	// Releases are those that register the name, oldest first.
	Releases []string `json:"releases"`
	// Cells has one entry for each of the matrix's dimensions, in their order.
	Cells  []Coverage `json:"cells"`
	Checks Checks     `json:"checks"`
	// Findings are positions in the record's findings. A wrong expectation that is listed under an alias is among them.
	Findings []int `json:"findings"`
}

// Totals sums up the functions of a group, or all of them.
type Totals struct {
	Group     string `json:"group,omitempty"`
	Functions int    `json:"functions"`
	// Statuses and Findings are empty without an engine.
	Statuses map[Status]int   `json:"statuses"`
	Findings map[Severity]int `json:"findings"`
	// Tested counts the functions that the engine has and tests end to end, and TestsUnestablished
	// those that it may have and of which that is not known.
	Tested             int `json:"tested"`
	TestsUnestablished int `json:"tests_unestablished"`
	// Incomplete counts the functions with that verdict, whose lack of findings says nothing.
	Incomplete int `json:"incomplete"`
	// Checks leaves out the functions that the engine is known to lack.
	Checks Checks `json:"checks"`
}

// Task is the findings of one rule in one piece of code.
type Task struct {
	Rule     string   `json:"rule"`
	Title    string   `json:"title"`
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	Effort   string   `json:"effort"`
	// Functions are the names that share the code.
	Functions []string `json:"functions"`
	// Findings are positions in the record's findings. A repeat under an alias is left out.
	Findings []int `json:"findings"`
}

// EngineOnly lists the functions that the engine wrote for Spark and that no release read registers.
type EngineOnly struct {
	Names []string `json:"names"`
	// Unestablished is why there may be more.
	Unestablished string `json:"unestablished,omitempty"`
}
