package engine

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/sql"
)

// StatementHash is a model.Case's Statement. Spacing, letter case and a final semicolon do not change it.
func StatementHash(text string) uint64 {
	return xxhash.Sum64String(strings.ToLower(strings.TrimRight(strings.Join(strings.Fields(text), ""), ";")))
}

// CalledIn lists the names that some SQL calls, or may call if it is not understood.
func CalledIn(dialect sql.Dialect, text string) []string {
	statement, notRead := sql.NewSession(dialect).Read(text, false)
	if notRead != nil {
		return notRead.Functions
	}
	return statement.Functions()
}

// Mentions reports whether a text, such as an expected error, holds any of the parts.
func Mentions(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
