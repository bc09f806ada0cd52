package model

// Suggestion is the tests to add for one function.
type Suggestion struct{}
