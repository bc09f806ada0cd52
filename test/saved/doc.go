// Package saved tests that an engine's tree gives the same findings however its files were saved or checked out.
package saved
