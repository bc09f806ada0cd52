package cli

import (
	"regexp"
	"strings"
	"testing"

	"sparkaudit/internal/cli"
)

func TestEveryHelpHasAnExample(t *testing.T) {
	listed := regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)
	checked := 0
	var check func(path ...string)
	check = func(path ...string) {
		var help, messages strings.Builder
		cli.Run(t.Context(), append(path, "--help"), func(string) string { return "" }, &help, &messages)
		if checked++; !strings.Contains(help.String(), "Examples:") {
			t.Errorf("%v has no example: %s", path, &messages)
		}
		_, commands, _ := strings.Cut(help.String(), "Available Commands:")
		for _, command := range listed.FindAllStringSubmatch(commands, -1) {
			check(append(path[:len(path):len(path)], command[1])...)
		}
	}
	if check(); checked < 15 {
		t.Errorf("only %d commands were found", checked)
	}
}
