// Package docs keeps the generated parts of the manual current.
package docs

import (
	"os"
	"strings"
	"testing"

	"sparkaudit/internal/cli"
)

func TestTheListOfRulesIsCurrent(t *testing.T) {
	const page, marker = "../../docs/rules.md", "<!-- The rest is written by make update. -->\n\n"
	var table, messages strings.Builder
	if code := cli.Run(t.Context(), []string{"explain", "--format", "markdown"}, func(string) string { return "" }, &table, &messages); code != 0 {
		t.Fatalf("exit code %d: %s", code, &messages)
	}
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	introduction, listed, _ := strings.Cut(string(text), marker)
	if os.Getenv("UPDATE") != "" {
		err = os.WriteFile(page, []byte(introduction+marker+table.String()), 0o600)
	} else if listed != table.String() {
		t.Error("docs/rules.md is out of date; run make update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
