package features

import (
	"strings"
	"testing"

	"sparkaudit/internal/engine/suite"
)

func FuzzFeatures(f *testing.F) {
	f.Add("Feature: f\n  Scenario Outline: s\n    Given config spark.sql.ansi.enabled = false\n    When query\n      \"\"\"\n      SELECT f(<n>)\n      \"\"\"\n" +
		"    Then query result\n      | r |\n      | [1, {a -> <n>}] |\n    Examples:\n      | n |\n      | 1 |\n")
	f.Fuzz(func(t *testing.T, text string) {
		var file, padded, asserted suite.File
		if Format("4.2.0")(&file, text) != nil || Assertions("4.2.0")(&asserted, text) != nil {
			return
		}
		if err := Format("4.2.0")(&padded, strings.TrimSuffix(text, "\n")+"\n\n"); err != nil || padded.Records != file.Records {
			t.Errorf("an empty line makes %d records of %d: %v", padded.Records, file.Records, err)
		}
	})
}
