package model

// Category says why a difference from Spark is accepted.
type Category string

// Categories lists every category, in the order of the known-differences page.
var Categories = []Category{"intended", "deferred", "stub", "out of scope"}

// Differences is the result of the differences command: a record, and the ledger as it stands under each profile.
type Differences struct {
	*Record
	// BaselineFile holds the entries.
	BaselineFile string            `json:"baseline_file"`
	Profiles     []Profile         `json:"profiles"`
	Entries      []KnownDifference `json:"differences"`
}

// KnownDifference is one accepted difference.
type KnownDifference struct {
	// Function is a SQL name, or a name of PySpark's.
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Subject  string `json:"subject,omitempty"`
	// Category is empty if the entry has none.
	Category Category `json:"category"`
	Reason   string   `json:"reason"`
	Link     string   `json:"link,omitempty"`
	Expires  string   `json:"expires,omitempty"`
	Expired  bool     `json:"expired"`
	// Line is the entry's, in the baseline file.
	Line int `json:"line"`
	// Message says what differs. It is empty unless that was seen.
	Message string `json:"message,omitempty"`
	// SQL shows the difference, in the mode that ANSI gives. If Example is set, it is
	// only a call from Spark's documentation, or else PySpark's signature.
	SQL     string `json:"sql"`
	ANSI    Flag   `json:"ansi"`
	Example bool   `json:"example,omitempty"`
	// State sums up Profiles, which has an entry for each profile's name.
	State    DifferenceState            `json:"state"`
	Profiles map[string]DifferenceCheck `json:"profiles"`
}

// DifferenceState says whether a known difference is still there.
type DifferenceState string

// The states of a known difference.
const (
	DifferenceSeen      DifferenceState = "diverges"
	DifferenceUnchecked DifferenceState = "not-checked"
	DifferenceGone      DifferenceState = "no-longer-diverges"
	// DifferenceElsewhere means that the entry is for other profiles, releases or modes.
	DifferenceElsewhere DifferenceState = "n/a"
)

// DifferenceStates lists the states, each outranking those after it.
var DifferenceStates = []DifferenceState{DifferenceSeen, DifferenceUnchecked, DifferenceGone, DifferenceElsewhere}

// DifferenceCheck is a known difference under one profile.
type DifferenceCheck struct {
	State DifferenceState `json:"state"`
	// Reason says why it was not checked, or does not apply.
	Reason string `json:"reason,omitempty"`
	// Proven is set if a running engine showed it.
	Proven bool `json:"proven,omitempty"`
}
