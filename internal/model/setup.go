package model

// Check is one thing that a command may need on this machine.
type Check struct {
	Name string `json:"name"`
	// For is what needs it.
	For   string `json:"for"`
	Ready bool   `json:"ready"`
	// Detail is what was found, or how to get it.
	Detail string `json:"detail"`
}

// CacheUsage is what the cache holds.
type CacheUsage struct {
	Dir   string      `json:"dir"`
	Parts []CachePart `json:"parts"`
}

// CachePart is a directory of the cache.
type CachePart struct {
	Name  string `json:"name"`
	Holds string `json:"holds"`
	Bytes int64  `json:"bytes"`
}
