package reach

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"

	"sparkaudit/internal/syntax"
)

// Hash covers the tokens of a member's body, and not its layout, comments, semicolons or needless braces.
func Hash(body *syntax.Node) string {
	digest := sha256.New()
	write := func(token string) { _, _ = io.WriteString(digest, token+"\x00") }
	body.Walk(func(node *syntax.Node) bool {
		switch {
		case node.Is("interpolated_string") || node.Is("string") && strings.HasPrefix(node.Text(), `"""`):
			// These hold generated Java, which has a layout of its own.
			for line := range strings.Lines(node.Text()) {
				for word := range strings.FieldsSeq(strings.TrimLeft(line, " |")) {
					write(word)
				}
			}
			return false
		case node.Is("{", "}"):
			// Braces matter only where they group several statements.
			if len(node.Parent.NamedChildren()) > 1 {
				write(node.Kind)
			}
		case len(node.Children) == 0 && !node.Is(";"):
			write(node.Text())
		}
		return true
	})
	return hex.EncodeToString(digest.Sum(nil)[:8])
}
