package model

// Verification is the result of checking an engine's tests against Spark.
type Verification struct{}
