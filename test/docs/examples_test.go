package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"

	"sparkaudit/internal/cli"
)

var (
	commandLine = regexp.MustCompile(`(?m)^(?:\$ )?sparkaudit ([a-z]+(?: .*)?)$`)
	shellBlock  = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")
	pageLink    = regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]*)?\)`)
)

// manual returns the text of the README and of each page, by path.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func words(t *testing.T, line string) []string {
	line, _, _ = strings.Cut(line, " #")
	arguments, err := shellwords.Parse(strings.TrimSuffix(line, `\`))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return arguments
}

func TestExamplesNameCommandsAndFlagsThatExist(t *testing.T) {
	checked := 0
	for path, text := range manual(t) {
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			for _, line := range commandLine.FindAllStringSubmatch(block[1], -1) {
				checked++
				var out, messages strings.Builder
				if cli.Run(t.Context(), slices.Insert(words(t, line[1]), 1, "--help"), func(string) string { return "" }, &out, &messages) != 0 {
					t.Errorf("%s: %s: %s", path, line[0], &messages)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no example was found")
	}
}

func TestLinksLeadToFiles(t *testing.T) {
	for path, text := range manual(t) {
		for _, link := range pageLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
