package model

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"sync"
)

var messagePlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<\w+>|\$?\{[^{}]*\}|\$\w+|%[sd]`)
})

// HashMessage identifies the wording of an error message. Placeholders (<x>, {},
// {x:?}, $x, ${x}, %s) are all alike and so are runs of white space, so that
// Spark's template and an engine's format string agree if their words do.
func HashMessage(template string) string {
	words := strings.Fields(messagePlaceholder().ReplaceAllString(template, "{}"))
	sum := sha256.Sum256([]byte(strings.Join(words, " ")))
	return hex.EncodeToString(sum[:8])
}
