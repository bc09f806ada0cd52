package model

// Peer describes another engine's tree. What it says is a lead, and never authority.
type Peer struct {
	// Key names it in FunctionReport.Peers: the engine's name in lower case, or its directory's if it was not read.
	Key string `json:"key"`
	Engine
	// NotChecked says why none of it was read, if so.
	NotChecked string `json:"not_checked,omitempty"`
	// Problems never make the record incomplete. What depends on a lost source is unestablished.
	Problems []Problem `json:"problems,omitempty"`
}

// PeerReport is what another engine knows of one SQL name.
type PeerReport struct {
	EngineReport
	// Leads are listed by audit alone.
	Leads []Lead `json:"leads,omitempty"`
}

// Lead is a test of a peer's that covers what the audited engine's tests are not known to.
type Lead struct {
	Gaps []string `json:"gaps"`
	// SQL is empty if the call's arguments are computed.
	SQL  string `json:"sql,omitempty"`
	ANSI Flag   `json:"ansi"`
	Location
}
