package model

// Probe describes a run of an engine against Spark.
type Probe struct{}

// Proof is a divergence as both engines answered it.
type Proof struct{}
