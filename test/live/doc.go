// Package live tests probe, verify and suggest on real, running engines. Every server is the test's own, on loopback.
package live
